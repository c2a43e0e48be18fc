// Which parts an export runs on which CPU, and the only text that is written for it: its heading
// and its `main`.
#ifndef HEADROOM_EXPORT_PLAN_H
#define HEADROOM_EXPORT_PLAN_H

#include "base/base.h"
#include "problem.h"
#include "read/readers.h"

typedef struct Pair {
  const Impl *impl;
  const Reader *reader;
} Pair;

// How values reach the kernel. Each has a file in impl/entry/.
typedef enum Delivery { DELIVER_ARRAY, DELIVER_BLOCKS, DELIVER_SCANS } Delivery;

typedef struct ExportPlan {
  const Problem *problem;
  Pair pairs[CPU_AVX512 + 1]; // at each level; the last is the one that was asked for
  Delivery delivery;
  bool standard_streams;
} ExportPlan;

const char *heading_text(const ExportPlan *plan, bool with_posix);

// With the paths of the levels up to `top`.
const char *main_text(const ExportPlan *plan, CpuLevel top);

#endif
