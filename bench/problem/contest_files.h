// The names under which a contest entry finds its input and leaves its answer.
#ifndef HEADROOM_CONTEST_FILES_H
#define HEADROOM_CONTEST_FILES_H

#include "base/words.h"
#include "problem.h"

// Each of the problem's stems with `extension`, the usual one first.
static inline Words contest_files(const Problem *problem, const char *extension) {
  Words names = {0};
  for (size_t i = 0; i < COUNT_OF(problem->file_stems) && problem->file_stems[i] != NULL; i++) {
    APPEND(names, format("%s%s", problem->file_stems[i], extension));
  }
  return names;
}

#endif
