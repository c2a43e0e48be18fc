// Where one program's time goes, or why one of two is slower. Samples of the real runs say where;
// valgrind's simulation says what happens there.
#ifndef HEADROOM_EXPLAIN_H
#define HEADROOM_EXPLAIN_H

#include "commands/race/race.h"
#include "measure/profile/profile.h"
#include "report/results/results.h"

static const double LEAST_RATIO = 1.05; // under this, the samples cannot find a difference

// All that is known of one program on the input.
typedef struct Evidence {
  const char *name;
  const Cell *timed;
  Usage usage;
  Profile profile;
  double start_up_ms;    // or NAN
  uint64_t system_calls; // or 0
  // Simulated, on `simulated` if that is not NULL. The second leaves out input, output, malloc and
  // memcpy.
  const Cell *simulated;
  Counts counts;
  double computing[EVENTS];
  Words left_out; // sentences
} Evidence;

typedef struct HotLine {
  const Site *site;
  double ms; // in the slower program, or in the only one
  double by_activity[ACTIVITIES];
  double copying_ms;
  double lost_ms; // against the other program
  double share;   // of the difference, or with one program of its time
  bool changed;   // it is one of the few lines in which the two differ
} HotLine;

typedef LIST_OF(HotLine) HotLines;

typedef struct Explanation {
  const Case *input;
  LIST_OF(Evidence) sides; // as they were named
  const Evidence *slower;  // NULL with one program, or where the race cannot tell
  const Evidence *faster;
  Estimate ratio;        // the slower over the faster; or else the second over the first
  double shares[CAUSES]; // of the difference
  Cause cause;
  HotLines lines; // all that have samples, the largest share first
} Explanation;

// Of a race of one or two that has been run, and had no wrong answer.
Explanation explain(const Race *race);

// Of two programs that were timed in turn on one input, the first of which is clearly slower.
Explanation explain_programs(const Cell *slower, const Cell *faster);

// For a kernel or a reader alone. The cell's record holds its time on one input, and its test is
// a workload. `counts` are of one input that is `scale` times as long, and may be empty.
Evidence evidence_of_part(const Cell *timed, Profile profile, Counts counts, double scale);
Explanation weigh_evidence(Evidence slower, Evidence faster);

// What a results file keeps of it.
Reason reason_of(const Explanation *explanation, Key slower, Key faster);

// The rest is for the files of this folder.

// Just the samples, of runs for about `seconds`.
Evidence sample_runs(const char *name, const Cell *timed, double seconds);

// With `other` NULL, the shares are of the profile's own time.
HotLines rank_lines(const Evidence *own, const Evidence *other);
bool samples_divide_difference(const Explanation *explanation);
void find_cause(Explanation *explanation);
Activity activity_of_cause(Cause cause);

// The lines of one side that the other lacks, if they are few; as sites without a function.
Sites lines_only_in(const Evidence *own, const Evidence *other);

// The one that loses the most time to this activity, or NULL.
const HotLine *line_with_most(HotLines lines, Activity activity);

// What to try against the time that the lines of this side lose to an activity; or NULL.
const char *remedy_for(const Evidence *side, HotLines lines, Activity activity);

// Whether most of what this line loses is known to have that cause.
bool line_has_cause(const Explanation *explanation, const HotLine *line, Cause cause);

// As it is shown, or NAN if it is not known.
double part_of_time(const Evidence *side, Activity activity);

// The few lines that are worth naming.
HotLines hot_lines(const Explanation *explanation);

// Plain text, in which names of functions stand in backquotes.
const char *describe_cause(const Explanation *explanation, Cause cause);
const char *answer_of(const Explanation *explanation);
const char *advice_of(const Explanation *explanation); // NULL if there is none
Table evidence_table(const Explanation *explanation);
Table lines_table(const Explanation *explanation);
Words explanation_notes(const Explanation *explanation);

void print_explanation(const Explanation *explanation);
json_t *explanation_json(const Explanation *explanation);

// Stages EXPLANATION.md, index.html and plots/.
void claim_explanation_page(const char *folder);
void write_explanation_page(const Explanation *explanation, Output *output);

#endif
