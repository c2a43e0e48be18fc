// The tasks of one version of headroom's own solvers.
#include "load/version/solvers.h"

#include "load/version/footprint.h"
#include "process/launch.h"
#include "process/tool.h"
#include "process/valgrind.h"

Words probe_folders(void) {
  return WORDS("bench/programs/runner", "bench/programs/probe", "bench/probe");
}

bool has_probe(const char *source) {
  FOR_EVERY(folder, probe_folders()) {
    if (is_file(format("%s/%s/CMakeLists.txt", source, folder))) {
      return true;
    }
  }
  return false;
}

// What the probe lists there, which hides AVX-512 from it.
static const char *listing_under_valgrind(Words list, Error *error) {
  const Command command = {.words = callgrind_words(list, (Words){0}, scratch_path("profile"))};
  const Completion listed = run_measured(&command, (RunLimits){.any_cpu = true}).completion;
  if (!succeeded(&listed)) {
    set_tool_error(error, "valgrind", "valgrind", describe_ending(&listed));
  } else if (!starts_with(listed.out, "protocol")) {
    set_tool_error(error, "valgrind", "valgrind", "did not run the probe");
  }
  return listed.out;
}

Tasks load_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                   const char *title) {
  Error *const error = project->error;
  if (!has_probe(source)) {
    set_error(error, "%s is too old: it has no headroom-probe to measure it with", title);
    return (Tasks){0};
  }
  const char *const folder = build_solvers(project, source, toolchain, title);
  if (folder == NULL) {
    return (Tasks){0};
  }
  // Each version runs from a fresh copy: where a file lies, and how it was written, moves start-up
  // time.
  const char *const bin = scratch_path("bin");
  copy_tree(path_join(folder, "bin"), bin, error);
  const Words list = WORDS(path_join(bin, "headroom-probe"), "list");
  const Completion listed = process_run(&(Command){.words = list});
  if (!succeeded(&listed)) {
    set_error(error, "%s has no probe that this headroom can drive: headroom-probe %s", title,
              describe_ending(&listed));
    return (Tasks){0};
  }
  if (!check_protocol(listed.out, title, error)) {
    return (Tasks){0};
  }
  const Tasks tasks = listed_tasks(bin, listed.out, listing_under_valgrind(list, error), error);
  set_footprints(tasks, folder, error);
  return tasks;
}
