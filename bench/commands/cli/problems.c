// From a name on the command line to a task.
#include <string.h>
#include <unistd.h>

#include "commands/cli/invocation.h"
#include "load/builtin/builtin.h"
#include "load/load.h"

bool is_path(const char *name) { return name != NULL && !words_contain(builtin_names(), name); }

static bool check_exists(const char *path, Error *error) {
  if (access(path, F_OK) == 0) {
    return true;
  }
  return strpbrk(path, "./") != NULL
             ? set_errno_error(error, "cannot find the problem %s", path)
             : set_error(error, "unknown problem '%s'; choose from %s, or name a folder or a zip",
                         path, join(builtin_names(), ", "));
}

Task *load_task(const Invocation *invocation, const char *name, Error *error) {
  Toolchain *const toolchain = option_toolchain(invocation);
  const Limits limits = option_limits(invocation);
  const Tasks builtin = is_path(name) ? (Tasks){0} : builtin_tasks(toolchain, error);
  Task *const task = !is_path(name)              ? find_named(NAMED(builtin), name)
                     : check_exists(name, error) ? package_load(name, toolchain, error)
                                                 : NULL;
  if (task != NULL) {
    task_replace_limits(task, limits);
    task->derivation.margins_bind &= limits.cpu_ms == 0;
    FOR_EVERY(warning, task->warnings) {
      fprintf(stderr, "headroom: warning: %s\n", printable(warning));
    }
  }
  return task;
}

Tasks select_tasks(const Invocation *invocation, const char *name) {
  const Words below = is_path(name) ? problems_in(name, &(Words){0}) : (Words){0};
  if (below.count > 0) {
    fail(EXIT_TROUBLE, "%s holds %zu problem%s, and %s works on one: name it, as in %s", name,
         below.count, below.count > 1 ? "s" : "", invocation->subcommand->name, below.items[0]);
  }
  Tasks tasks = {0};
  FOR_EVERY(each, name != NULL ? WORDS(name) : builtin_names()) {
    Task *const task = load_task(invocation, each, invocation->error);
    exit_on_error(invocation->error);
    if (name != NULL) {
      return (Tasks){.items = task, .count = 1}; // its loader may keep its address
    }
    APPEND(tasks, *task);
  }
  return tasks;
}

Project select_project(const char *name, const Toolchain *toolchain, Error *error) {
  return !is_path(name)              ? solvers_project(toolchain, error)
         : check_exists(name, error) ? package_project(name, toolchain, error)
                                     : (Project){".", ".", .error = error};
}

const char *default_place(const Task *task, const char *name) {
  const bool within = task->folder != NULL && lies_inside(absolute_path("."), task->folder);
  return !within                ? name
         : same_text(name, ".") ? parent_folder(task->folder)
                                : path_join(parent_folder(task->folder), name);
}
