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
  if (strpbrk(path, "./") != NULL) {
    set_errno_error(error, "cannot find the problem %s", path);
  } else {
    set_error(error, "unknown problem '%s'; choose from %s, or name a folder or a zip", path,
              join(builtin_names(), ", "));
  }
  return false;
}

static Task *find_task(const char *name, Toolchain *toolchain, Error *error) {
  if (!is_path(name)) {
    const Tasks builtin = builtin_tasks(toolchain, error);
    return find_named(NAMED(builtin), name);
  }
  return check_exists(name, error) ? package_load(name, toolchain, error) : NULL;
}

Task *load_task(const Invocation *invocation, const char *name, Error *error) {
  Toolchain *const toolchain = option_toolchain(invocation);
  const Limits limits = option_limits(invocation);
  Task *const task = find_task(name, toolchain, error);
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
  if (name != NULL) {
    Task *const task = load_task(invocation, name, invocation->error);
    exit_on_error(invocation->error);
    return (Tasks){.items = task, .count = 1}; // its loader may keep its address
  }
  Tasks tasks = {0};
  FOR_EVERY(each, builtin_names()) {
    const Task *const task = load_task(invocation, each, invocation->error);
    exit_on_error(invocation->error);
    APPEND(tasks, *task);
  }
  return tasks;
}

Project select_project(const char *name, const Toolchain *toolchain, Error *error) {
  if (!is_path(name)) {
    return solvers_project(toolchain, error);
  }
  if (!check_exists(name, error)) {
    return (Project){.path = ".", .root = ".", .error = error};
  }
  return package_project(name, toolchain, error);
}

const char *default_place(const Task *task, const char *name) {
  if (task->folder == NULL || !lies_inside(absolute_path("."), task->folder)) {
    return name;
  }
  const char *const beside = parent_folder(task->folder);
  return same_text(name, ".") ? beside : path_join(beside, name);
}
