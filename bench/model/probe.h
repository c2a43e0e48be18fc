// Driving a task's probe: the program that generates inputs, and runs a kernel or a reader alone.
#ifndef HEADROOM_MODEL_PROBE_H
#define HEADROOM_MODEL_PROBE_H

#include "model/task.h"

// All of a part's measured work happens inside this function.
#define PROBE_FUNCTION "probe_measured"

// What follows `key` on each line of a probe's reply that starts with it, and has that many fields.
// Later probes may add lines and fields.
typedef LIST_OF(Words) Lines;
Lines lines_with(const char *text, const char *key, size_t fields);

// A loader's member.
void probe_generate(const Task *task, Case *test);

// What a program is given for one input. A part goes `passes` times over seeds 1 to `seeds`.
const Case *workload_for(const Task *task, const Program *program, const char *input,
                         uint32_t length, uint32_t seeds, uint64_t passes);

// How many times one run on that goes over an input. A whole program, or NULL, does once.
double workload_repeats(const Program *program, const Case *work);

// The time of a part's work, from the file of what it printed.
double part_ms(const char *output, Error *error);

#endif
