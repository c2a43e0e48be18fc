#include <errno.h>

#include "commands/cli/invocation.h"
#include "commands/init/init.h"

static ExitCode run_init(const Invocation *invocation) {
  const char *const folder = invocation->operands.items[0];
  package_init(folder, invocation->error);
  exit_on_error(invocation->error);
  // The name of a built-in problem would win.
  const char *const operand = is_path(folder) && *folder != '-' ? folder : path_join(".", folder);
  printf("Wrote a small problem into %s. Check it, then replace its files with your own:\n  %s\n",
         printable(folder), shell_command(WORDS(program_invocation_name, "verify", operand)));
  return EXIT_FINE;
}

const Subcommand init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write a small working problem, to start your own from",
    .example = "headroom init my-problem",
    .run = run_init,
};
