// headroom: hands the command line to a subcommand.
#include <signal.h>

#include "commands/cli/invocation.h"
#include "cpu_cap.h"

static void print_overview(FILE *stream) {
  fputs("usage: headroom COMMAND [ARGUMENT...]\n\nheadroom " PURPOSE ".\n\n", stream);
  Table table = {0};
  FOR_EACH(subcommand, all_subcommands()) {
    TABLE_ROW(table, format("  %s", subcommand->name), subcommand->summary);
  }
  table_print(&table, stream);
  fputs("\n'headroom COMMAND --help' gives its options and an example.\n", stream);
}

static ExitCode dispatch(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return EXIT_TROUBLE;
  }
  if (words_contain(WORDS("--help", "-h", "help"), argv[1])) {
    print_overview(stdout);
    return EXIT_FINE;
  }
  if (same_text(argv[1], "--version")) {
    puts("headroom " HEADROOM_VERSION);
    return EXIT_FINE;
  }
  const Subcommands all = all_subcommands();
  const Subcommand *const subcommand = require_named(NAMED(all), "command", argv[1]);
  const Invocation invocation = parse_invocation(subcommand, argc - 1, argv + 1);
  apply_run_options(&invocation);
  const ExitCode code = subcommand->run(&invocation);
  exit_on_error(invocation.error); // so that no command can pass after one
  return code;
}

int main(int argc, char **argv) {
  signal(SIGXFSZ, SIG_IGN); // a limit on file size is then a failed write like any other
  signal(SIGCHLD, SIG_DFL); // if it came ignored, children could not be waited for
  if (!cpu_cap_is_valid("headroom")) {
    return EXIT_TROUBLE;
  }
  const ExitCode code = dispatch(argc, argv);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fail_errno("cannot write to standard output");
  }
  exit_if_interrupted();
  return (int)code;
}
