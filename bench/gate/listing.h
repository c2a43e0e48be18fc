// What a version offers, as its probe lists it. The gate goes by this and never by its own tables,
// which may be older than the working tree's.
#ifndef HEADROOM_LISTING_H
#define HEADROOM_LISTING_H

#include "base/words.h"

typedef enum Kind { KIND_KERNEL, KIND_READER, KINDS } Kind;

typedef struct ListedProblem {
  const char *name;
  uint32_t min_length;
  uint32_t max_length;
  const char *timing_shape;
  Words shapes;
} ListedProblem;

// A kernel, or a reader on the inputs of one problem.
typedef struct Subject {
  const char *row; // PROBLEM/NAME, or PROBLEM/read/NAME
  Kind kind;
  const char *problem;
  const char *name;
  bool available;
  uint32_t length; // the largest at which to run it
} Subject;

typedef struct Listing {
  LIST_OF(ListedProblem) problems;
  LIST_OF(Subject) subjects;
} Listing;

// False if this is not the output of a probe that the gate can drive.
bool listing_parse(const char *text, Listing *listing);

// NULL if there is none.
const ListedProblem *listed_problem(const Listing *listing, const char *name);
const Subject *listed_subject(const Listing *listing, const char *row);

#endif
