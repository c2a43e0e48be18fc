// Building headroom's own solvers and probe with CMake. A build is kept under the contents of its
// sources, and starts from the last one that differs only in C files.
#include <string.h>

#include "load/version/footprint.h"
#include "load/version/solvers.h"
#include "model/finder.h"
#include "process/cache.h"
#include "process/machine.h"
#include "process/pool.h"
#include "process/tool.h"

#define BUILDS_SECTION "commits"
#define WORKSPACES_SECTION "workspaces"
#define FINISHED_MARK "finished" // in a workspace whose last build ran to its end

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
    if (is_file(path)) {
      APPEND(files, name);
    } else if (is_folder(path)) {
      FOR_EVERY(file, files_below(path, (Words){0}, project->error)) {
        if (!ends_with(file, ".md")) {
          APPEND(files, path_join(name, file));
        }
      }
    }
  }
  return files;
}

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static Words cmake_options(const Toolchain *toolchain, const char *c_flags, bool takes_injections) {
  FOR_EVERY(macro, toolchain->defines) {
    c_flags = format("%s -D%s", c_flags, shell_quote(macro));
  }
  const char *const debug = toolchain->keeps_lines ? "-gdwarf-4" : "-g0";
  Words options = WORDS("-DHEADROOM_SOLVERS_ONLY=ON", "-DCMAKE_BUILD_TYPE=Release",
                        format("-DCMAKE_C_FLAGS=%s -falign-functions=64 %s", c_flags, debug),
                        format("-DHEADROOM_INJECTIONS=%s", takes_injections ? "ON" : "OFF"));
  if (toolchain->flags != NULL) {
    APPEND(options,
           format("-DCMAKE_C_FLAGS_RELEASE=%s %s", shell_command(*toolchain->flags), debug));
  }
  return options;
}

// A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
static SolverBuild plan_build(const Project *project, const char *source,
                              const Toolchain *toolchain, const char *title) {
  const Toolchain options = toolchain_changes_solvers(toolchain) ? *toolchain : (Toolchain){0};
  const Snapshot *const snapshot = toolchain->snapshot;
  const char *const c_flags = snapshot_redirect(snapshot, setting_of("CFLAGS"));
  Words environment =
      WORDS_AND(snapshot->environment, "MAKEFLAGS", format("TMPDIR=%s", scratch_folder()));
  if (options.compiler != NULL) {
    APPEND(environment, format("CC=%s", options.compiler));
  }
  return (SolverBuild){.source = source,
                       .title = title,
                       .files = source_files(project, source),
                       .snapshot = snapshot,
                       .options = cmake_options(&options, c_flags, project->takes_injections),
                       .environment = environment,
                       .error = project->error};
}

static bool is_c(const char *file) { return ends_with(file, ".c") || ends_with(file, ".h"); }

// All that a build depends on, but for the contents of its C files; or 0 if its flags or its search
// paths name files of their own. The programs are static, so libc is part of it.
static uint64_t setup_key(const SolverBuild *build) {
  const Completion toolchain = process_run(
      &(Command){.words = WORDS("sh", "-c",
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
    digest = digest_text(digest, file);
    digest = is_c(file) ? digest : digest_file(digest, path_join(build->source, file));
  }
  return strchr(options, '/') == NULL && !snapshot_is_named_in(build->snapshot, settings) ? digest
                                                                                          : 0;
}

// A complaint names the files where the user has them, and not their copies.
static bool run_cmake(const SolverBuild *build, const char *copy, Words words) {
  Completion completion =
      process_run(&(Command){.words = words, .environment = build->environment});
  if (completion.start_error != 0) {
    set_tool_error(build->error, "cmake", "cmake", describe_ending(&completion));
  } else if (!succeeded(&completion)) {
    // make passes the compiler's complaint on to stderr, and ninja to stdout.
    completion.err = replace_all(*completion.err != '\0' ? completion.err : completion.out,
                                 path_join(copy, ""), "");
    completion.err = replace_all(completion.err, copy, ".");
    set_error(build->error, "%s does not build: cmake %s", build->title,
              describe_ending(&completion));
  }
  return succeeded(&completion);
}

// Only a file that differs is written, so make sees just those as new, whatever their own dates.
static void update_copy(const SolverBuild *build, const char *copy) {
  FOR_EVERY(file, build->files) {
    const char *const from = path_join(build->source, file);
    const char *const to = path_join(copy, file);
    if (!is_file(to) || digest_file(0, from) != digest_file(0, to)) {
      make_folders(parent_folder(to));
      copy_file(from, to);
    }
  }
}

// Gives a copy of the build, since another run may take the workspace next; or NULL.
static const char *build_in(const SolverBuild *build, const char *workspace) {
  const char *const copy = path_join(workspace, "source");
  const char *const folder = path_join(workspace, "build");
  const char *const jobs = format("%zu", pool_size());
  const bool configured = remove(path_join(workspace, FINISHED_MARK)) == 0;
  if (!configured) {
    remove_tree(folder);
    footprint_prepare(folder);
  }
  update_copy(build, copy);
  const Words configure = words_joined(WORDS("cmake", "-S", copy, "-B", folder), build->options);
  if ((!configured && !run_cmake(build, copy, configure)) ||
      !run_cmake(build, copy, WORDS("cmake", "--build", folder, "--parallel", jobs))) {
    return NULL;
  }
  write_file(path_join(workspace, FINISHED_MARK), "");
  const char *const result = scratch_path("build");
  copy_tree(folder, result, build->error);
  footprint_strip(result, build->error);
  return result;
}

const char *build_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                          const char *title) {
  const SolverBuild build = plan_build(project, source, toolchain, title);
  const uint64_t setup = toolchain->keeps_lines ? 0 : setup_key(&build);
  uint64_t key = setup;
  FOR_EVERY(file, build.files) {
    key = digest_file(key, path_join(source, file));
  }
  const char *const kept = setup != 0 ? cache_find(BUILDS_SECTION, key) : NULL;
  if (kept != NULL || has_error(build.error)) {
    return kept;
  }
  const Workspace workspace =
      setup != 0 ? cache_take_workspace(WORKSPACES_SECTION, setup) : (Workspace){0};
  const char *const folder =
      build_in(&build, workspace.folder != NULL ? workspace.folder : scratch_path("solvers"));
  cache_release_workspace(workspace);
  if (setup != 0 && !has_error(build.error)) {
    cache_keep(BUILDS_SECTION, key, folder);
  }
  return folder;
}
