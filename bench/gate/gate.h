// A whole run of the gate: the working tree against its base. Also the gate measuring itself.
#ifndef HEADROOM_GATE_H
#define HEADROOM_GATE_H

#include "gate/acceptance.h"
#include "gate/checks.h"
#include "version/version.h"

typedef struct Gate {
  Project project; // its error is the gate's
  bool timed;
  bool times_uncounted; // even without `timed`
  Limits limits;        // each is 0 to keep the problem's own, until both sides are built
  const char *base;     // a commit
  bool same_as_base;
  const char *valgrind;
  Acceptances acceptances; // those written since the base
  Pairing pairing;
  LIST_OF(LimitCheck) limit_checks;
} Gate;

// Finds the checkout and the base that `ref` names, or for NULL the usual one. An error
// gives its remedy.
void gate_locate(Gate *gate, const char *ref);

// Builds both sides and plans their rows. Without a base, the working tree is both.
void gate_build(Gate *gate);
Tasks gate_base_at(Gate *gate, const char *commit);

// Runs every check on those rows, and sorts them. It is an error if nothing could be compared.
void gate_run(Gate *gate);

size_t gate_count(const Gate *gate, RowResult result);
bool gate_times(const Gate *gate, const GateRow *row);

// For a terminal it is short: of the rows that are fine, it shows only the worst few.
void summary_print(const Gate *gate);
const char *summary_markdown(const Gate *gate);
const char *summary_json(const Gate *gate);

// Sentences on what went unchecked, and on what to do next.
Words summary_unchecked(const Gate *gate);
Words summary_advice(const Gate *gate);

// Runs `trials` on unchanged code, and a third as many with each kind of planted fault, unless
// `deadline` on the clock of seconds_now comes first. Prints the false alarms and the misses,
// unless there is an error.
ExitCode self_test(const Gate *gate, size_t trials, double deadline, bool as_json);

#endif
