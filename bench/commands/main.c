// headroom: hands the command line to a subcommand.
#include <signal.h>

#include "base/cleanup.h"
#include "base/table.h"
#include "commands/command.h"
#include "commands/names.h"
#include "cpu_cap.h"

extern const Subcommand list_command;
extern const Subcommand gen_command;
extern const Subcommand validate_command;
extern const Subcommand verify_command;
extern const Subcommand bench_command;
extern const Subcommand report_command;
extern const Subcommand compare_command;
extern const Subcommand regress_command;
extern const Subcommand judge_command;
extern const Subcommand limit_command;
extern const Subcommand export_command;

static const Subcommand *const subcommands[] = {
    &list_command,  &gen_command,    &validate_command, &verify_command,
    &bench_command, &report_command, &compare_command,  &regress_command,
    &judge_command, &limit_command,  &export_command,
};

static void print_overview(FILE *stream) {
  fputs("usage: headroom COMMAND [ARGUMENT...]\n\n"
        "Measures solutions of contest problems against a judge's limits.\n\n",
        stream);
  Table table = {0};
  for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
    TABLE_ROW(table, format("  %s", subcommands[i]->name), subcommands[i]->summary);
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
  Words valid = {0};
  for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
    if (same_text(subcommands[i]->name, argv[1])) {
      const Invocation invocation = parse_invocation(subcommands[i], argc - 1, argv + 1);
      return subcommands[i]->run(&invocation);
    }
    APPEND(valid, subcommands[i]->name);
  }
  fail_unknown("command", argv[1], valid);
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
  cleanup_if_interrupted();
  return (int)code;
}
