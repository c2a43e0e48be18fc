// Making a built-in problem's solver ready: the one beside headroom, or one built as the user asks.
#include <unistd.h>

#include "build_facts.h"
#include "load/builtin/instances.h"
#include "load/builtin/rungs.h"

// From the sources that headroom carries.
static Program rebuilt_solver(Task *task) {
  const char *const name = task->outline.name;
  const char *const root = scratch_path("solver");
  FOR_EACH(asset, assets) {
    if (is_source_for(asset->path, name) || is_source_for(asset->path, "read")) {
      make_folders(parent_folder(path_join(root, asset->path)));
      write_file(path_join(root, asset->path), asset->text);
    }
  }
  write_file(path_join(root, "impl/program/main.c"),
             format("#define PROBLEM %s_problem\n%s", name, asset_text("impl/program/main.c")));
  write_file(path_join(root, "impl/program/arguments.c"),
             format("#define HEADROOM_VERSION \"\"\n%s", asset_text("impl/program/arguments.c")));
  const Origin origin = {.root = root, .path = "impl", .includes = WORDS("impl")};
  const Program *const solver = program_of_origin(name, origin, task->toolchain, task->error);
  build_program(task, solver);
  task->parts.count = 0;
  APPEND(task->outline.notes,
         format("%s's solver was built with %s. Its kernels and readers are not run alone.", name,
                solver->build.command));
  check_built(name, solver, task->error);
  return *solver;
}

void prepare_solver(Task *task, Programs programs) {
  if (!ANY(program, programs, find_program_in(task->programs, program->name) == program)) {
    return;
  }
  Program solver = {.words = task->usual->words,
                    .build.command = HEADROOM_FLAGS,
                    .build.tool_version = HEADROOM_COMPILER};
  if (toolchain_changes_solvers(task->toolchain)) {
    solver = rebuilt_solver(task);
  } else if (access(solver.words.items[0], X_OK) != 0) {
    set_errno_error(task->error, "cannot run %s, which belongs beside headroom",
                    solver.words.items[0]);
  }
  if (has_error(task->error)) {
    return;
  }
  const Builtin *const builtin = task->source;
  FOR_EVERY(pair, builtin->pairs) {
    pair->words.items[0] = solver.words.items[0];
    pair->build.command = solver.build.command;
    pair->build.tool_version = solver.build.tool_version;
  }
}
