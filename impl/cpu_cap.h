// The instruction set in force: the CPU's own, capped by the variable HEADROOM_CPU.
#ifndef HEADROOM_CPU_CAP_H
#define HEADROOM_CPU_CAP_H

#include <stdbool.h>

#include "cpu.h"

const char *cpu_level_name(CpuLevel level);

// False, after a message under the name `program`, when HEADROOM_CPU names no level.
bool cpu_cap_is_valid(const char *program);

CpuLevel cpu_level(void);

#endif
