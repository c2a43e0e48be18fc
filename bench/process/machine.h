// What this machine, or the container on it, gives this process.
#ifndef HEADROOM_PROCESS_MACHINE_H
#define HEADROOM_PROCESS_MACHINE_H

#include <sched.h>

#include "base/base.h"

// Those of the calling thread. There is at least one.
cpu_set_t allowed_cpus(void);

// As many as that, or fewer under a quota.
size_t usable_cpus(void);

uint64_t available_memory_kib(void);
// The size of the cache for data at that level, from 1; or 0 if Linux does not say.
uint64_t data_cache_kib(uint32_t level);

// For the key of whatever holds only on this kind of CPU; and of a measurement, which also depends
// on the kernel and on the headroom that took it.
uint64_t cpu_digest(void);
uint64_t instrument_digest(void);

#endif
