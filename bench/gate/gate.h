// A whole run of the gate: the working tree against its base. Also the gate measuring itself.
#ifndef HEADROOM_GATE_H
#define HEADROOM_GATE_H

#include "gate/acceptance.h"
#include "gate/checks.h"
#include "package/package.h"

typedef struct Gate {
  const char *root;
  const char *problem; // or NULL for all
  const char *package; // the path of a user's own problem, in place of headroom's source; or NULL
  const Toolchain *toolchain; // for that
  bool timed;
  bool times_uncounted; // even without `timed`
  Limits limits;        // of a package, each is 0 to keep its own
  const char *base;     // a commit
  bool same_as_base;
  const char *valgrind;
  Acceptances acceptances; // those written since the base
  Pairing pairing;
  LIST_OF(LimitCheck) limit_checks;
} Gate;

// Finds the checkout and the base that `ref` names, or for NULL the usual one. Exits, with the
// remedy, if the gate cannot run there.
void gate_locate(Gate *gate, const char *ref);

// Builds both sides and plans their pairing. Without a base, the working tree meets itself.
void gate_build(Gate *gate);

// The parts of that for a package: loading one side, building its solutions, and all of both.
void build_package(const Gate *gate, Build *build);
void build_solutions(const Gate *gate, const Build *build);
void build_both_packages(const Gate *gate);

// Runs every check on a planned pairing, and sorts its rows. Exits if nothing could be compared.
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
// `deadline` on the clock of seconds_now comes first. Prints the false alarms and the misses.
ExitCode self_test(const Pairing *pairing, size_t trials, double deadline, bool as_json);

#endif
