// A problem as the harness sees it: limits, programs, cases and a checker. N, shapes, readers and
// parts are optional.
#ifndef HEADROOM_TASK_H
#define HEADROOM_TASK_H

#include "problem.h"
#include "problem/verdict.h"

enum { FIRST_SEED = 1 };

typedef struct Limits {
  double cpu_ms; // 0 until it is derived, where a package states none
  uint64_t memory_kib;
} Limits;

// An implementation, a reader or a shape. A results file keeps the first five members.
typedef struct Entry {
  const char *name;
  const char *summary;
  const char *source_digest; // equal for equal sources, or NULL
  Expectation expected;
  bool is_test;            // among shapes: one given input, of no known length
  const char *needs;       // an instruction set; or for a language, what to do to get it
  bool unavailable;        // this machine cannot run it
  bool uncountable;        // valgrind cannot
  bool breaks_promise;     // a shape that judges only our own programs
  uint32_t max_length;     // a ceiling below the task's, or 0
  uint32_t checked_length; // where to check one too slow for full size, or 0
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
  Words notes; // on how its package was read
} Outline;

// A kernel or a reader runs alone in a probe, which reports the time of just that work.
typedef enum Part { PART_WHOLE, PART_KERNEL, PART_READER } Part;

typedef struct Program {
  const char *name;
  Entry impl;   // nameless for a reader alone
  Entry reader; // nameless where the task has none, and for a kernel alone
  Words words;  // its command; none until it is built
  bool ours;    // it is told its input's path, and is exact past the statement's bounds
  Part part;
  Words self_check; // a command that exits 1 if a brute force disagrees with it
  // Of a file that was submitted.
  struct Recipe *recipe; // by which it is built, or NULL
  uint64_t footprint;    // equal for equal code, with all that it loads; or 0
  const char *bytes;
  size_t size;
  bool interpreted;
  const char *guessed_main; // where several files of its folder might start it
  const char *built_with;
  const char *tool_version;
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

typedef struct Case Case;

// NULL if the file `output` is right, and otherwise a clause such as "printed '7', expected 8".
typedef const char *Checker(const Case *test, const char *output);

// Equal words, however they are spaced; unless the case's criteria are a Leniency.
Checker check_tokens;

typedef struct Leniency {
  bool any_case;
  bool exact_spacing;
  bool numeric; // a number may be off by the larger of these
  double absolute;
  double relative;
} Leniency;

struct Case {
  const char *name;
  const char *path;   // absolute
  const char *answer; // a file
  Checker *checker;   // NULL where any output will do
  Group group;
  uint32_t length; // its N, or 0
  const char *shape;
  uint64_t seed;
  bool invalid;           // it breaks the statement's bounds or promises
  const char *raw_path;   // the same input for a kernel alone, or NULL
  Words arguments;        // for one of ours, in place of the path
  bool own_answer;        // the user gave it, and the reference might not agree
  const void *criteria;   // the checker's own
  const char *companions; // a folder of files that the program finds beside it, or NULL
};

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
  // The cases that are not of full size and a shape. Without `thorough`, only the given ones.
  Cases (*cases)(const Task *task, bool thorough);
  // Completes a case that has its shape, length and seed.
  void (*generate)(const Task *task, Case *test);
  // Completes a user's case, or exits if it is malformed. Gives its twin in the clean layout, with
  // the reference's answer.
  Case (*adopt)(const Task *task, Case *given);
  // The smallest valid input that it finds to fail as `test` does, or NULL if it cannot look.
  const Case *(*shrink)(const Task *task, const Case *test, Oracle oracle);
} Loader;

// How a package's format arrives at a time limit.
typedef struct Derivation {
  double multiplier;     // of the slowest accepted time; 0 where the format has no rule
  double resolution_ms;  // to a multiple of which that is rounded up
  double reject_margin;  // by which a solution that is too slow should miss it
  bool from_all_in_time; // every solution that may not time out counts, and not only the accepted
} Derivation;

struct Task {
  Outline outline;
  Field length;    // nameless where inputs have no N
  Entries readers; // the plainest first
  const char *default_reader;
  Words input_names; // files that a program may read, and write, in place of the standard streams
  Words output_names;
  Programs programs;    // implementation by implementation
  const Program *usual; // the one to submit
  Programs parts;
  const Loader *loader;
  const void *source;        // the loader's own
  const struct Build *build; // that its parts come from
  Cases *generated;          // so far
  const char *folder;        // of its package, absolute; NULL for one that is built in
  uint64_t output_kib;       // the cap that it states, or 0
  Derivation derivation;
};

typedef LIST_OF(Task) Tasks;

// What a task is measured on: its shapes, and the tests that came with it.
Entries task_inputs(const Task *task);

// One of those. Each is generated once, however often it is asked for.
const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed);

// Deletes the files of those, which can be large.
void task_discard_cases(const Task *task);

// What other people's solutions are judged on. All of it keeps the statement.
Cases task_tests(const Task *task);

// Of those, what a problem's own solutions are held to: the given tests, and each shape at full
// size.
Cases task_full_tests(const Task *task);

// NULL if there is none.
const Program *task_program(const Task *task, const char *impl, const char *reader);
const Program *part_named(const Task *task, const char *name);

// "impl+reader", or whichever of the two is not NULL.
const char *pair_name(const char *impl, const char *reader);

// The same one, or the same source under two names.
bool same_program(const Program *first, const Program *second);

bool program_available(const Program *program);
bool program_countable(const Program *program);
bool program_serves(const Program *program, uint32_t length);

// The largest length of the statement at which its answer is worth waiting for.
uint32_t program_checked_length(const Task *task, const Program *program);

// One word, fit for a file name; and with the case's own: "max random".
const char *group_name(Group group);
const char *case_title(const Case *test);

#endif
