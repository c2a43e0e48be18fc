// Solvers and probes are built in the scratch folder. Those of commits are cached.
#include "version/solvers.h"

#include <string.h>
#include <unistd.h>

#include "language/cache.h"
#include "problem/probe.h"
#include "process/launch.h"
#include "process/tool.h"
#include "process/valgrind.h"
#include "version/checkout.h"
#include "version/footprint.h"

#define CACHE_SECTION "commits"

enum { COMMITS_KEPT = 12 };

static const char *setting(const char *name) { return getenv(name) != NULL ? getenv(name) : ""; }

static Toolchain options_of(const Project *project) {
  return toolchain_changes_solvers(project->toolchain) ? *project->toolchain : (Toolchain){0};
}

// A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
static Words environment_of(const Project *project) {
  const char *const compiler = options_of(project).compiler;
  return WORDS("MAKEFLAGS", format("TMPDIR=%s", scratch_folder()),
               compiler != NULL ? format("CC=%s", compiler) : NULL);
}

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static Words cmake_options(const Project *project) {
  const Toolchain options = options_of(project);
  const char *const flags = FOLD(const char *, all, setting("CFLAGS"), macro, options.defines,
                                 format("%s -D%s", all, shell_quote(macro)));
  return WORDS("-DHEADROOM_SOLVERS_ONLY=ON", "-DCMAKE_BUILD_TYPE=Release",
               format("-DCMAKE_C_FLAGS=%s -falign-functions=64 -g0", flags),
               format("-DHEADROOM_PLANTS=%s", project->takes_plants ? "ON" : "OFF"),
               options.flags != NULL
                   ? format("-DCMAKE_C_FLAGS_RELEASE=%s -g0", shell_command(*options.flags))
                   : NULL);
}

// All that a build depends on besides its sources; or 0 if its flags name files of their own.
// The programs are static, so libc is part of it.
static uint64_t cache_key(const Project *project, const char *commit) {
  const Completion toolchain =
      process_run(&(Command){WORDS("sh", "-c",
                                   "exec 2>&1; set -- ${CC:-cc}; \"$@\" -v; ld --version; "
                                   "cksum \"$(command -v cmake)\" \"$(command -v \"$1\")\" "
                                   "\"$(\"$@\" -print-file-name=libc.a)\""),
                             .environment = environment_of(project)});
  const char *const options = join(WORDS_AND(cmake_options(project), setting("LDFLAGS")), "\n");
  const Words facts = WORDS(options, HEADROOM_VERSION, commit, toolchain.out, setting("CC"),
                            setting("CPATH"), setting("C_INCLUDE_PATH"), setting("LIBRARY_PATH"),
                            setting("CMAKE_GENERATOR"), setting("CMAKE_TOOLCHAIN_FILE"));
  return strchr(options, '/') == NULL ? digest_text(0, join(facts, "\n")) : 0;
}

static bool run_cmake(const Project *project, const char *title, Words words) {
  Completion completion = process_run(&(Command){words, .environment = environment_of(project)});
  if (completion.start_error != 0) {
    set_tool_error(project->error, "cmake", "cmake", describe_ending(&completion));
  } else if (!succeeded(&completion)) {
    // make passes the compiler's complaint on to stderr, and ninja to stdout.
    completion.err = *completion.err != '\0' ? completion.err : completion.out;
    set_error(project->error, "%s does not build: cmake %s", title, describe_ending(&completion));
  }
  return succeeded(&completion);
}

// Gives the build's folder, or NULL.
static const char *build(const Project *project, const char *commit, const char *title) {
  const uint64_t key = commit != NULL ? cache_key(project, commit) : 0;
  const char *const kept = key != 0 ? cache_find(CACHE_SECTION, key) : NULL;
  if (kept != NULL) {
    return kept;
  }
  const char *const source =
      commit != NULL ? checkout_unpack(project->path, commit, project->error) : project->path;
  const char *const folder = scratch_path("build");
  const char *const cores = format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
  footprint_prepare(folder);
  if (source == NULL ||
      !run_cmake(
          project, title,
          words_joined(WORDS("cmake", "-S", source, "-B", folder), cmake_options(project))) ||
      !run_cmake(project, title, WORDS("cmake", "--build", folder, "--parallel", cores))) {
    return NULL;
  }
  footprint_strip(folder, project->error);
  if (key != 0) {
    cache_keep(CACHE_SECTION, key, folder, COMMITS_KEPT);
  }
  return folder;
}

Tasks build_solvers(const Project *project, const char *commit, const char *title) {
  Error *const error = project->error;
  const char *const folder = build(project, commit, title);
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
