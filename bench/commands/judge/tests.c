// Choosing the tests.
#include "commands/judge/parts.h"
#include "model/finder.h"

// False if it is outside the statement.
static bool offer(JudgeRequest *request, Case given) {
  const Task *const task = request->task;
  const bool answered = given.answer != NULL;
  Case *const test = NEW(Case, task_adopt(task, &given));
  if (test->invalid || has_error(task->error)) {
    return false;
  }
  test->own_answer = answered && test->answer == given.answer;
  if (answered && !test->own_answer &&
      check_tokens(test, given.answer, task->error).verdict != VERDICT_AC) {
    test->own_answer = true;
    APPEND(request->notes,
           format("%s expects %s, but the reference solution answers %s.", test->name,
                  trim(read_file(given.answer)), trim(read_file(test->answer))));
    test->answer = given.answer;
  }
  APPEND(request->tests, test);
  return true;
}

static void refuse_invalid(const Task *task, const char *what) {
  set_error(task->error,
            "%s breaks the statement's constraints; 'headroom validate %s FILE' says how", what,
            task->outline.name);
}

static Cases own_tests(const JudgeRequest *request) {
  const Task *const task = request->task;
  if (request->only_case == NULL) {
    return task_tests(task);
  }
  const Entries inputs = task_inputs(task);
  if (lookup_named(NAMED(inputs), "test or shape", request->only_case, task->error) == NULL) {
    return (Cases){0};
  }
  const Case *const test = task_test(task, request->only_case, task->outline.length);
  if (test->invalid) {
    refuse_invalid(task, test->name);
  }
  return (Cases){.items = NEW(const Case *, test), .count = 1};
}

void choose_tests(JudgeRequest *request, Words inputs, Words folders) {
  const Task *const task = request->task;
  request->tests = inputs.count == 0 ? own_tests(request) : (Cases){0};
  FOR_EVERY(input, inputs) {
    if (!offer(
            request,
            (Case){.name = input, .path = input, .answer = request->answer, .group = GROUP_USER})) {
      refuse_invalid(task, input);
    }
  }
  FOR_EVERY(folder, folders) {
    const Cases given = tests_of_option(task, folder, &request->notes);
    const size_t count_before = request->tests.count;
    FOR_EVERY(test, given) {
      if (!offer(request, *test)) {
        APPEND(request->notes,
               format("%s was left out: it breaks the statement's constraints.", test->name));
      }
    }
    if (request->tests.count == count_before) {
      refuse_invalid(task, format("every test in %s", folder));
    }
  }
}
