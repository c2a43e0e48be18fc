// Choosing the tests.
#include "judge/parts.h"
#include "problem/finder.h"

// False if it is outside the statement.
static bool offer(Hearing *hearing, Case given) {
  const Task *const task = hearing->task;
  const bool answered = given.answer != NULL;
  Case *const test =
      NEW(Case, task->loader->adopt != NULL ? task->loader->adopt(task, &given) : given);
  if (test->unlawful) {
    return false;
  }
  if (test->answer == NULL) {
    fail(EXIT_TROUBLE, "%s has no reference to answer %s", task->outline.name, test->name);
  }
  test->own_answer = answered && test->answer == given.answer;
  if (answered && !test->own_answer && check_tokens(test, given.answer) != NULL) {
    test->own_answer = true;
    APPEND(hearing->notes,
           format("%s expects %s, but the reference solution answers %s.", test->name,
                  trim(read_file(given.answer)), trim(read_file(test->answer))));
    test->answer = given.answer;
  }
  APPEND(hearing->tests, test);
  return true;
}

_Noreturn static void fail_outside_statement(const Task *task, const char *what) {
  fail(EXIT_TROUBLE,
       "%s breaks the statement's bounds or promises; 'headroom validate %s FILE' says how", what,
       task->outline.name);
}

static Cases own_tests(const Hearing *hearing) {
  const Task *const task = hearing->task;
  if (hearing->only_case == NULL) {
    return task_tests(task);
  }
  const Entries inputs = task_inputs(task);
  const Entry *const input = require_named(NAMED(inputs), "test or shape", hearing->only_case);
  Case *const test = NEW(Case, *task_case(task, input->name, task->outline.length, FIRST_SEED));
  test->name = input->name;
  test->group = input->is_test ? GROUP_GIVEN : GROUP_LARGEST;
  if (test->unlawful) {
    fail_outside_statement(task, input->name);
  }
  Cases tests = {0};
  APPEND(tests, test);
  return tests;
}

void choose_tests(Hearing *hearing, Words inputs, Words folders) {
  const Task *const task = hearing->task;
  hearing->tests = inputs.count == 0 ? own_tests(hearing) : (Cases){0};
  FOR_EVERY(input, inputs) {
    if (!offer(hearing, (Case){input, input, hearing->answer, .group = GROUP_USER})) {
      fail_outside_statement(task, input);
    }
  }
  FOR_EVERY(folder, folders) {
    const Cases given = tests_of_option(task, folder, &hearing->notes);
    const size_t count_before = hearing->tests.count;
    FOR_EVERY(test, given) {
      if (!offer(hearing, *test)) {
        APPEND(
            hearing->notes,
            format("%s was left out: it breaks the statement's bounds or promises.", test->name));
      }
    }
    if (hearing->tests.count == count_before) {
      fail_outside_statement(task, format("every test in %s", folder));
    }
  }
}
