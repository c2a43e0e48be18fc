// What a results file says of a task, of its solutions and of its inputs.
#ifndef HEADROOM_OUTLINE_H
#define HEADROOM_OUTLINE_H

#include "model/limits.h"
#include "model/verdict.h"
#include "problem.h"

// Whether a solution did what was expected of it, in a study that checked that.
typedef enum Agreement { AGREEMENT_UNKNOWN, AGREEMENT_YES, AGREEMENT_NO } Agreement;

// An implementation, a reader or a shape. A results file keeps the first seven members.
typedef struct Entry {
  const char *name;
  const char *summary;
  const char *source_digest; // equal for equal sources, or NULL
  const char *language;      // by name, or NULL
  Expectation expected;
  bool is_test; // among shapes: one given input, of no known length
  Agreement as_expected;
  const char *needs;       // an instruction set, or NULL
  const char *skipped;     // why this machine cannot run it, or NULL
  bool uncountable;        // valgrind cannot
  bool breaks_promise;     // a shape whose inputs the statement does not allow
  uint32_t max_length;     // a ceiling below the task's, or 0
  uint32_t checked_length; // where to check one too slow for full size, or 0
  Limits limits; // of a test or a solution that has its own; a results file keeps a test's
} Entry;

typedef LIST_OF(Entry) Entries;
typedef LIST_OF(Comparison) Comparisons;

// The N at which one input fills a cache of the CPU.
typedef struct CacheMark {
  const char *name; // "L1"
  uint64_t kib;
  double length;
} CacheMark;

typedef LIST_OF(CacheMark) CacheMarks;

// What a results file says of a task.
typedef struct Outline {
  const char *name;
  const char *summary;
  Limits limits;
  TimeFactors time_factors; // of the languages that have one
  uint32_t length;          // the statement's largest N, or 0
  const char *timing_shape; // a shape or a test; NULL leaves the choice to the study
  const char *reference;
  const char *default_impl;
  Entries impls; // from the obvious solution to the best
  Entries shapes;
  Comparisons comparisons;
  bool of_kernels;   // its programs are a user's kernels, and its answers are their digests
  CacheMarks caches; // on the timing shape, as a study of such a task found them
  Words notes;       // on how it was read and built
  Words race_words;  // its operand and build options, as `bench` got them; no file keeps these
  const struct SafeLimits *safe_limits; // as a study found them, or NULL
  const struct RunGrid *grid;           // of a study that ran its solutions on every input, or NULL
} Outline;

// 1 for a language that has none, and for NULL.
static inline double time_factor_in(const Outline *outline, const char *language) {
  const TimeFactor *const own = find_named(NAMED(outline->time_factors), language);
  return own != NULL ? own->factor : 1;
}

#endif
