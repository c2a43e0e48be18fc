// What follows from the rows: growth, capacity, and who is faster.
#include <string.h>

#include "measure/describe.h"
#include "measure/suite.h"
#include "report/prose.h"

static const char *const untimed_reasons[STATUSES] = {"not measured", NULL,           "not retried",
                                                      "skipped",      "wrong answer", "crashed"};

const char *limits_missed(const Record *record, Limits limits) {
  if (record_verdict(record, limits) != VERDICT_MLE) {
    return record_failed(record) ? verdict_name(record_verdict(record, limits)) : "time";
  }
  return record_is_timed(record) && time_verdict(record->ms, limits) != VERDICT_TLE
             ? "memory"
             : "time and memory";
}

Capacity find_capacity(View view, const char *impl, const char *reader) {
  Records records = {0};
  FOR_EVERY(row, rows_by_length(view, KIND_CAPACITY, impl)) {
    if (same_text(row->key.reader, reader)) {
      APPEND(records, &row->record);
    }
  }
  return capacity_of(records, limits_on(view.outline, (Key){.impl = impl}));
}

const Row *find_counts(View view, const char *impl, const char *reader) {
  FOR_EVERY(row, rows_by_length(view, KIND_COUNT, impl)) {
    if (same_text(row->key.reader, reader)) {
      return row;
    }
  }
  return NULL;
}

double per_value(const Row *counts, Event event) {
  return (double)counts->events[event] / LARGER(counts->key.length, 1);
}

const char *show_per_value(const Row *counts, Event event) {
  const double value = per_value(counts, event);
  return value < 1 ? format("%.2f", value) : show_number(value);
}

static bool is_excused(const Results *results, const Row *row) {
  const Key key = row->key;
  const Outline *const outline = find_named(NAMED(results->outlines), key.problem);
  const Entry *const impl = outline != NULL ? find_named(NAMED(outline->impls), key.impl) : NULL;
  return impl != NULL &&
         !is_unexpected_failure(impl->expected, &row->record, limits_on(outline, row->key));
}

Words describe_notes(View view) {
  Words notes = words_joined(view.outline->notes, (Words){0});
  FOR_EVERY(row, view.results->rows) {
    if (row->key.kind == judged_kind(view.outline) &&
        same_text(row->key.problem, view.outline->name) && row->record.status == STATUS_SKIPPED &&
        row->record.detail != NULL &&
        row->key.reader == NULL) { // a pair's cell in the grid says so
      APPEND(notes, format("%s was not run: %s.", key_name(row->key), row->record.detail));
    }
  }
  return notes;
}

// A kernel that hangs or leaks has not crashed.
static const char *kind_of_failure(const Results *results, const Row *row) {
  const Outline *const outline = find_named(NAMED(results->outlines), row->key.problem);
  return outline != NULL && outline->of_kernels
             ? verdict_name(record_verdict(&row->record, limits_on(outline, row->key)))
             : untimed_reasons[row->record.status];
}

Words describe_failures(const Results *results) {
  Words culprits = {0};
  Words failures = {0};
  FOR_EVERY(row, results->rows) {
    const char *const culprit =
        format("%s %s", row->key.problem != NULL ? row->key.problem : "reader", key_name(row->key));
    if (record_failed(&row->record) && !is_excused(results, row) &&
        !words_contain(culprits, culprit)) {
      APPEND(culprits, culprit);
      APPEND(failures, format("%s, %s: %s", culprit, kind_of_failure(results, row),
                              row->record.detail != NULL ? row->record.detail : "no details"));
    }
  }
  return failures;
}

const char *show_ratio(Estimate ratio) {
  return format("%s× (%s to %s)%s", show_number(ratio.value), show_number(ratio.low),
                show_number(ratio.high), ratio.rough ? ROUGH_MARK : "");
}

const char *show_row_time(const Outline *outline, const Row *row) {
  if (row == NULL) {
    return untimed_reasons[STATUS_OK];
  }
  if (row->record.out_of_memory && !record_is_timed(&row->record)) {
    return "out of memory";
  }
  if (row->record.status == STATUS_STOPPED) {
    return format("more than %s", show_duration(stopping_ms(limits_on(outline, row->key))));
  }
  if (!record_is_timed(&row->record)) {
    return untimed_reasons[row->record.status];
  }
  return format("%s%s", show_duration(median(row->record.ms)),
                row->record.ms.count < INTERVAL_SAMPLES ? ROUGH_MARK : "");
}

const char *show_row_estimate(const Outline *outline, const Row *row) {
  const Estimate time = row != NULL && record_is_timed(&row->record) ? record_time(&row->record)
                                                                     : (Estimate){.rough = true};
  return time.rough ? show_row_time(outline, row) : show_time_estimate(time);
}

const char *describe_contest(const Row *baseline, const Row *challenger) {
  const bool upset = clearly_faster(baseline, challenger);
  const char *const fast = show_name(key_name((upset ? baseline : challenger)->key));
  const char *const slow = show_name(key_name((upset ? challenger : baseline)->key));
  Estimate ratio = upset ? row_ratio(challenger, baseline) : row_ratio(baseline, challenger);
  if (!upset && !clearly_faster(challenger, baseline)) {
    return format("%s and %s cannot be told apart, at %s", fast, slow, show_ratio(ratio));
  }
  const char *const mark = ratio.rough ? ROUGH_MARK : ""; // on the whole claim
  ratio.rough = false;
  const char *const factor = has_spread(baseline, challenger)
                                 ? show_ratio(ratio)
                                 : format("%s×", show_number(ratio.value));
  return format("%s is %s as fast as %s%s", fast, factor, slow, mark);
}

const char *what_is_timed(Key key) {
  if (key.kind == KIND_PROGRAM) {
    return "whole program";
  }
  return key.impl != NULL ? "algorithm alone" : "reader alone";
}

const char *show_name(const char *name) {
  const bool safe =
      *name != '\0' && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789+-")] == '\0';
  return safe ? format("`%s`", name) : markdown_escape(name);
}
