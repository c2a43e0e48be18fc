// From a name on the command line to a task.
#include <string.h>
#include <unistd.h>

#include "commands/cli/invocation.h"
#include "load/builtin/builtin.h"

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

static Task *find_task(ProblemPlace place, Toolchain *toolchain, Error *error) {
  if (!is_path(place.path)) {
    const Tasks builtin = builtin_tasks(toolchain, error);
    return find_named(NAMED(builtin), place.path);
  }
  return check_exists(place.path, error) ? package_load(place, toolchain, error) : NULL;
}

Task *load_task(const Invocation *invocation, ProblemPlace place, Error *error) {
  Toolchain *const toolchain = option_toolchain(invocation);
  const Limits limits = option_limits(invocation);
  Task *const task = find_task(place, toolchain, error);
  if (task != NULL) {
    task_replace_limits(task, limits);
    if (task->kernels != NULL) {
      task_replace_limits(task->kernels, limits);
    }
    task->derivation.margins_bind &= limits.cpu_ms == 0;
    FOR_EVERY(warning, task->warnings) {
      fprintf(stderr, "headroom: warning: %s\n", printable(warning));
    }
  }
  return task;
}

Tasks select_tasks(const Invocation *invocation, const char *name) {
  const ProblemPlaces below = is_path(name) ? problems_in(name, &(Words){0}) : (ProblemPlaces){0};
  if (below.count > 0) {
    fail(EXIT_TROUBLE, "%s holds %zu problem%s, and %s works on one: name it, as in %s", name,
         below.count, below.count > 1 ? "s" : "", invocation->subcommand->name,
         path_to_name(below.items[0]));
  }
  if (name != NULL) {
    Task *const task = load_task(invocation, place_named(invocation, name), invocation->error);
    exit_on_error(invocation->error);
    if (lacks_data(task) && invocation->subcommand->takes_test_alone) {
      fail(EXIT_TOO_CLOSE, "%s", describe_missing_data(task->library, 1));
    }
    return (Tasks){.items = task, .count = 1}; // its loader may keep its address
  }
  Tasks tasks = {0};
  FOR_EVERY(each, builtin_names()) {
    const Task *const task = load_task(invocation, (ProblemPlace){.path = each}, invocation->error);
    exit_on_error(invocation->error);
    APPEND(tasks, *task);
  }
  return tasks;
}

Project select_project(ProblemPlace place, const Toolchain *toolchain, Error *error) {
  if (!is_path(place.path)) {
    return solvers_project(toolchain, error);
  }
  if (!check_exists(place.path, error)) {
    return (Project){.path = ".", .root = ".", .error = error};
  }
  return package_project(place, toolchain, error);
}

const char *default_place(const Task *task, const char *name) {
  if (task->folder == NULL || !lies_inside(absolute_path("."), task->folder)) {
    return name;
  }
  const char *const beside = parent_folder(task->folder);
  return same_text(name, ".") ? beside : path_join(beside, name);
}
