#include "problem/submission.h"

#include <sys/stat.h>
#include <unistd.h>

// A download or an archive often loses the execute bit.
static const char *executable_path(const char *path) {
  if (access(path, X_OK) == 0) {
    return absolute_path(path);
  }
  const char *const copy = scratch_path("program");
  copy_file(path, copy);
  chmod(copy, 0700);
  return copy;
}

const Program *program_of_file(const char *path, Toolchain toolchain) {
  if (access(path, F_OK) == 0 && !is_file(path)) {
    fail(EXIT_TROUBLE, "%s is not a file", path);
  }
  Program *const program = NEW(Program, {.name = path});
  program->bytes = read_bytes(path, &program->size);
  if (is_source(path)) {
    compile(program, toolchain);
  } else if (starts_with(program->bytes, "\177ELF")) {
    program->words = WORDS(executable_path(path));
  } else {
    program->words = script_command(path, program->bytes);
    program->interpreted = true;
  }
  return program;
}
