// What a reader of one format finds, before it becomes a task.
#ifndef HEADROOM_CONTENTS_H
#define HEADROOM_CONTENTS_H

#include "load/language/submission.h"
#include "load/package/settings.h"
#include "model/finder.h"
#include "model/referee.h"
#include "process/tool.h"

#define OWN_SETTINGS "headroom.yaml"
#define KERNELS_FOLDER "kernels"
#define BAPCTOOLS_RULES "generators/generators.yaml"

// A generator may refuse an N below this, such as a tree of one node.
enum { LEAST_SURE_LENGTH = 10 };

typedef struct SettingsFile {
  const char *folder;
  const Setting *settings; // NULL if there is no such file
} SettingsFile;

typedef LIST_OF(SettingsFile) SettingsFiles;

typedef struct Generator {
  const char *name;
  Program *program;
  Words arguments; // these and the program's words may hold {n} and {seed}
  bool in_build_folder;
} Generator;

// Any may be NULL.
typedef struct TestParts {
  const char *input;
  const char *answer;
  const char *settings; // an ICPC test's own .yaml
} TestParts;

// A test, and for one that its package left out, how to make its input.
typedef struct TestSpec {
  Case test;
  Program *generator;
  Words arguments;
  const char *from_file;     // that the generator writes, or NULL for its output
  const char *stem;          // it may write STEM.in in place of its output, and STEM.ans; or NULL
  uint32_t seed;             // for {seed} in the arguments; each further try adds 1
  uint32_t tries;            // 0 where there is no seed
  const Program *solution;   // that gives its answer in place of the reference, or NULL
  const char *input_sha256;  // that the package states: "" if it should and does not; or NULL
  const char *answer_sha256; // the same
  TestParts earlier;         // where its package's own tool leaves them; used if the hashes agree
  bool is_made;              // its generator has run, and `test` has the files
} TestSpec;

// It reads an input on standard input, unless its command has INPUT_SLOT.
typedef struct Validator {
  const Program *program;
  int valid_status; // with which it exits to accept
  bool has_hung;    // so it is not run again
} Validator;

typedef struct Contents {
  Task task;
  LIST_OF(Program *) solutions; // these two are the task's, for as long as they are being read
  LIST_OF(Subtask *) subtasks;
  LIST_OF(Program *) kernels;
  Toolchain *kernel_toolchain;
  const Program *reference_kernel; // by headroom.yaml, or NULL
  Task *test_maker;       // for kernels: the task of the solutions, if only that can make the tests
  const char *root;       // as it was named, or where its archive was unpacked
  const char *shown;      // its name in messages
  Toolchain *helpers;     // for generators and checkers, which no option changes
  SettingsFiles settings; // its own, and then those above it
  Words repeated_keys;    // in any of its YAML files
  BuildFolder build_folder;
  Words unrelated;   // folders on which no test depends, but through the reference
  Limits own_limits; // that headroom.yaml gives in place of the format's; each may be 0
  const Program *named_reference; // by headroom.yaml, or NULL
  const Program *main_solution;   // by a Polygon package, or NULL
  LIST_OF(Generator) generators;
  LIST_OF(TestSpec) specs;
  void (*make_tests)(struct Contents *); // a format's own way to make some of them, or NULL
  const struct Rulebook *rules;          // for that
  Checker *checker;
  const void *criteria;
  Programs checkers;
  LIST_OF(Validator) validators;
  const Words *validator_arguments; // for each of them, where a case has none of its own; or NULL
  Words unapplied;                  // rules for every solution, as in an Expectation
} Contents;

// headroom.yaml may stand beside any format, and has the last word.
void read_languages(Contents *contents, const Setting *settings);
void read_own_settings(Contents *contents, const Setting *settings);

// Once every file's languages are read: gives the outline their factors, and a note on them.
void take_time_factors(Task *task);

// Kernels too may stand beside any format. The first is for before its own settings are read. The
// second, for after that, gives the same problem with the kernels as its programs.
void find_kernels(Contents *contents);
Contents *kernel_contents(const Contents *contents);
// Takes the inputs of its `test_maker`.
void take_made_inputs(Contents *kernels);

// The files of the folders above a problem, the nearest first, up to the top of its repository.
SettingsFiles settings_above(const char *path, Words *repeats, Error *error);

// Each takes the problem's own file and then those. The first reads languages, include and flags,
// which must be known before any program is. The second gives a plain folder's other settings.
void read_build_settings(Contents *contents, SettingsFiles files);
const Setting *with_defaults(const Contents *contents, SettingsFiles files);

// What they share.
const char *inside(const Contents *contents, const char *path);
const char *shown_path(const Contents *contents, const char *path);
void add_note(Contents *contents, const char *text, Words names);
void add_program(Contents *contents, Program *program);
Program *add_solution(Contents *contents, const char *name, Origin origin, Expectation expected);
void set_file_names(Contents *contents, const char *input, const char *output,
                    const Setting *place);

