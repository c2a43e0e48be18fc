// The part of a study's page in which the reader compares any two programs. Every figure is worked
// out here and set in tables. templates/picker.js only looks them up there.
#ifndef HEADROOM_PICKER_H
#define HEADROOM_PICKER_H

#include "report/drawing.h"

typedef struct Entrant {
  Key key;         // without an input
  size_t place;    // in its lineup
  Verdict verdict; // over all its inputs; AC for a built-in algorithm alone, which is not judged
} Entrant;

// The programs of one problem that were timed in the same way, and so can be compared.
typedef struct Lineup {
  View view;
  Kind kind;
  LIST_OF(Entrant) programs;
} Lineup;

// One program on one input.
typedef struct Outing {
  Entrant program;
  const Row *timed; // NULL unless it has a time that may enter a ratio
  const char *text; // its time, or why it has none
  bool can_race;
} Outing;

typedef LIST_OF(Outing) Outings;

// All the programs of a lineup on one input.
typedef struct Heat {
  const char *shape;
  uint32_t length; // 0 for a given test
  Outings outings; // those that are timed come first, from the fastest down
} Heat;

typedef LIST_OF(Heat) Heats;

// It has no programs unless the results hold rows of that kind.
Lineup lineup_of(View view, Kind kind);
Heats heats_of(const Lineup *lineup);

// Only for the page; "" if the results hold no two programs to compare.
const char *page_picker(Page *page, const Results *results);

#endif
