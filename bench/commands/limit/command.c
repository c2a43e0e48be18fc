#include "commands/cli/many.h"
#include "commands/limit/separation.h"
#include "measure/score.h"
#include "process/pool.h"
#include "process/test_cache.h"

static Words listed_names(const Invocation *invocation, const Task *task, const char *option) {
  Words names = {0};
  FOR_EVERY(list, option_values(invocation, option)) {
    const bool whole = is_file(list) || find_program_in(task->programs, list) != NULL;
    APPEND_ALL(names, whole ? WORDS(list) : split(list, ","));
  }
  return names;
}

static bool is_chosen(Solutions solutions, const Program *program) {
  return ANY(solution, solutions, same_text(solution.program->name, program->name));
}

// A side that is not named is taken from the verdicts that the task expects. Those that must be too
// slow are its rejected side, and any other may need room to finish.
static Solutions choose_solutions(const Invocation *invocation, const Task *task) {
  const Words accepted = listed_names(invocation, task, "accept");
  const Words rejected = listed_names(invocation, task, "reject");
  Solutions solutions = {0};
  FOR_EVERY(program,
            find_solutions(invocation, task, words_joined(accepted, rejected), NAMING_USUAL)) {
    const SolutionRole role = solutions.count < accepted.count ? ROLE_ACCEPT : ROLE_REJECT;
    APPEND(solutions, (Solution){.program = program, .role = role});
  }
  FOR_EVERY(program, task->programs) {
    const Expectation expected = program->impl.expected;
    const Words side = is_upper_bound(expected) ? rejected : accepted;
    if (side.count > 0 || is_chosen(solutions, program)) {
      continue;
    }
    if (depends_on_limit(expected)) {
      APPEND(solutions, (Solution){.program = program, .role = ROLE_AS_FILED});
    } else if (is_scored(task) && !permits(expected, VERDICT_CE)) {
      APPEND(solutions, (Solution){.program = program, .role = ROLE_SCORED});
    }
  }
  return solutions;
}

static bool should_pass(const Solution *solution) {
  return solution->role == ROLE_ACCEPT ||
         (solution->role == ROLE_AS_FILED && must_pass(solution->program->impl.expected));
}

// Keeps those that run, with the ones that should pass first.
static void prepare_solutions(Task *task, Solutions chosen, Separation *separation) {
  task_prepare(task, MAP(Programs, solution, chosen, solution.program), NULL);
  FOR_EACH(solution, chosen) {
    const Program *const program = solution->program;
    if (solution->role == ROLE_AS_FILED && program_skipped(program) != NULL) {
      APPEND(separation->unchecked,
             format("%s is skipped: %s.", program->name, program_skipped(program)));
    } else if (solution->role == ROLE_SCORED && !program_available(program)) {
      APPEND(separation->unscored,
             format("%s has no score here, because it cannot be run.", program->name));
    } else if (check_built(program->name, program, task->error)) {
      APPEND(separation->solutions, *solution);
    }
  }
  SORT_BY(solution, separation->solutions, !should_pass(&solution));
  if (separation->solutions.count == 0 || !should_pass(separation->solutions.items)) {
    set_error(task->error,
              "limit needs --accept, with the solutions that should pass: %s has no accepted "
              "solution that runs here",
              task->outline.name);
  }
}

static double option_margin(const Invocation *invocation, const char *name, double otherwise) {
  const double margin = option_positive(invocation, name, otherwise);
  if (margin < 1) {
    fail(EXIT_TROUBLE, "--%s is %g, expected at least 1", name, margin);
  }
  return margin;
}

static Separation separate_task(const Invocation *invocation, Task *task) {
  task->screening = pool_size() > 1 ? SCREEN_IN_POOL : MEASURE_ALONE;
  const Margins own = margins_of(task);
  Separation separation = {
      .task = task,
      .margins = {.accept = option_margin(invocation, "accept-margin", own.accept),
                  .reject = option_margin(invocation, "reject-margin", own.reject)},
      .rules = judge_rules(task->outline.limits, option_positive(invocation, "speed", 1))};
  prepare_solutions(task, choose_solutions(invocation, task), &separation);
  if (!has_error(task->error)) {
    separate(&separation);
  }
  return separation;
}

static ExitCode limit_many(const Invocation *invocation, Members members) {
  refuse_options(invocation, "accept reject",
                 "names the solutions of one problem, and not of many");
  Separations all = {0};
  FOR_EACH(member, members) {
    Task *const task = load_member(invocation, member);
    const Separation one = task != NULL ? separate_task(invocation, task) : (Separation){0};
    release_cached_tests();
    if (!has_error(member->error)) {
      APPEND(all, one);
      member->code = separation_code(&one);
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
  return separation_code(&separation);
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
                JOBS_OPTION,
                CLONE_OPTION,
                JSON_OPTION},
    .run = run_limit,
};
