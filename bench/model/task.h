// A problem as the harness sees it: limits, programs, cases and a checker. N, shapes, readers and
// parts are optional. Code past the loaders asks what a task has, and never where it came from.
#ifndef HEADROOM_TASK_H
#define HEADROOM_TASK_H

#include "model/case.h"

enum { FIRST_SEED = 1, MOST_MESSAGES = 64, LONGEST_INPUT = INT32_MAX / 2 };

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
  void (*make_deferred_tests)(const Task *task);
  Cases (*small_cases)(const Task *task);
  // Each takes a case that has its shape, length and seed. The first completes it.
  void (*generate)(const Task *task, Case *test);
  void (*print_input)(const Task *task, const Case *test, FILE *stream);
  // Completes a user's case. Gives its copy in the standard layout, with the reference's answer.
  Case (*adopt)(const Task *task, Case *given);
  // Makes a test of an input that was cut from one: it may mend the input, and unless the case has
  // no checker it gives it an answer. False if it is not known to keep the statement.
  bool (*admit)(const Task *task, Case *test);
  // Each adds to a digest a kind of helper, which it builds if need be.
  uint64_t (*digest_generators)(uint64_t digest, const Task *task);
  uint64_t (*digest_validators)(uint64_t digest, const Task *task);
  // Whether the statement allows the case's input. The first call builds the validators.
  Validity (*validate)(const Task *task, const Case *test);
  // Equal for equal tests, generators and checkers; or 0. The task need not be prepared.
  uint64_t (*cases_footprint)(const Task *task);
  // Adds to a digest the criteria of a checker of its own.
  uint64_t (*digest_checker)(uint64_t digest, const Case *test);
} Loader;

// How the first run of a program on a case is made. A time that is near a limit, is compared or has
// an interval is always taken again, alone.
typedef enum Screening {
  MEASURE_ALONE,
  SCREEN_IN_POOL,
  SCREEN_AND_KEEP,  // the same, and the store learns what it read
  SCREEN_OR_RECALL, // the same, unless the store has it. This holds for helpers too
} Screening;

#define JUDGES_SOLUTION "sol/correct.cpp"

// Of a task whose programs are the tests of a library.
typedef struct LibraryFacts {
  const char *judge;           // that the problem is from, or NULL
  const char *how_to_get_data; // a sentence, if its tests are not at hand; or NULL
  bool lacks_checker;          // so an answer that differs may still be right
  bool has_unit_tests;         // whose work does not depend on their input
  const Program *baseline;     // the judge's solution, built as they are; or NULL
  uint64_t cases_digest;       // of the tests that this version of the library holds itself
} LibraryFacts;

// A program that may give the answers which a task lacks.
typedef struct Answerer {
  const Program *program;
  uint64_t failed_bytes; // it is not asked about an input as large as this; or 0
} Answerer;

// The reference, and then those that stand in where it fails or is too slow.
typedef struct Answerers {
  LIST_OF(Answerer) in_order;
  Words notes; // on where one did
} Answerers;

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
  Task *kernels;        // the task of its kernels, where it has both those and solutions; or NULL
  Cases tests;          // that came with it; only named until it is prepared
  Cases *generated;     // so far
  Cases invalid_inputs; // that its validators should refuse
  Words unchecked;      // a sentence on each part of it that cannot run here, such as a generator
  const Program *reference; // that gives missing answers; NULL if there is none, or the loader does
  const Program *named_reference; // the one that its author chose for that, or NULL
  Answerers *answerers;           // or NULL, if only the reference may
  uint32_t seeds;                 // of each shape, that timed runs take in turn; 0 for one
  const struct Referee *referee;  // of its cases, if it is interactive or has several passes
  const Loader *loader;
  void *source;                // the loader's own
  struct Toolchain *toolchain; // for its sources, and for files that are named beside them
  const char *folder;          // that holds it and must not be written to, absolute; or NULL
  Words siblings;              // other problems, whose tests may lie in one folder with its own
  uint64_t output_kib;         // the cap that it states, or 0
  bool will_validate;          // so its validators are best built early
  Screening screening;         // for its suites, as the command chooses
  bool defers_tests; // those whose contents are known are made only once something is to run
  const LibraryFacts *library; // or NULL
  Limits chosen_limits;        // that replace a program's own too
  size_t validator_count;      // a case has a list of arguments for each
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

// Itself, or its other task; or NULL if the user has given it no kernels.
static inline Task *kernels_of(Task *task) {
  return task->outline.of_kernels ? task : task->kernels;
}

// Lets these give the answers that its reference cannot. They need not be built.
void task_add_stand_ins(Task *task, Programs programs);
// On where one did so; and the same after those on how the task was read and built.
Words stand_in_notes(const Task *task);
Words task_notes(const Task *task);

// Each member that is not 0 holds from now on, also for the tests that had their own.
void task_replace_limits(Task *task, Limits chosen);

// That of its language. A program of another version gets this task's too.
static inline double time_factor_of(const Task *task, const Program *program) {
  return program != NULL ? time_factor_in(&task->outline, program->impl.language) : 1;
}

// The limits of a cell: those that are not the task's; and all. Program and test may be NULL.
Limits own_limits(const Task *task, const Program *program, const Case *test);
Limits limits_for(const Task *task, const Program *program, const Case *test);

static inline bool lacks_data(const Task *task) {
  return task->library != NULL && task->library->how_to_get_data != NULL;
}

// A line for that many tests of its judge.
const char *describe_missing_data(const LibraryFacts *facts, size_t tests);

// A line for each judge, from the facts of each test that lacks its data.
typedef LIST_OF(const LibraryFacts *) MissingData;
void add_missing_data(MissingData *missing, const Task *task, size_t tests);
Words describe_all_missing_data(MissingData tests);

// Only outside the pool. It does nothing unless the test was deferred.
void make_if_deferred(const Task *task, const Case *test);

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
const Program *task_program(const Task *task, const char *impl, const char *reader);

// Whether it stands for its implementation: it has the default reader, or the task has none.
bool program_is_lead(const Task *task, const Program *program);

// The largest N that it may be given; and whether it must be right on a case.
uint32_t program_longest(const Task *task, const Program *program);
bool program_takes(const Task *task, const Program *program, const Case *test);

// The largest length of the statement at which its answer is worth waiting for.
uint32_t program_checked_length(const Task *task, const Program *program);

#endif
