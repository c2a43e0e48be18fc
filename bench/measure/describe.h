// How `judge`, `limit` and `verify` put a cell's figures, for a person and as JSON.
#ifndef HEADROOM_DESCRIBE_H
#define HEADROOM_DESCRIBE_H

#include "measure/sampler.h"

// Its time, after "more than" if it was stopped.
const char *show_cell_time(const Cell *cell);

// A time of the cell's, with the mark if it comes from the store; and what that mark means.
#define REMEMBERED_MARK "*"
const char *mark_if_remembered(const char *time, const Cell *cell);
#define REMEMBERED_LEGEND \
  REMEMBERED_MARK         \
  " marks a time that is remembered from an earlier run. --fresh runs everything again."

// "4.56 ms (4.40 ms to 4.71 ms)"; or if it is rough, the value with ROUGH_MARK.
const char *show_time_estimate(Estimate time);

// Why a cell that is not AC has its verdict, as a clause. It quotes the figure that decided.
const char *describe_fault(const Cell *cell);

// How time and memory are counted, as a sentence.
const char *describe_instruments(const Outline *outline, Rules rules);
#define KERNEL_INSTRUMENTS \
  "A kernel's time is the CPU time of one call. Its memory is what it adds to the resident set."

// A sentence, if it was stopped in one with its interactor; or none.
Words describe_deadlocks(const Program *program, Cells results);

// For a trial that has stalled: "slept or was blocked, until ...".
const char *describe_stall(const Trial *trial);

// Prints its input, set in, unless that is too long to read.
enum { SHOWN_INPUT_BYTES = 300 };
void print_short_input(const Case *test);

// Sentences on what passed here, and might not at a judge.
Words remarks_on(const Program *program, Cells results);

// Each after the problem's name, for where there are many.
static inline Words notes_with_name(const Outline *outline, Words notes) {
  return MAP(Words, note, notes, format("%s: %s", outline->name, note));
}

json_t *cell_json(const char *name, const Cell *cell, Verdict verdict);
json_t *limits_json(Limits limits);
json_t *rules_json(Rules rules);

#endif
