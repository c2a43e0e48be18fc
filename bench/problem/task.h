// A problem as the harness sees it: limits, programs, cases and a checker. N, shapes, readers and
// parts are optional. Code past the loaders asks what a task has, and never where it came from.
#ifndef HEADROOM_TASK_H
#define HEADROOM_TASK_H

#include "problem.h"
#include "problem/snapshot.h"
#include "problem/verdict.h"

enum { FIRST_SEED = 1, MOST_MESSAGES = 64 };

typedef struct Limits {
  double cpu_ms; // 0 until it is derived, where a package states none
  uint64_t memory_kib;
} Limits;

// Each member of `chosen` that is not 0 replaces the usual one.
static inline Limits override_limits(Limits usual, Limits chosen) {
  return (Limits){chosen.cpu_ms > 0 ? chosen.cpu_ms : usual.cpu_ms,
                  chosen.memory_kib > 0 ? chosen.memory_kib : usual.memory_kib};
}

// Whether a solution did what was expected of it, in a study that checked that.
typedef enum Agreement { AGREEMENT_UNKNOWN, AGREEMENT_YES, AGREEMENT_NO } Agreement;

// An implementation, a reader or a shape. A results file keeps the first six members.
typedef struct Entry {
  const char *name;
  const char *summary;
  const char *source_digest; // equal for equal sources, or NULL
  Expectation expected;
  bool is_test; // among shapes: one given input, of no known length
  Agreement as_expected;
  const char *needs;       // an instruction set, or NULL
  const char *skipped;     // why this machine cannot run it, or NULL
  bool uncountable;        // valgrind cannot
  bool breaks_promise;     // a shape whose inputs the statement does not allow
  uint32_t max_length;     // a ceiling below the task's, or 0
  uint32_t checked_length; // where to check one too slow for full size, or 0
  Limits limits; // of a test that has its own, as in a Case; a results file keeps these too
} Entry;

typedef LIST_OF(Entry) Entries;
typedef LIST_OF(Comparison) Comparisons;

// What a results file says of a task.
typedef struct Outline {
  const char *name;
  const char *summary;
  Limits limits;
  uint32_t length;          // the statement's largest N, or 0
  const char *timing_shape; // a shape or a test; NULL leaves the choice to the study
  const char *reference;
  const char *default_impl;
  Entries impls; // from the obvious solution to the best
  Entries shapes;
  Comparisons comparisons;
  Words notes;                          // on how it was read and built
  const struct SafeLimits *safe_limits; // as a study found them, or NULL
} Outline;

// A kernel or a reader runs alone in the task's probe, which reports the time of just that work.
typedef enum Part { PART_WHOLE, PART_KERNEL, PART_READER } Part;

// A word of a command that stands for the input's path. It is known by its address, so no text of a
// user's can pass for it.
extern const char INPUT_SLOT[];

// The size of a heap, in a word of a command. No path or option holds this byte.
#define HEAP_SLOT "\1"
enum { LEAST_HEAP_MIB = 16 };

// Of a runtime that is told how large its heap may grow, such as the JVM.
typedef struct Heap {
  uint64_t mib; // under the task's limit; 0 for any other program
  Words words;  // the program's command, with HEAP_SLOT
} Heap;

typedef struct Program {
  const char *name;
  Entry impl;   // nameless for a reader alone
  Entry reader; // nameless where the task has none, and for a kernel alone
  Words words;  // its command; none until it is built. Without INPUT_SLOT it reads standard input
  Words environment; // NAME=VALUE, beside ours
  Part part;
  bool unconstrained; // it is right on inputs that break the statement's constraints too
  bool terminates;    // it is known to finish, so a slow run may be awaited for its answer
  Words self_check;   // a command that exits 1 if a brute force disagrees with it
  Words export_words; // a command that prints its source, ready to submit

  struct Recipe *recipe;    // by which it is built, or NULL
  const Snapshot *snapshot; // the version that it belongs to, or NULL
  uint64_t footprint;       // equal for equal code, with all that it loads; or 0
  const char *bytes;        // of its main file, or ""
  size_t size;
  const char *main_file; // its whole path, or NULL
  const char *home;      // the folder of its files, absolute; or NULL
  Words data_files;      // those of them that it finds in the folder where it runs
  bool is_compiled;      // to an executable of its own
  bool interpreted;
  const char *guessed_main; // where several files of its folder might start it
  const char *built_with;
  const char *tool_version;
  const char *build_error;
  Heap heap;
} Program;

