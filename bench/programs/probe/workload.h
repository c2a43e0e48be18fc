// The two things that are measured alone, in process: a kernel (instance_run) and a reader.
#ifndef HEADROOM_WORKLOAD_H
#define HEADROOM_WORKLOAD_H

#include "instance.h"

// Makes malloc map large blocks afresh every time, as it does in a new process, so that a kernel
// run in a loop still pays for its page faults.
void allocate_as_a_new_process(void);

// The opposite, for work that is not timed: what is freed is kept for the next malloc.
void allocate_with_reuse(void);

// Reads a whole input of `problem` from the start of `fd`, with every check on. False on a refusal.
// With a `checksum`, also hashes every value into it, which costs more than the fastest readers do.
bool read_alone(const Problem *problem, Scan *scan, int fd, uint64_t *checksum);

uint64_t checksum_values(uint64_t checksum, const uint32_t *values, size_t count);

#endif
