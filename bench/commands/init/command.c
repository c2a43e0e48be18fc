#include <errno.h>

#include "commands/cli/invocation.h"
#include "commands/init/init.h"

static ExitCode run_init(const Invocation *invocation) {
  const char *const folder = invocation->operands.items[0];
  const bool of_kernels = option_given(invocation, "kernels");
  package_init(folder, of_kernels ? TEMPLATE_KERNELS : TEMPLATE_SOLUTIONS, invocation->error);
  exit_on_error(invocation->error);
  // The name of a built-in problem would win.
  const char *const operand = is_path(folder) && *folder != '-' ? folder : path_join(".", folder);
  const Words next =
      of_kernels ? WORDS("race", operand, "--n", "4", "--n", "32", "--n", "256", "--n", "2048")
                 : WORDS("verify", operand);
  printf("Wrote a small problem into %s. %s it, then replace its files with your own:\n  %s\n",
         printable(folder), of_kernels ? "Try" : "Check",
         shell_command(words_joined(WORDS(program_invocation_name), next)));
  return EXIT_FINE;
}

const Subcommand init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write a small working problem, to start your own from",
    .example = "headroom init my-problem",
    .options = {{"kernels", NULL,
                 "write kernels, functions that are timed alone, and no solutions"}},
    .run = run_init,
};
