// Which of many inputs are worth timing.
#ifndef HEADROOM_HEAVIEST_H
#define HEADROOM_HEAVIEST_H

#include "measure/worst.h"

// For each of some programs, its cells on any of the inputs. There may be none.
typedef LIST_OF(Cells) ProgramRuns;

// The `most` heaviest, every one that is of a shape, and each program's slowest; the heaviest
// first. Each program votes for an input with its time there, over its longest. Size breaks ties.
Cases inputs_worth_timing(Cases inputs, ProgramRuns runs, size_t most);

// The same by name, before anything has been generated or run: every shape, with the timing shape
// first, and then the `most` largest of the task's own tests.
Words names_worth_timing(const Task *task, size_t most);

#endif
