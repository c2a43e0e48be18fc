#include <string.h>

#include "commands/cli/many.h"
#include "commands/cli/racing.h"
#include "commands/regress/forecast.h"
#include "load/version/checkout.h"
#include "process/test_cache.h"

static void load_alone(Gate *gate) {
  progress_stage("building both versions");
  gate_load(gate);
}

static ExitCode run_self_test(const Invocation *invocation, Gate *gate) {
  enum { TRIALS = 300, MOST_TRIALS = 100000 };
  static const double SECONDS = 14 * 60; // leaves time for a last trial
  const double deadline = seconds_now() + SECONDS;
  const size_t trials = option_count(invocation, "trials", TRIALS, 1, MOST_TRIALS);
  gate->project.takes_injections = true;
  load_alone(gate);
  gate_build(gate);
  gate_check_compared(gate);
  exit_on_error(invocation->error);
  return self_test(gate, trials, deadline, option_given(invocation, "json"));
}

// A name that is no path may be a problem that only the working tree knows.
static Gate new_gate(const Invocation *invocation, ProblemPlace place, const char *name,
                     Error *error) {
  const char *const given = place.path;
  const bool own =
      given != NULL && is_path(given) && (is_folder(given) || strpbrk(given, "./") != NULL);
  const bool timed =
      !option_given(invocation, "no-time") && !option_given(invocation, "time-uncounted");
  Gate gate = {.project = select_project(own ? place : (ProblemPlace){0},
                                         option_toolchain(invocation), error),
               .timed = timed,
               .times_uncounted = option_given(invocation, "time-uncounted"),
               .limits = option_limits(invocation),
               .pairing = {.problem = own ? name : given,
                           .filter = option_text(invocation, "filter", NULL),
                           .shard = option_shard(invocation)}};
  gate.project.name = name;
  return gate;
}

static Output open_results(const Invocation *invocation, const Gate *gate) {
  const char *const folder =
      option_text(invocation, "out", path_join(gate->project.build_folder, "regress-results"));
  output_claim(folder, WORDS("regress.json", "summary.md"));
  return output_open(folder);
}

// A part is explained inside a whole program.
static const char *solution_name(const Program *program) {
  return as_operand(is_solver_part(program) ? pair_name(program->impl.name, program->reader.name)
                                            : program->name);
}

static const char *explain_line(const Invocation *invocation, const Gate *gate, const GateRow *row,
                                const Finding *loss) {
  const char *problem = gate->project.sources.count == 0 ? as_operand(gate->project.path)
                                                         : row->tasks[TREE]->outline.name;
  const char *old = solution_name(row->programs[BASE]);
  const char *now = solution_name(row->programs[TREE]);
  if (row_is_of_library(row)) {
    problem = now = as_operand(from_here(path_join(gate->project.path, now)));
    old = row_former_name(row) != NULL ? old : now;
  }
  Words operands = shortest_operands(WORDS(problem, format("%s@%.12s", old, gate->base), now));
  if (is_own_kernel(row->programs[TREE])) {
    APPEND(operands, "--kernel");
  }
  if (loss->costs != NULL) {
    operands = WORDS_AND(operands, "--shape", loss->costs->shape);
  }
  return explain_command_line(invocation, operands);
}

static void suggest_explanations(const Invocation *invocation, const Gate *gate) {
  FOR_EACH(row, gate->pairing.rows) {
    const Finding *loss = finding_of(row->findings, CHECK_INSTRUCTIONS);
    if (loss == NULL) {
      loss = finding_of(row->findings, CHECK_TIME);
    }
    if (loss != NULL && row_result(row) == RESULT_FAIL) {
      row->explain_line = explain_line(invocation, gate, row, loss);
    }
  }
}

static ExitCode run_gate(const Invocation *invocation, Gate *gate) {
  gate_build(gate);
  if (!has_error(gate->project.error)) {
    gate_run(gate);
    suggest_explanations(invocation, gate);
  }
  return gate_code(gate);
}

static void report(const Invocation *invocation, const Gate *gate, json_t *reply, Words errors,
                   Output *output) {
  const char *const json = json_finish(reply);
  output_write(output, "regress.json", json);
  output_write(output, "summary.md", summary_markdown(gate, errors));
  output_commit(output);
  fprintf(stderr, "wrote summary.md and regress.json in %s\n", output->folder);
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    summary_print(gate, errors);
  }
}

// A problem that the base lacks is new. One that it has must have something to compare.
static void check_member(const Invocation *invocation, Member *member, Gate *gate, Gate *all,
                         Output *output) {
  member->code = run_gate(invocation, gate);
  release_cached_tests();
  member->left_out =
      !has_error(member->error) && gate->pairing.filter != NULL && !gate_has_rows(gate);
  if (!member->left_out && gate->pairing.sides[BASE].count > 0 &&
      member->place.in_library == NULL && gate_count(gate, RESULT_REMOVED) > 0) {
    gate_check_compared(gate);
  }
  if (!member->left_out && !has_error(member->error)) {
    member->reply = summary_json(gate);
    const char *const summary = path_join(member->name, "summary.md");
    if (gate->pairing.rows.count > 0 && !ANY(row, gate->pairing.rows, !row.unreached)) {
      APPEND(output->retired, summary);
    } else {
      output_write(output, summary, summary_markdown(gate, (Words){0}));
    }
    gate_merge(all, gate);
  }
}

