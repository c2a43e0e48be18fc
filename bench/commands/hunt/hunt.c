#include "commands/hunt/parts.h"
#include "load/language/submission.h"
#include "measure/describe.h"

// An answer that a discredited solution gave is none.
static Cases credible_tests(const Panel *panel, const Program *program) {
  Cases tests = task_full_tests(panel->task, program);
  FOR_EACH(test, tests) {
    if ((*test)->answered_by != NULL && is_discredited(panel, (*test)->answered_by)) {
      Case *const unchecked = NEW(Case, **test);
      unchecked->checker = NULL;
      *test = unchecked;
    }
  }
  return tests;
}

// A checker may fail on another solution's answer. Only one at a time shows on which test it did.
static bool may_fail_checker(const Case *test) {
  return test->answered_by != NULL && test->checker != NULL && test->checker != check_tokens;
}

static SuiteResult run_on(const Task *task, const Program *program, Cases tests) {
  if (!program_available(program) || tests.count == 0) {
    return run_own_suite(task, program, tests);
  }
  progress_stage(format("running %s on the tests", program->name));
  Rules rules = task_rules(task, 1);
  if (ANY(test, tests, may_fail_checker(test))) {
    rules.screening = MEASURE_ALONE;
  }
  SuiteResult suite = {.program = program,
                       .results = run_suite(task, program, tests, rules, &MUST_PASS),
                       .tests = tests};
  suite.decisive = NEW(Cell, *culprit_of(suite.results));
  suite.verdict = worst_verdict(suite.results);
  return suite;
}

// The test on which it, or the checker, failed only by another solution's answer; or NULL.
static const Case *doubtful_test(const Task *task, const SuiteResult *suite) {
  if (has_error(task->error) && suite->results.count > 0) {
    const Case *const last = suite->results.items[suite->results.count - 1]->test;
    return last->answered_by != NULL ? last : NULL;
  }
  if (suite->verdict != VERDICT_WA) {
    return NULL;
  }
  FOR_EVERY(run, suite->results) {
    if (cell_verdict(run) == VERDICT_WA && run->test->answered_by == NULL) {
      return NULL;
    }
  }
  return suite->decisive->test;
}

// Each dispute discredits somebody, so there are only so many.
static HuntResult *run_tests(Hunt *hunt, Inputs *inputs, const Program *program) {
  const Task *const task = inputs->task;
  for (;;) {
    const SuiteResult suite = run_on(task, program, credible_tests(inputs->panel, program));
    const Case *const doubtful = doubtful_test(task, &suite);
    HuntResult *const result =
        NEW(HuntResult, {.program = program, .on_tests = suite, .verdict = suite.verdict});
    if (doubtful == NULL) {
      apply_disputes(hunt, result);
      return result;
    }
    const Error earlier = *task->error;
    take_error(task);
    result->verdict = VERDICT_AC;
    apply_disputes(hunt, result);
    if (result->dispute == NULL && !settle_dispute(hunt, inputs, program, doubtful, NULL)) {
      *task->error = earlier;
      result->verdict = suite.verdict;
      return result;
    }
    apply_disputes(hunt, result);
    if (result->dispute != NULL) {
      return result;
    }
  }
}

// Others can stand in for a reference that fails the tests, unless the problem names it.
static void check_reference(Hunt *hunt, Inputs *inputs) {
  const Task *const task = inputs->task;
  const Program *const reference = task->reference;
  const bool is_needed =
      reference == task->named_reference || rival_of(inputs->panel, reference) == NULL;
  if (!program_available(reference)) {
    if (is_needed) {
      check_built(format("the reference solution %s", reference->name), reference, task->error);
    }
    return;
  }
  const HuntResult *const result = run_tests(hunt, inputs, reference);
  if (has_error(task->error) || result->dispute != NULL || result->verdict < VERDICT_WA) {
    return;
  }
  const Cell *const failure = result->on_tests.decisive;
  const char *const fault = format("solution %s cannot give the answers: on %s it %s",
                                   reference->name, failure->test->name, describe_fault(failure));
  discredit(inputs->panel, reference);
  if (is_needed) {
    set_error(task->error, "%s: the reference %s", task->outline.name, fault);
  } else {
    APPEND(hunt->notes, format("The %s.", printable(fault)));
  }
}

