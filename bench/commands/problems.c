// From a name on the command line to a task.
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "problem/builtin.h"

bool names_package(const char *name) {
  const Tasks builtin = builtin_tasks();
  if (name == NULL || find_named(NAMED(builtin), name) != NULL) {
    return false;
  }
  if (access(name, F_OK) == 0) {
    return true;
  }
  if (strpbrk(name, "./") != NULL) {
    fail_errno("cannot find the problem %s", name);
  }
  fail(EXIT_TROUBLE, "unknown problem '%s'; choose from %s, or name a folder or a zip", name,
       join(names_of(NAMED(builtin)), ", "));
}

Tasks select_tasks(const char *name, Toolchain *toolchain) {
  if (names_package(name)) {
    return (Tasks){package_load(name, toolchain), 1};
  }
  const Tasks all = builtin_tasks();
  return name != NULL ? (Tasks){find_named(NAMED(all), name), 1} : all;
}

const Task *require_builtin(const Invocation *invocation, const char *name) {
  if (names_package(name)) {
    fail(EXIT_TROUBLE, "%s serves only the built-in problems, and %s is none",
         invocation->subcommand->name, name);
  }
  return select_tasks(name, NULL).items;
}

Tasks option_tasks(const Invocation *invocation, const char *name, Toolchain *toolchain) {
  const Tasks tasks = select_tasks(name, toolchain);
  FOR_EACH(task, tasks) {
    task->outline.limits = option_limits(invocation, task->outline.limits);
    toolchain->memory_kib = task->outline.limits.memory_kib;
  }
  return tasks;
}

void prepare_programs(Task *task, Programs programs, const Program *suspect) {
  if (task->folder != NULL) {
    package_prepare(task, programs, suspect);
  } else {
    build_programs(programs);
  }
}

void prepare_solutions(Task *task) {
  if (task->programs.count == 0) {
    fail(EXIT_TROUBLE,
         "%s holds no solutions: expected sources in solutions/ or submissions/, or at its top",
         task->outline.name);
  }
  package_prepare(task, task->programs, NULL);
  Words reasons = {0};
  FOR_EVERY(program, task->programs) {
    if (!program->impl.unavailable) {
      return;
    }
    APPEND(reasons, format("%s is skipped: %s", program->name, program->impl.needs));
  }
  fail(EXIT_TROUBLE, "no solution of %s runs here\n%s", task->outline.name, join(reasons, "\n"));
}

const char *default_place(const Task *task, const char *name) {
  const bool within = task->folder != NULL && lies_inside(absolute_path("."), task->folder);
  return !within                ? name
         : same_text(name, ".") ? parent_folder(task->folder)
                                : path_join(parent_folder(task->folder), name);
}

const char *save_copy(const char *from, const char *folder, const char *name) {
  make_folders(folder);
  if (access(folder, W_OK) != 0) {
    return NULL;
  }
  const char *const path = same_text(folder, ".") ? name : path_join(folder, name);
  const char *const temporary = format("%s.%d.tmp", path, (int)getpid());
  cleanup_path(temporary);
  copy_file(from, temporary);
  move_file(temporary, path);
  return path;
}

void require_built(const char *name, const Program *program) {
  if (!program_available(program)) {
    fail(EXIT_TROUBLE, "%s does not build:\n%s", name,
         program->build_error != NULL ? program->build_error : program->impl.needs);
  }
}

const Program *require_program(const Task *task, const char *impl, const char *reader) {
  impl = impl != NULL ? impl : task->outline.default_impl;
  require_named(NAMED(task->outline.impls), "implementation", impl);
  if (reader != NULL) {
    require_named(NAMED(task->readers), "reader", reader);
  }
  return task_program(task, impl, reader != NULL ? reader : task->default_reader);
}

const Program *named_program(const Task *task, const char *name, const Toolchain *toolchain) {
  const bool is_impl = find_named(NAMED(task->outline.impls), name) != NULL;
  const char *const plus = strchr(name, '+');
  const Program *program = NULL;
  if (task->folder != NULL && access(name, F_OK) != 0) {
    require_named(NAMED(task->outline.impls), "solution or file", name);
    program = task_program(task, name, NULL);
  } else if (!is_impl && find_named(NAMED(task->readers), name) != NULL) {
    program = require_program(task, NULL, name);
  } else if (task->folder != NULL || (!is_impl && (is_file(name) || strpbrk(name, "./") != NULL))) {
    program = program_of_file(name, toolchain);
  } else {
    program =
        require_program(task, copy_text(name, strcspn(name, "+")), plus != NULL ? plus + 1 : NULL);
  }
  if (program->ours && !program_available(program)) {
    fail(EXIT_TROUBLE, "this CPU cannot run %s", program->name);
  }
  if (program->impl.unavailable) {
    fail(EXIT_TROUBLE, "%s is skipped: %s", name, program->impl.needs);
  }
  return program;
}
