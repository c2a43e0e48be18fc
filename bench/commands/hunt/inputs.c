// What the searches of one task share: its tests, the file for a candidate, and what is valid.
#include "commands/hunt/parts.h"
#include "measure/heaviest.h"

enum { REMEMBERED = 1 << 18 };

static bool same_limits(Limits first, Limits second) {
  return first.cpu_ms == second.cpu_ms && first.memory_kib == second.memory_kib;
}

// The widest leaves edits the most room, but its inputs may be too much for another's limits.
static const HuntGroup *group_for(const Inputs *inputs, const Case *model) {
  const HuntGroup *const widest = inputs->widest;
  const HuntGroup *const own = model != NULL ? group_of_test(inputs->groups, model) : NULL;
  if (own != NULL && (widest == NULL || !same_limits(own->model->limits, widest->model->limits))) {
    return own;
  }
  return widest != NULL ? widest : inputs->groups.items[inputs->groups.count - 1];
}

Case candidate_case(const Inputs *inputs, const Case *model) {
  const char *const companions = model != NULL ? model->companions : NULL;
  if (inputs->groups.count > 0) {
    model = group_for(inputs, model)->model;
  }
  const Limits limits = model != NULL ? model->limits : (Limits){0};
  model = model != NULL ? model : inputs->tests.items[0];
  return (Case){.name = "the input",
                .path = inputs->path,
                .answer = inputs->answer,
                .checker = model->checker,
                .group = GROUP_USER,
                .arguments = model->arguments,
                .criteria = model->criteria,
                .referee = model->referee,
                .companions = companions != NULL ? companions : model->companions,
                .validator_arguments = model->validator_arguments,
                .subtask = inputs->groups.count > 0 ? model->subtask : NULL,
                .points = model->points,
                .limits = limits};
}

// The lowest bit is left for the verdict.
static uint64_t verdict_key(const Case *test, uint64_t digest) {
  digest = digest_number(digest, (uintptr_t)test->validator_arguments);
  return digest_number(digest, (uintptr_t)test->subtask) << 1;
}

bool was_validated(const Inputs *inputs, const Case *test, uint64_t digest) {
  const uint64_t key = verdict_key(test, digest);
  return (inputs->verdicts[(key >> 1) % REMEMBERED] & ~UINT64_C(1)) == key;
}

// A validator that does not finish on an input has not accepted it.
bool is_valid(Inputs *inputs, const Case *test, uint64_t digest) {
  if (!inputs->has_validator) {
    return true;
  }
  const uint64_t key = verdict_key(test, digest);
  uint64_t *const known = &inputs->verdicts[(key >> 1) % REMEMBERED];
  if (!was_validated(inputs, test, digest)) {
    Arena temporary;
    arena_begin(&temporary);
    const Validity validity = validate_input(inputs->task, test);
    *known = key | (validity.checked && validity.failure == NULL &&
                    validity.unchecked.count == inputs->skipped_validators);
    arena_end(&temporary);
  }
  return (*known & 1) != 0;
}

Inputs *open_inputs(const Task *task, Words *notes) {
  Inputs *const inputs = NEW(Inputs, {.task = task,
                                      .tests = task_full_tests(task, NULL),
                                      .path = scratch_path("candidate.in"),
                                      .answer = scratch_path("candidate.ans"),
                                      .verdicts = allocate(REMEMBERED, sizeof(uint64_t))});
  write_file(inputs->answer, "");
  inputs->tests = inputs_worth_timing(inputs->tests, (ProgramRuns){0}, inputs->tests.count);
  if (inputs->tests.count == 0) {
    return set_error(task->error, "%s has no test to start from", task->outline.name);
  }
  const Case *const smallest = inputs->tests.items[inputs->tests.count - 1];
  const Validity on_test = validate_input(task, smallest);
  inputs->has_validator = refuses_nonsense(task, smallest);
  inputs->skipped_validators = on_test.unchecked.count;
  APPEND_ALL(*notes, on_test.unchecked);
  const char *const lack = on_test.checked ? "Its input validator accepts nonsense"
                                           : "It has no input validator that runs here";
  if (!inputs->has_validator && task->outline.shapes.count == 0) {
    set_error(task->error, "%s: nothing can make a new input. %s, and it has no generator.%s%s",
              task->outline.name, lack, on_test.unchecked.count > 0 ? "\n" : "",
              join(on_test.unchecked, "\n"));
  } else if (!inputs->has_validator) {
    APPEND(*notes,
           format("%s, so only its generators were run, with other seeds and sizes.", lack));
  } else if (inputs->skipped_validators > 0) {
    APPEND(*notes, "So no input is larger than the tests or has larger values. Check each find "
                   "against the statement.");
  }
  if (!has_error(task->error)) {
    inputs->panel = open_panel(task, inputs->tests);
    inputs->groups = hunt_groups(task);
    inputs->widest = widest_group(task, inputs->groups);
  }
  return inputs;
}

Inputs *inputs_in_group(const Inputs *whole, HuntGroup *group) {
  if (group->inputs != NULL) {
    return group->inputs;
  }
  // Generators know nothing of groups, and shrinking would take their inputs on trust.
  Task *const task = NEW(Task, *whole->task);
  task->tests = group->tests;
  task->outline.shapes = (Entries){0};
  // The copy has the same witnesses, so one that is discredited anywhere is so everywhere.
  Panel *const panel = NEW(Panel, *whole->panel);
  panel->tests = group->tests;
  group->inputs = NEW(Inputs, {.task = task,
                               .tests = group->tests,
                               .has_validator = true,
                               .path = whole->path,
                               .answer = whole->answer,
                               .verdicts = whole->verdicts,
                               .panel = panel});
  APPEND(group->inputs->groups, group);
  return group->inputs;
}
