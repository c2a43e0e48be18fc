#include "results/results.h"

const char *const kind_names[KINDS] = {"program",  "floor",  "capacity", "wall", "kernel",
                                       "repeated", "reader", "digits",   "count"};
const char *const status_names[STATUSES] = {"ok",      "stopped", "not-retried",
                                            "skipped", "wrong",   "crashed"};
const char *const event_names[EVENTS] = {"instructions", "branch_misses", "l1_misses", "l2_misses"};
const FactName fact_names[FACTS] = {
    {"machine", "cpu"},     {"machine", "cpu_level"}, {"machine", "cores"},
    {"machine", "system"},  {"build", "version"},     {"build", "commit"},
    {"build", "compiler"},  {"build", "flags"},       {"tools", "google_benchmark"},
    {"tools", "hyperfine"}, {"tools", "gnuplot"},     {"tools", "valgrind"},
};

static Row *row_with_key(const Results *results, Key key) {
  FOR_EACH(row, results->rows) {
    const Key *const other = &(*row)->key;
    if (other->kind == key.kind && other->length == key.length &&
        same_text(other->impl, key.impl) && same_text(other->reader, key.reader) &&
        same_text(other->shape, key.shape) && same_text(other->problem, key.problem)) {
      return *row;
    }
  }
  return NULL;
}

Row *results_row(Results *results, Key key) {
  Row *row = row_with_key(results, key);
  if (row == NULL) {
    row = allocate(1, sizeof *row);
    row->key = key;
    APPEND(results->rows, row);
  }
  return row;
}

const Row *find_row(const Results *results, Key key) { return row_with_key(results, key); }

const Row *find_timed(const Results *results, Key key) {
  const Row *const row = find_row(results, key);
  return row != NULL && row_is_timed(row) ? row : NULL;
}

const Subject *find_subject(const Results *results, const char *name) {
  FOR_EACH(subject, results->subjects) {
    if (same_text(subject->name, name)) {
      return subject;
    }
  }
  return NULL;
}

Key subject_key(const Subject *subject, Kind kind, const char *impl, const char *reader) {
  return (Key){kind, subject->name, impl, reader, subject->timing_shape, subject->length};
}

Key digits_key(const char *reader, const char *digits) {
  return (Key){KIND_DIGITS, .reader = reader, .shape = digits, .length = DIGIT_FILE_NUMBERS};
}

Key contender_key(const Subject *subject, const Comparison *comparison, Contender contender) {
  const Kind kind = contender.impl == NULL     ? KIND_READER
                    : contender.reader == NULL ? KIND_KERNEL
                                               : KIND_PROGRAM;
  Key key = subject_key(subject, kind, contender.impl, contender.reader);
  key.length = comparison->length != 0 ? comparison->length : key.length;
  return key;
}

const char *key_name(Key key) {
  return format("%s%s%s", key.impl != NULL ? key.impl : "",
                key.impl != NULL && key.reader != NULL ? "+" : "",
                key.reader != NULL ? key.reader : "");
}

const char *fact_text(const Results *results, Fact fact) {
  return results->facts[fact] != NULL ? results->facts[fact] : "unknown";
}

const char *fact_label(Fact fact) { return replace_all(fact_names[fact].key, "_", " "); }

bool row_is_timed(const Row *row) { return row->status == STATUS_OK && row->ms.count > 0; }

bool row_failed(const Row *row) {
  return row->status == STATUS_WRONG || row->status == STATUS_CRASHED;
}

uint64_t row_peak_kib(const Row *row) {
  return row->peak_kib.count > 0 ? (uint64_t)quantile(row->peak_kib, 1) : 0;
}
