// A small library for the self-test, since no option can add work to the shared code of a user's.
#ifndef HEADROOM_SAMPLE_LIBRARY_H
#define HEADROOM_SAMPLE_LIBRARY_H

#include "commands/regress/checks.h"

// Its one solution against itself, with an input for each shape. NULL after an error.
GateRow *sample_library_row(Error *error);

bool is_of_sample_library(const GateRow *row);

// Builds the working tree's side with a macro that its headers know.
void define_in_tree(GateRow *row, const char *macro);

#endif
