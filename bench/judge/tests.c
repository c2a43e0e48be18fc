// Choosing the tests, and running them.
#include "judge/parts.h"

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_SECONDS = 3;

// False if it is outside the statement.
static bool offer(Hearing *hearing, Case given) {
  const Task *const task = hearing->task;
  Case *const test =
      NEW(Case, task->loader->adopt != NULL ? task->loader->adopt(task, &given) : given);
  if (test->unlawful) {
    return false;
  }
  if (test->answer == NULL) {
    fail(EXIT_TROUBLE, "%s has no reference to answer %s", task->outline.name, test->name);
  }
  if (given.answer != NULL && test->checker(test->answer, given.answer) != NULL) {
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

void choose_tests(Hearing *hearing, Words inputs, Words folders) {
  const Task *const task = hearing->task;
  hearing->tests = inputs.count == 0 ? task_tests(task) : (Cases){0};
  FOR_EVERY(input, inputs) {
    if (!offer(hearing, (Case){input, input, .group = GROUP_USER})) {
      fail_outside_statement(task, input);
    }
  }
  FOR_EVERY(folder, folders) {
    const char *const subfolder = path_join(folder, task->outline.name);
    const Cases given = cases_of_folder(is_folder(subfolder) ? subfolder : folder);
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

Subjects run_tests(const Hearing *hearing, const Program *program, Cases tests) {
  const double random_deadline = seconds_now() + RANDOM_TESTS_SECONDS;
  Subjects *const results = NEW(Subjects, {0});
  FOR_EVERY(test, tests) {
    if (test->group == GROUP_RANDOM && seconds_now() > random_deadline) {
      continue;
    }
    Subject *const result = subject_on(hearing->task, program, test, hearing->rules);
    result->confirms_stop = true;
    APPEND(*results, sampled(result));
    result->question = until_verdict;
    result->peers = results;
    progress_step(results->count, program == hearing->program ? tests.count : 0);
    if (subject_verdict(result) == VERDICT_TLE) {
      sample(*results, (Plan){0});
    }
    const Verdict verdict = subject_verdict(result);
    if (verdict == VERDICT_TLE || verdict == VERDICT_MLE || result->last.flooded ||
        result->last.stop != STOP_NONE) {
      break;
    }
  }
  sample(*results, (Plan){0});
  return *results;
}

const Subject *longest_running(Subjects results) {
  const Subject *longest = results.items[0];
  FOR_EVERY(result, results) {
    longest = subject_ms(result) > subject_ms(longest) ? result : longest;
  }
  return longest;
}

uint64_t highest_peak_kib(Subjects results) {
  uint64_t highest = 0;
  FOR_EVERY(result, results) {
    highest = LARGER(highest, record_peak_kib(&result->record));
  }
  return highest;
}
