#include "commands/cli/racing.h"

#include <errno.h>

#include "measure/describe.h"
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

static void choose_inputs(const Invocation *invocation, Race *race, const Program *first,
                          uint32_t length) {
  const Task *const task = race->task;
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
  // The given tests are among the inputs already, or were left out on purpose.
  if (first->part == PART_WHOLE) {
    race->checks = FILTER(Cases, test, task->tests, test->group == GROUP_EXAMPLE);
    APPEND_ALL(race->checks, task_small_cases(task));
  }
  exit_on_error(task->error);
}

static void report_wrong(const Invocation *invocation, const Race *race) {
  const Case *const test = race->wrong->test;
  const char *const folder = option_text(invocation, "out", default_place(race->task, "."));
  const char *const saved = save_numbered((TestFiles){.input = test->path}, folder,
                                          format("%s.failure", invocation->subcommand->name))
                                .input;
  const char *const verdict = race->wrong->record.status == STATUS_WRONG ? "WA" : "RE";
  const char *const fault =
      printable(format("%s is wrong: on %s it %s (%s)", race->at_fault->name, case_title(test),
                       race->wrong->last.complaint, verdict));
  if (option_given(invocation, "json")) {
    print_json(json_pack("{sn s[] ss s{so so so}}", "winner", "contenders", "verdict", verdict,
                         "failure", "name", json_text(race->at_fault->name), "detail",
                         json_text(fault), "input", json_text(saved)));
    return;
  }
  printf("%s.\n", fault);
  print_short_input(test);
  printf("%sNothing was timed.\n",
         saved != NULL ? format("The input is saved as %s. ", printable(saved)) : "");
}

bool run_named_race(const Invocation *invocation, Task *task, Race *race, Naming naming) {
  race->task = task;
  if (task->outline.shapes.count == 0) {
    refuse_options(invocation, "n", "needs a problem with a generator");
  }
  const uint32_t length = (uint32_t)option_count(
      invocation, "n", task->outline.length, task->length.accepted.min, task->length.accepted.max);
  const Words names = {.items = invocation->operands.items + 1,
                       .count = invocation->operands.count - 1};
  const Programs programs = find_solutions(invocation, task, names, naming);
  build_solutions(task, programs);
  exit_on_error(task->error);
  for (size_t i = 0; i < names.count; i++) {
    APPEND(race->competitors, (Competitor){.name = names.items[i], .program = programs.items[i]});
  }
  choose_inputs(invocation, race, programs.items[0], length);
  race_run(race);
  exit_on_error(task->error);
  if (race->wrong != NULL && race->wrong->last.strayed) {
    fail(EXIT_TROUBLE, "%s %s", race->at_fault->name, race->wrong->last.complaint);
  }
  if (race->wrong != NULL) {
    report_wrong(invocation, race);
  }
  return race->wrong == NULL;
}

const char *explain_command_line(const Invocation *invocation, Words operands) {
  Words words =
      words_joined(WORDS(program_invocation_name, "explain"), shortest_operands(operands));
  FOR_EVERY(name, WORDS("shape", "input", "n", "compiler", "flags", "define", "library-checker")) {
    FOR_EVERY(value, option_values(invocation, name)) {
      words = WORDS_AND(words, format("--%s", name), value);
    }
  }
  return shell_command(words);
}
