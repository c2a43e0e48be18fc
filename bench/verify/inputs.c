// Runs a task's input validators on all that `verify` has used.
#include "verify/verify.h"

static Validity validity_of(const Task *task, const Case *test, InputCheck *inputs) {
  const Validity validity = validate_input(task, test);
  FOR_EVERY(sentence, validity.unchecked) {
    words_add_once(&inputs->unchecked, sentence);
  }
  return validity;
}

// A shape that is known to break the statement says so wherever it is shown.
InputCheck check_inputs(const Task *task) {
  InputCheck inputs = {0};
  Cases cases = {0};
  APPEND_ALL(cases, task->tests);
  APPEND_ALL(cases, FILTER(Cases, test, task->generated != NULL ? *task->generated : (Cases){0},
                           !test->invalid));
  for (size_t i = 0; i < cases.count && !has_error(task->error); i++) {
    const Validity validity = validity_of(task, cases.items[i], &inputs);
    if (validity.checked && inputs.checked++ == 0) {
      progress_stage("validating the inputs");
    }
    if (validity.failure != NULL && cases.items[i]->invalid) {
      APPEND(inputs.tolerated, validity.failure);
    } else if (validity.failure != NULL) {
      APPEND(inputs.refused, validity.failure);
    }
    progress_step(i + 1, validity.checked ? cases.count : 0);
  }
  FOR_EVERY(test, has_error(task->error) ? (Cases){0} : task->invalid_inputs) {
    const Validity validity = validity_of(task, test, &inputs);
    if (validity.checked && validity.failure == NULL && validity.unchecked.count == 0) {
      APPEND(inputs.accepted, printable(test->name));
    }
  }
  return inputs;
}
