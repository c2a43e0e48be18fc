// A solution that need not pass every test is hunted in each group that it does pass.
#include <math.h>

#include "commands/hunt/parts.h"

// With this, a test over a limit ends its group at once.
static const Expectation MAY_FAIL = {.name = "any", .permitted = SOME_ANY};

static bool asks_to_pass_a_part(Requirement rule) {
  return rule.partial || (rule.scope != NULL && (rule.forbidden & SOME_FAILURE) == SOME_FAILURE);
}

// Where no points are at stake, passing a group matters only if the package asks for that.
static bool may_be_partial(const Task *task, const Program *program) {
  const Expectation expected = program->impl.expected;
  return !must_pass(expected) && !permits(expected, VERDICT_CE) &&
         (has_group_with_points(task) || ANY(rule, expected.rules, asks_to_pass_a_part(rule)));
}

Programs programs_to_hunt(const Task *task) {
  const Programs passing = programs_meant_to_pass(task);
  if (hunt_groups(task).count == 0) {
    return passing;
  }
  return FILTER(Programs, own, task->programs,
                may_be_partial(task, own) || ANY(each, passing, each == own));
}

static SuiteResult run_on_every_group(const Task *task, const Program *program) {
  progress_stage(format("running %s on the tests of each group", program->name));
  const Cells results = run_suite(task, program, task->tests, task_rules(task, 1), &MAY_FAIL);
  return (SuiteResult){.program = program, .results = results, .tests = task->tests};
}

static HuntResult *result_in(const SuiteResult *whole, const HuntGroup *group) {
  const Cells own = FILTER(Cells, run, whole->results, run->test->subtask == group->subtask);
  const SuiteResult suite = {.program = whole->program,
                             .results = own,
                             .tests = group->tests,
                             .decisive = NEW(Cell, *culprit_of(own)),
                             .verdict = worst_verdict(own)};
  HuntResult *const result = NEW(HuntResult, {.program = whole->program,
                                              .group = group->subtask,
                                              .on_tests = suite,
                                              .verdict = suite.verdict});
  FOR_EVERY(run, whole->results) {
    if (cell_verdict(run) > VERDICT_BORDERLINE) {
      APPEND(result->failed_elsewhere, run->test);
    }
  }
  SORT_BY(test, result->failed_elsewhere, file_size(test->path));
  return result;
}

// Each gets an equal share of the time that is left, so an early find leaves more for the others.
static void search_groups(Hunt *hunt, Inputs *inputs, const SuiteResult *suite, HuntGroups passed) {
  const Task *const task = inputs->task;
  size_t open = COUNT(group, passed, why_indistinct(task, inputs->groups, group) == NULL);
  double seconds = hunt->request.seconds;
  for (size_t i = 0; i < passed.count && !has_error(task->error); i++) {
    HuntGroup *const group = passed.items[i];
    HuntResult *const result = result_in(suite, group);
    result->why_unsearched = why_indistinct(task, inputs->groups, group);
    APPEND(hunt->results, result);
    if (result->why_unsearched == NULL) {
      const double started = seconds_now();
      Inputs *const own = inputs_in_group(inputs, group);
      result->seconds = seconds / (double)open--;
      search(hunt, own, result);
      seconds -= fmin(seconds_now() - started, result->seconds);
      answer_find(hunt, own, result);
    }
    result->finished = true;
  }
}

bool hunt_in_groups(Hunt *hunt, Inputs *inputs, const Program *program) {
  const Task *const task = inputs->task;
  if (inputs->groups.count == 0 || !may_be_partial(task, program) || !program_available(program)) {
    return false;
  }
  const SuiteResult suite = run_on_every_group(task, program);
  if (has_error(task->error)) {
    return true;
  }
  const HuntGroups passed = FILTER(HuntGroups, group, inputs->groups, passes_group(&suite, group));
  // Without an expected verdict, one that passes all or nothing was meant to pass.
  if (program->impl.expected.name == NULL &&
      (passed.count == 0 || passed.count == inputs->groups.count)) {
    return false;
  }
  if (passed.count == 0 && hunt->request.are_named) {
    return false;
  }
  if (passed.count == 0) {
    APPEND(hunt->passing_no_group, program->name);
  }
  if (worst_verdict(suite.results) >= VERDICT_WA) {
    discredit(inputs->panel, program);
  }
  search_groups(hunt, inputs, &suite, passed);
  return true;
}
