// What a study found: everything that a results file holds. docs/json.md describes it.
#ifndef HEADROOM_RESULTS_H
#define HEADROOM_RESULTS_H

#include "measure/counting.h"
#include "measure/grid.h"
#include "measure/safe_limits.h"

enum { RESULTS_FORMAT = 1 };

// The files behind KIND_DIGITS.
enum { DIGIT_FILE_NUMBERS = 200000, MOST_DIGITS = 9 };

// A sample of KIND_REPEATED lasts at least this long, for the CPU to learn the branches.
enum { REPEATED_SAMPLE_MS = 3 };

typedef enum Kind {
  KIND_PROGRAM,  // CPU time and peak memory of a whole program
  KIND_FLOOR,    // the same, of one that only starts or only reads
  KIND_CAPACITY, // the same, in the search for the largest input that fits
  KIND_WALL,
  KIND_KERNEL,
  KIND_REPEATED,
  KIND_READER,
  KIND_DIGITS,
  KIND_COUNT,
  KINDS,
} Kind;

typedef enum Fact {
  FACT_CPU,
  FACT_CPU_LEVEL,
  FACT_CORES,
  FACT_SYSTEM,
  FACT_HUGE_PAGES,
  FACT_HUGE_PAGE_DEFRAG,
  FACT_GOVERNOR,
  FACT_SMT,
  FACT_LIBC,
  FACT_LIBC_TUNABLES,
  FACT_VERSION,
  FACT_COMMIT,
  FACT_COMPILER,
  FACT_FLAGS,
  FACT_GOOGLE_BENCHMARK,
  FACT_HYPERFINE,
  FACT_GNUPLOT,
  FACT_VALGRIND,
  FACTS,
} Fact;

typedef struct FactName {
  const char *group;
  const char *key;
} FactName;

// As the file spells them.
extern const char *const kind_names[KINDS];
extern const char *const status_names[STATUSES];
extern const char *const event_names[EVENTS];
extern const FactName fact_names[FACTS];

// The detail of a solution's row that is skipped for this cause.
#define DOES_NOT_BUILD "it does not build"

// A floor's `impl`, and the `reader` that reads without parsing.
#define FLOOR_START "start"
#define FLOOR_READ "read"
#define FLOOR_READER "floor"

// A part that does not apply is NULL, or 0.
typedef struct Key {
  Kind kind;
  const char *problem;
  const char *impl;
  const char *reader;
  const char *shape;
  uint32_t length;
} Key;

typedef enum Sampling {
  SAMPLED_IN_ROUNDS, // which it shares with other rows, all through the study
  SAMPLED_APART,     // in one stretch of its own
} Sampling;

typedef struct Row {
  Record record; // first, so that a row can be had from it
  Key key;
  Sampling sampling;
  uint64_t events[EVENTS];
  uint64_t bytes;          // of a reader's input
  uint32_t checked_length; // where a stopped row's answer was checked
} Row;

typedef LIST_OF(const Row *) Rows;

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

typedef struct BlamedLine {
  const char *file; // a path from the top of the project, or a user's file without its folder
  uint32_t line;
  const char *function;
  const char *text;
  double share; // of the difference
} BlamedLine;

typedef LIST_OF(BlamedLine) BlamedLines;

// Why one row is slower than another, by the evidence that `explain` takes.
typedef struct Reason {
  Key slower;
  Key faster;
  Cause cause;
  double shares[CAUSES]; // of the difference
  const char *evidence;  // a clause about the slower one; or why the cause is unclear
  BlamedLines lines;     // the slower one's, the largest share first
} Reason;

typedef LIST_OF(Reason) Reasons;

typedef LIST_OF(Outline) Outlines;

typedef struct Results {
  const char *date;
  bool quick;
  const char *filter;
  const char *facts[FACTS];
  Entries readers; // may be none
  const char *default_reader;
  Outlines outlines;
  Rows rows;
  Reasons reasons;
} Results;

// One problem of a run.
typedef struct View {
  const Results *results;
  const Outline *outline;
} View;

