// The limits under which a program is run, and where its run is stopped.
#ifndef HEADROOM_RUN_RULES_H
#define HEADROOM_RUN_RULES_H

#include "measure/record.h"
#include "model/referee.h"

// A run is stopped at five times the time limit, and at most a second past it.
double stopping_ms(Limits limits);

// At a judge it is also stopped this far past the memory limit: room to see how far it goes.
enum { MEMORY_OVERRUN_KIB = 262144 };

typedef enum Manner {
  RUN_TRUSTED,
  // With a copy of the input for every program, and little patience with sleep or growing memory.
  RUN_AS_JUDGE,
  RUN_WITHOUT_STDIN, // the same, but it must find its input in the contest's file
} Manner;

// Every time in this layer is the judge's: what was measured here, times `slowdown`.
typedef struct Rules {
  Limits limits;
  double slowdown;
  double stop_ms; // where a run is cut short; with 0, after a minute on the clock
  double margin;  // by which a run must pass the time limit for its package; or 0
  Manner manner;
  uint64_t stack_kib;
  Screening screening;
  bool shares_input;      // whatever the manner, a program that names its input gets no copy of it
  Transcript *transcript; // of a test with a referee, or NULL
  bool is_tracer;         // the program traces its own child, so the launcher must not
} Rules;

// For programs that are trusted, and for those that are not.
Rules plain_rules(Limits limits, double stop_ms);
Rules judge_rules(Limits limits, double slowdown);

// A judge's, with the task's limits and its way of screening.
Rules task_rules(const Task *task, double slowdown);

// For times that are compared with each other, and so must all be new.
Rules without_recall(Rules rules);

// For a test with limits of its own. They replace the task's, and no others that the rules hold.
Rules rules_within(const Task *task, Rules rules, Limits own);

// For each file that a program writes. The answer itself always fits.
uint64_t output_cap_kib(const Task *task, const Case *test);

// Whether that is far more than the test's answer holds.
bool is_flood(const Task *task, const Case *test, uint64_t bytes);

RunLimits stops_for(const Task *task, const Case *test, Rules rules);

#endif
