#include "commands/cli/racing.h"

#include <errno.h>

#include "measure/describe.h"
#include "measure/workload.h"
#include "model/probe.h"

static void check_length(const Race *race, uint32_t length) {
  FOR_EACH(competitor, race->competitors) {
    const uint32_t longest = program_longest(race->task, competitor->program);
    if (length > longest) {
      fail(EXIT_TROUBLE,
           "%s takes N up to %s, and may be wrong on larger inputs; choose a smaller --n",
           competitor->name, show_count(longest));
    }
  }
}

static void add_shape(Race *race, const Program *first, const Entry *shape, uint32_t length,
                      bool asked_for) {
  check_length(race, shape->is_test ? 0 : length);
  Case *const test = NEW(Case, *workload_for(race->task, first, shape->name, length, 1, 1));
  test->name = shape->name;
  test->group = shape->is_test ? GROUP_GIVEN : GROUP_LARGEST;
  test->invalid = test->invalid || shape->breaks_promise;
  if (!ANY(competitor, race->competitors, !program_takes(race->task, competitor.program, test))) {
    APPEND(race->inputs, test);
  } else if (asked_for) {
    set_error(race->task->error, "%s at this N breaks the statement's constraints", shape->name);
  }
}

static void add_file(Race *race, const char *path) {
  const Case *const test =
      NEW(Case, task_adopt(race->task, &(Case){.name = path, .path = path, .group = GROUP_USER}));
  if (test->invalid) {
    set_error(race->task->error,
              "%s breaks the statement's constraints; 'headroom validate' says how", path);
  }
  check_length(race, test->length);
  APPEND(race->inputs, test);
}

static void choose_inputs(const Invocation *invocation, Race *race, uint32_t length) {
  const Task *const task = race->task;
  const Program *const first = race->competitors.items->program;
  const Entries inputs = option_given(invocation, "n") ? task->outline.shapes : task_inputs(task);
  const Words shapes = option_values(invocation, "shape");
  const Words files = option_values(invocation, "input");
  FOR_EVERY(name, shapes) {
    add_shape(race, first, require_named(NAMED(inputs), "shape or test", name), length, true);
  }
  FOR_EVERY(path, files) {
    add_file(race, path);
  }
  if (shapes.count + files.count == 0) {
    FOR_EACH(input, inputs) {
      add_shape(race, first, input, length, false);
    }
  }
  if (race->inputs.count == 0) {
    set_error(task->error, "no input of that N keeps the statement's constraints");
  }
}

// The given tests are among the inputs already, or were left out on purpose.
static Cases checks_for(const Task *task, const Program *first) {
  if (first->part != PART_WHOLE) {
    return is_own_kernel(first) ? small_kernel_checks(task) : (Cases){0};
  }
  Cases checks = FILTER(Cases, test, task->tests, test->group == GROUP_EXAMPLE);
  APPEND_ALL(checks, task_small_cases(task));
  return checks;
}

static Words named_or_all(const Invocation *invocation, const Task *task) {
  const Words names = solution_names(invocation);
  if (names.count > 0 || !(task->outline.of_kernels || option_given(invocation, "kernel"))) {
    return names;
  }
  const Entries impls = task->outline.impls;
  const Entries sound =
      FILTER(Entries, impl, impls, impl.skipped == NULL && !may_be_wrong(impl.expected));
  return names_of(NAMED(sound));
}

void enter_competitors(const Invocation *invocation, Task *task, Race *race) {
  if (task->outline.shapes.count == 0) {
    refuse_options(invocation, "n", "needs a problem with a generator");
  }
  const bool of_solvers = option_given(invocation, "kernel") && !task->outline.of_kernels;
  if (of_solvers) {
    refuse_options(invocation, "input", "cannot be used with --kernel on a built-in problem");
  }
  if (task->outline.of_kernels) { // it takes many inputs, and is run again after each edit
    task->screening = SCREEN_OR_RECALL;
  }
  const Words names = named_or_all(invocation, task);
  const Naming naming = solution_names(invocation).count > 0 ? NAMING_USUAL : NAMING_NO_FILES;
  const Programs programs =
      find_solutions(invocation, task, names, of_solvers ? NAMING_KERNELS : naming);
  race->task = task;
  for (size_t i = 0; i < names.count; i++) {
    APPEND(race->competitors,
           (Competitor){.name = names.items[i], .place = i, .program = programs.items[i]});
  }
  option_lengths(invocation, race); // refuses a bad one before anything is built
  build_solutions(task, programs);
  exit_on_error(task->error);
  if (programs.count > 0) {
    progress_stage("making small inputs");
    race->checks = checks_for(task, programs.items[0]);
  }
  exit_on_error(task->error);
}

