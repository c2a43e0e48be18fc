// Digests for the keys of the store. Each adds to `digest` all that is given to a run; the files
// that the run then opens for itself are its dependencies.
#ifndef HEADROOM_IDENTITY_H
#define HEADROOM_IDENTITY_H

#include "model/task.h"

// Of one that is built: its command, its runtime and its data files. The second adds the caller's
// environment.
uint64_t digest_code(uint64_t digest, const Program *program);
uint64_t digest_program(uint64_t digest, const Program *program);

// What a program gets of a case; and what its output is checked by.
uint64_t digest_input(uint64_t digest, const Task *task, const Case *test);
uint64_t digest_check(uint64_t digest, const Task *task, const Case *test);

// For a key that holds the task's time limit, and not that of one cell.
uint64_t digest_time_factors(uint64_t digest, const Task *task);

uint64_t digest_words(uint64_t digest, Words words);

#endif
