// The samples of one program on one input, and all that is concluded from them. Every command takes
// its verdicts from here.
#ifndef HEADROOM_RECORD_H
#define HEADROOM_RECORD_H

#include "base/stats.h"
#include "model/task.h"

typedef enum Status {
  STATUS_OK,
  STATUS_STOPPED,     // far past a limit
  STATUS_NOT_RETRIED, // its implementation was stopped with another reader, or on another shape
  STATUS_SKIPPED,     // the CPU, or a tool, cannot run it
  STATUS_WRONG,
  STATUS_CRASHED,
  STATUSES,
} Status;

// Only a record that is STATUS_OK has times.
typedef struct Record {
  Status status;
  Samples ms;
  Samples rounds; // of each time that was taken in one
  Samples passes;
  Samples peak_kib;
  const char *detail; // what went wrong
  bool out_of_memory; // it was stopped for that, gave up, or failed after passing the limit
  double failed_ms;   // how long the run took that was wrong or crashed
  Samples user_ms;    // with each time, where the launcher took it
  Samples system_ms;
  Samples page_faults;
  // Of the runs that passed the memory limit, the least CPU time that one used before it did. With
  // none, or where a results file lacks it, 0.
  double within_memory_ms;
} Record;

typedef LIST_OF(const Record *) Records;

bool record_is_timed(const Record *record);
bool record_failed(const Record *record);
uint64_t record_peak_kib(const Record *record);

// 0 before its first run, and then its median. Above any time come not retried, stopped, and
// failed.
double record_rank(const Record *record);

// The median, with an interval that also spans the medians of its passes: the samples of one pass
// may all have met the same change of speed.
Estimate record_time(const Record *record);

// The ratio of the two times in each round that has both.
Samples paired_ratios(const Record *numerator, const Record *denominator);

// Their median. With too few of them, the ratio of the two medians, which has no interval.
Estimate record_ratio(const Record *numerator, const Record *denominator);

// The kernel's CPU time is good to about 0.1 ms. Its peak memory reads up to 228 KiB low, and some
// judges take 8192 KB to mean 8000 KiB.
static const double CPU_ERROR_MS = 0.1;
enum { MEMORY_ERROR_KIB = 256 };

// BORDERLINE when the middle 80% of the runs, or the instrument's error, straddles a limit.
Verdict time_verdict(Samples cpu_ms, Limits limits);
Verdict memory_verdict(uint64_t peak_kib, Limits limits);

// The time that settles that verdict: the 10th percentile for TLE, and otherwise the 90th.
double deciding_ms(Samples cpu_ms, Limits limits);

// As at a judge, a run that breaks a limit is TLE or MLE whatever it prints. It would end at
// the time limit, so memory that it takes after that does not count.
Verdict record_verdict(const Record *record, Limits limits);

// Among records of rising N: the first that is over a limit and, below it, the last that is AC.
// Each may be NULL.
typedef struct Capacity {
  const Record *fitting;
  const Record *failing;
} Capacity;

Capacity capacity_of(Records records, Limits limits);

#endif
