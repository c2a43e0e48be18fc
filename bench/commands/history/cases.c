// The cases that every commit is measured on. They are the working tree's.
#include <inttypes.h>

#include "commands/history/history.h"
#include "measure/heaviest.h"
#include "model/identity.h"

enum { MOST_TESTS = 3 };

// The timing shape; or else every shape and the largest few tests.
static Words choose_inputs(const Task *task) {
  if (task->outline.timing_shape != NULL) {
    return WORDS(task->outline.timing_shape);
  }
  const Words names = names_worth_timing(task, MOST_TESTS);
  const Cases all = MAP(Cases, name, names, task_test(task, name, task->outline.length));
  const double least = MINOR_SHARE * HIGHEST(double, test, all, file_size(test->path));
  const Cases large = FILTER(Cases, test, all, (double)file_size(test->path) >= least);
  return MAP(Words, test, large, test->name);
}

// Of a library's many large cases: one to count, and the slowest of each kind. Today's first test
// chooses them. Its runs are remembered, so that a later call chooses the same.
static void choose_library_inputs(History *history) {
  const Task *const task = history->task;
  const Pairing pairing = {.filter = history->filter};
  const Programs wanted = FILTER(Programs, own, task->programs, row_is_wanted(&pairing, task, own));
  build_programs(task, wanted);
  const Programs sound = FILTER(Programs, own, wanted, program_available(own));
  if (sound.count == 0) {
    return;
  }
  Rules rules = task_rules(task, 1);
  rules.screening = SCREEN_OR_RECALL;
  const Cells runs = run_suite(task, sound.items[0], task->tests, rules, NULL);
  const Case *const counted = test_to_count(runs);
  if (history->inputs.count == 0 && counted != NULL) {
    history->inputs = WORDS(counted->name);
  }
  if (history->inputs.count == 0 || runs.count != task->tests.count) {
    return;
  }
  APPEND_ALL(history->all_inputs, history->inputs);
  if (!task->library->has_unit_tests) {
    FOR_EVERY(cell, slowest_of_each_kind(runs)) {
      words_add_once(&history->all_inputs, cell->test->name);
    }
  }
}

static uint64_t digest_cases(const History *history) {
  const Task *const task = history->task;
  const Limits limits = task->outline.limits;
  uint64_t digest = digest_text(0, format("%s %a %" PRIu64, join(history->all_inputs, " "),
                                          limits.cpu_ms, limits.memory_kib));
  digest = digest_time_factors(digest, task);
  digest = digest_number(digest_number(digest, history->inputs.count),
                         task->loader->cases_footprint(task));
  FOR_EVERY(input, task_inputs(task)) {
    const Case *const test = task_case(task, input.name, task->outline.length, FIRST_SEED);
    if (test->answer != NULL) {
      digest = digest_file(digest_file(digest, test->path), test->answer);
    }
  }
  return digest;
}

void prepare_cases(History *history) {
  Error *const error = history->project.error;
  progress_stage("making the inputs");
  const Tasks tasks = tasks_at(&history->project, NULL, "the working tree");
  if (has_error(error)) {
    return;
  }
  if (history->problem == NULL && tasks.count > 0) {
    history->problem = tasks.items->outline.name;
  }
  Task *const task = history->task = lookup_named(NAMED(tasks), "problem", history->problem, error);
  if (task == NULL || !task_prepare(task, (Programs){0}, NULL)) {
    return;
  }
  FOR_EVERY(input, history->inputs) {
    lookup_named(NAMED(task_inputs(task)), "shape or test", input, error);
  }
  if (has_error(error)) {
    return;
  }
  if (task->library != NULL) {
    choose_library_inputs(history);
  }
  if (history->inputs.count == 0) {
    history->inputs = choose_inputs(task);
  }
  if (history->all_inputs.count == 0) {
    APPEND_ALL(history->all_inputs, history->inputs);
    FOR_EACH(input, task_inputs(task)) {
      words_add_once(&history->all_inputs, input->name);
    }
  }
  history->cases_digest = digest_cases(history);
}
