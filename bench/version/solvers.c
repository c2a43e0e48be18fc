// Solvers and probes are built in the scratch folder, and cached by the contents of their sources.
#include "version/solvers.h"

#include <string.h>
#include <unistd.h>

#include "language/cache.h"
#include "problem/finder.h"
#include "problem/probe.h"
#include "process/launch.h"
#include "process/tool.h"
#include "process/valgrind.h"
#include "version/footprint.h"

#define CACHE_SECTION "commits"

// One version's build.
typedef struct SolverBuild {
  const char *source;
  const char *title;
  Words files; // from `source`. It sees no others, so no other can change it
  const Snapshot *snapshot;
  Words options; // of CMake
  Words environment;
  Error *error;
} SolverBuild;

static Words source_files(const Project *project, const char *source) {
  Words files = {0};
  FOR_EVERY(name, project->sources) {
    const char *const path = path_join(source, name);
    const Words below =
        is_folder(path) ? files_below(path, (Words){0}, project->error) : (Words){0};
    APPEND_ALL(files, WORDS(is_file(path) ? name : NULL));
    APPEND_ALL(files, MAP_IF(Words, file, below, !ends_with(file, ".md"), path_join(name, file)));
  }
  return files;
}

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static Words cmake_options(const Toolchain *options, const char *c_flags, bool takes_plants) {
  const char *const flags = FOLD(const char *, all, c_flags, macro, options->defines,
                                 format("%s -D%s", all, shell_quote(macro)));
  return WORDS("-DHEADROOM_SOLVERS_ONLY=ON", "-DCMAKE_BUILD_TYPE=Release",
               format("-DCMAKE_C_FLAGS=%s -falign-functions=64 -g0", flags),
               format("-DHEADROOM_PLANTS=%s", takes_plants ? "ON" : "OFF"),
               options->flags != NULL
                   ? format("-DCMAKE_C_FLAGS_RELEASE=%s -g0", shell_command(*options->flags))
                   : NULL);
}

// A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
static SolverBuild plan_build(const Project *project, const char *source,
                              const Toolchain *toolchain, const char *title) {
  const Toolchain options = toolchain_changes_solvers(toolchain) ? *toolchain : (Toolchain){0};
  const Snapshot *const snapshot = toolchain->snapshot;
  return (SolverBuild){
      source,
      title,
      source_files(project, source),
      snapshot,
      cmake_options(&options, snapshot_redirect(snapshot, setting_of("CFLAGS")),
                    project->takes_plants),
      WORDS_AND(snapshot->environment, "MAKEFLAGS", format("TMPDIR=%s", scratch_folder()),
                options.compiler != NULL ? format("CC=%s", options.compiler) : NULL),
      project->error};
}

// All that a build depends on; or 0 if its flags or its search paths name files of their own. The
// programs are static, so libc is part of it.
static uint64_t cache_key(const SolverBuild *build) {
  const Completion toolchain =
      process_run(&(Command){WORDS("sh", "-c",
                                   "exec 2>&1; set -- ${CC:-cc}; \"$@\" -v; ld --version; "
                                   "cksum \"$(command -v cmake)\" \"$(command -v \"$1\")\" "
                                   "\"$(\"$@\" -print-file-name=libc.a)\""),
                             .environment = build->environment});
  const char *const options = join(WORDS_AND(build->options, setting_of("LDFLAGS")), "\n");
  const Words variables =
      split_blanks("CC CPATH C_INCLUDE_PATH LIBRARY_PATH CMAKE_GENERATOR CMAKE_TOOLCHAIN_FILE");
  const char *const settings = join(MAP(Words, name, variables, setting_of(name)), " ");
  uint64_t digest =
      digest_text(strstr(options, "=native") != NULL ? cpu_digest() : 0,
                  join(WORDS(options, HEADROOM_VERSION, toolchain.out, settings), "\n"));
  FOR_EVERY(file, build->files) {
    digest = digest_file(digest_text(digest, file), path_join(build->source, file));
  }
  return strchr(options, '/') == NULL && !snapshot_is_named_in(build->snapshot, settings) ? digest
                                                                                          : 0;
}

// A complaint names the files where the user has them, and not their copies.
static bool run_cmake(const SolverBuild *build, const char *copy, Words words) {
  Completion completion = process_run(&(Command){words, .environment = build->environment});
  if (completion.start_error != 0) {
    set_tool_error(build->error, "cmake", "cmake", describe_ending(&completion));
  } else if (!succeeded(&completion)) {
    // make passes the compiler's complaint on to stderr, and ninja to stdout.
    completion.err = replace_all(*completion.err != '\0' ? completion.err : completion.out,
                                 path_join(copy, ""), "");
    set_error(build->error, "%s does not build: cmake %s", build->title,
              describe_ending(&completion));
  }
  return succeeded(&completion);
}

// Gives the build's folder, or NULL.
static const char *run_build(const SolverBuild *build) {
  const uint64_t key = cache_key(build);
  const char *const kept = key != 0 ? cache_find(CACHE_SECTION, key) : NULL;
  if (kept != NULL || has_error(build->error)) {
    return kept;
  }
  const char *const place = scratch_path("solvers");
  const char *const copy = path_join(place, "source");
  const char *const folder = path_join(place, "build");
  const char *const cores = format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
  FOR_EVERY(file, build->files) {
    make_folders(parent_folder(path_join(copy, file)));
    copy_file(path_join(build->source, file), path_join(copy, file));
  }
  footprint_prepare(folder);
  if (!run_cmake(build, copy,
                 words_joined(WORDS("cmake", "-S", copy, "-B", folder), build->options)) ||
      !run_cmake(build, copy, WORDS("cmake", "--build", folder, "--parallel", cores))) {
    return NULL;
  }
  footprint_strip(folder, build->error);
  if (key != 0) {
    cache_keep(CACHE_SECTION, key, folder);
  }
  return folder;
}

Tasks build_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                    const char *title) {
  Error *const error = project->error;
  const SolverBuild build = plan_build(project, source, toolchain, title);
  const char *const folder = run_build(&build);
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
