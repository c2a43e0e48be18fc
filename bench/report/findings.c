#include "report/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "base/units.h"

static int compare_lengths(const void *left, const void *right) {
  const uint32_t first = (*(const Row *const *)left)->key.length;
  const uint32_t second = (*(const Row *const *)right)->key.length;
  return (first > second) - (first < second);
}

static bool belongs_to(const Row *row, const Subject *subject, Kind kind, const char *impl) {
  return row->key.kind == kind && same_text(row->key.problem, subject->name) &&
         same_text(row->key.impl, impl);
}

Rows rows_by_length(const Results *results, const Subject *subject, Kind kind, const char *impl) {
  Rows rows = {0};
  FOR_EACH(row, results->rows) {
    if (belongs_to(*row, subject, kind, impl) && row_is_timed(*row)) {
      APPEND(rows, *row);
    }
  }
  if (rows.count > 1) {
    qsort((void *)rows.items, rows.count, sizeof(Row *), compare_lengths);
  }
  return rows;
}

double fitted_exponent(const Results *results, const Subject *subject, const char *impl) {
  const Rows rows = rows_by_length(results, subject, KIND_KERNEL, impl);
  Samples lengths = {0};
  Samples times = {0};
  FOR_EACH(row, rows) {
    if ((*row)->key.length >= rows.items[rows.count - 1]->key.length / 100) {
      APPEND(lengths, (*row)->key.length);
      APPEND(times, median((*row)->ms));
    }
  }
  return lengths.count >= 2 ? fit_power_law(lengths, times).exponent : NAN;
}

const char *limits_missed(const Row *row, Limits limits) {
  const bool slow = !row_is_timed(row) || median(row->ms) > limits.cpu_ms;
  if (row_peak_kib(row) > limits.memory_kib) {
    return slow ? "time and memory" : "memory";
  }
  return slow ? "time" : NULL;
}

Capacity find_capacity(const Results *results, const Subject *subject, const char *impl) {
  Capacity capacity = {0};
  FOR_EACH(each, results->rows) {
    const Row *const row = *each;
    if (!belongs_to(row, subject, KIND_CAPACITY, impl) || row_failed(row)) {
      continue;
    }
    if (limits_missed(row, results->limits) == NULL) {
      if (capacity.fitting == NULL || row->key.length > capacity.fitting->key.length) {
        capacity.fitting = row;
      }
    } else if (capacity.failing == NULL || row->key.length < capacity.failing->key.length) {
      capacity.failing = row;
    }
  }
  return capacity;
}

const Row *find_counts(const Results *results, const Subject *subject, const char *impl,
                       const char *reader) {
  FOR_EACH(row, results->rows) {
    if (belongs_to(*row, subject, KIND_COUNT, impl) && same_text((*row)->key.reader, reader)) {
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
  FOR_EACH(each, results->rows) {
    const Row *const row = *each;
    const char *const culprit =
        row_failed(row) ? format("%s %s", row->key.problem != NULL ? row->key.problem : "reader",
                                 key_name(row->key))
                        : NULL;
    if (culprit != NULL && !words_contain(culprits, culprit)) {
      APPEND(culprits, culprit);
      APPEND(failures, format("%s, %s: %s", culprit, show_row_time(results, row),
                              row->detail != NULL ? row->detail : "no details"));
    }
  }
  return failures;
}

bool clearly_faster(const Row *faster, const Row *slower) {
  return ratio_estimate(slower->ms, faster->ms).low > 1;
}

// Where the ratio of two times passes 1, between two lengths, on logarithmic scales.
static const char *crossing_between(double length, double ratio, double next_length,
                                    double next_ratio) {
  const double crossing =
      length * pow(next_length / length, log(ratio) / (log(ratio) - log(next_ratio)));
  return show_count((uint64_t)round(strtod(format("%.1e", crossing), NULL)));
}

const char *describe_crossings(const Results *results, const Subject *subject, const char *first,
                               const char *second) {
  const Rows rows = rows_by_length(results, subject, KIND_KERNEL, first);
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
    const Estimate ratio = ratio_estimate((*row)->ms, rival->ms);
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
  const char *const ratio = show_ratio(ratio_estimate(slow->ms, fast->ms));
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