Lengths option_lengths(const Invocation *invocation, const Race *race) {
  const Task *const task = race->task;
  Lengths lengths = {0};
  FOR_EVERY(text, option_values(invocation, "n")) {
    const uint32_t length =
        (uint32_t)parse_count("n", text, task->length.accepted.min, task->length.accepted.max);
    check_length(race, length);
    if (!ANY(known, lengths, known == length)) {
      APPEND(lengths, length);
    }
  }
  if (lengths.count == 0) {
    APPEND(lengths, task->outline.length);
  }
  SORT_BY(length, lengths, length);
  return lengths;
}

void run_race_at(const Invocation *invocation, Race *race, uint32_t length) {
  choose_inputs(invocation, race, length);
  if (!has_error(race->task->error)) {
    race_run(race);
  }
  if (race->wrong != NULL && race->wrong->last.strayed) {
    set_error(race->task->error, "%s %s", race->at_fault->name, race->wrong->last.complaint);
  }
}

// A race has no limits of its own to judge by.
static Verdict verdict_of_fault(const Trial *trial) {
  if (trial->stop == STOP_MEMORY) {
    return VERDICT_MLE;
  }
  if (trial->stop == STOP_CPU || trial->stop == STOP_WALL) {
    return VERDICT_TLE;
  }
  return trial->status == STATUS_WRONG ? VERDICT_WA : VERDICT_RE;
}

RaceFault fault_of(const Invocation *invocation, const Race *race) {
  const Cell *const wrong = race->wrong;
  const char *const folder = option_text(invocation, "out", default_place(race->task, "."));
  const char *const stem = format("%s.failure", invocation->subcommand->name);
  RaceFault fault = {.name = race->at_fault->name,
                     .verdict = verdict_name(verdict_of_fault(&wrong->last)),
                     .input = turn_of(wrong->test, wrong->last.failed_turn)};
  const bool is_mixed = wrong->test->turns.count > 0 && wrong->test->group == GROUP_RANDOM;
  fault.sentence = printable(format("%s is wrong: on %s it %s (%s)", fault.name,
                                    is_mixed ? wrong->test->name : case_title(wrong->test),
                                    wrong->last.complaint, fault.verdict));
  fault.saved = save_numbered((TestFiles){.input = fault.input->path}, folder, stem).input;
  return fault;
}

void print_faults(RaceFaults faults) {
  FOR_EACH(fault, faults) {
    printf("%s.\n", fault->sentence);
    print_short_input(fault->input);
    if (fault->saved != NULL) {
      printf("The input is saved as %s.\n", printable(fault->saved));
    }
  }
}

static json_t *fault_json(const RaceFault *fault) {
  return json_pack("{so ss so so}", "name", json_text(fault->name), "verdict", fault->verdict,
                   "detail", json_text(fault->sentence), "input", json_text(fault->saved));
}

json_t *with_faults(json_t *object, RaceFaults faults) {
  if (faults.count > 0) {
    json_object_update_new(object, json_pack("{ss so so}", "verdict", faults.items->verdict,
                                             "failure", fault_json(faults.items), "failures",
                                             JSON_ARRAY(fault, faults, fault_json(fault))));
  }
  return object;
}

void report_only_faults(const Invocation *invocation, RaceFaults faults) {
  if (option_given(invocation, "json")) {
    print_json(with_faults(json_pack("{sn s[]}", "winner", "contenders"), faults));
  } else {
    print_faults(faults);
    puts("Nothing was timed.");
  }
}

const char *explain_command_line(const Invocation *invocation, Words operands) {
  Words words =
      words_joined(WORDS(program_invocation_name, "explain"), shortest_operands(operands));
  if (option_given(invocation, "kernel")) {
    APPEND(words, "--kernel");
  }
  FOR_EVERY(name, WORDS("shape", "input", "n", "compiler", "flags", "define", "library-checker")) {
    FOR_EVERY(value, option_values(invocation, name)) {
      words = WORDS_AND(words, format("--%s", name), value);
    }
  }
  return shell_command(words);
}
