#include "export/export.h"

#include "commands/command.h"
#include "commands/names.h"

static ExitCode run_export(const Invocation *invocation) {
  const Kit *const kit = require_kit(invocation->operands.items[0]);
  const Pair usual = default_pair(kit);
  const Pair pair = {kit, require_impl(kit, option_text(invocation, "impl", usual.impl->name)),
                     require_reader(option_text(invocation, "reader", usual.reader->name))};
  fputs(export_pair(pair, option_given(invocation, "stdio")), stdout);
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
