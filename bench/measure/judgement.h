// A solution's results on a whole suite, and the one verdict that they come to.
#ifndef HEADROOM_JUDGEMENT_H
#define HEADROOM_JUDGEMENT_H

#include "measure/trial.h"
#include "problem/suite.h"

typedef struct Result {
  const Test *test;
  Trial trial;    // the last run; its verdict, time and peak stand for all of them
  Samples cpu_ms; // of every run
} Result;

typedef LIST_OF(Result) Results;

typedef struct Judgement {
  Verdict verdict;
  Results results; // of the tests that were run
  // NULL only after a compile error.
  const Result *culprit; // the shortest test with that verdict
  const Result *slowest;
  const Result *heaviest;
} Judgement;

// Runs it once more, and brings the result up to date: the median time and the highest peak.
void result_add_run(Result *result, const Solution *solution, Rules rules);

// Needs at least one result.
Judgement judgement_of(Results results);

// Stops at the first test that breaks a limit.
Judgement judge_suite(const Solution *solution, const Suite *suite, Rules rules);

// Whether the run was cut short, so that its time and memory are only lower bounds.
static inline bool was_stopped(const Result *result) { return result->trial.run.stop != STOP_NONE; }

// Whether the run gave a wrong answer or crashed, so that its time means nothing.
static inline bool is_faulty(Verdict verdict) { return verdict >= VERDICT_WA; }

#endif
