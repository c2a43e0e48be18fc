// Which builds run together. Those of commits go apart from the working tree's, so that a file that
// is opened there meanwhile shows a build that has strayed from its commit.
#include <unistd.h>

#include "load/language/recipe.h"
#include "process/pool.h"

// They all have the same working tree, or none. True if one may have strayed.
static bool build_and_watch(TaskPrograms batch) {
  const Snapshot *const first = batch.items[0].program->source.snapshot;
  working_files_opened(first);
  run_builds(batch);
  const Words opened = working_files_opened(first);
  return ANY(each, batch, snapshot_stray_file(each.program->source.snapshot, opened, NULL) != NULL);
}

// To learn whether it was this one, or any of them.
static void build_again_alone(TaskProgram one) {
  Recipe *const recipe = one.program->build.recipe;
  const Snapshot *const snapshot = one.program->source.snapshot;
  if (recipe->build_folder != NULL) {
    recipe->build_folder->copy = NULL; // make would find nothing left to do there
  }
  working_files_opened(snapshot);
  run_builds((TaskPrograms){.items = &one, .count = 1});
  const char *const stray = snapshot_stray_file(snapshot, working_files_opened(snapshot), NULL);
  if (stray != NULL) {
    recipe->program->words.count = 0;
    recipe->program->build.error = format("its build %s", describe_stray_file(stray));
  }
}

static bool awaits_build(TaskProgram one) {
  const Program *const program = one.program;
  return program->build.recipe != NULL && program->build.recipe->state == BUILD_NOT_BEGUN &&
         program->impl.skipped == NULL && program->build.error == NULL &&
         !has_error(one.task->error);
}

static const Snapshot *working_tree_of(TaskProgram one) {
  return one.program->source.snapshot != NULL ? one.program->source.snapshot->working_tree : NULL;
}

static void build_batch(TaskPrograms batch) {
  FOR_EVERY(each, batch) {
    each.program->build.recipe->state = BUILD_UNDER_WAY;
  }
  if (build_and_watch(batch)) {
    FOR_EVERY(each, batch) {
      build_again_alone(each);
    }
  }
  FOR_EVERY(each, batch) {
    each.program->build.recipe->state = BUILD_DONE;
  }
}

// Another job of the pool has needed it first.
static void await_other_build(const Recipe *recipe) {
  while (recipe != NULL && recipe->state == BUILD_UNDER_WAY) {
    pool_pause();
    usleep(1000);
    pool_resume();
  }
}

void build_all(TaskPrograms list) {
  FOR_EVERY(first, list) {
    await_other_build(first.program->build.recipe);
    if (!awaits_build(first)) {
      continue;
    }
    TaskPrograms batch = {0};
    FOR_EVERY(each, list) {
      if (awaits_build(each) && working_tree_of(each) == working_tree_of(first) &&
          !ANY(known, batch, known.program->build.recipe == each.program->build.recipe)) {
        APPEND(batch, each);
      }
    }
    if (batch.count > 0) {
      build_batch(batch);
    }
  }
}

void add_programs(TaskPrograms *list, const Task *task, Programs programs) {
  FOR_EVERY(program, programs) {
    APPEND(*list, (TaskProgram){task, program});
  }
}

void build_programs(const Task *task, Programs programs) {
  TaskPrograms list = {0};
  add_programs(&list, task, programs);
  build_all(list);
}

const Program *rebuilt_with_lines(const Task *task, const Program *program) {
  const Recipe *const recipe = program->build.recipe;
  if (recipe == NULL || recipe->language == NULL || recipe->language->debug == NULL) {
    return program;
  }
  Toolchain *const toolchain = NEW(Toolchain, *recipe->toolchain);
  toolchain->keeps_lines = true;
  const Program *const twin =
      program_of_origin(program->name, recipe->given, toolchain, task->error);
  build_program(task, twin);
  return program_available(twin) ? twin : program;
}
