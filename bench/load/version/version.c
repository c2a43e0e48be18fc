#include "load/version/version.h"

#include "load/version/checkout.h"
#include "load/version/solvers.h"

Project solvers_project(const Toolchain *toolchain, Error *error) {
  const char *root = absolute_path(".");
  while (!has_probe(root) && !has_error(error)) {
    if (same_text(root, "/")) {
      set_error(
          error,
          "this builds from headroom's source code: run it in a checkout of that, or "
          "name your own problem, or a folder of problems, as in 'headroom regress --problem .'");
    }
    root = parent_folder(root);
  }
  const Words solvers = WORDS("CMakeLists.txt", "cmake", "impl", "inputs");
  return (Project){.path = root,
                   .root = root,
                   .build_folder = path_join(root, "build"),
                   .toolchain = toolchain,
                   .error = error,
                   .load = load_solvers,
                   .sources = words_joined(solvers, probe_folders()),
                   .essentials = probe_folders()};
}

static Tasks load_package(const Project *project, const char *path, const Toolchain *toolchain,
                          const char *title) {
  (void)title;
  Task *task = package_load((ProblemPlace){.path = path, .in_library = project->in_library},
                            toolchain, project->error);
  if (task != NULL && project->of_kernels) {
    task = kernels_of(task);
  }
  // A commit that has only kernels is no older version of the solutions.
  if (task == NULL ||
      (task->outline.of_kernels && !project->of_kernels && is_of_a_commit(toolchain->snapshot))) {
    return (Tasks){0};
  }
  if (project->name != NULL) {
    task->outline.name = project->name;
  } else if (is_folder(project->path) &&
             project->in_library == NULL) { // it may have had another name
    task->outline.name = plain_name(basename_of(absolute_path(project->path)));
  }
  return (Tasks){.items = task, .count = 1};
}

Project package_project(ProblemPlace place, const Toolchain *toolchain, Error *error) {
  const char *const path = place.path;
  const char *const root =
      is_file(path_join(path, BASE_FILE)) ? absolute_path(path) : checkout_top(path, error);
  return (Project){.path = path,
                   .in_library = place.in_library,
                   .of_kernels = place.of_kernels,
                   .root = root,
                   .build_folder = checkout_git_folder(root, error),
                   .toolchain = toolchain,
                   .error = error,
                   .load = load_package};
}

// NULL after an error. Source code that is in no repository has a working tree all the same.
static Snapshot *snapshot_at(const char *path, const char *commit, Error *error) {
  Error no_repository = {0};
  const char *const top = checkout_top(path, commit != NULL ? error : &no_repository);
  if (has_error(error)) {
    return NULL;
  }
  return has_error(&no_repository) ? working_tree_snapshot(top, (Words){0})
                                   : checkout_snapshot(top, commit, error);
}

Snapshot *project_snapshot(const Project *project, const char *commit) {
  return snapshot_at(project->path, commit, project->error);
}

bool project_exists_at(const Project *project, const char *commit) {
  const Snapshot *const snapshot = snapshot_at(project->path, commit, project->error);
  return snapshot != NULL && checkout_path_in(snapshot, project->path) != NULL;
}

void project_drop_tests(const Project *project, const char *commit) {
  const Snapshot *const snapshot = snapshot_at(project->path, commit, project->error);
  if (snapshot == NULL) {
    return;
  }
  FOR_EVERY(file, snapshot->files) {
    // An empty file stays, for the other problems that are yet to be read there.
    if (is_test_data(file) && remove(path_join(snapshot->root, file)) == 0) {
      write_file(path_join(snapshot->root, file), "");
    }
  }
}

// NULL after an error.
static const char *path_at(const Snapshot *snapshot, const char *path, const char *title,
                           Error *error) {
  if (snapshot == NULL) {
    return NULL;
  }
  const char *const moved = is_of_a_commit(snapshot) ? checkout_path_in(snapshot, path) : path;
  return moved != NULL ? moved : set_error(error, "%s does not hold %s", title, path);
}

Tasks tasks_at(Project *project, const char *commit, const char *title) {
  const Version *const known = commit != NULL ? find_named(NAMED(project->loaded), commit) : NULL;
  Tasks tasks = known != NULL ? known->tasks : (Tasks){0};
  if (known == NULL && !has_error(project->error)) {
    Snapshot *const snapshot = snapshot_at(project->path, commit, project->error);
    const char *const path = path_at(snapshot, project->path, title, project->error);
    if (path != NULL && project->in_library != NULL) {
      share_untracked(snapshot, project->error);
    }
    if (path != NULL) {
      tasks = project->load(project, path, toolchain_at(project->toolchain, snapshot), title);
    }
  }
  if (has_error(project->error)) {
    return (Tasks){0};
  }
  FOR_EACH(task, tasks) {
    task->version = title;
    project->of_kernels |= task->outline.of_kernels;
  }
  APPEND(project->loaded, (Version){commit, tasks});
  return tasks;
}

Program *program_at(const char *path, const char *ref, const Toolchain *toolchain, Error *error) {
  const char *const top = checkout_top(path, error);
  const char *const commit = has_error(error) ? NULL : checkout_commit(top, ref, error);
  Snapshot *const snapshot = commit != NULL ? checkout_snapshot(top, commit, error) : NULL;
  const char *const moved = path_at(snapshot, path, format("the commit %s", ref), error);
  return moved != NULL ? program_of_file(path, moved, toolchain_at(toolchain, snapshot), error)
                       : NULL;
}
