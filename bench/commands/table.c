#include "commands/cli/invocation.h"

extern const Subcommand init_command, list_command, gen_command, validate_command, verify_command,
    judge_command, race_command, limit_command, export_command, bench_command, report_command,
    compare_command, regress_command, history_command, explain_command, hunt_command;

Subcommands all_subcommands(void) {
  const Subcommand table[] = {init_command,   list_command,    gen_command,     validate_command,
                              verify_command, judge_command,   race_command,    explain_command,
                              hunt_command,   limit_command,   export_command,  bench_command,
                              report_command, compare_command, regress_command, history_command};
  return (Subcommands){.items = copy_of(table, sizeof table), .count = COUNT_OF(table)};
}
