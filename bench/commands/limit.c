#include <string.h>

#include "commands/command.h"
#include "limit/separation.h"

// A file, IMPL, READER or IMPL+READER. A file that bears such a name is reached as ./NAME.
static const Program *named_program(const Task *task, const char *name, Toolchain toolchain) {
  const bool is_impl = find_named(NAMED(task->outline.impls), name) != NULL;
  const bool is_reader = !is_impl && find_named(NAMED(task->readers), name) != NULL;
  const char *const plus = strchr(name, '+');
  const Program *const program = is_reader ? require_program(task, NULL, name)
                                 : !is_impl && (is_file(name) || strpbrk(name, "./") != NULL)
                                     ? program_of_file(name, toolchain)
                                     : require_program(task, copy_text(name, strcspn(name, "+")),
                                                       plus != NULL ? plus + 1 : NULL);
  if (program->build_error != NULL) {
    fail(EXIT_TROUBLE, "%s does not build:\n%s", name, program->build_error);
  }
  if (!program_available(program)) {
    fail(EXIT_TROUBLE, "this CPU cannot run %s", program->name);
  }
  return program;
}

static void add_entrants(Entrants *entrants, const Invocation *invocation, const Task *task,
                         bool wanted) {
  const char *const option = wanted ? "accept" : "reject";
  const Words lists = option_values(invocation, option);
  const size_t count_before = entrants->count;
  FOR_EACH(list, lists) {
    const Words names = is_file(*list) ? WORDS(*list) : split(*list, ",");
    FOR_EACH(name, names) {
      APPEND(*entrants,
             (Entrant){named_program(task, *name, option_toolchain(invocation)), .wanted = wanted});
    }
  }
  if (entrants->count == count_before) {
    fail(EXIT_TROUBLE, "limit needs --%s, with the solutions that should %s", option,
         wanted ? "pass" : "fail");
  }
}

static double option_margin(const Invocation *invocation, const char *name, double otherwise) {
  const double margin = option_positive(invocation, name, otherwise);
  if (margin < 1) {
    fail(EXIT_TROUBLE, "--%s is %g, expected at least 1", name, margin);
  }
  return margin;
}

static ExitCode run_limit(const Invocation *invocation) {
  const Task *const task = require_task(invocation->operands.items[0]);
  const Rules rules = option_rules(invocation, task);
  const Margins margins = {option_margin(invocation, "accept-margin", 2),
                           option_margin(invocation, "reject-margin", 1.5)};
  Entrants entrants = {0};
  add_entrants(&entrants, invocation, task, true);
  add_entrants(&entrants, invocation, task, false);
  const Separation separation = separate(task, entrants, margins, rules);
  (option_given(invocation, "json") ? print_separation_json : print_separation)(&separation);
  return has_safe_limit(&separation) ? EXIT_FINE : EXIT_CHECK_FAILED;
}

const Subcommand limit_command = {
    .name = "limit",
    .operands = "PROBLEM",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find the time limits that pass some solutions and fail others",
    .example = "headroom limit tva --accept fenwick+scanf,mine.cpp --reject quadratic",
    .options = {{"accept", "A,...", "what should pass: files, IMPL, READER or IMPL+READER"},
                {"reject", "B,...", "what should fail"},
                {"accept-margin", "FACTOR", "stay this far above the slowest accepted (default 2)"},
                {"reject-margin", "FACTOR",
                 "and this far below the fastest rejected (default 1.5)"},
                JUDGING_OPTIONS,
                JSON_OPTION},
    .run = run_limit,
};
