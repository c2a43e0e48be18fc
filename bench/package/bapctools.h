// BAPCtools' generators.yaml, which lists the tests of an ICPC package and says how each is made.
#ifndef HEADROOM_BAPCTOOLS_H
#define HEADROOM_BAPCTOOLS_H

#include "package/icpc.h"

// Of one test or group.
typedef struct TestRule {
  const char *path;        // from data/, without an extension
  const Setting *entry;    // a map
  Words command;           // of its generator, with {seed} still to be filled; or none
  uint32_t seed;           // the same as BAPCtools gives it
  uint32_t tries;          // of the generator
  const Setting *solution; // that gives its answer, or NULL
  size_t spec;             // its place among the package's tests, from 1; 0 if it is none
} TestRule;

typedef LIST_OF(TestRule) TestRules;

// Zeroed for a package without the file.
typedef struct Rulebook {
  const Setting *top;
  TestRules groups;
  TestRules tests; // also those that a group includes, under their paths there
} Rulebook;

Rulebook read_rulebook(const Icpc *icpc);

// As read_icpc_tests, but it adds the tests that the rules list and data/ lacks.
Rulebook read_tests_by_rules(const Icpc *icpc);

// Once the submissions are read.
void assign_solutions(const Icpc *icpc, Rulebook book);

#endif
