#include "gate/build.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "process/callgrind.h"

// With every function on a cache line of its own, an edit to one cannot move the loops of another.
// Debugging information is left out, since valgrind 3.19 gives up on what clang writes.
static const char *compiler_flags(void) {
  const char *const given = getenv("CFLAGS") != NULL ? getenv("CFLAGS") : "";
  return format("%s -falign-functions=64 -g0", given);
}

static Words configure_words(const Build *build) {
  return WORDS("cmake", "-S", build->source, "-B", build->folder, "-DHEADROOM_SOLVERS_ONLY=ON",
               "-DCMAKE_BUILD_TYPE=Release", format("-DCMAKE_C_FLAGS=%s", compiler_flags()));
}

static Words compile_words(const Build *build) {
  return WORDS("cmake", "--build", build->folder, "--parallel",
               format("%ld", sysconf(_SC_NPROCESSORS_ONLN)));
}

static void run_step(const Build *builds, size_t count, Words (*words_for)(const Build *)) {
  // A calling make's flags are not for this one, and a stopped compiler must leave no file behind.
  const Words environment = WORDS("MAKEFLAGS", format("TMPDIR=%s", scratch_folder()));
  Process *const processes = allocate(count, sizeof *processes);
  for (size_t i = 0; i < count; i++) {
    processes[i] = process_start(&(Command){words_for(&builds[i]), .environment = environment});
  }
  for (size_t i = 0; i < count; i++) {
    Completion completion = process_wait(processes[i]);
    if (completion.start_error != 0) {
      tool_fail("cmake", "cmake", describe_ending(&completion));
    }
    if (!succeeded(&completion)) {
      // make passes the compiler's complaint on to stderr, and ninja to stdout.
      completion.err = *completion.err != '\0' ? completion.err : completion.out;
      fail(EXIT_TROUBLE, "%s does not build: cmake %s\n%s", builds[i].title,
           describe_ending(&completion), builds[i].remedy);
    }
  }
}

static void ask_for_listings(Build *build) {
  const Words list = WORDS(build_probe(build), "list");
  const Completion listed = process_run(&(Command){.words = list});
  if (!succeeded(&listed) || !listing_parse(listed.out, &build->listing)) {
    fail(EXIT_TROUBLE, "%s has no probe that this gate can drive: headroom-probe %s\n%s",
         build->title, succeeded(&listed) ? "is too old" : describe_ending(&listed), build->remedy);
  }
  const Command counted = callgrind_command(list, scratch_path("profile"), false);
  if (!listing_parse(tool_run(&counted, "valgrind"), &build->under_valgrind)) {
    tool_fail("valgrind", "valgrind", "did not run the probe");
  }
}

void build_all(Build *builds, size_t count) {
  for (size_t i = 0; i < count; i++) {
    builds[i].folder = scratch_path("build");
  }
  run_step(builds, count, configure_words);
  run_step(builds, count, compile_words);
  for (size_t i = 0; i < count; i++) {
    ask_for_listings(&builds[i]);
  }
}

const char *build_program(const Build *build, const char *name) {
  return format("%s/bin/%s", build->folder, name);
}

const char *build_probe(const Build *build) { return build_program(build, "headroom-probe"); }