typedef LIST_OF(const Program *) Programs;

// In the order that a judge runs them: cheap ones first, so that a slow program is run on most.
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

// What a checker gave for one test, if it gave points. `full` may be infinite.
typedef struct Points {
  bool given;
  double earned;
  double full;
} Points;

typedef struct Opinion {
  Verdict verdict;     // AC or WA
  const char *message; // a clause such as "printed '7', expected 8"; NULL for AC
  Points points;
  const char *feedback; // all that it wrote for the judges, or NULL
} Opinion;

// Judges the file `output`. A checker that fails by itself sets the error.
typedef Opinion Checker(const Case *test, const char *output, Error *error);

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
  bool invalid;                     // it breaks the statement's constraints
  const char *raw_path;             // the same input for a kernel alone, or NULL
  Words arguments;                  // that follow the program's own words
  bool own_answer;                  // the user gave it, and the reference might not agree
  const void *criteria;             // the checker's own
  const char *companions;           // a folder of files that the program finds beside it, or NULL
  const Words *validator_arguments; // for each input validator; NULL for the task's usual ones
  const Subtask *subtask;           // the innermost that holds it, or NULL
  double points;                    // that it is worth; infinite if only its checker can say
  Limits limits;                    // of its own; each is 0 where the task's holds
  const Program *answered_by;       // whose output the answer is, where the problem gave none
};

typedef LIST_OF(const Case *) Cases;

// Says whether a smaller input still shows the fault.
typedef struct Oracle {
  bool (*fails)(void *context, const Case *test);
  void *context;
  double deadline; // on the clock of seconds_now
} Oracle;

// What a task's input validators say of a case.
typedef struct Validity {
  bool checked;        // at least one of them gave an answer
  const char *failure; // a line that names the case and quotes the validator; NULL if it is valid
  const char *note;    // a harmless departure from the standard layout, or NULL
  Words unchecked;     // a sentence on each validator that could not give an answer
} Validity;

typedef struct Task Task;

// What a task's source can do. Any member may be NULL. Each reports through the task's error.
typedef struct Loader {
  // Builds these programs, and completes the task's tests. `suspect` is a program under judgement,
  // which should not give their answers; or NULL.
  void (*prepare)(Task *task, Programs programs, const Program *suspect);
  Cases (*small_cases)(const Task *task);
  // Each takes a case that has its shape, length and seed. The first completes it.
  void (*generate)(const Task *task, Case *test);
  void (*print_input)(const Task *task, const Case *test, FILE *stream);
  // Completes a user's case. Gives its copy in the standard layout, with the reference's answer.
  Case (*adopt)(const Task *task, Case *given);
  // The smallest valid input that it finds to fail as `test` does, or NULL if it cannot look.
  const Case *(*shrink)(const Task *task, const Case *test, Oracle oracle);
  // Whether the statement allows the case's input. The first call builds the validators.
  Validity (*validate)(const Task *task, const Case *test);
  // Equal for equal tests, generators and checkers; or 0. The task need not be prepared.
  uint64_t (*cases_footprint)(const Task *task);
  // Adds to a digest the criteria of a checker of its own.
  uint64_t (*digest_checker)(uint64_t digest, const Case *test);
} Loader;

// How a package's format arrives at a time limit.
typedef struct Derivation {
  double multiplier;    // of the slowest accepted time; 0 where the format has no rule
  double resolution_ms; // to a multiple of which that is rounded up
  double reject_margin; // by which a solution that is too slow should miss it
  bool margins_bind;    // to miss either is a failure, and not only worth a note
  bool was_used;        // to derive the limit
} Derivation;

