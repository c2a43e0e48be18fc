#include "model/program.h"

#include <string.h>

#include "model/finder.h"
#include "process/executable.h"

const char INPUT_SLOT[] = "{input}";

Programs with_other_builds(Programs programs) {
  Programs all = {0};
  FOR_EVERY(program, programs) {
    APPEND(all, program);
    APPEND_ALL(all, program->other_builds);
  }
  return all;
}

const Program *find_program_in(Programs programs, const char *name) {
  FOR_EVERY(program, programs) {
    if (same_text(program->name, name)) {
      return program;
    }
  }
  return NULL;
}

const char *pair_name(const char *impl, const char *reader) {
  return format("%s%s%s", impl != NULL ? impl : "", impl != NULL && reader != NULL ? "+" : "",
                reader != NULL ? reader : "");
}

// Of the files in its folder, if it is one.
static uint64_t digest_home(const Program *program) {
  uint64_t digest = 0;
  if (program->source.home != NULL) {
    Error unreadable = {0};
    FOR_EVERY(file, files_below(program->source.home, WORDS("*__pycache__"), &unreadable)) {
      digest = digest_file(digest_text(digest, file), path_join(program->source.home, file));
    }
  }
  return digest;
}

bool same_program(const Program *first, const Program *second) {
  if (first == second) {
    return true;
  }
  if (first->source.size == 0 || first->source.size != second->source.size ||
      memcmp(first->source.bytes, second->source.bytes, first->source.size) != 0) {
    return false;
  }
  // Each version has its own headers, modules and flags.
  if (first->source.snapshot != second->source.snapshot &&
      (is_of_a_commit(first->source.snapshot) || is_of_a_commit(second->source.snapshot))) {
    return first->build.footprint != 0 && first->build.footprint == second->build.footprint;
  }
  if (first->build.is_compiled && second->build.is_compiled &&
      !same_machine_code(first->words.items[0], second->words.items[0])) {
    return false;
  }
  return same_text(first->impl.summary, second->impl.summary) &&
         digest_home(first) == digest_home(second);
}

const char *program_skipped(const Program *program) {
  return program->impl.skipped != NULL ? program->impl.skipped : program->reader.skipped;
}

bool program_available(const Program *program) {
  return program->words.count > 0 && program_skipped(program) == NULL;
}

bool program_countable(const Program *program) {
  return program_available(program) && !program->impl.uncountable && !program->reader.uncountable;
}

bool program_finishes(const Program *program, uint32_t length) {
  enum { LEEWAY = 4 };
  const uint64_t checked = program->impl.checked_length;
  return program->terminates && (checked == 0 || length <= LEEWAY * checked);
}
