// An input with its answer and its checker.
#ifndef HEADROOM_CASE_H
#define HEADROOM_CASE_H

#include "model/program.h"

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
typedef LIST_OF(const Case *) Cases;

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
  const char *feedback;   // all that it wrote for the judges, or NULL
  const char *next_input; // of a pass that is accepted and is not the last; or NULL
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
  Cases turns;            // of a workload: the inputs that a kernel or a reader takes in turn
  bool is_short_rotation; // they hold so few values that a CPU may learn their branches
  const struct Referee *referee; // NULL if a solution just runs once, on files
  uint32_t pass;                 // from 1, if the case stands for just one pass of such a test
  const Case *whole_test;        // these two are of such a pass
  const char *referee_folder;
  uint64_t stated_digest; // of its input and answer, if its task defers it; otherwise 0
};

static inline bool is_deferred(const Case *test) {
  return test->stated_digest != 0 && test->answer == NULL;
}

// A list of one.
Cases only_case(const Case *test);

// It is an error if a file of the test is only Git LFS's pointer to it.
bool check_downloaded(const Case *test, Error *error);

// `pattern` is as in a shell, and may leave out the folders: "big*" matches "secret/big-1". NULL
// matches every name.
bool name_matches(const char *name, const char *pattern);
Cases tests_matching(Cases tests, const char *pattern);

// One word, fit for a file name; and with the case's own: "max random".
const char *group_name(Group group);
const char *case_title(const Case *test);

#endif
