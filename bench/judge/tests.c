// Choosing the tests.
#include "judge/parts.h"
#include "problem/finder.h"

// False if it is outside the statement.
static bool offer(JudgeRequest *request, Case given) {
  const Task *const task = request->task;
  const bool answered = given.answer != NULL;
  Case *const test =
      NEW(Case, task->loader->adopt != NULL ? task->loader->adopt(task, &given) : given);
  if (test->invalid) {
    return false;
  }
  if (test->answer == NULL) {
    fail(EXIT_TROUBLE, "%s has no reference to answer %s", task->outline.name, test->name);
  }
  test->own_answer = answered && test->answer == given.answer;
  if (answered && !test->own_answer && check_tokens(test, given.answer) != NULL) {
    test->own_answer = true;
    APPEND(request->notes,
           format("%s expects %s, but the reference solution answers %s.", test->name,
                  trim(read_file(given.answer)), trim(read_file(test->answer))));
    test->answer = given.answer;
  }
  APPEND(request->tests, test);
  return true;
}

_Noreturn static void fail_outside_statement(const Task *task, const char *what) {
  fail(EXIT_TROUBLE,
       "%s breaks the statement's bounds or promises; 'headroom validate %s FILE' says how", what,
       task->outline.name);
}

static Cases own_tests(const JudgeRequest *request) {
  const Task *const task = request->task;
  if (request->only_case == NULL) {
    return task_tests(task);
  }
  const Entries inputs = task_inputs(task);
  const Entry *const input = require_named(NAMED(inputs), "test or shape", request->only_case);
  Case *const test = NEW(Case, *task_case(task, input->name, task->outline.length, FIRST_SEED));
  test->name = input->name;
  test->group = input->is_test ? GROUP_GIVEN : GROUP_LARGEST;
  if (test->invalid) {
    fail_outside_statement(task, input->name);
  }
  Cases tests = {0};
  APPEND(tests, test);
  return tests;
}

void choose_tests(JudgeRequest *request, Words inputs, Words folders) {
  const Task *const task = request->task;
  request->tests = inputs.count == 0 ? own_tests(request) : (Cases){0};
  FOR_EVERY(input, inputs) {
    if (!offer(request, (Case){input, input, request->answer, .group = GROUP_USER})) {
      fail_outside_statement(task, input);
    }
  }
  FOR_EVERY(folder, folders) {
    const Cases given = tests_of_option(task, folder, &request->notes);
    const size_t count_before = request->tests.count;
    FOR_EVERY(test, given) {
      if (!offer(request, *test)) {
        APPEND(
            request->notes,
            format("%s was left out: it breaks the statement's bounds or promises.", test->name));
      }
    }
    if (request->tests.count == count_before) {
      fail_outside_statement(task, format("every test in %s", folder));
    }
  }
}
