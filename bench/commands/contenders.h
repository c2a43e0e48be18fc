#ifndef HEADROOM_CONTENDERS_H
#define HEADROOM_CONTENDERS_H

#include "commands/command.h"
#include "race/race.h"

// Finds and builds each, and prepares the task. `problem` is its name on the command line.
Racers enter_racers(Task *task, const char *problem, Words names, const Toolchain *toolchain,
                    bool kernels);

#endif
