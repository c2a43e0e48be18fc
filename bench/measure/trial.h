// One program on one case, run and checked.
#ifndef HEADROOM_TRIAL_H
#define HEADROOM_TRIAL_H

#include "measure/run_rules.h"

// Its texts are in the arena that was current when it was made. Each is NULL where it has none.
typedef struct Trial {
  Status status;
  Stop stop;
  bool flooded;         // it is wrong, and printed far more than the answer holds
  bool marked;          // its output began with a byte-order mark, which was passed over
  bool refused_memory;  // its runtime gave up for lack of it
  bool passed_memory;   // that, or its peak is over the limit
  bool strayed;         // it is of a commit, but read the working tree; that counts as a crash
  bool failed_later;    // it is a kernel, and had answered a call before the one that failed
  uint32_t failed_turn; // among the inputs of a workload
  uint32_t pass;        // of a test with a referee: the one that failed, or else the slowest
  Deadlock deadlock;
  int signal;
  int exit_status;
  double ms;   // of CPU time; for a kernel or a reader alone, of one call
  Usage usage; // of a whole program; zeroed for a part, and by other instruments
  double wall_ms;
  double asleep_ms;
  uint64_t peak_kib;
  uint64_t mapped_kib;
  double within_memory_ms; // the CPU time that it used before `passed_memory`
  Points points;
  uint64_t messages;       // a bit for each of the task's messages that the checker wrote
  const char *complaint;   // such as "exited with status 1" or "printed '7', expected 8"
  const char *printed;     // the start of its output, on one line
  const char *answer_file; // where it did not answer on standard output
  const char *other_files; // that it left in its folder
  const char *next_input;  // only from trial_of: that of the pass which is to follow
} Trial;

// A copy with its texts in that arena.
Trial trial_kept_in(Arena *arena, Trial trial);

// A program gets a folder of its own, and the input both on standard input and under each of the
// contest's names. Its output is the contest's file if it made one. Outside a judge's rules, one
// that names its input needs no folder. Once the task has an error, nothing runs: it has "crashed".
Trial trial_run(const Task *task, const Program *program, const Case *test, Rules rules);

// For an instrument that sees one run: makes the passes before this one, and gives it as a case for
// trial_run, which ends them. With 0, or if an earlier pass now fails, that is the whole test.
const Case *reach_pass(const Task *task, const Program *program, const Case *test, Rules rules,
                       uint32_t number);

// A file that holds the output of the caller's latest trial.
const char *trial_output(void);

bool killed_from_outside(const Trial *trial);

// Whether it was stopped while sleeping, blocked or suspended, not while computing.
bool trial_stalled(const Trial *trial, Rules rules);

// Checks a run that has ended, and removes its folder.
Trial trial_of(const Dialogue *dialogue, const Task *task, const Program *program, const Case *test,
               const Command *command);

#endif
