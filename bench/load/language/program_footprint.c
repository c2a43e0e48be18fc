// What must be the same for two builds to count as the same code.
#include <string.h>

#include "load/language/compilation.h"

// By the symbols that it defines or, if it is linked dynamically, imports.
static bool starts_programs(const char *executable, bool is_static) {
  Arena temporary;
  arena_begin(&temporary);
  size_t size;
  const char *const bytes = read_bytes(executable, &size);
  const bool starts = ANY(symbol,
                          is_static ? WORDS("__execve")
                                    : WORDS("__execve", "execl@", "execlp@", "execv@", "execve@",
                                            "execvp@", "system@", "popen@"),
                          memmem(bytes, size, symbol, strlen(symbol)) != NULL);
  arena_end(&temporary);
  return starts;
}

// A header counts only through the code that it makes.
static uint64_t digest_data(uint64_t digest, const Program *program) {
  const Words code = split_blanks(".h .hh .hpp .hxx .inc");
  return FOLD(uint64_t, all, digest, name, program->source.data_files,
              words_contain(code, extension_of(name))
                  ? all
                  : digest_file(all, path_join(program->source.home, name)));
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
    return loads_libraries || (toolchain->snapshot != NULL &&
                               starts_programs(executable, words_contain(flags, "-static")))
               ? open_footprint(toolchain, own, REACH_ALL)
               : own;
  }
  return !language->in_place && (job->cacheable || toolchain->snapshot == NULL)
             ? job->digest
             : open_footprint(toolchain, job->digest,
                              language->self_contained ? REACH_NOT_C : REACH_ALL);
}
