// Verdicts, and those that a solution's author expects. measure/record.h says when each is given.
#ifndef HEADROOM_VERDICT_H
#define HEADROOM_VERDICT_H

#include "model/subtask.h"

// From best to worst.
typedef enum Verdict {
  VERDICT_AC,
  VERDICT_BORDERLINE,
  VERDICT_TLE,
  VERDICT_MLE, // a judge ends a program the moment that it passes the memory limit
  VERDICT_WA,
  VERDICT_RE,
  VERDICT_CE,
} Verdict;

extern const char *const verdict_names[VERDICT_CE + 1];
const char *verdict_name(Verdict verdict);

typedef enum Verdicts {
  SOME_AC = 1 << VERDICT_AC,
  SOME_TLE = 1 << VERDICT_TLE,
  SOME_MLE = 1 << VERDICT_MLE,
  SOME_WA = 1 << VERDICT_WA,
  SOME_RE = 1 << VERDICT_RE,
  SOME_CE = 1 << VERDICT_CE,
  SOME_FAILURE = SOME_TLE | SOME_MLE | SOME_WA | SOME_RE,
  SOME_ANY = SOME_AC | SOME_FAILURE,
} Verdicts;

// "WA or TLE". Beside RE, MLE goes without saying.
const char *name_verdicts(uint32_t verdicts);

// One rule of a package for one solution. A member that is zeroed asks for nothing.
typedef struct Requirement {
  const char *scope;      // names the tests that it is about; NULL for all
  Words tests;            // the names of those, sorted
  uint32_t forbidden;     // on each of them; this may hold AC
  uint32_t required;      // one of these on at least one
  uint32_t first_failure; // the first that fails has one of these; with AC, none need fail
  const char *message;    // that the checker must write about one of them
  const Subtask *scored;  // whose score lies from `least` to `most`
  double least;
  double most;
  bool partial;     // instead, that subtask must pass, but not with its best score
  bool lower_bound; // the time limit must leave room above its times on them
  bool upper_bound; // it must be well over the time limit on one of them
} Requirement;

typedef LIST_OF(Requirement) Requirements;

// Zeroed where nothing is said. The solution may then be slow or large, but not wrong.
typedef struct Expectation {
  const char *name;   // "AC", "TLE or AC"
  uint32_t permitted; // on at least some tests
  uint32_t required;  // one of them on some test, unless this is 0
  Requirements rules; // all of which hold too, where its package says more than that
  Words unapplied;    // its package's rules that headroom cannot check, each as a noun phrase
} Expectation;

bool rule_covers(const Requirement *rule, const char *test);

// The verdicts that it may get on the test of this name.
uint32_t permitted_on(Expectation expected, const char *test);

// BORDERLINE may be either of two verdicts, so both must be permitted.
bool is_permitted(uint32_t permitted, Verdict verdict);

// Whether its times bound the time limit: from below, on this test or for NULL on any; from above.
bool is_lower_bound(Expectation expected, const char *test);
bool is_upper_bound(Expectation expected);

// On at least some tests, of which one that passes always is.
bool permits(Expectation expected, Verdict verdict);
bool must_pass(Expectation expected);
bool is_meant_to_fail(Expectation expected);
bool may_be_wrong(Expectation expected);

#endif
