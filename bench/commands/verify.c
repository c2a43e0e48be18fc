#include "verify/verify.h"

#include "commands/command.h"
#include "problem/finder.h"

static ExitCode verify_package(const Invocation *invocation, const char *path) {
  Task *const task = option_tasks(invocation, path, option_toolchain(invocation)).items;
  const char *const folder = option_text(invocation, "tests", NULL);
  Cases tests = folder != NULL ? tests_of_option(task, folder, &task->outline.notes) : (Cases){0};
  prepare_solutions(task);
  FOR_EACH(test, tests) {
    *test = NEW(Case, task->loader->adopt(task, NEW(Case, **test)));
  }
  const Verification verification =
      verify_solutions(task, folder != NULL ? tests : task_full_tests(task));
  (option_given(invocation, "json") ? print_verification_json : print_verification)(&verification);
  return verification_code(&verification);
}

static ExitCode run_verify(const Invocation *invocation) {
  const char *const name = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
  if (names_package(name)) {
    return verify_package(invocation, name);
  }
  refuse_options(invocation, "time-limit memory-limit " BUILD_OPTION_NAMES, ONLY_FOR_PACKAGES);
  const Tasks tasks = select_tasks(name, NULL);
  const char *const tests = option_text(invocation, "tests", NULL);
  Scorecards cards = {0};
  FOR_EACH(task, tasks) {
    // A problem's tests are in a subfolder of its name or, with PROBLEM given, in DIR itself.
    if (tests == NULL || name != NULL || is_folder(path_join(tests, task->outline.name))) {
      verify_task(&cards, task, tests, 1 / (double)(tasks.items + tasks.count - task));
    }
  }
  progress_clear();
  if (cards.count == 0) {
    fail(EXIT_TROUBLE,
         "%s has no subfolder named after a problem; say whose tests it holds, as in "
         "'headroom verify PROBLEM --tests DIR'",
         tests);
  }
  (option_given(invocation, "json") ? print_scorecards_json : print_scorecards)(cards);
  return count_failures(cards) > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const Subcommand verify_command = {
    .name = "verify",
    .operands = "[PROBLEM]",
    .max_operands = 1,
    .summary = "Check that each of a problem's own solutions gets the verdict that it should",
    .example = "headroom verify my-problem",
    .options = {{"tests", "DIR", "use these tests instead; or a subfolder for each problem"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JSON_OPTION},
    .run = run_verify,
};
