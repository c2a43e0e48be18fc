#include "verify/verify.h"

#include "commands/command.h"
#include "problem/finder.h"

static ExitCode run_verify(const Invocation *invocation) {
  const char *const name = invocation->operands.count > 0 ? invocation->operands.items[0] : NULL;
  const char *const folder = option_text(invocation, "tests", NULL);
  const Tasks tasks = select_tasks(invocation, name);
  Verifications all = {0};
  ExitCode worst = EXIT_FINE;
  FOR_EACH(task, tasks) {
    // A problem's tests are in a subfolder of its name or, with PROBLEM given, in DIR itself.
    if (folder != NULL && name == NULL && !is_folder(path_join(folder, task->outline.name))) {
      continue;
    }
    const Cases given =
        folder != NULL ? tests_of_option(task, folder, &task->outline.notes) : (Cases){0};
    prepare_own_solutions(task);
    APPEND(all, verify(task, given));
    exit_on_error(task->error);
    const ExitCode code = verification_code(&all.items[all.count - 1]);
    worst = worst == EXIT_CHECK_FAILED || code == EXIT_FINE ? worst : code;
  }
  if (all.count == 0) {
    fail(EXIT_TROUBLE,
         "%s has no subfolder named after a problem; say whose tests it holds, as in "
         "'headroom verify PROBLEM --tests DIR'",
         folder);
  }
  (option_given(invocation, "json") ? print_verifications_json : print_verifications)(all);
  return worst;
}

const Subcommand verify_command = {
    .name = "verify",
    .operands = "[PROBLEM]",
    .summary = "Check that each of a problem's own solutions gets its expected verdict",
    .example = "headroom verify my-problem",
    .options = {{"tests", "DIR", "use only the tests in DIR, or in DIR/PROBLEM if that exists"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JSON_OPTION},
    .run = run_verify,
};
