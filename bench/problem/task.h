// A problem as the harness sees it: limits, programs, cases and a checker. N, shapes, readers and
// parts are optional.
#ifndef HEADROOM_TASK_H
#define HEADROOM_TASK_H

#include "base/base.h"
#include "problem.h"

enum { FIRST_SEED = 1 };

typedef struct Limits {
  double cpu_ms;
  uint64_t memory_kib;
} Limits;

// An implementation, a reader or a shape. A results file keeps the first three members.
typedef struct Entry {
  const char *name;
  const char *summary;
  const char *source_digest; // equal for equal sources, or NULL
  const char *needs;         // the name of an instruction set
  bool unavailable;          // this CPU cannot run it
  bool uncountable;          // valgrind cannot
  bool breaks_promise;       // a shape that judges only our own programs
  uint32_t max_length;       // a ceiling below the task's, or 0
  uint32_t checked_length;   // where to check one too slow for full size, or 0
} Entry;

typedef LIST_OF(Entry) Entries;

// What a results file says of a task.
typedef struct Outline {
  const char *name;
  const char *summary;
  Limits limits;
  uint32_t length;          // the statement's largest N, or 0
  const char *timing_shape; // without shapes, the name of a case
  const char *reference;
  const char *default_impl;
  Entries impls; // from the obvious solution to the best
  Entries shapes;
  LIST_OF(Comparison) comparisons;
} Outline;

// A kernel or a reader runs alone in a probe, which reports the time of just that work.
typedef enum Part { PART_WHOLE, PART_KERNEL, PART_READER } Part;

typedef struct Program {
  const char *name;
  Entry impl;   // nameless for a reader alone
  Entry reader; // nameless where the task has none, and for a kernel alone
  Words words;  // its command
  bool ours;    // it is told its input's path, and is exact past the statement's bounds
  Part part;
  Words self_check; // a command that exits 1 if a brute force disagrees with it
  // Of a file that was submitted.
  const char *bytes;
  size_t size;
  bool interpreted;
  const char *built_with;
  const char *build_error;
} Program;

typedef LIST_OF(const Program *) Programs;

// In the order that a judge runs them: cheap ones first, so that a slow program meets most.
typedef enum Group {
  GROUP_EXAMPLE,
  GROUP_EDGE,
  GROUP_RANDOM,
  GROUP_MEDIUM,
  GROUP_LARGEST,
  GROUP_GIVEN, // it came with the task
  GROUP_USER,
} Group;

// NULL if the file `output` is right, and otherwise a clause such as "printed '7', expected 8".
typedef const char *Checker(const char *output, const char *answer);

// Equal words, however they are spaced.
Checker check_tokens;

typedef struct Case {
  const char *name;
  const char *path;   // absolute
  const char *answer; // a file
  Checker *checker;   // NULL where any output will do
  Group group;
  uint32_t length; // its N, or 0
  const char *shape;
  uint64_t seed;
  bool unlawful;        // it breaks the statement's bounds or promises
  const char *raw_path; // the same input for a kernel alone, or NULL
  Words arguments;      // for one of ours, in place of the path
} Case;

typedef LIST_OF(const Case *) Cases;

// Says whether a smaller input still shows the fault.
typedef struct Oracle {
  bool (*fails)(void *context, const Case *test);
  void *context;
  double deadline; // on the clock of seconds_now
} Oracle;

typedef struct Task Task;

// What a task's source can do. It needs one of the first two, and the rest may be NULL.
typedef struct Loader {
  // A new list of the cases that have no shape. Without `thorough`, only the statement's own.
  Cases (*cases)(const Task *task, bool thorough);
  // Completes a case that has its shape, length and seed.
  void (*generate)(const Task *task, Case *test);
  // Completes a user's case, or exits if it is malformed. Gives its twin in the clean layout, with
  // the reference's answer.
  Case (*adopt)(const Task *task, Case *given);
  // The smallest lawful input that it finds to fail as `test` does.
  const Case *(*shrink)(const Task *task, const Case *test, Oracle oracle);
} Loader;

struct Task {
  Outline outline;
  Field length;    // nameless where inputs have no N
  Entries readers; // the plainest first
  const char *default_reader;
  Words file_stems;     // a program may read STEM.in and write STEM.out
  Programs programs;    // implementation by implementation
  const Program *usual; // the one to submit
  Programs parts;
  const Loader *loader;
  const void *source;        // the loader's own
  const struct Build *build; // that its parts come from
  Cases *generated;          // so far
};

typedef LIST_OF(Task) Tasks;

// What a task is measured on: its shapes or, if it has none, its cases.
Entries task_inputs(const Task *task);

// One of those. Each is generated once, however often it is asked for.
const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed);

// Deletes the files of those, which can be large.
void task_discard_cases(const Task *task);

// What other people's solutions are judged on. All of it keeps the statement.
Cases task_tests(const Task *task);

// Every NAME.in of a folder, with the answer in NAME.out, NAME.ok or NAME.ans. Exits if there is no
// test, or if one lacks its answer.
Cases cases_of_folder(const char *folder);

// NULL if there is none.
const Program *task_program(const Task *task, const char *impl, const char *reader);
const Program *part_named(const Task *task, const char *name);

// "impl+reader", or whichever of the two is not NULL.
const char *pair_name(const char *impl, const char *reader);

bool program_available(const Program *program);
bool program_countable(const Program *program);
bool program_serves(const Program *program, uint32_t length);

// The largest length of the statement at which its answer is worth waiting for.
uint32_t program_checked_length(const Task *task, const Program *program);

// One word, fit for a file name; and with the case's own: "max random".
const char *group_name(Group group);
const char *case_title(const Case *test);

#endif