Row *results_add(Results *results, Key key);

// NULL if there is none; the second also for a row without a time.
const Row *find_row(const Results *results, Key key);
const Row *find_timed(const Results *results, Key key);

bool same_key(Key first, Key second);
// An implementation's rows of one kind by rising length; of kernels, only those that are timed, and
// on the timing shape.
Rows rows_by_length(View view, Kind kind, const char *impl);

// At the statement's largest size, on the timing shape.
Key outline_key(const Outline *outline, Kind kind, const char *impl, const char *reader);

// The same row on another of the inputs. A given test has no length.
Key key_on(const Outline *outline, Key key, const char *input);

// That of its language; 1 for NULL.
double impl_time_factor(const Outline *outline, const char *impl);

// Of a row: the problem's, or its test's own, with the time factor of its solution.
Limits limits_on(const Outline *outline, Key key);

// Of an implementation alone, or for KIND_READER of a reader.
Key part_key(const Outline *outline, Kind kind, const char *name);

Key digits_key(const char *reader, const char *digits);
Key contender_key(const Outline *outline, const Comparison *comparison, Contender contender);

// "impl+reader", or whichever of the two the key has.
const char *key_name(Key key);

// The names of the readers, or one NULL if there are none.
Words reader_names(const Results *results);

// A fact, or "unknown", and its name for people.
const char *fact_text(const Results *results, Fact fact);
const char *fact_label(Fact fact);

// How a pair stands against the limits, over all the max-size shapes that it ran on.
typedef struct OverallResult {
  Key key;
  Rows rows;
  const Row *worst; // the highest median, or one that failed; NULL if it was not asked for
  bool judged;      // it was asked for, and this CPU could run it
  Verdict verdict;
  uint64_t peak_kib;
} OverallResult;

typedef LIST_OF(OverallResult) OverallResults;

// Of the rows that give a problem's verdicts.
static inline Kind judged_kind(const Outline *outline) {
  return outline->of_kernels ? KIND_KERNEL : KIND_PROGRAM;
}

OverallResult overall_result_of(View view, const char *impl, const char *reader);
// Whether it ran, and gave no wrong answer. It must have no reader.
bool is_right(View view, const char *impl);

// Every pair that has a verdict, implementation by implementation.
OverallResults overall_results_of(View view);

// That row's shape, and each other that no interval shows to be faster.
Words worst_shapes(const OverallResult *overall);

// The ratio of two rows' times: round by round, or of their medians if both were sampled apart.
Estimate row_ratio(const Row *numerator, const Row *denominator);

// Whether the whole interval of the ratio says so; or, from a run or two, a lead that no noise
// gives.
bool clearly_faster(const Row *faster, const Row *slower);

// Two rows that the report sets side by side. Both are NULL if either has no time.
typedef struct Contest {
  const Row *baseline;
  const Row *challenger;
} Contest;

typedef LIST_OF(Contest) Contests;

// A kernel or a reader alone, against the nearest before it that has a time.
Contest ladder_step(View view, Kind kind, const char *name);

// The same two at the largest N, up to the statement's, at which both have a time, however rough.
Contest at_largest_length(View view, Contest contest);

// The longest row of a user's kernel that valgrind can count in a few seconds; or NULL.
const Row *longest_explained(View view, const char *kernel);
// The parts in which the two sides of a comparison differ, alone.
Contest differing_parts(View view, const Comparison *comparison);

// All that the report gives reasons for: each ladder's steps and the named comparisons; or, without
// a ladder, the slowest accepted solution against the fastest.
Contests explained_contests(View view);

// Whichever way it came out; or NULL.
const Reason *find_reason(const Results *results, Contest contest);

// The text of a results file.
const char *results_to_json(const Results *results);
const char *results_to_csv(const Results *results);

// `path` itself, or the file in the folder that it names.
const char *results_file(const char *path);

// It is an error, which names the cause, unless the file is whole and of a format that this version
// knows.
Results results_load(const char *path, Error *error);

#endif
