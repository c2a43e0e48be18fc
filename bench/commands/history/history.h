// Each program's cost over the commits of the first-parent line, and the commits that changed it.
#ifndef HEADROOM_HISTORY_H
#define HEADROOM_HISTORY_H

#include "commands/regress/checks.h"
#include "load/version/log.h"
#include "load/version/older_code.h"

typedef enum ObservationKind {
  OBSERVED_NOTHING, // the commit was not looked at
  OBSERVED_ABSENT,  // it lacks the program
  OBSERVED_GAP,     // the program cannot be built or run there
  OBSERVED_WRONG,
  OBSERVED_STOPPED,
  OBSERVED_MEASURED,
} ObservationKind;

// One program at one commit.
typedef struct Observation {
  ObservationKind kind;
  const Program *program;
  const char *detail;   // of a gap, or of a fault
  Samples instructions; // on each input; none where it cannot be counted
  bool crashed;
  bool count_varies; // from run to run
  bool disturbed;    // some run was killed from outside, so it is not remembered
  Samples ms;        // one run on each of `all_inputs`
  uint64_t peak_kib;
} Observation;

typedef struct HistoryStep {
  size_t commit; // the first that is known to have it, as an index
  size_t before; // the last that is known not to; any between them are gaps
  Check of;
  double ratio; // new over old, or NAN
  const char *text;
  const char *input; // on which a ratio of times or of instructions was taken; or NULL
} HistoryStep;

typedef LIST_OF(HistoryStep) HistorySteps;

// What a comparison of two versions gave: "RATIO TEXT", or "" for no step.
typedef struct KnownOutcome {
  uint64_t key;
  const char *text;
} KnownOutcome;

typedef struct Timeline {
  const char *name; // as the gate names its row
  uint32_t length;
  Observation *observations; // for each commit
  OlderProgram *builds;      // the same: what was built there, and which of today's files it got
  HistorySteps steps;
  LIST_OF(KnownOutcome) outcomes; // of this run, so that none is sought twice
  Words uncompared;               // why two of its versions could not be compared
  Words unsure_steps;             // a sentence on each change that may not be its commit's
  Words former_names;             // each with the commit that renamed it
} Timeline;

typedef LIST_OF(Timeline) Timelines;

typedef struct History {
  Project project;
  const char *problem;
  const char *filter; // or NULL
  Words inputs;       // shapes and tests; none to have them chosen
  double seconds;     // after which it looks only where it knows of a change
  Commits commits;    // the oldest first
  Task *task;         // the working tree's, which gives every commit the same cases
  Words all_inputs;   // `inputs`, and then those that are run but not counted
  uint64_t cases_digest;
  Observation *blanks; // for each commit, the observation of a program that it does not have
  Timelines timelines;
} History;

typedef LIST_OF(History) Histories;

// Fills in all that follows `commits`. Errors go to the project's.
void history_run(History *history);

// Inside this layer. It sets the task and its inputs.
void prepare_cases(History *history);

// The first fills in every timeline's observation of each commit, and may add
// timelines. The second gives what differs between two observations.
typedef LIST_OF(size_t) Indices;
void observe_commits(History *history, Indices commits);
HistorySteps steps_between(const History *history, Timeline *timeline, size_t before,
                           size_t commit);

// The first sets an observation's kind, and its costs on every test and shape but for the counts.
// The second adds those, for all that can have them.
typedef struct NewObservation {
  Observation *observation;
  uint32_t length; // of its timeline
  uint64_t key;    // from observation_digest
} NewObservation;

typedef LIST_OF(NewObservation) NewObservations;
void run_natively(const History *history, NewObservation fresh);
void count_observations(const History *history, NewObservations fresh);

// All that a measurement of the program depends on; or 0.
uint64_t observation_digest(const History *history, const Timeline *timeline,
                            const Program *program);

// In the store, under a digest of all that it depends on. Nothing is kept under 0.
const char *recall_text(const History *history, uint64_t key);
void keep_text(const History *history, uint64_t key, const char *text);
bool recall_observation(const History *history, uint64_t key, Observation *observation);
void keep_observation(const History *history, uint64_t key, const Observation *observation);

// On its costliest input; 0 if it was not counted.
static inline uint64_t observation_instructions(const Observation *observation) {
  return HIGHEST(uint64_t, count, observation->instructions, count);
}

// Whether it measured all that it set out to: no gap, and no program or step left unmeasured.
bool history_is_complete(const History *history);

// What to say where there are no steps, of one program or with NULL of all.
const char *without_steps(const History *history, const Timeline *only);

// A sentence for each program that has steps: whether it got faster or slower, and at which
// commits.
Words history_findings(const History *history);

// Those of its steps that are a change in time, the oldest first.
HistorySteps time_steps(const Timeline *timeline);

// Tables for people, and sentences on what was not measured.
Table steps_table(const History *history, const Timeline *only);
Table totals_table(const History *history);
Words history_notes(const History *history);
const char *history_heading(const History *history);

void print_history(const History *history);
json_t *history_json(const History *history);

// Stages HISTORY.md, index.html and plots/.
void claim_history_page(const char *folder, const char *problem);
void write_history_page(Histories histories, Words errors, Output *output);

// As a factor where `model` is large, and else in percent. So an interval has its estimate's unit.
static inline const char *show_change_like(double ratio, double model) {
  return model >= 2 ? format("%s×", show_number(ratio)) : show_change(ratio);
}

#endif