// How the first run of a program on a case is made. A time that is near a limit, is compared or has
// an interval is always taken again, alone.
typedef enum Screening {
  MEASURE_ALONE,
  SCREEN_IN_POOL,
  SCREEN_OR_RECALL, // the same, unless the store has it. This holds for helpers too
} Screening;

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
  const char *probe;    // the program that runs those
  Cases tests;          // that came with it; only named until it is prepared
  Cases *generated;     // so far
  Cases invalid_inputs; // that its validators should refuse
  Words unchecked;      // a sentence on each part of it that cannot run here, such as a generator
  const Program *reference; // that gives missing answers; NULL if there is none, or the loader does
  const Program *named_reference; // the one that its author chose for that, or NULL
  uint32_t seeds;                 // of each shape, that timed runs take in turn; 0 for one
  const Loader *loader;
  const void *source;          // the loader's own
  struct Toolchain *toolchain; // for its sources, and for files that are named beside them
  const char *folder;          // that holds it and must not be written to, absolute; or NULL
  Words siblings;              // other problems, whose tests may lie in one folder with its own
  uint64_t output_kib;         // the cap that it states, or 0
  bool will_validate;          // so its validators are best built with the rest
  Screening screening;         // for its suites, as the command chooses
  Derivation derivation;
  Subtasks subtasks;     // the whole problem and then its groups; none unless it has real ones
  Words messages;        // that rules look for in a checker's feedback; MOST_MESSAGES at most
  Words warnings;        // of settings that are allowed, but are likely to be mistakes
  const char *version;   // for messages: "the working tree"; or NULL
  const Task *authority; // another version, whose reference gives the answers; or NULL
  // A fault of the problem, such as a generator that crashes. After one its cases are empty, no
  // program is run, and nothing that was concluded may be shown.
  Error *error;
};

typedef LIST_OF(Task) Tasks;

// Each member that is not 0 holds from now on, also for the tests that had their own.
void task_replace_limits(Task *task, Limits chosen);

static inline Limits limits_for(const Task *task, const Case *test) {
  return override_limits(task->outline.limits, test->limits);
}

// It is an error if a file of the test is only Git LFS's pointer to it.
bool check_downloaded(const Case *test, Error *error);

// As its loader does it. False after an error.
bool task_prepare(Task *task, Programs programs, const Program *suspect);
Case task_adopt(const Task *task, Case *given);
Cases task_small_cases(const Task *task);

// Not checked, for a task that has no validator.
Validity validate_input(const Task *task, const Case *test);

// Whether its validators refuse what no statement allows. If not, their word is worth nothing. They
// get the arguments of `model`.
bool refuses_nonsense(const Task *task, const Case *model);

// What a task is measured on: its shapes, and the tests that came with it, less the examples.
Entries task_inputs(const Task *task);

// Of the tests that came with it; or NULL.
const Case *find_test(const Task *task, const char *name);

// `pattern` is as in a shell, and may leave out the folders: "big*" matches "secret/big-1". NULL
// matches every name.
bool name_matches(const char *name, const char *pattern);
Cases tests_matching(Cases tests, const char *pattern);

// One of its inputs. Each is generated once, however often it is asked for.
const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed);

// A case of the first seed as a test, which bears the input's name.
Case *task_test(const Task *task, const char *input, uint32_t length);

// Deletes the files of those, which can be large.
void task_discard_cases(const Task *task);

// What any solution is judged on, and so no test that is ignored. All of it keeps the statement's
// constraints.
Cases task_tests(const Task *task);

// The given tests, and each shape at full size that the program takes. With NULL, that any takes.
Cases task_full_tests(const Task *task, const Program *program);

// NULL if there is none.
const Program *find_program_in(Programs programs, const char *name);
const Program *task_program(const Task *task, const char *impl, const char *reader);

// "impl+reader", or whichever of the two is not NULL.
const char *pair_name(const char *impl, const char *reader);

// The same one, or the same code under two names: with its headers, modules and flags, as far as
// they are known before both are built.
bool same_program(const Program *first, const Program *second);

// Whether it stands for its implementation: it has the default reader, or the task has none.
bool program_is_lead(const Task *task, const Program *program);

// Why this machine cannot run it, or NULL. It is available if it has also been built.
const char *program_skipped(const Program *program);
bool program_available(const Program *program);
bool program_countable(const Program *program);

// The largest N that it may be given; and whether it must be right on a case.
uint32_t program_longest(const Task *task, const Program *program);
bool program_takes(const Task *task, const Program *program, const Case *test);

// The largest length of the statement at which its answer is worth waiting for; and whether it is
// known to finish at a length.
uint32_t program_checked_length(const Task *task, const Program *program);
bool program_finishes(const Program *program, uint32_t length);

// One word, fit for a file name; and with the case's own: "max random".
const char *group_name(Group group);
const char *case_title(const Case *test);

#endif
