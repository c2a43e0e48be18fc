// From a name on the command line to a task.
#include <string.h>
#include <unistd.h>

#include "builtin/builtin.h"
#include "commands/command.h"
#include "package/package.h"

bool names_package(const char *name) {
  const Tasks builtin = builtin_tasks(NULL, NULL);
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

Tasks select_tasks(const Invocation *invocation, const char *name) {
  Toolchain *const toolchain = option_toolchain(invocation);
  const Limits limits = option_limits(invocation);
  Tasks tasks = builtin_tasks(toolchain, invocation->error);
  if (name != NULL) {
    tasks = (Tasks){names_package(name) ? package_load(name, toolchain, invocation->error)
                                        : find_named(NAMED(tasks), name),
                    1};
  }
  exit_on_error(invocation->error);
  FOR_EACH(task, tasks) {
    task->outline.limits = override_limits(task->outline.limits, limits);
  }
  return tasks;
}

Project select_project(const Invocation *invocation, const char *name, const Toolchain *toolchain) {
  const Project project = names_package(name) ? package_project(name, toolchain, invocation->error)
                                              : solvers_project(toolchain, invocation->error);
  exit_on_error(invocation->error);
  return project;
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
