#include "commands/command.h"
#include "limit/separation.h"

// Of a package: the solutions that must pass, or those that must be too slow.
static void add_expected(Solutions *solutions, Task *task, bool wanted) {
  FOR_EVERY(program, task->programs) {
    const Expectation expected = program->impl.expected;
    if (wanted ? !must_pass(expected) : expected.required != SOME_TLE) {
      continue;
    }
    if (program->impl.unavailable) {
      APPEND(task->outline.notes, format("%s is skipped: %s.", program->name, program->impl.needs));
    } else {
      APPEND(*solutions, (Solution){program, .wanted = wanted});
    }
  }
}

static void add_solutions(Solutions *solutions, const Invocation *invocation, Task *task,
                          const Toolchain *toolchain, bool wanted) {
  const char *const option = wanted ? "accept" : "reject";
  const Words lists = option_values(invocation, option);
  const size_t count_before = solutions->count;
  FOR_EVERY(list, lists) {
    const bool whole = is_file(list) || find_named(NAMED(task->outline.impls), list) != NULL;
    const Words names = whole ? WORDS(list) : split(list, ",");
    FOR_EVERY(name, names) {
      APPEND(*solutions, (Solution){named_program(task, name, toolchain), .wanted = wanted});
    }
  }
  if (lists.count == 0) {
    add_expected(solutions, task, wanted);
  }
  // A package need not hold one that is too slow.
  if (solutions->count == count_before && (wanted || task->folder == NULL)) {
    fail(EXIT_TROUBLE, "limit needs --%s, with the solutions that should %s%s", option,
         wanted ? "pass" : "fail",
         task->folder != NULL ? ": none that runs here is filed as accepted" : "");
  }
}

static void build_solutions(Task *task, Solutions solutions) {
  Programs programs = {0};
  FOR_EACH(solution, solutions) {
    APPEND(programs, solution->program);
  }
  prepare_programs(task, programs, NULL);
  FOR_EVERY(program, programs) {
    require_built(program->name, program);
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
  Toolchain *const toolchain = option_toolchain(invocation);
  Task *const task = option_tasks(invocation, invocation->operands.items[0], toolchain).items;
  const Rules rules = judge_rules(task->outline.limits, option_positive(invocation, "speed", 1));
  const Derivation own = task->derivation;
  const Margins margins = {
      option_margin(invocation, "accept-margin", own.multiplier > 0 ? own.multiplier : 2),
      option_margin(invocation, "reject-margin", own.multiplier > 0 ? own.reject_margin : 1.5)};
  Solutions solutions = {0};
  add_solutions(&solutions, invocation, task, toolchain, true);
  add_solutions(&solutions, invocation, task, toolchain, false);
  build_solutions(task, solutions);
  const Separation separation = separate(task, solutions, margins, rules);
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
    .options = {{"accept", "A,...",
                 "what should pass: files, a problem's solutions, or IMPL+READER"},
                {"reject", "B,...", "what should fail"},
                {"accept-margin", "FACTOR", "stay this far above the slowest accepted (default 2)"},
                {"reject-margin", "FACTOR",
                 "and this far below the fastest rejected (default 1.5)"},
                JUDGING_OPTIONS,
                JSON_OPTION},
    .run = run_limit,
};
