// One version's solvers and probe, built in the scratch folder.
#include <unistd.h>

#include "gate/match.h"

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static const char *compiler_flags(void) {
  const char *const given = getenv("CFLAGS") != NULL ? getenv("CFLAGS") : "";
  return format("%s -falign-functions=64 -g0", given);
}

static Words configure_words(const Build *build) {
  return WORDS("cmake", "-S", build->source, "-B", parent_folder(build->bin),
               "-DHEADROOM_SOLVERS_ONLY=ON", "-DCMAKE_BUILD_TYPE=Release",
               format("-DCMAKE_C_FLAGS=%s", compiler_flags()));
}

static Words compile_words(const Build *build) {
  return WORDS("cmake", "--build", parent_folder(build->bin), "--parallel",
               format("%ld", sysconf(_SC_NPROCESSORS_ONLN)));
}

static void run_step(Build *const *builds, size_t count, Words (*words_for)(const Build *)) {
  // A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
  const Words environment = WORDS("MAKEFLAGS", format("TMPDIR=%s", scratch_folder()));
  Process *const processes = allocate(count, sizeof *processes);
  for (size_t i = 0; i < count; i++) {
    processes[i] = process_start(&(Command){words_for(builds[i]), .environment = environment});
  }
  for (size_t i = 0; i < count; i++) {
    Completion completion = process_wait(processes[i]);
    if (completion.start_error != 0) {
      tool_fail("cmake", "cmake", describe_ending(&completion));
    }
    if (!succeeded(&completion)) {
      // make passes the compiler's complaint on to stderr, and ninja to stdout.
      completion.err = *completion.err != '\0' ? completion.err : completion.out;
      fail(EXIT_TROUBLE, "%s does not build: cmake %s\n%s", builds[i]->title,
           describe_ending(&completion), builds[i]->remedy);
    }
  }
}

static void load_tasks(Build *build, Limits limits) {
  const Words list = WORDS(path_join(build->bin, "headroom-probe"), "list");
  const Completion listed = process_run(&(Command){.words = list});
  const Command counted = callgrind_command(list, PROBE_FUNCTION, scratch_path("profile"));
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
  for (size_t i = 0; i < count; i++) {
    builds[i]->bin = path_join(scratch_path("build"), "bin");
  }
  run_step(builds, count, configure_words);
  run_step(builds, count, compile_words);
  for (size_t i = 0; i < count; i++) {
    load_tasks(builds[i], limits);
  }
}
