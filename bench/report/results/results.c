#include "report/results/results.h"

const char *const kind_names[KINDS] = {"program",  "floor",  "capacity", "wall", "kernel",
                                       "repeated", "reader", "digits",   "count"};
const char *const status_names[STATUSES] = {"ok",      "stopped", "not-retried",
                                            "skipped", "wrong",   "crashed"};
const char *const cause_names[CAUSES] = {"work",     "reading",     "writing",    "cache",
                                         "branches", "page_faults", "allocation", "latency",
                                         "start_up", "unclear"};
const char *const event_names[EVENTS] = {"instructions", "branch_misses", "l1_misses", "l2_misses"};
const FactName fact_names[FACTS] = {
    {"machine", "cpu"},           {"machine", "cpu_level"},  {"machine", "cores"},
    {"machine", "system"},        {"machine", "huge_pages"}, {"machine", "huge_page_defrag"},
    {"machine", "governor"},      {"machine", "smt"},        {"machine", "libc"},
    {"machine", "libc_tunables"}, {"build", "version"},      {"build", "commit"},
    {"build", "compiler"},        {"build", "flags"},        {"tools", "google_benchmark"},
    {"tools", "hyperfine"},       {"tools", "gnuplot"},      {"tools", "valgrind"},
};

bool same_key(Key first, Key second) {
  return first.kind == second.kind && first.length == second.length &&
         same_text(first.impl, second.impl) && same_text(first.reader, second.reader) &&
         same_text(first.shape, second.shape) && same_text(first.problem, second.problem);
}

const Row *find_row(const Results *results, Key key) {
  FOR_EVERY(row, results->rows) {
    if (same_key(row->key, key)) {
      return row;
    }
  }
  return NULL;
}

Row *results_add(Results *results, Key key) {
  Row *const row = NEW(Row, {.key = key});
  APPEND(results->rows, row);
  return row;
}

const Row *find_timed(const Results *results, Key key) {
  const Row *const row = find_row(results, key);
  return row != NULL && record_is_timed(&row->record) ? row : NULL;
}

Rows rows_by_length(View view, Kind kind, const char *impl) {
  Rows rows = {0};
  FOR_EVERY(row, view.results->rows) {
    const Key key = row->key;
    const bool is_on_curve =
        record_is_timed(&row->record) && same_text(key.shape, view.outline->timing_shape);
    if (key.kind == kind && same_text(key.problem, view.outline->name) &&
        same_text(key.impl, impl) && (kind != KIND_KERNEL || is_on_curve)) {
      APPEND(rows, row);
    }
  }
  SORT_BY(row, rows, row->key.length);
  return rows;
}

Estimate row_ratio(const Row *numerator, const Row *denominator) {
  if (numerator->sampling == SAMPLED_APART && denominator->sampling == SAMPLED_APART) {
    return ratio_estimate(numerator->record.ms, denominator->record.ms);
  }
  return record_ratio(&numerator->record, &denominator->record);
}

Key outline_key(const Outline *outline, Kind kind, const char *impl, const char *reader) {
  return key_on(outline,
                (Key){.kind = kind, .problem = outline->name, .impl = impl, .reader = reader},
                outline->timing_shape);
}

Key key_on(const Outline *outline, Key key, const char *input) {
  const Entry *const entry = find_named(NAMED(outline->shapes), input);
  key.shape = input;
  key.length = entry != NULL && entry->is_test ? 0 : outline->length;
  return key;
}

double impl_time_factor(const Outline *outline, const char *impl) {
  const Entry *const entry = find_named(NAMED(outline->impls), impl);
  return entry != NULL ? time_factor_in(outline, entry->language) : 1;
}

Limits limits_on(const Outline *outline, Key key) {
  const Entry *const entry = find_named(NAMED(outline->shapes), key.shape);
  Limits limits = override_limits(outline->limits, entry != NULL ? entry->limits : (Limits){0});
  limits.cpu_ms *= impl_time_factor(outline, key.impl);
  return limits;
}

Key part_key(const Outline *outline, Kind kind, const char *name) {
  return kind == KIND_READER ? outline_key(outline, kind, NULL, name)
                             : outline_key(outline, kind, name, NULL);
}

Key digits_key(const char *reader, const char *digits) {
  return (Key){
      .kind = KIND_DIGITS, .reader = reader, .shape = digits, .length = DIGIT_FILE_NUMBERS};
}

static Kind kind_of(Contender contender) {
  if (contender.impl == NULL) {
    return KIND_READER;
  }
  return contender.reader == NULL ? KIND_KERNEL : KIND_PROGRAM;
}

Key contender_key(const Outline *outline, const Comparison *comparison, Contender contender) {
  Key key = outline_key(outline, kind_of(contender), contender.impl, contender.reader);
  if (comparison->length != 0) {
    key.length = comparison->length;
  }
  return key;
}

const char *key_name(Key key) { return pair_name(key.impl, key.reader); }

Words reader_names(const Results *results) {
  static const char *none[] = {NULL};
  return results->readers.count > 0 ? names_of(NAMED(results->readers))
                                    : (Words){.items = none, .count = 1};
}

const char *fact_text(const Results *results, Fact fact) {
  return results->facts[fact] != NULL ? results->facts[fact] : "unknown";
}

const char *fact_label(Fact fact) { return replace_all(fact_names[fact].key, "_", " "); }