static ExitCode regress_many(const Invocation *invocation, Members members) {
  Gate *const gates = allocate(members.count, sizeof *gates);
  const Gate *first = NULL;
  for (size_t i = 0; i < members.count; i++) {
    gates[i] =
        new_gate(invocation, members.items[i].place, members.items[i].name, members.items[i].error);
    if (first != NULL && same_text(first->project.root, gates[i].project.root) &&
        !has_error(members.items[i].error)) {
      gate_locate_as(&gates[i], first);
    } else {
      gate_locate(&gates[i], option_text(invocation, "base", NULL));
    }
    if (first == NULL && !has_error(members.items[i].error)) {
      first = &gates[i];
    }
  }
  if (first == NULL) { // the cause is then the repository's
    fail(EXIT_TROUBLE, "%s", members.items->error->message);
  }
  Output output = open_results(invocation, first);
  output_claim(output.folder, MAP(Words, member, members, path_join(member.name, "summary.md")));
  TaskPrograms programs = {0};
  for (Gate *gate = gates; gate < gates + members.count; gate++) {
    gate->among_many = true;
    if (!has_error(gate->project.error)) {
      APPEND_ALL(programs, gate_load(gate));
    }
  }
  Forecast forecast = forecast_begin(gates, members.count);
  build_all(programs);
  Gate all = {.project.error = invocation->error,
              .timed = first->timed,
              .times_uncounted = first->times_uncounted,
              .among_many = true,
              .pairing = {.filter = first->pairing.filter, .shard = first->pairing.shard}};
  for (size_t i = 0; i < members.count; i++) {
    if (!has_error(members.items[i].error)) {
      forecast_step(&forecast, &gates[i], members.items[i].name);
      check_member(invocation, &members.items[i], &gates[i], &all, &output);
    }
  }
  sort_worst_first(all.pairing.rows);
  const Words errors = member_errors(members);
  if (errors.count == 0) {
    gate_check_compared(&all);
    exit_on_error(invocation->error);
  }
  json_t *const reply = members_json(members);
  json_object_set_new(reply, "passed",
                      json_boolean(errors.count == 0 && gate_code(&all) == EXIT_FINE));
  report(invocation, &all, reply, errors, &output);
  return finish_members(members);
}

// Outside headroom's own source code, a library needs no name.
static Words problems_meant(const Invocation *invocation) {
  if (option_given(invocation, "problem")) {
    return option_values(invocation, "problem");
  }
  Error elsewhere = {0};
  select_project((ProblemPlace){0}, NULL, &elsewhere);
  const char *const top = has_error(&elsewhere) ? checkout_top(".", &(Error){0}) : NULL;
  const bool is_library =
      top != NULL && ANY(place, problems_in(top, &(Words){0}), place.in_library != NULL);
  return is_library ? WORDS(top) : (Words){0};
}

static ExitCode run_regress(const Invocation *invocation) {
  const bool tests_itself = option_given(invocation, "self-test");
  if (tests_itself) {
    refuse_options(invocation, "base no-time time-uncounted out shard",
                   "cannot be used with --self-test");
  } else {
    refuse_options(invocation, "trials", "needs --self-test");
  }
  const Members members = tests_itself ? select_members(problems_meant(invocation))
                                       : select_members_and_kernels(problems_meant(invocation));
  const bool is_one_to_try =
      tests_itself && members.count == 1 && members.items->place.in_library != NULL;
  if (members.count > 0 && !is_one_to_try) {
    refuse_options(invocation, "self-test", "takes one problem, or all the built-in ones");
    return regress_many(invocation, members);
  }
  Gate gate =
      new_gate(invocation,
               is_one_to_try ? members.items->place
                             : (ProblemPlace){.path = option_text(invocation, "problem", NULL)},
               NULL, invocation->error);
  exit_on_error(invocation->error);
  if (tests_itself) {
    return run_self_test(invocation, &gate);
  }
  gate_locate(&gate, option_text(invocation, "base", NULL));
  exit_on_error(invocation->error);
  Output output = open_results(invocation, &gate);
  load_alone(&gate);
  const ExitCode code = run_gate(invocation, &gate);
  gate_check_compared(&gate);
  exit_on_error(invocation->error);
  report(invocation, &gate, summary_json(&gate), (Words){0}, &output);
  return code;
}

const Subcommand regress_command = {
    .name = "regress",
    .operands = "[PROBLEM]...",
    .summary =
        "Fail if the working tree is wrong, or is slower or uses more memory than a base commit",
    .example = "headroom regress --base main --no-time",
    .options =
        {{"base", "REF",
          "the commit to compare with (default: the last that added a note to " BASE_FILE ")"},
         {"problem", "PROBLEM...", "only this built-in problem, or your own in a git repository"},
         {"filter", "TEXT", "only code whose name, such as tva/fenwick, contains this text"},
         {"no-time", NULL, "time only the code whose instructions cannot be counted"},
         {"time-uncounted", NULL, "time only the code that valgrind cannot run"},
         {"out", "DIR", "where to write summary.md and regress.json"},
         {"self-test", NULL, "measure how often this check gives a false alarm or misses a fault"},
         {"trials", "N", "how often the self-test checks unchanged code (default 300)"},
         LIMIT_OPTIONS,
         BUILD_OPTIONS,
         JOBS_OPTION,
         FRESH_OPTION,
         SHARD_OPTION,
         CLONE_OPTION,
         JSON_OPTION},
    .run = run_regress,
};
