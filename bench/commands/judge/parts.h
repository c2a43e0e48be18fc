// The parts of a judgement.
#ifndef HEADROOM_PARTS_H
#define HEADROOM_PARTS_H

#include "commands/judge/judge.h"
#include "measure/suite.h"

// `result` among the task's own programs, in alternating runs that count towards its verdict.
Cells measure_ladder(Cell *result);

// The first implementation, with its plainest reader, that passes `failed` and every max-size test.
Cells simplest_passing(const JudgeRequest *request, const Case *failed);

// For a result over a limit, and the growth that was measured on its shape.
Blame find_blame(const Cell *result, const Growth *growth);

// The usual causes of a failure, as sentences. The first may run the program again to test a guess.
Words hints_on_failure(const Cell *failure);
Words hints_on_build(const Program *program);

#endif
