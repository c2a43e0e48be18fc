#include "problem/compile.h"

#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "process/process.h"

enum { COMPILE_SECONDS = 60 };

static const char *extension_of(const char *path) {
  const char *const dot = strrchr(path, '.');
  return dot != NULL ? dot : "";
}

static bool is_cpp(const char *path) {
  return words_contain(WORDS(".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"), extension_of(path));
}

bool is_source(const char *path) { return ends_with(path, ".c") || is_cpp(path); }

static Words compiler_words(const char *path, Toolchain toolchain) {
  const char *const usual = is_cpp(path) ? "c++" : "cc";
  Words words = WORDS(toolchain.compiler != NULL ? toolchain.compiler : usual);
  const Words flags = split_blanks(toolchain.flags != NULL ? toolchain.flags : JUDGE_FLAGS);
  FOR_EACH(flag, flags) {
    APPEND(words, *flag);
  }
  return words;
}

static Completion run_compiler(const char *path, Toolchain toolchain, const char *program) {
  Command command = {compiler_words(path, toolchain),
                     .environment = WORDS(format("TMPDIR=%s", scratch_folder())),
                     .seconds = COMPILE_SECONDS};
  // A name that starts with - or @ would be read as options.
  const Words rest =
      WORDS("-o", program, strchr("-@", *path) != NULL ? path_join(".", path) : path, "-lm");
  FOR_EACH(word, rest) {
    APPEND(command.words, *word);
  }
  return process_run(&command);
}

// A missing compiler, a mistyped flag or an absent static libc is no fault of the solution.
static void require_working_toolchain(const char *path, Toolchain toolchain, const char *shown) {
  const char *const source = scratch_path(format("empty%s", extension_of(path)));
  const char *const program = scratch_path("empty");
  write_file(source, "int main(void) { return 0; }\n");
  const Completion completion = run_compiler(source, toolchain, program);
  if (!succeeded(&completion) || !is_file(program)) {
    fail(EXIT_TROUBLE,
         "'%s' cannot build even an empty program: it %s\n"
         "Check --compiler and --flags. On Debian: apt-get install %s",
         shown, describe_ending(&completion), is_cpp(path) ? "g++" : "gcc libc6-dev");
  }
}

Build compile(const char *path, Toolchain toolchain) {
  Build build = {shell_command(compiler_words(path, toolchain)),
                 .program = scratch_path("program")};
  const Completion completion = run_compiler(path, toolchain, build.program);
  if (!succeeded(&completion) || !is_file(build.program)) {
    require_working_toolchain(path, toolchain, build.command);
    build.error = completion.timed_out || *completion.err == '\0'
                      ? format("the compiler %s", describe_ending(&completion))
                      : trim(completion.err);
  }
  return build;
}
