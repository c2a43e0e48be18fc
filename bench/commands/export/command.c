#include "commands/export/export.h"

#include "commands/cli/invocation.h"

static ExitCode run_export(const Invocation *invocation) {
  const Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  if (task->usual == NULL || task->usual->export_words.count == 0) {
    fail(EXIT_TROUBLE, "%s has no solver to export: its solutions are files of their own already",
         task->outline.name);
  }
  const char *const impl = option_text(invocation, "impl", task->outline.default_impl);
  const char *const reader = option_text(invocation, "reader", task->default_reader);
  require_named(NAMED(task->outline.impls), "implementation", impl);
  require_named(NAMED(task->readers), "reader", reader);
  const Program *const program = task_program(task, impl, reader);
  fputs(export_program(task, program, option_given(invocation, "stdio")), stdout);
  return EXIT_FINE;
}

const Subcommand export_command = {
    .name = "export",
    .operands = "PROBLEM",
    .summary = "Print a built-in solver as one self-contained C file, ready to submit",
    .example = "headroom export tva --impl fenwick --reader buffered > tva.c",
    .options = {{"impl", "NAME", "the algorithm (default: the fastest on this CPU)"},
                {"reader", "NAME",
                 "the code that reads the input (default: the fastest on this CPU)"},
                {"stdio", NULL, "use standard input and output, not the contest's files"}},
    .run = run_export,
};
