// Inside the study. Each kind of row adds its measurements, and then one sampler runs them all.
#ifndef HEADROOM_MEASUREMENT_H
#define HEADROOM_MEASUREMENT_H

#include "commands/bench/study.h"
#include "measure/suite.h"
#include "process/pool.h"
#include "process/tool.h"

enum {
  ROUNDS = 48,
  QUICK_ROUNDS = 3,
};

// A row gets the least number of samples, or as many more as fit the time. Its cost alone
// decides, never its result, so its interval needs no correction for an early stop.
typedef struct Allowance {
  size_t least;
  double ms;
  size_t most;
} Allowance;

// For a row whose ratios the report quotes; for one of its chief ones, however slow; and for one of
// many, of which it quotes a few.
static const Allowance QUOTED = {.least = INTERVAL_SAMPLES, .ms = 240, .most = ROUNDS / 2};
static const Allowance CHIEF = {.least = 12, .ms = 440, .most = ROUNDS};
static const Allowance AMONG_QUOTED = {.least = INTERVAL_SAMPLES, .ms = 120, .most = ROUNDS / 2};

// Just enough for an interval.
static const Allowance SHOWN = {.least = INTERVAL_SAMPLES, .most = INTERVAL_SAMPLES};

// A row in the making. It is its cell's context.
typedef struct Measurement {
  Cell cell;
  Row row;
  Allowance allowance;
  bool quick;
  void *context; // of its kind
} Measurement;

// What valgrind counted in a kernel or a reader, on one input.
typedef struct PartCounts {
  const Program *part;
  uint32_t length;
  Counts counts;
} PartCounts;

typedef struct Study {
  Results *results;
  LIST_OF(Measurement *) measurements;
  LIST_OF(PartCounts) counted;
  SuiteResults complete_suites; // of the programs that first ran on every input
  uint32_t block;               // that new measurements join
  uint32_t batch;
} Study;

// A measurement whose question is `as_allowed`. With a program, it takes the key's input in
// rotation.
Measurement *add_measurement(Study *study, const Task *task, const Program *program, Key key,
                             Allowance allowance);
Question as_allowed;

// NULL if there is none.
const Measurement *find_measurement(const Study *study, Key key);

// Whether the filter lets a row through: it must occur in "PROBLEM/IMPL+READER".
bool study_wants(const Study *study, Key key);

// Of a whole program or a user's kernel, on the timing shape.
Key program_key(const Outline *outline, const Program *program);

// Whether a comparison of the task has this key's programs, at its length.
bool is_compared(const Outline *outline, Key key);

// For a tool that failed on one row, which says nothing of the code's speed.
Trial tool_gave_up(const char *tool, Key key, const char *how);

// Sets the task's timing shape, from its solutions' results on all its inputs. Gives its outline
// with only the inputs that the study will time.
Outline choose_inputs(Task *task, SuiteResults suites);

// The first calls the next two. A NULL shape plans no capacity.
void plan_programs(Study *study, Task *task);
void plan_larger_inputs(Study *study, const Task *task);
void plan_capacity(Study *study, const Task *task, const Program *program, const char *shape);
void plan_wall_times(Study *study, const Task *task);
// Marks in the outline whether it got the verdict that is expected of it.
void note_agreement(const Outline *outline, const SuiteResult *suite);
// The detail of its row, for one that is not available.
const char *why_not_run(const Program *program);
// For a task of a user's kernels. Once the rows are collected, the second orders them from the
// slowest to the fastest, and makes them the task's parts, to be counted and explained.
void plan_kernels(Study *study, Task *task);
void finish_kernels(const Study *study, Task *task);

// Once the samples are taken. As in `verify`, one that misses a binding margin is not as expected.
void check_margins(const Study *study, const Task *task, const Outline *outline);

// Once the samples are taken. NULL if the study cannot say.
const SafeLimits *study_safe_limits(const Study *study, const Task *task);
bool has_parts(Tasks tasks);
void plan_parts(Study *study, Tasks tasks);

// The parts make their inputs from the moment that they are planned.
void await_parts(void);

// After the rounds.
void check_stopped(Measurement *measurement);
void stop_parts(void);

// Once the rows are collected. Counts do not depend on what else runs, so `other_work` shares the
// pool with them.
void count_parts(Study *study, Tasks tasks, Job *other_work, void *context);

// After that, for a row of a part. A kernel is counted now if it was not at that length.
PartCounts counts_for(Study *study, const Task *task, const Program *part, Key key);

// Why one is slower than another, for those that the report explains. It takes the counts too.
void find_reasons(Study *study, Tasks tasks);

void record_facts(Results *results, Tasks tasks, Error *error);

// Times a trivial program first, and gives the remedy if that does not work.
const char *hyperfine_version(Error *error);

#endif
