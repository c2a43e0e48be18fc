#include "commands/command.h"

extern const Subcommand init_command, list_command, gen_command, validate_command, verify_command,
    judge_command, race_command, limit_command, export_command, bench_command, report_command,
    compare_command, regress_command;

Subcommands all_subcommands(void) {
  const Subcommand *const table[] = {
      &init_command,   &list_command,    &gen_command,     &validate_command, &verify_command,
      &judge_command,  &race_command,    &limit_command,   &export_command,   &bench_command,
      &report_command, &compare_command, &regress_command,
  };
  Subcommands all = {0};
  for (size_t i = 0; i < COUNT_OF(table); i++) {
    APPEND(all, *table[i]);
  }
  return all;
}
