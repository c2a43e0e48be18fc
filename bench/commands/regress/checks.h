// The rows that two versions share, and the checks that those go through.
#ifndef HEADROOM_CHECKS_H
#define HEADROOM_CHECKS_H

#include "base/shard.h"
#include "commands/regress/renames.h"
#include "commands/regress/row.h"

#define BASE_REMEDY \
  "Name a sound commit with --base REF, or move the base by committing a note in .regress-base."

typedef struct Pairing {
  Tasks sides[SIDES];
  const char *problem; // the only one to compare, or NULL
  const char *filter;  // that a row's name must hold, or NULL
  Shard shard;
  Renames renames; // from the base's programs to the working tree's
  Words unreached; // the names of a library's tests whose files are the same on both sides
  GateRows rows;
  GateRows other_rows; // that are left to other shards, and so are not planned
} Pairing;

// Gives it a row for each part, each program that is not a pair of parts, and each default, of
// either side.
void plan_rows(Pairing *pairing);

// Whether the problem, the filter and the shard all take that program, of either side.
bool row_is_wanted(const Pairing *pairing, const Task *task, const Program *program);

// The smaller of the two lengths at which instructions are counted.
uint32_t row_small_length(const GateRow *row);

// The first gives a row the inputs that it is compared on. The second sets their weights, and says
// which are minor, from what has been measured so far.
void plan_inputs(GateRow *row);
void rank_inputs(GateRow *row);

// For a library's test, once it has run on all its cases, in place of those inputs.
void choose_few_inputs(GateRow *row);

// Adds cases of other kinds, as many as valgrind can count in a few seconds. The time of the first
// counts is taken off that, unless they `missed` some of the code that was changed.
void add_other_kinds(GateRow *row, bool missed);

// The heaviest of those cases that valgrind can count in a few seconds, or NULL.
const Case *test_to_count(Cells results);

// Tests are of one kind if their names differ only in a number at the end.
Cells slowest_of_each_kind(Cells results);

// Whether two versions of a library's test are held to the same cases, limits and tolerance.
bool has_same_conditions(const Task *const tasks[SIDES], const Program *const programs[SIDES]);

// The checks, a file each. They fill in a row's costs, and add its findings. The answers come
// first: they decide what the others can measure.
typedef void RowCheck(GateRow *row);
RowCheck check_answers, check_counts, check_memory, check_time;

static const struct Stage {
  const char *name;
  RowCheck *check;
} stages[] = {{"checking answers", check_answers},
              {"counting instructions", check_counts},
              {"measuring memory", check_memory},
              {"timing", check_time}};

// Runs both sides on one input, to see if they can be compared there.
void compare_answers(GateRow *row, Costs *costs);

// Answers on the shortest inputs, of all shapes at once.
void check_small_answers(GateRow *row);

// A program's `self_check`. The complaint says where it disagrees.
Trial run_brute_force(const Program *program);

// The first screens each whole program on all its tests, in the pool, and adds the slowest to its
// row's inputs. The second judges those runs: their answers, and the limits if it must pass.
void run_all_tests(GateRows rows);
RowCheck check_limits;

// Leaves a library's test unconfirmed if it has no fault, but was not checked in full.
RowCheck check_completeness;

// It comes last, and is left out for a row that has failed.
RowCheck check_other_environments;

// A run that somebody else ended is no fault of the code, but an error of the gate's.
void check_undisturbed(const GateRow *row, const Trial *trial);

// Whether a run that is needed failed. The tree's fault is a finding, and the base's an error.
bool note_fault(GateRow *row, Side side, const Cell *cell);

#endif
