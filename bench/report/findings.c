#include "report/findings.h"

#include <math.h>
#include <string.h>

#include "base/table.h"
#include "base/units.h"

static int compare_lengths(const void *left, const void *right) {
  return ORDER_OF((*(const Row *const *)left)->key.length,
                  (*(const Row *const *)right)->key.length);
}

static bool belongs_to(const Row *row, const Outline *outline, Kind kind, const char *impl) {
  return row->key.kind == kind && same_text(row->key.problem, outline->name) &&
         same_text(row->key.impl, impl);
}

Rows rows_by_length(const Results *results, const Outline *outline, Kind kind, const char *impl) {
  Rows rows = {0};
  FOR_EACH(row, results->rows) {
    if (belongs_to(*row, outline, kind, impl) && row_is_timed(*row)) {
      APPEND(rows, *row);
    }
  }
  SORT(rows, compare_lengths);
  return rows;
}

double fitted_exponent(const Results *results, const Outline *outline, const char *impl) {
  const Rows rows = rows_by_length(results, outline, KIND_KERNEL, impl);
  Samples lengths = {0};
  Samples times = {0};
  FOR_EACH(row, rows) {
    if ((*row)->key.length >= rows.items[rows.count - 1]->key.length / 100) {
      APPEND(lengths, (*row)->key.length);
      APPEND(times, median((*row)->record.ms));
    }
  }
  return lengths.count >= 2 ? fit_power_law(lengths, times).exponent : NAN;
}

const char *limits_missed(const Row *row, Limits limits) {
  const bool slow = !row_is_timed(row) || median(row->record.ms) > limits.cpu_ms;
  if (record_peak_kib(&row->record) > limits.memory_kib) {
    return slow ? "time and memory" : "memory";
  }
  return slow ? "time" : NULL;
}

Fit find_capacity(const Results *results, const Outline *outline, const char *impl) {
  Fit capacity = {0};
  FOR_EVERY(row, results->rows) {
    if (!belongs_to(row, outline, KIND_CAPACITY, impl) || record_failed(&row->record)) {
      continue;
    }
    if (limits_missed(row, outline->limits) == NULL) {
      if (capacity.fitting == NULL || row->key.length > capacity.fitting->key.length) {
        capacity.fitting = row;
      }
    } else if (capacity.failing == NULL || row->key.length < capacity.failing->key.length) {
      capacity.failing = row;
    }
  }
  return capacity;
}

const Row *find_counts(const Results *results, const Outline *outline, const char *impl,
                       const char *reader) {
  FOR_EACH(row, results->rows) {
    if (belongs_to(*row, outline, KIND_COUNT, impl) && same_text((*row)->key.reader, reader)) {
      return *row;
    }
  }
  return NULL;
}

double per_value(const Row *counts, Event event) {
  return (double)counts->events[event] / counts->key.length;
}

const char *show_per_value(const Row *counts, Event event) {
  const double value = per_value(counts, event);
  return value < 1 ? format("%.2f", value) : show_number(value);
}

Words describe_failures(const Results *results) {
  Words culprits = {0};
  Words failures = {0};
  FOR_EVERY(row, results->rows) {
    const char *const culprit =
        record_failed(&row->record)
            ? format("%s %s", row->key.problem != NULL ? row->key.problem : "reader",
                     key_name(row->key))
            : NULL;
    if (culprit != NULL && !words_contain(culprits, culprit)) {
      APPEND(culprits, culprit);
      APPEND(failures, format("%s, %s: %s", culprit, show_row_time(NULL, row),
                              row->record.detail != NULL ? row->record.detail : "no details"));
    }
  }
  return failures;
}

bool clearly_faster(const Row *faster, const Row *slower) {
  return record_ratio(&slower->record, &faster->record).low > 1;
}

// Where the ratio of two times passes 1, between two lengths, on logarithmic scales.
static const char *crossing_between(double length, double ratio, double next_length,
                                    double next_ratio) {
  const double crossing =
      length * pow(next_length / length, log(ratio) / (log(ratio) - log(next_ratio)));
  return show_count((uint64_t)round(strtod(format("%.1e", crossing), NULL)));
}

const char *describe_crossings(const Results *results, const Outline *outline, const char *first,
                               const char *second) {
  const Rows rows = rows_by_length(results, outline, KIND_KERNEL, first);
  Words clauses = {0};
  Samples lengths = {0};
  const char *leader = NULL;
  size_t decided = 0;
  double led_at = 0;
  double led_by = 0;
  FOR_EACH(row, rows) {
    Key key = (*row)->key;
    key.impl = second;
    const Row *const rival = find_timed(results, key);
    if (rival == NULL) {
      continue;
    }
    APPEND(lengths, key.length);
    const Estimate ratio = record_ratio(&(*row)->record, &rival->record);
    const char *const ahead = ratio.low > 1 ? second : ratio.high < 1 ? first : NULL;
    if (ahead != NULL && ahead != leader) {
      APPEND(clauses, leader == NULL
                          ? format("%s leads", show_name(ahead))
                          : format("%s from about N = %s", show_name(ahead),
                                   crossing_between(led_at, led_by, key.length, ratio.value)));
    }
    if (ahead != NULL) {
      decided++;
      leader = ahead;
      led_at = key.length;
      led_by = ratio.value;
    }
  }
  if (lengths.count < 2) {
    return NULL;
  }
  const char *const span = format("from N = %s to %s", show_count((uint64_t)lengths.items[0]),
                                  show_count((uint64_t)lengths.items[lengths.count - 1]));
  if (leader == NULL) {
    return format("level %s", span);
  }
  return clauses.count > 1 ? join(clauses, ", then ")
                           : format("%s leads %s%s", show_name(leader),
                                    decided < lengths.count ? "or is level " : "", span);
}

const char *show_ratio(Estimate ratio) {
  return format("%s× (%s to %s)", show_number(ratio.value), show_number(ratio.low),
                show_number(ratio.high));
}

const char *describe_contest(const Row *baseline, const Row *challenger) {
  const bool upset = clearly_faster(baseline, challenger);
  const Row *const fast = upset ? baseline : challenger;
  const Row *const slow = upset ? challenger : baseline;
  const char *const ratio = show_ratio(record_ratio(&slow->record, &fast->record));
  if (upset || clearly_faster(challenger, baseline)) {
    return format("%s is %s as fast as %s", show_name(key_name(fast->key)), ratio,
                  show_name(key_name(slow->key)));
  }
  return format("%s and %s cannot be told apart, at %s", show_name(key_name(fast->key)),
                show_name(key_name(slow->key)), ratio);
}

const char *show_name(const char *name) {
  const bool safe =
      *name != '\0' && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789+-")] == '\0';
  return safe ? format("`%s`", name) : markdown_escape(name);
}
