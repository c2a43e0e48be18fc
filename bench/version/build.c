// Versions' solvers and probes, built in the scratch folder. Those of commits are cached.
#include "version/build.h"

#include <unistd.h>

#include "problem/cache.h"
#include "process/process.h"
#include "version/checkout.h"
#include "version/footprint.h"

#define CACHE_SECTION "commits"
enum { COMMITS_KEPT = 12 };

typedef LIST_OF(Build *) Builds;

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static Words options_for(const Build *build) {
  const char *const given = getenv("CFLAGS") != NULL ? getenv("CFLAGS") : "";
  return WORDS("-DHEADROOM_SOLVERS_ONLY=ON", "-DCMAKE_BUILD_TYPE=Release",
               format("-DCMAKE_C_FLAGS=%s -falign-functions=64 -g0", given),
               build->takes_plants ? "-DHEADROOM_PLANTS=ON" : NULL);
}

static Words configure_words(const Build *build) {
  return words_joined(WORDS("cmake", "-S", build->source, "-B", build->folder), options_for(build));
}

static Words compile_words(const Build *build) {
  return WORDS("cmake", "--build", build->folder, "--parallel",
               format("%ld", sysconf(_SC_NPROCESSORS_ONLN)));
}

// All that a build depends on besides its sources. The programs are static, so libc is part of it.
static uint64_t cache_key(const Build *build) {
  const Completion toolchain = process_run(
      &(Command){.words = WORDS("sh", "-c",
                                "exec 2>&1; set -- ${CC:-cc}; \"$@\" -v; ld --version; "
                                "cksum \"$(command -v cmake)\" \"$(command -v \"$1\")\" "
                                "\"$(\"$@\" -print-file-name=libc.a)\"")});
  Words facts = WORDS_AND(options_for(build), HEADROOM_VERSION, build->commit, toolchain.out);
  const Words settings = WORDS("CC", "LDFLAGS", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH",
                               "CMAKE_GENERATOR", "CMAKE_TOOLCHAIN_FILE");
  FOR_EVERY(name, settings) {
    APPEND(facts, getenv(name) != NULL ? getenv(name) : "");
  }
  return digest_text(0, join(facts, "\n"));
}

static void run_step(Builds builds, Words (*words_for)(const Build *)) {
  // A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
  const Words environment = WORDS("MAKEFLAGS", format("TMPDIR=%s", scratch_folder()));
  Process *const processes = allocate(builds.count, sizeof *processes);
  for (size_t i = 0; i < builds.count; i++) {
    processes[i] =
        process_start(&(Command){words_for(builds.items[i]), .environment = environment});
  }
  for (size_t i = 0; i < builds.count; i++) {
    Completion completion = process_wait(processes[i]);
    if (completion.start_error != 0) {
      tool_fail("cmake", "cmake", describe_ending(&completion));
    }
    if (!succeeded(&completion)) {
      // make passes the compiler's complaint on to stderr, and ninja to stdout.
      completion.err = *completion.err != '\0' ? completion.err : completion.out;
      fail(EXIT_TROUBLE, "%s does not build: cmake %s\n%s", builds.items[i]->title,
           describe_ending(&completion), builds.items[i]->remedy);
    }
  }
}

// Each side runs from a fresh copy: where a file lies, and how it was written, moves start-up time.
static void copy_programs(Build *build) {
  build->bin = scratch_path("bin");
  copy_tree(path_join(build->folder, "bin"), build->bin);
}

static void load_tasks(Build *build, Limits limits) {
  const Words list = WORDS(path_join(build->bin, "headroom-probe"), "list");
  const Completion listed = process_run(&(Command){.words = list});
  const Command counted = {.words = callgrind_words(list, PROBE_FUNCTION, scratch_path("profile"))};
  const char *const under_valgrind = succeeded(&listed) ? tool_run(&counted, "valgrind") : "";
  if (!succeeded(&listed) || !build_load(build, listed.out, under_valgrind)) {
    fail(EXIT_TROUBLE, "%s has no probe that this gate can drive: headroom-probe %s\n%s",
         build->title, succeeded(&listed) ? "is too old" : describe_ending(&listed), build->remedy);
  }
  if (!starts_with(under_valgrind, "protocol")) {
    tool_fail("valgrind", "valgrind", "did not run the probe");
  }
  FOR_EACH(task, build->tasks) {
    task->outline.limits = limits;
  }
}

void build_all(Build *const *builds, size_t count, Limits limits) {
  Builds fresh = {0};
  for (size_t i = 0; i < count; i++) {
    Build *const build = builds[i];
    build->folder = build->commit != NULL ? cache_find(CACHE_SECTION, cache_key(build)) : NULL;
    if (build->folder == NULL) {
      build->source =
          build->commit != NULL ? checkout_unpack(build->source, build->commit) : build->source;
      build->folder = scratch_path("build");
      footprint_prepare(build->folder);
      APPEND(fresh, build);
    }
  }
  run_step(fresh, configure_words);
  run_step(fresh, compile_words);
  FOR_EVERY(build, fresh) {
    footprint_strip(build->folder);
    if (build->commit != NULL) {
      cache_keep(CACHE_SECTION, cache_key(build), build->folder, COMMITS_KEPT);
    }
  }
  for (size_t i = 0; i < count; i++) {
    copy_programs(builds[i]);
    load_tasks(builds[i], limits);
    builds[i]->code = machine_code_read(builds[i]->folder);
  }
}
