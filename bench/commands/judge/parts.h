// The parts of a judgement.
#ifndef HEADROOM_PARTS_H
#define HEADROOM_PARTS_H

#include "commands/judge/judge.h"
#include "measure/suite.h"

// For a run outside the run table. It lists its files, since a diagnosis depends on them.
static inline Trial listed_trial(const Task *task, const Program *program, const Case *test,
                                 Rules rules) {
  dependencies_begin();
  const Trial trial = trial_run(task, program, test, rules);
  dependencies_end();
  return trial;
}

StoreKey diagnosis_key(const Judgement *judgement);

// Into the judgement, whose verdict and culprit are known. False unless the store has one.
bool recall_diagnosis(Judgement *judgement);
void keep_diagnosis(const Judgement *judgement);

// `result` among the task's own programs, in alternating runs that count towards its verdict.
Cells measure_ladder(Cell *result);

// The first implementation, with its plainest reader, that passes `failed` and every max-size test.
Cells simplest_passing(const JudgeRequest *request, const Case *failed);

// For a result over a limit, and the growth that was measured on its shape.
Blame find_blame(const Cell *result, const Growth *growth);

// The usual causes of a failure, as sentences. The first may run the program again to test a guess.
Words hints_on_failure(const JudgeRequest *request, const Cell *failure);
Words hints_on_build(const Program *program);

void print_tests(const Judgement *judgement, bool each_case);

// With its mark, if it is remembered.
const char *show_marked_time(const Cell *cell);

// The share of its limit that a cell leaves unused, or "none".
const char *time_headroom(const Cell *cell);
const char *memory_headroom(const Cell *cell);

static inline const char *show_cost(Resource resource, double cost) {
  return resource == RESOURCE_TIME ? show_duration(cost) : show_kib((uint64_t)cost);
}

Interaction record_interaction(const Cell *failure);
// Its first and last lines.
Words shortened_interaction(const Interaction *interaction);
void print_interaction(const Interaction *interaction);

#endif
