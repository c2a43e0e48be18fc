// Building a C or C++ source as a judge would.
#include <string.h>

#include "problem/submission.h"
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
  return words_joined(WORDS(toolchain.compiler != NULL ? toolchain.compiler : usual),
                      split_blanks(toolchain.flags != NULL ? toolchain.flags : JUDGE_FLAGS));
}

static Completion run_compiler(const char *path, Toolchain toolchain, const char *program) {
  // A name that starts with - or @ would be read as options.
  const char *const source = strchr("-@", *path) != NULL ? path_join(".", path) : path;
  return process_run(&(Command){
      WORDS_AND(compiler_words(path, toolchain), "-o", program, source, "-lm"),
      .environment = WORDS(format("TMPDIR=%s", scratch_folder())), .seconds = COMPILE_SECONDS});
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

void compile(Program *program, Toolchain toolchain) {
  const char *const executable = scratch_path("program");
  program->words = WORDS(executable);
  program->built_with = shell_command(compiler_words(program->name, toolchain));
  const Completion completion = run_compiler(program->name, toolchain, executable);
  if (!succeeded(&completion) || !is_file(executable)) {
    require_working_toolchain(program->name, toolchain, program->built_with);
    program->build_error = completion.timed_out || *completion.err == '\0'
                               ? format("the compiler %s", describe_ending(&completion))
                               : trim(completion.err);
  }
}
