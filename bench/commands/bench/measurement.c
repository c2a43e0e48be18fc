// Measurements, and how many samples each is allowed.
#include "commands/bench/measurement.h"

#include <math.h>
#include <string.h>

// What it costs to take any sample, beside the time that it measures.
static const double OVERHEAD_MS = 2;

bool study_wants(const Study *study, Key key) {
  const char *const filter = study->results->filter;
  return filter == NULL ||
         strstr(format("%s/%s", key.problem != NULL ? key.problem : "", key_name(key)), filter) !=
             NULL;
}

const Measurement *find_measurement(const Study *study, Key key) {
  FOR_EVERY(measurement, study->measurements) {
    if (same_key(measurement->row.key, key)) {
      return measurement;
    }
  }
  return NULL;
}

Key program_key(const Outline *outline, const Program *program) {
  return outline_key(outline, judged_kind(outline), program->impl.name, program->reader.name);
}

bool is_compared(const Outline *outline, Key key) {
  FOR_EACH(comparison, outline->comparisons) {
    if (same_key(key, contender_key(outline, comparison, comparison->baseline)) ||
        same_key(key, contender_key(outline, comparison, comparison->challenger))) {
      return true;
    }
  }
  return false;
}

// A judge's. But a copy of the input for each of thousands of runs would take longer than the runs.
static Rules timing_rules(const Task *task, const Program *program, const char *input) {
  Rules rules = judge_rules(task->outline.limits, 1);
  rules.shares_input = true;
  return rules_within(task, rules, own_limits(task, program, find_test(task, input)));
}

Measurement *add_measurement(Study *study, const Task *task, const Program *program, Key key,
                             Allowance allowance) {
  Measurement *const measurement =
      NEW(Measurement, {.row.key = key, .allowance = allowance, .quick = study->results->quick});
  measurement->cell = (Cell){.task = task,
                             .program = program,
                             .question = as_allowed,
                             .block = study->block,
                             .batch = study->batch,
                             .context = measurement};
  if (program != NULL) {
    measurement->cell.rules = timing_rules(task, program, key.shape);
    measurement->cell.confirms_stop = program->impl.checked_length == 0;
    measurement->cell.seeds = LARGER(task->seeds, 1);
    measurement->cell.input = key.shape;
    measurement->cell.length = key.length;
    measurement->cell.record.status = program_available(program) ? STATUS_OK : STATUS_SKIPPED;
  }
  APPEND(study->measurements, measurement);
  return measurement;
}

// Each count divides the next, so a row with fewer samples has a partner for each of them. One that
// is allowed just an interval gets that, or else its least.
size_t as_allowed(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  if (measurement->quick) {
    return SMALLER(measurement->allowance.least, QUICK_ROUNDS);
  }
  const Samples ms = cell->record.ms;
  const double cost = ms.count > 0 ? quantile(ms, 0) + OVERHEAD_MS : INFINITY;
  size_t count = measurement->allowance.most;
  while (count > measurement->allowance.least && (double)count * cost > measurement->allowance.ms) {
    count = count % 2 == 0 && measurement->allowance.most > INTERVAL_SAMPLES
                ? count / 2
                : measurement->allowance.least;
  }
  return count;
}

// A rule that was not applied confirms nothing.
void note_agreement(const Outline *outline, const SuiteResult *suite) {
  const Entry own = suite->program->impl;
  const bool is_confirmed = suite->decisive != NULL && own.expected.unapplied.count == 0;
  if (own.expected.name != NULL && (is_confirmed || !suite->as_expected)) {
    Entry *const impl = find_named(NAMED(outline->impls), own.name);
    impl->as_expected = suite->as_expected ? AGREEMENT_YES : AGREEMENT_NO;
  }
}

const char *why_not_run(const Program *program) {
  return program->build.error != NULL ? DOES_NOT_BUILD : program_skipped(program);
}

Trial tool_gave_up(const char *tool, Key key, const char *how) {
  progress_clear();
  fprintf(stderr, "headroom: note: no %s row for %s: %s %s\n", kind_names[key.kind], key_name(key),
          tool, how);
  return (Trial){.status = STATUS_SKIPPED, .complaint = format("%s could not measure it", tool)};
}
