#include "commands/regress/sample_library.h"

#include <inttypes.h>

#include "load/load.h"
#include "random.h"

#define ASSETS "bench/commands/regress/sample/"
#define PROBLEM "sums"
#define SOLUTION "solutions/accepted/sums.c"

enum { INPUTS = 5, LEAST_STEPS = 5000, MOST_VALUE = 1000000000 };

static const Task *sample_task;

static void write_input(const char *path, uint32_t steps) {
  Random random = {steps};
  FILE *const stream = create_file(path);
  fprintf(stream, "%" PRIu32 "\n", steps);
  for (uint32_t i = 0; i < steps; i++) {
    const uint32_t place = random_between(&random, 0, MOST_VALUE);
    fprintf(stream, "%" PRIu32 " %" PRIu32 "\n", place, random_between(&random, 0, MOST_VALUE));
  }
  finish_file(stream, path);
}

static Snapshot *write_library(void) {
  const char *const top = scratch_path("library");
  const Words files = WORDS("lib/fenwick.h", "lib/numbers.h", path_join(PROBLEM, SOLUTION));
  FOR_EVERY(file, files) {
    make_folders(parent_folder(path_join(top, file)));
    write_file(path_join(top, file), asset_text(format(ASSETS "%s", basename_of(file))));
  }
  make_folders(path_join(top, PROBLEM "/tests"));
  for (uint32_t i = 1; i <= INPUTS; i++) {
    write_input(format("%s/" PROBLEM "/tests/%" PRIu32 ".in", top, i), i * LEAST_STEPS);
  }
  return working_tree_snapshot(absolute_path(top), files);
}

GateRow *sample_library_row(Error *error) {
  Toolchain *const toolchain = toolchain_at(new_toolchain(NULL), write_library());
  toolchain->includes = WORDS(path_join(toolchain->snapshot->top, "lib"));
  Task *const task = package_load(
      (ProblemPlace){.path = path_join(toolchain->snapshot->top, PROBLEM)}, toolchain, error);
  if (task == NULL || !task_prepare(task, task->programs, NULL)) {
    return NULL;
  }
  sample_task = task;
  Pairing *const pairing =
      NEW(Pairing, {.sides = {{.items = task, .count = 1}, {.items = task, .count = 1}}});
  plan_rows(pairing);
  return pairing->rows.items;
}

bool is_of_sample_library(const GateRow *row) { return row->tasks[TREE] == sample_task; }

void define_in_tree(GateRow *row, const char *macro) {
  Toolchain *const toolchain = NEW(Toolchain, *sample_task->toolchain);
  toolchain->defines = WORDS(macro);
  const Origin origin = {.root = sample_task->folder, .path = SOLUTION};
  row->programs[TREE] =
      program_of_origin(row->programs[BASE]->name, origin, toolchain, sample_task->error);
  build_program(sample_task, row->programs[TREE]);
  check_built(SOLUTION, row->programs[TREE], sample_task->error);
}
