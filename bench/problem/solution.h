// A program to judge: somebody's file, or one of our own pairs.
#ifndef HEADROOM_SOLUTION_H
#define HEADROOM_SOLUTION_H

#include "problem/compile.h"
#include "problem/pairs.h"

typedef struct Solution {
  const Kit *kit;
  const char *name;
  Words words;       // the command that runs it
  const Impl *impl;  // if it is one of our own
  const char *bytes; // of the file as submitted, searched for clues
  size_t size;
  bool interpreted;
  Build build; // zeroed unless the file is C or C++
} Solution;

Solution solution_of_pair(Pair pair);

// Builds the file if it is a source. Exits if it is no source, script or executable.
Solution solution_of_file(const Kit *kit, const char *path, Toolchain toolchain);

bool solution_mentions(const Solution *solution, const char *text);

#endif
