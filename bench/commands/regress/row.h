// One line of the gate's table: a program on both sides, what was measured of it, and what is wrong
// with it.
#ifndef HEADROOM_GATE_ROW_H
#define HEADROOM_GATE_ROW_H

#include "commands/regress/rules.h"
#include "load/version/changes.h"
#include "measure/profile/work.h"
#include "measure/suite.h"

typedef enum Check {
  CHECK_ANSWER,
  CHECK_LIMIT,
  CHECK_GROWTH,
  CHECK_INSTRUCTIONS,
  CHECK_MEMORY,
  CHECK_TIME,
  CHECK_UNMEASURED,
} Check;

// A row's costs on one shape. What was not measured stays zero.
typedef struct Costs {
  const char *shape;
  uint32_t length; // the row's, or less if the base is too slow for that
  bool comparable; // both sides ran to their end, and the working tree answered rightly
  bool outran;     // the working tree finished, and the base was stopped
  bool base_failed;
  const char *obstacle;  // why it cannot be compared, though the working tree is not at fault
  double weight;         // how large an input it is, among the row's
  bool minor;            // so small that its costs are judged against the largest input's
  bool is_too_long;      // to be counted
  bool is_extra;         // added after the first counts, and timed only if its count rose
  uint32_t count_length; // at which valgrind can be expected to finish, or 0
  double base_ms;        // one cold run, to size the timed ones by
  double longest_ms;     // of either side
  CountPair small;
  CountPair large;
  CountSeries series;        // of which `large` holds the means
  Work work[SIDES];          // of its first count, if the program uses shared code
  CountPairs library_counts; // of the work in that code, from each count
  uint64_t start_up_rise;    // instructions of libraries that are let pass, as too few to matter
  const char *grown_functions;
  const char *count_fault; // what the instructions check found here, or NULL
  uint64_t peak_kib[SIDES];
  double code_rise_kib; // the part of its change that is pages of files, and not data
  Estimate time;        // tree over base
  size_t pairs;
  bool count_unclear; // its counts vary too much to show a rise of INSTRUCTION_PERCENT
  bool time_unclear;
  bool time_fell; // clearly, and twice
} Costs;

typedef LIST_OF(Costs) CostsList;

// A fault or a gain.
typedef struct Finding {
  Check check;
  const char *text;
  const Costs *costs; // that it speaks of, or NULL
} Finding;

typedef LIST_OF(Finding) Findings;

// From worst to best, as the table is sorted.
typedef enum RowResult {
  RESULT_FAIL,
  RESULT_UNCONFIRMED,
  RESULT_ACCEPTED,
  RESULT_NEW,
  RESULT_REMOVED,
  RESULT_FASTER,
  RESULT_OK,
  RESULT_SKIPPED,
} RowResult;

// The figures that decided a program's verdict in the working tree.
typedef struct LimitCheck {
  double cpu_ms; // 0 after a wrong answer
  uint64_t peak_kib;
  double limit_ms;
  bool close; // it is BORDERLINE
} LimitCheck;

// The edit that is most likely to be the cause of a row's failure.
typedef struct Suspect {
  ChangedLine line;     // zeroed if there is none
  const char *function; // that it is in, or NULL
  const char *commit;   // or NULL
  size_t other_files;   // that the program reads, and that changed too
} Suspect;

typedef struct GateRow GateRow;
typedef LIST_OF(GateRow) GateRows;

struct GateRow {
  const char *name; // PROBLEM/NAME, PROBLEM/read/NAME or PROBLEM/default
  const GateRows *peers;
  const Task *tasks[SIDES]; // NULL on a side that lacks it. The tree's gives the cases.
  const Program *programs[SIDES];
  const Program *with_lines[SIDES]; // counted in their place, if they use shared code; or NULL
  uint32_t length;                  // the largest that both sides serve
  bool countable;
  bool needs_timing;   // what this CPU runs is not, or may not be, what is counted
  bool partly_counted; // valgrind may miss a program that it starts, or its count is unclear
  double time_line;    // the ratio of times above which it fails; 0 if it is not timed
  bool base_is_wrong;  // so the base's answers are not checked again
  bool unchanged;      // both sides run the same code
  bool unreached;      // it is a library's test, and nothing that it depends on has changed
  bool unconfirmed;    // it is such a test that cannot run here, and its finding says why
  bool passed_before;  // it is unchanged, and an earlier run checked its answers and limits
  bool quoted;         // the summary gives its time against the limit
  uint64_t passes_digest;
  Cells other_kinds; // of a library's test: its slowest short run on each kind of case
  SuiteResult suite; // of a whole program in the working tree, on all its tests
  LimitCheck limit_check;
  const char *skipped; // why, or NULL
  const char *excuse;  // the reason given for accepting its slowdown, or NULL
  CostsList shapes;    // the timing shape first
  Findings findings;
  Findings gains;
  bool base_fails_too; // on the case that fails this library test
  Suspect suspect;
  const char *explain_line; // the command that says why it is slower, or NULL
  const char *outweighed;   // a rise in instructions that its time overrules, or NULL
};

// Whether its programs are to be run.
static inline bool row_is_run(const GateRow *row) {
  return !row->passed_before && !row->unreached && !row->unconfirmed;
}

// Such a row is one of hundreds, on large inputs, and so is measured on few of them.
static inline bool row_is_of_library(const GateRow *row) {
  return row->tasks[TREE] != NULL && row->tasks[TREE]->library != NULL;
}

// The solution's name in the base, if it had another there; or NULL.
const char *row_former_name(const GateRow *row);

// A case as one side gets it; and that side's program on it, for the sampler.
const Case *row_case(const GateRow *row, Side side, const Case *test);
Cell *row_cell(const GateRow *row, Side side, const Case *test);

// Those that hold on one of its inputs.
Limits row_limits(const GateRow *row, const Costs *costs);

// Each keeps one finding for a check: on the largest input and then the largest change, or of those
// without costs the first.
void row_fault(GateRow *row, Finding finding);
void row_gain(GateRow *row, Finding finding);

// For a library's test that has no other finding.
void row_leave_unconfirmed(GateRow *row, const char *why);

// The first of that check, or NULL.
const Finding *finding_of(Findings findings, Check check);
bool row_has_fault(const GateRow *row, Check check);

// Whether it has findings, and only of the kinds that can be accepted.
bool row_is_excusable(const GateRow *row);

RowResult row_result(const GateRow *row);
extern const char *const result_names[], *const check_names[];

// What a check saw, tree against base: a ratio, or for memory a rise in KiB. NAN if nothing.
double measured_change(const Costs *costs, Check check);

// The input with the largest change in a check, among those that matter; or NULL if none was
// measured.
const Costs *largest_change(const GateRow *row, Check check);

void sort_worst_first(GateRows rows);

// +512 KiB
const char *show_rise(double kib);

#endif