// The entries of a folder that may be programs: no headers, notes or leftovers of a build.
Words program_entries(const Contents *contents, const char *folder);

// By the name of a verdict, or of its folder. NULL for any other.
const Expectation *plain_expectation(const char *name);

// The rule for all tests that says the same.
Requirement rule_of(Expectation expected);

// What the rules come to. It keeps the name of `filed` unless they say something else.
Expectation expectation_of(const Contents *contents, Expectation filed, Requirements rules);

// The first is the whole problem.
Subtask *add_subtask(Contents *contents, Subtask subtask);

// NULL if there is none.
Subtask *subtask_named(const Contents *contents, const char *name);

// With what that one needs in turn.
void add_dependency(Subtask *subtask, const Subtask *needed);

// Warns of one so large that it is likely to be a slip.
void check_tolerance(Contents *contents, const Setting *place, double tolerance);

// A generator or a checker that is a file or a folder of the package.
Program *helper_at(const Contents *contents, const char *path, Words includes);

// It is an error unless it then can run. `role` is "the checker", say.
bool build_helper(const Contents *contents, const char *role, const Program *program);

// Runs one with generous limits; the second with this much CPU time.
static const double HELPER_MS = 60000;
RunLimits helper_limits(double cpu_ms);
Completion run_helper(const Command *command);
Completion run_helper_within(const Command *command, double cpu_ms);

// The file itself or, if it has CRLF line ends or a byte-order mark, a copy without them.
const char *clean_copy(const char *path);

// The first by what is filed; and then, if answers are lacking, the first that passes the given
// tests and is not the `suspect`, which may be NULL.
void choose_reference(Contents *contents);
void vet_reference(Contents *contents, const Program *suspect);

// Sets the test's answer, and gives how the program failed or NULL.
const char *run_reference(const Contents *contents, const Program *reference, Case *test,
                          double most_ms);

// The same by the reference, or by `solution` if that is not NULL. A failure is the task's error.
// The answer is taken from the cache, if it is `kept`.
void give_answer(const Contents *contents, const Program *solution, Case *test, bool kept);

// In a new folder, and with its output in a file.
Command generator_command(const Program *program, Words arguments);

// From the cache, if it has run before. `last` is the command that ran before, which may have
// written this test too. Empty after an error.
TestParts generate_files(const Contents *contents, const TestSpec *spec, Command *last);

// Each file of the first, or else of the second.
TestParts test_parts_or(TestParts first, TestParts second);

// But for line ends. False if either is NULL.
bool is_same_test_file(const char *first, const char *second);

// Gives each of the task's tests its files, by making those that the package leaves out.
void complete_tests(Contents *contents);

// Before that, so that no generator is built for nothing.
void take_earlier_files(Contents *contents);
void complete_case(const Contents *contents, Case *test);

extern const Loader package_loader;

// `find` gives the program, or sets the task's error. A package can be judged without its
// validators, so that error only makes this one a skipped one.
typedef const Program *FindValidator(const void *context, const char *name);
void add_validator(Contents *contents, FindValidator *find, const void *context, const char *name,
                   int valid_status);
void add_plain_validator(Contents *contents, const char *path);
Validity run_validators(const Task *task, const Case *test);

typedef enum Convention { CONVENTION_TESTLIB, CONVENTION_ICPC, CONVENTION_CMS } Convention;

// The criteria of `check_by_program`. All its programs must accept.
typedef struct CustomChecker {
  const char *problem; // for messages
  Programs programs;
  Convention convention;
  Words flags;
  bool gives_percent; // of a test's points, and not the points themselves
  bool interacts;     // it is an interactor
  bool may_exceed;    // a test's points, which are only what it earns by default
} CustomChecker;

Checker check_by_program;
uint64_t digest_checker(uint64_t digest, const Case *test);

// For every test, whatever it had.
void set_checker(Contents *contents, Checker *checker, const void *criteria);
CustomChecker *set_checker_program(Contents *contents, const Program *program,
                                   Convention convention);

// For a problem that is interactive, or has several passes. By ICPC's convention its checker is the
// interactor, and gives the input of each next pass. By testlib's the interactor, which may be
// NULL, is another program, and the output of each pass is the input of the next.
void set_icpc_referee(Contents *contents, bool is_interactive, uint32_t most_passes);
void set_testlib_referee(Contents *contents, const Program *interactor, uint32_t interactive_passes,
                         uint32_t passes);
bool has_icpc_checker(const Contents *contents);
uint32_t setting_passes(const Setting *setting, uint32_t otherwise);
// Once its settings are all read.
void finish_referee(Contents *contents);
// False if its referee decides without them, so that a missing one is empty.
bool needs_answers(const Contents *contents);
const char *empty_answer(void);

// Unpacks into the scratch folder, and gives the problem's own folder there.
const char *unpack_archive(const char *path, Words *notes, Error *error);

#endif
