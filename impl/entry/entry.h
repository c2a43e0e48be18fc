#ifndef HEADROOM_ENTRY_H
#define HEADROOM_ENTRY_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// This folder is for exports, where each definition stands in for the solvers' own of that name.
// It needs only ISO C, and is both C99 and C++17.
uint32_t read_number(FILE *file, uint32_t min, uint32_t max);

static inline void require(bool holds, const char *complaint) {
  if (!holds) {
    fprintf(stderr, "%s\n", complaint);
    exit(2);
  }
}

// EOF at the end.
int next_byte(FILE *file);

#endif
