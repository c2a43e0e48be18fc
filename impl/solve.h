// From an open input to an answer or a refusal.
#ifndef HEADROOM_SOLVE_H
#define HEADROOM_SOLVE_H

#include "problem.h"

// Each returns false with the reason in `reading->refusal`.
bool read_header(const Problem *problem, Reading *reading, Header *header);

// With no `impl`, takes the default for this CPU and this input.
bool solve(const Problem *problem, const Impl *impl, Reading *reading, int64_t *answer);

// Prints "PATH: line N: TEXT" as one line, whatever the path holds.
void print_remark(FILE *stream, const char *path, const Remark *remark);

#endif
