#include "export/export.h"

#include "commands/command.h"

static ExitCode run_export(const Invocation *invocation) {
  const Task *const task = require_builtin(invocation, invocation->operands.items[0]);
  const Program *const program = require_program(task, option_text(invocation, "impl", NULL),
                                                 option_text(invocation, "reader", NULL));
  fputs(export_program(task, program, option_given(invocation, "stdio")), stdout);
  return EXIT_FINE;
}

const Subcommand export_command = {
    .name = "export",
    .operands = "PROBLEM",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a solver to stdout as one C file, ready to submit",
    .example = "headroom export tva --impl fenwick --reader buffered > tva.c",
    .options = {{"impl", "NAME", "the implementation (default: the fastest on this CPU)"},
                {"reader", "NAME", "the reader (default: the fastest on this CPU)"},
                {"stdio", NULL, "use standard input and output, not the contest's files"}},
    .run = run_export,
};
