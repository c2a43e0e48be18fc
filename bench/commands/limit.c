#include "commands/many.h"
#include "limit/separation.h"

// The solutions that must pass, or those that must be too slow.
static void add_expected(Solutions *solutions, Task *task, bool wanted) {
  FOR_EVERY(program, task->programs) {
    const Expectation expected = program->impl.expected;
    if (wanted ? !must_pass(expected) || !is_lower_bound(expected, NULL)
               : !is_upper_bound(expected)) {
      continue;
    }
    if (program_skipped(program) != NULL) {
      APPEND(task->outline.notes,
             format("%s is skipped: %s.", program->name, program_skipped(program)));
    } else {
      APPEND(*solutions, (Solution){program, .wanted = wanted});
    }
  }
}

static Words listed_names(const Invocation *invocation, const Task *task, const char *option) {
  Words names = {0};
  FOR_EVERY(list, option_values(invocation, option)) {
    const bool whole = is_file(list) || find_program_in(task->programs, list) != NULL;
    APPEND_ALL(names, whole ? WORDS(list) : split(list, ","));
  }
  return names;
}

// A side that is not named is taken from the verdicts that the task expects.
static Solutions choose_solutions(const Invocation *invocation, Task *task) {
  const Words sides[] = {listed_names(invocation, task, "accept"),
                         listed_names(invocation, task, "reject")};
  const Program *const *named =
      find_solutions(invocation, task, words_joined(sides[0], sides[1]), NAMING_USUAL).items;
  Solutions solutions = {0};
  for (size_t side = 0; side < COUNT_OF(sides); side++) {
    for (size_t i = 0; i < sides[side].count; i++) {
      APPEND(solutions, (Solution){*named++, .wanted = side == 0});
    }
    if (sides[side].count == 0) {
      add_expected(&solutions, task, side == 0);
    }
    if (solutions.count == 0) {
      set_error(
          task->error,
          "limit needs --accept, with the solutions that should pass: %s has no accepted solution "
          "that runs here",
          task->outline.name);
    }
  }
  const Programs programs = MAP(Programs, solution, solutions, solution.program);
  build_solutions(task, programs);
  return solutions;
}

static double option_margin(const Invocation *invocation, const char *name, double otherwise) {
  const double margin = option_positive(invocation, name, otherwise);
  if (margin < 1) {
    fail(EXIT_TROUBLE, "--%s is %g, expected at least 1", name, margin);
  }
  return margin;
}

static Separation separate_task(const Invocation *invocation, Task *task) {
  const Rules rules = judge_rules(task->outline.limits, option_positive(invocation, "speed", 1));
  const Derivation own = task->derivation;
  const Margins margins = {
      option_margin(invocation, "accept-margin",
                    own.multiplier > 0 ? own.multiplier : USUAL_MARGINS.accept),
      option_margin(invocation, "reject-margin",
                    own.multiplier > 0 ? own.reject_margin : USUAL_MARGINS.reject)};
  const Solutions solutions = choose_solutions(invocation, task);
  return has_error(task->error) ? (Separation){0} : separate(task, solutions, margins, rules);
}

static ExitCode limit_many(const Invocation *invocation, Members members) {
  refuse_options(invocation, "accept reject",
                 "names the solutions of one problem, and not of many");
  Separations all = {0};
  FOR_EACH(member, members) {
    Task *const task = load_member(invocation, member);
    const Separation one = task != NULL ? separate_task(invocation, task) : (Separation){0};
    if (!has_error(member->error)) {
      APPEND(all, one);
      member->code = has_safe_limit(&one) ? EXIT_FINE : EXIT_CHECK_FAILED;
      member->reply = option_given(invocation, "json") ? separation_json(&one) : NULL;
    }
  }
  if (option_given(invocation, "json")) {
    print_json(members_json(members));
  } else {
    print_separations(all, member_errors(members));
  }
  return finish_members(members);
}

static ExitCode run_limit(const Invocation *invocation) {
  const Members members = select_members(invocation->operands);
  if (members.count > 0) {
    return limit_many(invocation, members);
  }
  const Separation separation =
      separate_task(invocation, select_tasks(invocation, invocation->operands.items[0]).items);
  exit_on_error(invocation->error);
  if (option_given(invocation, "json")) {
    print_json(separation_json(&separation));
  } else {
    print_separation(&separation);
  }
  return has_safe_limit(&separation) ? EXIT_FINE : EXIT_CHECK_FAILED;
}

const Subcommand limit_command = {
    .name = "limit",
    .operands = "PROBLEM...",
    .summary = "Find the time limits that pass some solutions and fail others",
    .example = "headroom limit tva --accept fenwick+scanf,mine.cpp --reject quadratic",
    .options = {{"accept", "A,...",
                 "the solutions that should pass: files, or names from 'headroom list'"},
                {"reject", "B,...", "the solutions that should be too slow"},
                {"accept-margin", "FACTOR",
                 "the limit is at least the slowest accepted time multiplied by this (default 2)"},
                {"reject-margin", "FACTOR",
                 "the limit is at most the fastest rejected time divided by this (default 1.5)"},
                JUDGING_OPTIONS,
                JSON_OPTION},
    .run = run_limit,
};
