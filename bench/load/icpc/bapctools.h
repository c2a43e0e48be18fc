// BAPCtools' generators.yaml, which lists the tests of an ICPC package and says how each is made.
#ifndef HEADROOM_BAPCTOOLS_H
#define HEADROOM_BAPCTOOLS_H

#include "load/icpc/icpc.h"

// Of one test or group.
typedef struct TestRule {
  const char *path;        // from data/, without an extension
  const char *home;        // the same, but for an included test the path of its original
  const Setting *entry;    // a map
  Words command;           // of its generator, with {seed} still to be filled; or none
  uint32_t seed;           // the same as BAPCtools gives it
  uint32_t tries;          // of the generator
  const Setting *solution; // that gives its answer. Empty forbids any; NULL leaves it open
  TestParts given;         // what it copies or spells out, which beats what is generated
  TestParts stored;        // what lies in data/, perhaps from an earlier form of the rule
  TestSpec *spec;          // NULL if no test comes of it
} TestRule;

typedef LIST_OF(TestRule) TestRules;

typedef struct Rulebook {
  Icpc icpc;
  const Setting *top;
  TestRules groups;
  TestRules tests;     // also those that a group includes, under their paths there
  const char *package; // absolute
  const char *staging; // a scratch folder of links to its entries, with a data/ of its own
} Rulebook;

// NULL for a package without the file, and after an error.
Rulebook *read_rulebook(const Icpc *icpc);

// As read_icpc_tests, but of the data/ that the rules describe. Gives what read_rulebook does.
Rulebook *read_tests_by_rules(const Icpc *icpc);

// Once the submissions are read. `book` may be NULL.
void assign_solutions(Rulebook *book);

// The steps of those.
void stage_package(const Rulebook *book);
void assign_generators(Rulebook *book);
void make_tests_by_rules(Contents *contents);

// Puts a link at this path of the staging folder; or nothing, if `target` is NULL. Gives the whole
// path.
const char *stage_file(const Rulebook *book, const char *path, const char *target);

// Whether data/ holds both its input and its answer.
static inline bool is_stored(const TestRule *rule) {
  return rule->stored.input != NULL && rule->stored.answer != NULL;
}

#endif
