#include "measure/suite.h"

#include <math.h>

#include "measure/requirements.h"

const Cell *first_alike(const Cell *result, Cases tests) {
  FOR_EVERY(test, FILTER(Cases, each, tests, each->group == GROUP_LARGEST)) {
    const Cell *const other =
        same_text(test->path, result->test->path)
            ? result
            : sampled(cell_on(result->task, result->program, test, result->rules));
    if (cell_verdict(other) == cell_verdict(result)) {
      return other;
    }
  }
  return NULL;
}

bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits) {
  return record_failed(record) &&
         (expected.name == NULL || !permits(expected, record_verdict(record, limits)));
}

bool contradicts(const Cell *result) {
  const Expectation expected = result->program->impl.expected;
  return !is_ignored(result->test->subtask) &&
         (!is_permitted(permitted_on(expected, result->test->name), cell_verdict(result)) ||
          is_unexpected_failure(expected, &result->record, result->rules.limits));
}

// The worst verdict that is not permitted; failing that, the worst that is required; or the worst.
Cell *decisive_among(Cells results) {
  Cell *decisive = results.items[0];
  uint32_t highest = 0;
  FOR_EVERY(result, results) {
    const Verdict verdict = cell_verdict(result);
    const bool required =
        verdict != VERDICT_AC && (result->program->impl.expected.required >> verdict & 1) != 0;
    const uint32_t rank = (uint32_t)!is_ignored(result->test->subtask) << 5 |
                          (uint32_t)contradicts(result) << 4 | (uint32_t)required << 3 | verdict;
    if (rank > highest ||
        (rank == highest && verdict < VERDICT_MLE && took_longer(result, decisive))) {
      highest = rank;
      decisive = result;
    }
  }
  return decisive;
}

static const char *first_broken_rule(Requirements rules, Cells results, Verdict worst_pass) {
  return FOLD(const char *, broken, NULL, rule, rules,
              broken != NULL ? broken : broken_rule(&rule, results, worst_pass));
}

SuiteResult conclude_suite(const Program *program, Cells results, Cases tests) {
  const Expectation expected = program->impl.expected;
  if (results.count == 0) {
    return (SuiteResult){.program = program,
                         .tests = tests,
                         .verdict = VERDICT_CE,
                         .as_expected =
                             program->build.error == NULL || permits(expected, VERDICT_CE)};
  }
  SuiteResult suite = {
      .program = program, .results = results, .tests = tests, .decisive = decisive_among(results)};
  if (!contradicts(suite.decisive)) {
    const char *const strictly = first_broken_rule(expected.rules, results, VERDICT_AC);
    const char *const leniently = first_broken_rule(expected.rules, results, VERDICT_BORDERLINE);
    Cell *const failure = FIND(result, results, cell_verdict(result) > VERDICT_BORDERLINE);
    if ((strictly == NULL) != (leniently == NULL)) { // it hangs on a close call
      suite.decisive = FIND(result, results, cell_verdict(result) == VERDICT_BORDERLINE);
    } else if (failure != NULL && ANY(rule, expected.rules, rule.first_failure != 0)) {
      suite.decisive = failure;
    }
    const bool fails_as_required =
        expected.required == 0 || (verdicts_among(results) & expected.required) != 0;
    suite.broken_rule = !fails_as_required ? NULL : leniently != NULL ? leniently : strictly;
    suite.as_expected = fails_as_required && suite.broken_rule == NULL;
  }
  suite.verdict = cell_verdict(suite.decisive);
  return suite;
}

SuiteRun own_suite_run(const Task *task, const Program *program, Cases tests) {
  Rules rules = task_rules(task, 1);
  if (is_upper_bound(program->impl.expected)) {
    rules.stop_ms = fmax(rules.stop_ms, task->derivation.reject_margin * rules.limits.cpu_ms);
    rules.margin = task->derivation.margins_bind ? task->derivation.reject_margin : 0;
  }
  return (SuiteRun){.task = task,
                    .program = program,
                    .tests = program_available(program) ? tests : (Cases){0},
                    .rules = rules,
                    .expected = &program->impl.expected};
}

SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests) {
  SuiteRun run = own_suite_run(task, program, tests);
  run_suites((SuiteRuns){.items = &run, .count = 1});
  return conclude_suite(program, run.results, tests);
}
