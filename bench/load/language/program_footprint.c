// What must be the same for two builds to count as the same code.
#include <string.h>

#include "load/language/compilation.h"

// By the symbols that it defines or, if it is linked dynamically, imports.
static bool starts_programs(const char *executable, bool is_static) {
  Arena temporary;
  arena_begin(&temporary);
  size_t size;
  const char *const bytes = read_bytes(executable, &size);
  Words symbols = WORDS("__execve");
  if (!is_static) {
    symbols = WORDS_AND(symbols, "execl@", "execlp@", "execv@", "execve@", "execvp@", "system@",
                        "popen@");
  }
  const bool starts = ANY(symbol, symbols, memmem(bytes, size, symbol, strlen(symbol)) != NULL);
  arena_end(&temporary);
  return starts;
}

// A header counts only through the code that it makes.
static uint64_t digest_data(uint64_t digest, const Program *program) {
  const Words code = split_blanks(".h .hh .hpp .hxx .inc");
  FOR_EVERY(name, program->source.data_files) {
    if (!words_contain(code, extension_of(name))) {
      digest = digest_file(digest, path_join(program->source.home, name));
    }
  }
  return digest;
}

uint64_t footprint_of(const Compilation *job, const char *executable) {
  const Language *const language = job->recipe->language;
  const Toolchain *const toolchain = job->recipe->toolchain;
  if (language->countable) {
    const Words flags = flags_of(job->recipe);
    const bool loads_libraries =
        language->empty_source != NULL && !words_contain(flags, "-static") &&
        (reads_unlisted_files(flags) ||
         snapshot_is_named_in(toolchain->snapshot, setting_of("LD_LIBRARY_PATH")));
    const uint64_t own = digest_data(digest_file(0, executable), job->recipe->program);
    const bool may_read_more =
        loads_libraries || (toolchain->snapshot != NULL &&
                            starts_programs(executable, words_contain(flags, "-static")));
    return may_read_more ? open_footprint(toolchain, own, REACH_ALL) : own;
  }
  if (!language->in_place && (job->cacheable || toolchain->snapshot == NULL)) {
    return job->digest;
  }
  return open_footprint(toolchain, job->digest, language->self_contained ? REACH_NOT_C : REACH_ALL);
}
