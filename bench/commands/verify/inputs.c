// Runs a task's input validators on all that `verify` has used.
#include "commands/verify/parts.h"
#include "process/pool.h"

typedef struct Validation {
  const Task *task;
  Cases cases;
  Validity *validities;
  size_t done;
} Validation;

static void validate_one(void *context, size_t index) {
  const Validation *const validation = context;
  index += validation->done;
  if (!has_error(validation->task->error)) {
    validation->validities[index] =
        validate_input(validation->task, validation->cases.items[index]);
  }
}

// One for each case. What could not be checked goes into `inputs`.
static const Validity *validate_all(const Task *task, Cases cases, InputCheck *inputs) {
  Validation validation = {
      .task = task, .cases = cases, .validities = allocate(cases.count, sizeof(Validity))};
  if (cases.count > 0) { // a validator that hangs on everything is found by one run
    validate_one(&validation, 0);
    validation.done = 1;
  }
  pool_run((Jobs){.job = validate_one,
                  .context = &validation,
                  .count = cases.count - validation.done,
                  .memory_kib = task->outline.limits.memory_kib,
                  .shows_progress = true});
  for (size_t i = 0; i < cases.count; i++) {
    FOR_EVERY(sentence, validation.validities[i].unchecked) {
      words_add_once(&inputs->unchecked, sentence);
    }
  }
  return validation.validities;
}

// A shape that is known to break the statement says so wherever it is shown.
static Cases used_inputs(const Task *task, const char *only_tests) {
  Cases cases = tests_matching(task->tests, only_tests);
  if (task->generated != NULL) {
    FOR_EVERY(test, *task->generated) {
      if (!test->invalid && name_matches(test->shape, only_tests)) {
        APPEND(cases, test);
      }
    }
  }
  return cases;
}

InputCheck check_inputs(const Task *task, const char *only_tests) {
  InputCheck inputs = {0};
  progress_stage("validating the inputs");
  pool_await_background();
  const Cases used = used_inputs(task, only_tests);
  const Validity *validity = validate_all(task, used, &inputs);
  FOR_EVERY(test, used) {
    inputs.checked += validity->checked;
    if (validity->failure != NULL && test->invalid) {
      APPEND(inputs.tolerated, validity->failure);
    } else if (validity->failure != NULL) {
      APPEND(inputs.refused, validity->failure);
    }
    validity++;
  }
  const Cases invalid = tests_matching(task->invalid_inputs, only_tests);
  validity = validate_all(task, invalid, &inputs);
  FOR_EVERY(test, invalid) {
    if (validity->checked && validity->failure == NULL && validity->unchecked.count == 0) {
      APPEND(inputs.accepted, printable(test->name));
    }
    validity++;
  }
  return inputs;
}
