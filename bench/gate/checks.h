// Two builds, the programs on which they block, and the checks that those go through.
#ifndef HEADROOM_CHECKS_H
#define HEADROOM_CHECKS_H

#include "gate/row.h"
#include "version/build.h"

typedef struct Pairing {
  Build *builds[SIDES];
  const char *filter; // that a row's name must hold, or NULL
  GateRows rows;
} Pairing;

// Gives the pairing a row for each part and each default of either build, or for those of one
// `problem`. A task without parts enters with its programs.
void plan_rows(Pairing *pairing, const char *problem);

// The smaller of the two lengths at which instructions are counted.
uint32_t row_small_length(const GateRow *row);

// The checks, a file each. They fill in a row's figures on one shape, and add its findings. The
// answers come first: they decide what the others can measure.
typedef void RowCheck(GateRow *row, Figures *figures);
RowCheck check_answers, check_counts, check_memory, check_time;

// Answers on the shortest inputs, of all shapes at once.
void check_small_answers(GateRow *row);

// A task's default program in the working tree: its best run on its worst shape.
typedef struct LimitCheck {
  const char *problem;
  double cpu_ms; // 0 after a wrong answer
  uint64_t peak_kib;
} LimitCheck;

// Holds that program's row to the limits.
LimitCheck check_limits(GateRow *row);

// Runs a package's solution on all its tests: for their answers, and for the limits if it must
// pass.
void check_solution(GateRow *row);

// A run that somebody else ended is no fault of the code: it exits with EXIT_TROUBLE.
void require_undisturbed(const Trial *trial);

// Whether a run that is needed failed. The tree's fault is a finding, and the base's exits.
bool note_fault(GateRow *row, Side side, const Subject *subject);

#endif
