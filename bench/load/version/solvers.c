// The tasks of one version of headroom's own solvers.
#include "load/version/solvers.h"

#include <string.h>

#include "load/version/footprint.h"
#include "model/probe.h"
#include "process/launch.h"
#include "process/tool.h"
#include "process/valgrind.h"

Tasks load_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                   const char *title) {
  Error *const error = project->error;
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
  const Command counted = {.words = callgrind_words(list, PROBE_FUNCTION, scratch_path("profile"))};
  const Completion under_valgrind = run_measured(&counted, (RunLimits){.any_cpu = true}).completion;
  const Tasks tasks = listed_tasks(bin, listed.out, under_valgrind.out, error);
  if (!succeeded(&listed) || !starts_with(listed.out, "protocol") ||
      (tasks.count == 0 && strstr(listed.out, "\nproblem ") != NULL)) {
    set_error(error, "%s has no probe that this headroom can drive: headroom-probe %s", title,
              succeeded(&listed) ? "is too old" : describe_ending(&listed));
  } else if (!succeeded(&under_valgrind) || !starts_with(under_valgrind.out, "protocol")) {
    set_tool_error(error, "valgrind", "valgrind",
                   succeeded(&under_valgrind) ? "did not run the probe"
                                              : describe_ending(&under_valgrind));
  }
  set_footprints(tasks, folder, error);
  return tasks;
}
