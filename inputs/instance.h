// An input held in memory.
#ifndef HEADROOM_INSTANCE_H
#define HEADROOM_INSTANCE_H

#include "problem.h"

typedef struct Instance {
  Header header;
  uint32_t *values;
} Instance;

// Zeroed. Exits with status 2 when memory runs out.
Instance instance_create(uint32_t length);
void instance_free(Instance *instance);

// Reads a whole input with the problem's rules for its header and each value. False on a refusal.
bool instance_read(const Problem *problem, Reading *reading, Instance *instance);

// Runs a kernel on it, in blocks of the size that a reader delivers.
Outcome instance_run(const Instance *instance, Kernel *kernel);

// The reference implementation's answer. Exits with status 2 when memory runs out.
int64_t instance_answer(const Problem *problem, const Instance *instance);

// Applies the rules that need the whole input, recording any refusal or note in `reading`.
void instance_check_promises(const Problem *problem, const Instance *instance, Reading *reading);

// Writes each value and then `separator`, except that the last one ends the line.
void write_values(FILE *stream, const uint32_t *values, size_t count, char separator);

#endif
