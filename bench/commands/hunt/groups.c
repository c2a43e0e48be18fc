#include "commands/hunt/groups.h"

#include "measure/heaviest.h"

static bool gives_points(const Task *task, const Subtask *subtask) {
  if (subtask->aggregation == SCORE_ALL_OR_NOTHING) {
    return subtask->points != 0;
  }
  return subtask->aggregation != SCORE_NONE &&
         ANY(test, task->tests, test->subtask == subtask && test->points != 0);
}

bool has_group_with_points(const Task *task) {
  return ANY(subtask, task->subtasks, gives_points(task, subtask));
}

// Samples keep the constraints of the whole problem, and nobody gains by passing them.
static bool is_worth_passing(const Task *task, const Subtask *subtask) {
  if (is_ignored(subtask) || same_text(subtask->name, "sample") ||
      starts_with(subtask->name, "sample/")) {
    return false;
  }
  return gives_points(task, subtask) || !has_group_with_points(task);
}

static uint64_t digest_arguments(const Task *task, const Case *test) {
  uint64_t digest = digest_text(0, shell_command(test->arguments));
  for (size_t i = 0; test->validator_arguments != NULL && i < task->validator_count; i++) {
    digest = digest_text(digest, shell_command(test->validator_arguments[i]));
  }
  return digest;
}

// A single test may have arguments of its own, so this is the first with the most usual ones.
static const Case *usual_test(const Task *task, Cases tests) {
  typedef LIST_OF(uint64_t) ArgumentDigests;
  const ArgumentDigests digests = MAP(ArgumentDigests, test, tests, digest_arguments(task, test));
  size_t best = 0;
  size_t most = 0;
  for (size_t i = 0; i < tests.count && 2 * most <= tests.count; i++) {
    const size_t alike = COUNT(digest, digests, digest == digests.items[i]);
    best = alike > most ? i : best;
    most = LARGER(most, alike);
  }
  return tests.items[best];
}

HuntGroups hunt_groups(const Task *task) {
  HuntGroups groups = {0};
  FOR_EVERY(subtask, task->subtasks) {
    const Cases own = FILTER(Cases, test, task->tests, test->subtask == subtask);
    if (own.count > 0 && is_worth_passing(task, subtask)) {
      const Cases tests = inputs_worth_timing(own, (ProgramRuns){0}, own.count);
      APPEND(groups, NEW(HuntGroup,
                         {.subtask = subtask, .tests = tests, .model = usual_test(task, tests)}));
    }
  }
  return groups.count > 1 ? groups : (HuntGroups){0};
}

const char *describe_group(const Subtask *subtask) {
  const char *const name = printable(subtask->name);
  return words_contain(split_blanks(name), "group") ? name : format("the group %s", name);
}

HuntGroup *group_of_test(HuntGroups groups, const Case *test) {
  FOR_EVERY(group, groups) {
    if (group->subtask == test->subtask) {
      return group;
    }
  }
  return NULL;
}

static bool refuses(const Task *task, const HuntGroup *group, const Case *test) {
  Case moved = *test;
  moved.validator_arguments = group->model->validator_arguments;
  moved.arguments = group->model->arguments;
  return validate_input(task, &moved).failure != NULL;
}

// Among the tests of that rank by size in the other groups.
static bool refuses_one(const Task *task, HuntGroups groups, const HuntGroup *group, size_t rank) {
  return ANY(other, groups,
             other != group && rank < other->tests.count &&
                 refuses(task, group, other->tests.items[rank]));
}

const HuntGroup *widest_group(const Task *task, HuntGroups groups) {
  for (size_t i = groups.count; i-- > 0;) {
    if (!refuses_one(task, groups, groups.items[i], 0)) {
      return groups.items[i];
    }
  }
  return NULL;
}

static const HuntGroup *examined(const Task *task, HuntGroups groups, HuntGroup *group) {
  if (group->is_examined) {
    return group;
  }
  group->is_examined = true;
  const Validity own = validate_input(task, group->model);
  group->has_validator = own.unchecked.count == 0 && refuses_nonsense(task, group->model);
  const size_t most = HIGHEST(size_t, other, groups, other->tests.count);
  for (size_t rank = 0; group->has_validator && !group->refuses_some && rank < most; rank++) {
    group->refuses_some = refuses_one(task, groups, group, rank);
  }
  return group;
}

static const char *name_groups(HuntGroups groups) {
  return printable(join(MAP(Words, group, groups, group->subtask->name), " and "));
}

// Polygon gives each group other arguments, whether or not the validator reads them. So it is also
// asked about the tests: only one group can be without constraints of its own.
const char *why_indistinct(const Task *task, HuntGroups groups, HuntGroup *group) {
  if (!examined(task, groups, group)->has_validator) {
    return "An input validator is missing, cannot run here or accepts nonsense, so nothing says "
           "which inputs belong to this group.";
  }
  const HuntGroups others = FILTER(HuntGroups, other, groups, other != group);
  const uint64_t own = digest_arguments(task, group->model);
  const HuntGroups twins =
      FILTER(HuntGroups, other, others, digest_arguments(task, other->model) == own);
  if (twins.count > 0) {
    return format("The validator cannot tell this group from %s: it gets the same arguments for "
                  "each.",
                  name_groups(twins));
  }
  const HuntGroups as_wide =
      FILTER(HuntGroups, other, others,
             !group->refuses_some && !examined(task, groups, other)->refuses_some);
  if (as_wide.count > 0) {
    return format("The validator cannot tell this group from %s: it accepts every test for each.",
                  name_groups(as_wide));
  }
  return NULL;
}

static bool passes_test(const SuiteResult *suite, const Case *test) {
  const Cell *const result = result_on(suite, test->name);
  return result != NULL && cell_verdict(result) <= VERDICT_BORDERLINE;
}

bool passes_group(const SuiteResult *suite, const HuntGroup *group) {
  FOR_EVERY(test, suite->tests) {
    const bool counts = test->subtask == group->subtask ||
                        ANY(needed, group->subtask->needs, lies_in_subtask(test->subtask, needed));
    if (counts && !passes_test(suite, test)) {
      return false;
    }
  }
  return true;
}
