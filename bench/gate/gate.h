// A whole run of the gate: the working tree against its base.
#ifndef HEADROOM_GATE_H
#define HEADROOM_GATE_H

#include "gate/acceptance.h"
#include "gate/checks.h"

typedef struct Gate {
  const char *root;
  const char *problem; // or NULL for all
  bool timed;
  const char *base; // a commit
  const char *valgrind;
  Acceptances acceptances; // those written since the base
  Match match;
  LIST_OF(Standing) standings;
} Gate;

// Both are yet to be built.
Build build_of_tree(const char *root);
Build build_of_commit(const char *root, const char *commit);

// Exits if .regress-base is malformed.
Acceptances gate_acceptances(const char *root, const char *commit);

// Runs every check on a planned match, and sorts its rows. Exits if nothing could be compared.
void gate_run(Gate *gate);

size_t gate_count(const Gate *gate, Status status);

#endif
