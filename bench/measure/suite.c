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

const Cell *result_on(const SuiteResult *suite, const char *name) {
  FOR_EVERY(result, suite->results) {
    if (same_text(result->test->name, name)) {
      return result;
    }
  }
  return NULL;
}

static const char *first_broken_rule(Requirements rules, Cells results, Verdict worst_pass) {
  FOR_EACH(rule, rules) {
    const char *const broken = broken_rule(rule, results, worst_pass);
    if (broken != NULL) {
      return broken;
    }
  }
  return NULL;
}

// The first with a verdict in that range, or NULL.
static Cell *first_within(Cells results, Verdict best, Verdict worst) {
  FOR_EVERY(result, results) {
    if (cell_verdict(result) >= best && cell_verdict(result) <= worst) {
      return result;
    }
  }
  return NULL;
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
    Cell *const failure = first_within(results, VERDICT_TLE, VERDICT_CE);
    if ((strictly == NULL) != (leniently == NULL)) { // it hangs on a close call
      suite.decisive = first_within(results, VERDICT_BORDERLINE, VERDICT_BORDERLINE);
    } else if (failure != NULL && ANY(rule, expected.rules, rule.first_failure != 0)) {
      suite.decisive = failure;
    }
    if (expected.required == 0 || (verdicts_among(results) & expected.required) != 0) {
      suite.broken_rule = leniently != NULL ? leniently : strictly;
      suite.as_expected = suite.broken_rule == NULL;
    }
  }
  suite.verdict = cell_verdict(suite.decisive);
  return suite;
}

SuiteRun own_suite_run(const Task *task, const Program *program, Cases tests) {
  Rules rules = task_rules(task, 1);
  if (is_upper_bound(program->impl.expected)) {
    const double limit_ms = limits_for(task, program, NULL).cpu_ms;
    rules.stop_ms = fmax(rules.stop_ms, task->derivation.reject_margin * limit_ms);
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
