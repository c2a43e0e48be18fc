// Two builds, the programs on which they meet, and the checks that those go through.
#ifndef HEADROOM_MATCH_H
#define HEADROOM_MATCH_H

#include "gate/duel.h"
#include "version/build.h"

typedef struct Match {
  Build *builds[SIDES];
  const char *filter; // that a duel's name must hold, or NULL
  Duels duels;
} Match;

// Gives the match a duel for each part and each default of either build, or for those of one
// `problem`. A task without parts enters with its programs.
void match_plan(Match *match, const char *problem);

// The smaller of the two lengths at which instructions are counted.
uint32_t duel_small_length(const Duel *duel);

// The checks, a file each. They fill in a duel's figures on one shape, and add its findings. The
// answers come first: they decide what the others can measure.
typedef void DuelCheck(Duel *duel, Figures *figures);
DuelCheck check_answers, check_counts, check_memory, check_time;

// Answers on the shortest inputs, of all shapes at once.
void check_small_answers(Duel *duel);

// A task's default program in the working tree: its best run on its worst shape.
typedef struct Clearance {
  const char *problem;
  double cpu_ms; // 0 after a wrong answer
  uint64_t peak_kib;
} Clearance;

// Holds that program's duel to the limits.
Clearance check_limits(Duel *duel);

// Runs a package's solution on all its tests: for their answers, and for the limits if it must
// pass.
void check_solution(Duel *duel);

// A run that somebody else ended is no fault of the code: it exits with EXIT_TROUBLE.
void require_undisturbed(const Trial *trial);

// Whether a run that is needed failed. The tree's fault is a finding, and the base's exits.
bool note_fault(Duel *duel, Side side, const Subject *subject);

#endif
