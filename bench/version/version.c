#include "version/version.h"

#include "package/package.h"
#include "version/checkout.h"
#include "version/solvers.h"

Project solvers_project(const Toolchain *toolchain, Error *error) {
  const char *root = absolute_path(".");
  while (!is_file(path_join(root, "bench/probe/CMakeLists.txt")) && !has_error(error)) {
    if (same_text(root, "/")) {
      set_error(error, "this builds from headroom's source code: run it in a checkout of that, or "
                       "name a problem of your own");
    }
    root = parent_folder(root);
  }
  return (Project){root, root, path_join(root, "build"), toolchain, error, .load = build_solvers};
}

static Tasks load_package(const Project *project, const char *commit, const char *title) {
  const char *const path = commit != NULL
                               ? checkout_path_at(project->path, commit, title, project->error)
                               : project->path;
  Task *const task = path != NULL ? package_load(path, project->toolchain, project->error) : NULL;
  if (task != NULL && is_folder(project->path)) { // a commit's top folder has a scratch name
    task->outline.name = plain_name(basename_of(absolute_path(project->path)));
  }
  return (Tasks){task, task != NULL};
}

Project package_project(const char *path, const Toolchain *toolchain, Error *error) {
  const char *const root =
      is_file(path_join(path, BASE_FILE)) ? absolute_path(path) : checkout_top(path, error);
  return (Project){path,      root,  checkout_git_folder(root, error),
                   toolchain, error, .load = load_package};
}

Tasks tasks_at(Project *project, const char *commit, const char *title) {
  const Version *const known = commit != NULL ? find_named(NAMED(project->loaded), commit) : NULL;
  const Tasks tasks = has_error(project->error) ? (Tasks){0}
                      : known != NULL           ? known->tasks
                                                : project->load(project, commit, title);
  if (has_error(project->error)) {
    return (Tasks){0};
  }
  FOR_EACH(task, tasks) {
    task->version = title;
  }
  APPEND(project->loaded, (Version){commit, tasks});
  return tasks;
}
