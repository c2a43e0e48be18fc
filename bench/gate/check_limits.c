// The judge's limits, for the program that a solver picks by itself, and for a package's solutions.
#include <math.h>

#include "gate/checks.h"
#include "measure/describe.h"
#include "measure/suite.h"

static const char *describe_miss(const Subject *subject, double best_ms, uint64_t least_kib) {
  const Limits limits = subject->rules.limits;
  const char *const shape =
      subject->test->shape != NULL ? subject->test->shape : subject->test->name;
  if (subject_verdict(subject) == VERDICT_MLE) {
    const bool always = least_kib > limits.memory_kib;
    return format("the %s of %d runs on %s took %s, over the limit of %s",
                  always ? "best" : "worst", LIMIT_RUNS, shape,
                  show_kib(always ? least_kib : record_peak_kib(&subject->record)),
                  show_kib(limits.memory_kib));
  }
  return format("%s on %s took %s%s, over the limit of %s",
                record_is_timed(&subject->record) ? format("the best of %d runs", LIMIT_RUNS)
                                                  : "two runs in a row",
                shape, record_is_timed(&subject->record) ? "" : "at least ", show_duration(best_ms),
                show_duration(limits.cpu_ms));
}

LimitCheck check_limits(GateRow *row) {
  const Task *const task = row->tasks[TREE];
  LimitCheck worst = {.problem = task->outline.name};
  const Entries inputs = task_inputs(task);
  for (size_t i = 0; i < inputs.count && !row_has_fault(row, CHECK_LIMIT); i++) {
    Subject *const subject = row_subject(
        row, TREE, task_case(task, inputs.items[i].name, task->outline.length, FIRST_SEED));
    subject->rules.stop_ms = stopping_ms(task->outline.limits);
    subject->quota = LIMIT_RUNS;
    subject->confirms_stop = true;
    const Record *const record = &sampled(subject)->record;
    if (subject->last.stop != STOP_CPU && note_fault(row, TREE, subject)) {
      worst = (LimitCheck){.problem = task->outline.name};
      break;
    }
    const double best_ms = record_is_timed(record) ? quantile(record->ms, 0) : subject->last.ms;
    const uint64_t least_kib =
        record->peak_kib.count > 0 ? (uint64_t)quantile(record->peak_kib, 0) : 0;
    worst.cpu_ms = fmax(worst.cpu_ms, best_ms);
    worst.peak_kib = LARGER(worst.peak_kib, least_kib);
    if (subject_verdict(subject) > VERDICT_BORDERLINE) {
      row_fault(row, (Finding){CHECK_LIMIT, .text = describe_miss(subject, best_ms, least_kib)});
    }
  }
  return worst;
}

void check_solution(GateRow *row) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  if (!program_available(program) || is_meant_to_fail(program->impl.expected)) {
    return;
  }
  const Limits limits = task->outline.limits;
  const SuiteResult suite =
      conclude_suite(program, run_suite(task, program, task_full_tests(task),
                                        judge_rules(limits, 1), &program->impl.expected));
  const Subject *const worst = suite.decisive;
  if (suite.verdict >= VERDICT_WA) {
    note_fault(row, TREE, worst);
  } else if (!suite.as_expected && suite.verdict != VERDICT_BORDERLINE) {
    row_fault(row,
              (Finding){CHECK_LIMIT,
                        .text = format("%s on %s: %s and %s, against %s and %s",
                                       verdict_name(suite.verdict), worst->test->name,
                                       show_subject_time(worst),
                                       show_kib(record_peak_kib(&worst->record)),
                                       show_duration(limits.cpu_ms), show_kib(limits.memory_kib))});
  }
}
