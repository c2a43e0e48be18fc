// A whole run of the gate: the working tree against its base. Also the gate measuring itself.
#ifndef HEADROOM_GATE_H
#define HEADROOM_GATE_H

#include "commands/regress/acceptance.h"
#include "commands/regress/checks.h"
#include "load/version/version.h"

typedef struct Gate {
  Project project; // its error is the gate's
  bool timed;
  bool times_uncounted; // even without `timed`
  bool among_many;      // its problem may then be new
  Limits limits;        // each is 0 to keep the problem's own, until both sides are built
  const char *base;     // a commit
  bool same_as_base;
  const char *valgrind;
  Acceptances acceptances; // those written since the base
  Pairing pairing;
} Gate;

// Finds the checkout and the base that `ref` names, or for NULL the usual one. An error
// gives its remedy.
void gate_locate(Gate *gate, const char *ref);

// The same, from another gate that has the same root.
void gate_locate_as(Gate *gate, const Gate *other);

// Loads the working tree's side, and gives the programs that are to be built. The second then
// builds both sides and plans their rows. Without a base, the working tree is both.
TaskPrograms gate_load(Gate *gate);
void gate_build(Gate *gate);
Tasks gate_base_at(Gate *gate, const char *commit);

// Runs every check on those rows, and sorts them. For the second, it is an error if nothing could
// be compared.
void gate_run(Gate *gate);
void gate_check_compared(const Gate *gate);

// Adds the rows of one problem to those of many, for their summary. They are not sorted.
void gate_merge(Gate *all, const Gate *one);

// In any shard.
bool gate_has_rows(const Gate *gate);

size_t gate_count(const Gate *gate, RowResult result);
ExitCode gate_code(const Gate *gate);

// The rows of the default programs, in the order of their problems.
GateRows default_rows(const Gate *gate);

// For a terminal it is short: of the rows that are fine, it shows only the worst few.
// `errors` are those of problems that could not be checked at all.
void summary_print(const Gate *gate, Words errors);
const char *summary_markdown(const Gate *gate, Words errors);
json_t *summary_json(const Gate *gate);

// Such rows share one sentence for each judge.
bool row_lacks_data(const GateRow *row);

// Sentences: on each row's losses and gains, on the limits, on what went unchecked, and on what to
// do next.
Words summary_findings(const Gate *gate);
Words summary_limits(const Gate *gate);
Words summary_unchecked(const Gate *gate);
Words summary_advice(const Gate *gate);

// Runs `trials` on unchanged code, and a third as many with each kind of injected fault, unless
// `deadline` on the clock of seconds_now comes first. Prints the false alarms and the misses,
// unless there is an error.
ExitCode self_test(const Gate *gate, size_t trials, double deadline, bool as_json);

#endif
