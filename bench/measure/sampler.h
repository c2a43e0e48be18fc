// The one loop that takes timed samples. Each round runs the subjects that are due, in a new random
// order, and a subject drops out once its question is settled.
#ifndef HEADROOM_SAMPLER_H
#define HEADROOM_SAMPLER_H

#include "measure/trial.h"
#include "process/store.h"

typedef struct Subject Subject;
typedef LIST_OF(Subject *) Subjects;

// How many samples it needs in all, for what has been seen so far.
typedef size_t Question(const Subject *subject);

// Takes one sample, on the subject's `test`.
typedef Trial Instrument(const Subject *subject);

struct Subject {
  const Task *task;
  const Program *program;
  const Case *test; // with `seeds`, the one that it last ran on
  Rules rules;
  size_t quota;          // samples that it gets, whatever the question
  Question *question;    // may be NULL
  const Subjects *peers; // those that the question is about, itself too
  double line;           // that it asks about
  bool confirms_stop;    // a stop counts only if it repeats, since a machine can stall
  // To rotate inputs: each round takes the next of this many seeds.
  uint32_t seeds;
  const char *input;
  uint32_t length;
  // Subjects of one batch run back to back on one CPU, and so do the batches of one block.
  uint32_t block;
  uint32_t batch;
  Instrument *instrument; // NULL for trial_run
  void *context;          // for the question and the instrument
  Record record;
  Trial last;
  double seconds;   // that it took on the clock
  double first_ms;  // of its first run, which stays known when that is taken again alone
  size_t sharers;   // while its record is that of a screening: the workers of the pool. Otherwise 0
  bool was_stopped; // in its screening, so its dependencies are only those of a run that is stopped
  bool is_remembered; // its record comes from the store
  StoreKey key;
  Dependencies dependencies;
};

typedef struct Plan {
  // Each subject's samples are spread evenly over this many rounds, or with 0 taken at once.
  // Subjects whose counts divide each other share their rounds.
  uint32_t rounds;
  double seconds; // after which no round begins, or 0
  bool shows_progress;
  uint64_t seed; // of the order, or 0 for a new one
} Plan;

// The rounds of a plan fall into this many passes. A subject with as many samples is in each.
enum { PASSES = INTERVAL_SAMPLES };

// Only outside the pool. A subject that needs more samples than a screening or the store gave it,
// or that is in doubt, starts again.
void sample(Subjects subjects, Plan plan);

// Its first run, by the screening of its rules. It may be in the pool.
void screen(Subject *subject);

// Whether it was screened, and its verdict might be another without its neighbours.
bool is_in_doubt(const Subject *subject);

// A new subject with a quota of one; and a subject after the runs that it needs by itself.
Subject *subject_on(const Task *task, const Program *program, const Case *test, Rules rules);
Subject *sampled(Subject *subject);

// A shared machine's changes of speed, or one busy neighbour, move a time by up to this factor.
static const double CLEAR_FACTOR = 2;

// Does the program fit its limits? Its peers are its other cases. Only the runs that could change
// the verdict are repeated.
Question until_verdict;

// Is a ratio above `line`, or not?
typedef enum RatioTest { RATIO_OPEN, RATIO_NOT_ABOVE, RATIO_ABOVE, RATIO_UNCLEAR } RatioTest;
RatioTest test_ratio(Samples ratios, double line);

// Samples the two until that is settled, or one fails, and gives the ratio of each round. `seed` is
// a plan's.
Samples sample_ratio(Subject *numerator, Subject *denominator, double line, uint64_t seed);

// A time that was screened is set only against another first time.
bool took_longer(const Subject *first, const Subject *second);

// Of subjects that have all been run.
Verdict subject_verdict(const Subject *subject);
Verdict worst_verdict(Subjects subjects);
Subject *slowest_of(Subjects subjects);
Subject *deciding_test(Subjects subjects); // the same, but a small one only if it fails or is alone
const Subject *culprit_of(Subjects subjects); // the shortest with the worst verdict

// The highest median, whether or not the answer was right; and the highest peak.
Subject *longest_running(Subjects subjects);
uint64_t highest_peak_kib(Subjects subjects);

// Those that use the largest share of their own limit.
Subject *nearest_time_limit(Subjects subjects);
Subject *nearest_memory_limit(Subjects subjects);

// The mean of its runs, or of the one that was stopped.
Usage subject_usage(const Subject *subject);

// Its median, or the time at which its last run ended.
double subject_ms(const Subject *subject);

#endif
