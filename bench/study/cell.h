// A whole program on one shape at one length, and the taking of its samples.
#ifndef HEADROOM_CELL_H
#define HEADROOM_CELL_H

#include "problem/cases.h"
#include "problem/pairs.h"
#include "study/study.h"

typedef struct Cell {
  Row *row;
  Pair pair; // a floor has only its kit
  const Shape *shape;
} Cell;

typedef LIST_OF(Cell) Cells;

// Adds the row, as skipped if this CPU cannot run it.
Cell cell_create(Study *study, const Kit *kit, Key key);

// The input of a round.
Case cell_case(const Cell *cell, size_t round);

// Runs it once and checks the answer, unless the row has been stopped or has failed.
void cell_sample(const Study *study, const Cell *cell, size_t round);

// One round: each of `cells` once, in a random order.
void cells_sample(Study *study, Cells cells, size_t round);

// How far it reaches towards the nearer limit: 1 is on it. Infinite for a row without a time.
double cell_load(const Study *study, const Cell *cell);

// Whether the report quotes this pair, and so it is sampled in full wherever it lies.
bool pair_featured(const Results *results, const Subject *subject, Key key);

#endif
