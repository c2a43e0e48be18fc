// A cell of the run table: the runs of one program on one case.
#ifndef HEADROOM_CELL_H
#define HEADROOM_CELL_H

#include "measure/trial.h"
#include "process/store.h"

typedef struct Cell Cell;
typedef LIST_OF(Cell *) Cells;

// How many samples it needs in all, for what has been seen so far.
typedef size_t Question(const Cell *cell);

// Takes one sample, on the cell's `test`.
typedef Trial Instrument(const Cell *cell);

struct Cell {
  const Task *task;
  const Program *program;
  const Case *test; // with `seeds`, the one that it last ran on
  Rules rules;
  size_t quota;       // samples that it gets, whatever the question
  Question *question; // may be NULL
  const Cells *peers; // those that the question is about, itself too
  double line;        // that it asks about
  double patience_ms; // for that question, or 0
  bool confirms_stop; // a stop counts only if it repeats, since a machine can stall
  // To rotate inputs: each round takes the next of this many seeds.
  uint32_t seeds;
  const char *input;
  uint32_t length;
  // Cells of one batch run back to back on one CPU, and so do the batches of one block.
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
  bool is_moot;     // its screening was too slow, and no verdict depends on whether it really is
  bool is_remembered; // its record comes from the store
  StoreKey key;
  Dependencies dependencies;
};

// A new one, with a quota of one and the limits of its program on its test.
Cell *cell_on(const Task *task, const Program *program, const Case *test, Rules rules);

// Whether its record is still that of its screening; and whether other runs shared the machine
// then.
static inline bool is_screened(const Cell *cell) { return cell->sharers > 0; }
static inline bool had_neighbours(const Cell *cell) { return cell->sharers > 1; }

// These are for one that has been run.
Verdict cell_verdict(const Cell *cell);

// Its median, or the time at which its last run ended.
double cell_ms(const Cell *cell);

// The same over its language's factor: the time limit of the task that it would just reach.
double cell_base_ms(const Cell *cell);

// Whether it takes at least this many times its limit, or was stopped.
bool is_over_by(const Cell *cell, double margin);

// The mean of its runs, or of the one that was stopped.
Usage cell_usage(const Cell *cell);

#endif
