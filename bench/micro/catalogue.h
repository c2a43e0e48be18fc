// Which benchmarks headroom-micro holds. The study walks the same list to ask for them.
#ifndef HEADROOM_CATALOGUE_H
#define HEADROOM_CATALOGUE_H

#include "base/words.h"
#include "kit.h"
#include "read/readers.h"
#include "results/results.h"

typedef struct Micro {
  Kind kind;            // KIND_KERNEL, KIND_REPEATED, KIND_READER or KIND_DIGITS
  const Kit *kit;       // NULL for KIND_DIGITS
  const Impl *impl;     // NULL for readers
  const Reader *reader; // NULL for kernels, and for the floor that reads without parsing
  uint32_t length;
  uint32_t digits; // 0 for every length mixed
} Micro;

typedef LIST_OF(Micro) Micros;

// Those that are compared with each other stand together. It includes what this CPU cannot run.
Micros micro_catalogue(void);

bool micro_available(const Micro *micro);

// Those that share their inputs are the ones to compare.
bool micros_share_inputs(const Micro *first, const Micro *second);

// Such as "kernel/PROBLEM/IMPL/2000" or "digits/READER/9".
const char *micro_name(const Micro *micro);

#endif
