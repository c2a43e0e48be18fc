// Where one program's time goes, or why one of two is slower. Samples of the real runs say where;
// valgrind's simulation says what happens there.
#ifndef HEADROOM_EXPLAIN_H
#define HEADROOM_EXPLAIN_H

#include "profile/profile.h"
#include "race/race.h"

typedef enum Cause {
  CAUSE_WORK,
  CAUSE_READING,
  CAUSE_WRITING,
  CAUSE_CACHE,
  CAUSE_BRANCHES,
  CAUSE_PAGE_FAULTS,
  CAUSE_ALLOCATION,
  CAUSE_LATENCY,
  CAUSE_START_UP,
  CAUSE_UNCLEAR,
  CAUSES,
} Cause;

extern const char *const cause_names[CAUSES];

// All that is known of one program on the input.
typedef struct Evidence {
  const char *name;
  const Subject *timed;
  Usage usage;
  Profile profile;
  double start_up_ms;    // or NAN
  uint64_t system_calls; // or 0
  // Simulated, on `simulated` if that is not NULL. The second leaves out input, output, malloc and
  // memcpy.
  const Subject *simulated;
  Counts counts;
  double computing[EVENTS];
  Words left_out; // sentences
} Evidence;

typedef struct HotLine {
  const Site *site;
  double ms;    // in the slower program, or in the only one
  double share; // of the difference, or with one program of its time
  bool changed; // it is one of the few lines in which the two differ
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

// Inside this layer. With `other` NULL, the shares are of the profile's own time.
HotLines rank_lines(const Evidence *own, const Evidence *other);
void find_cause(Explanation *explanation);

// As it is shown, or NAN if it is not known.
double part_of_time(const Explanation *explanation, const Evidence *side, Activity activity);

// The few lines that are worth naming.
HotLines hot_lines(const Explanation *explanation);

// Plain text, in which names of functions stand in backquotes.
const char *answer_of(const Explanation *explanation);
Table evidence_table(const Explanation *explanation);
Table lines_table(const Explanation *explanation);
Words explanation_notes(const Explanation *explanation);

void print_explanation(const Explanation *explanation);
json_t *explanation_json(const Explanation *explanation);

// Stages EXPLANATION.md, index.html and plots/.
void write_explanation_page(const Explanation *explanation, Output *output);

#endif