static void hunt_program(Hunt *hunt, Inputs *inputs, const Program *program) {
  HuntResult *const result = run_tests(hunt, inputs, program);
  if (has_error(inputs->task->error)) {
    return;
  }
  APPEND(hunt->results, result);
  if (result->verdict == VERDICT_WA) {
    discredit(inputs->panel, program);
  }
  if (result->verdict <= VERDICT_BORDERLINE && result->dispute == NULL) {
    result->seconds = hunt->request.seconds;
    search(hunt, inputs, result);
    answer_find(hunt, inputs, result);
  }
  result->finished = true;
}

void run_hunt(Hunt *hunt) {
  const Task *const task = hunt->request.task;
  const Programs programs = hunt->request.programs;
  APPEND_ALL(hunt->notes, task->outline.notes);
  Inputs *const inputs = open_inputs(task, &hunt->notes);
  if (!has_error(task->error) && programs.count > 1) {
    inputs->panel->shared = new_shared_answers();
  }
  if (!has_error(task->error) && task->reference != NULL &&
      ANY(program, programs, program != task->reference)) {
    check_reference(hunt, inputs);
  }
  for (size_t i = 0; i < programs.count && !has_error(task->error); i++) {
    if (!hunt_in_groups(hunt, inputs, programs.items[i])) {
      hunt_program(hunt, inputs, programs.items[i]);
    }
    if (hunt->cannot_save) {
      set_error(task->error, "cannot write to %s", hunt->request.folder);
    }
  }
  if (!has_error(task->error) && inputs->has_validator && inputs->parsed_tests.count > 0 &&
      !has_usable_test(inputs)) {
    APPEND(hunt->notes, "No test could be reshaped: the validator refuses the largest ones, or "
                        "their layout is unusual.");
  }
  progress_clear();
}

HuntOutcome hunt_outcome(const HuntResult *result) {
  const Vote *const vote = losing_vote(result);
  if (result->on_tests.decisive == NULL) {
    return HUNT_NOT_RUN;
  }
  if (result->verdict >= VERDICT_TLE) {
    return HUNT_BROKEN;
  }
  if (vote != NULL && vote->fate == FATE_OPEN) {
    return HUNT_DISPUTED;
  }
  const bool is_settled = result->finished && result->verdict == VERDICT_AC && vote == NULL &&
                          result->challenge == NULL && result->doubts.count == 0 &&
                          result->why_unsearched == NULL;
  return is_settled ? HUNT_HELD : HUNT_UNDECIDED;
}

bool shows_weak_tests(const HuntResult *result) {
  return result->group != NULL && hunt_outcome(result) == HUNT_BROKEN;
}

static ExitCode result_code(const HuntResult *result) {
  const Vote *const vote = losing_vote(result);
  const HuntOutcome outcome = hunt_outcome(result);
  if (vote != NULL && vote->fate == FATE_UNJUDGED) {
    return EXIT_TROUBLE;
  }
  if (outcome == HUNT_BROKEN || outcome == HUNT_DISPUTED) {
    return EXIT_CHECK_FAILED;
  }
  return outcome == HUNT_HELD ? EXIT_FINE : EXIT_TOO_CLOSE;
}

ExitCode hunt_code(const Hunt *hunt) {
  if (!ANY(result, hunt->results, hunt_outcome(result) != HUNT_NOT_RUN)) {
    return EXIT_TROUBLE;
  }
  ExitCode worst = hunt->request.task->unchecked.count > 0 ? EXIT_TOO_CLOSE : EXIT_FINE;
  FOR_EVERY(result, hunt->results) {
    worst = worse_code(worst, result_code(result));
  }
  return worst;
}
