#include "hunt/parts.h"
#include "language/submission.h"
#include "measure/describe.h"

// Where none is filed as accepted, any may be meant to pass. Of a grid, that is the one to submit.
Programs programs_to_hunt(const Task *task) {
  const Programs accepted = FILTER(Programs, own, task->programs, must_pass(own->impl.expected));
  return task->default_reader != NULL ? FILTER(Programs, own, task->programs, own == task->usual)
         : accepted.count > 0
             ? accepted
             : FILTER(Programs, own, task->programs, own->impl.expected.name == NULL);
}

static SuiteResult run_tests(const Task *task, const Program *program) {
  static const Expectation passes = {"AC", .permitted = SOME_AC};
  const Cases tests = task_full_tests(task, program);
  if (!program_available(program) || tests.count == 0) {
    return run_own_suite(task, program, tests);
  }
  progress_stage(format("running %s on the tests", program->name));
  const Subjects results =
      run_suite(task, program, tests, judge_rules(task->outline.limits, 1), &passes);
  return (SuiteResult){program, results, tests, (Subject *)culprit_of(results),
                       .verdict = worst_verdict(results)};
}

// A wrong reference would make every right solution look wrong.
static void check_reference(const Task *task) {
  if (task->reference == NULL ||
      !check_built(format("the reference solution %s", task->reference->name), task->reference,
                   task->error)) {
    return;
  }
  const SuiteResult suite = run_tests(task, task->reference);
  if (suite.verdict >= VERDICT_WA && suite.decisive != NULL) {
    set_error(task->error, "%s: the reference solution %s cannot give the answers: on %s it %s",
              task->outline.name, task->reference->name, suite.decisive->test->name,
              describe_fault(suite.decisive));
  }
}

void run_hunt(Hunt *hunt) {
  const Task *const task = hunt->request.task;
  APPEND_ALL(hunt->notes, task->outline.notes);
  Inputs *const inputs = open_inputs(task, &hunt->notes);
  if (ANY(program, hunt->request.programs, program != task->reference)) {
    check_reference(task);
  }
  FOR_EVERY(program, hunt->request.programs) {
    const SuiteResult suite = has_error(task->error) ? (SuiteResult){0} : run_tests(task, program);
    if (has_error(task->error)) {
      break;
    }
    HuntResult *const result = NEW(HuntResult, {program, suite, .verdict = suite.verdict});
    APPEND(hunt->results, result);
    if (suite.verdict <= VERDICT_BORDERLINE) {
      search(hunt, inputs, result);
    }
    result->finished = true;
  }
  if (!has_error(task->error) && inputs->has_validator && inputs->parsed_tests.count > 0 &&
      !has_usable_test(inputs)) {
    APPEND(hunt->notes, "No test could be reshaped: the validator refuses the largest ones, or "
                        "their layout is unusual.");
  }
  progress_clear();
}

bool was_skipped(const HuntResult *result) {
  return result->on_tests.decisive == NULL && result->program->build_error == NULL;
}

bool is_broken(const HuntResult *result) {
  return !was_skipped(result) && result->verdict >= VERDICT_TLE;
}

// A solution that got no new input has not passed a hunt.
ExitCode hunt_code(const Hunt *hunt) {
  return ANY(result, hunt->results, is_broken(result))                       ? EXIT_CHECK_FAILED
         : !ANY(result, hunt->results, result->tried > 0)                    ? EXIT_TROUBLE
         : ANY(result, hunt->results, result->verdict == VERDICT_BORDERLINE) ? EXIT_TOO_CLOSE
                                                                             : EXIT_FINE;
}
