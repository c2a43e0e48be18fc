#include "verify/verify.h"

#include "commands/command.h"

static ExitCode run_verify(const Invocation *invocation) {
  const bool named = invocation->operands.count > 0;
  const Tasks tasks = select_tasks(named ? invocation->operands.items[0] : NULL);
  const char *const tests = option_text(invocation, "tests", NULL);
  Scorecards cards = {0};
  FOR_EACH(task, tasks) {
    // A problem's tests are in a subfolder of its name or, with PROBLEM given, in DIR itself.
    const char *const own = tests != NULL ? path_join(tests, task->outline.name) : NULL;
    if (tests == NULL || named || is_folder(own)) {
      verify_task(&cards, task, own != NULL && is_folder(own) ? own : tests,
                  1 / (double)(tasks.items + tasks.count - task));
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
    .summary = "Check every pair on the examples and max-size shapes, or on a folder of tests",
    .example = "headroom verify profit --tests my-tests",
    .options = {{"tests", "DIR",
                 "NAME.in with NAME.out, .ok or .ans; or a subfolder for each problem"},
                JSON_OPTION},
    .run = run_verify,
};
