// A program's worst case, among cells that have all been run.
#ifndef HEADROOM_WORST_H
#define HEADROOM_WORST_H

#include "measure/cell.h"

// A time that was screened is set only against another first time.
bool took_longer(const Cell *first, const Cell *second);

Verdict worst_verdict(Cells cells);
Cell *slowest_of(Cells cells);
Cell *deciding_test(Cells cells);    // the same, but a small one only if it fails or is alone
const Cell *culprit_of(Cells cells); // the shortest with the worst verdict

// The highest median, whether or not the answer was right; and the highest peak.
Cell *longest_running(Cells cells);
uint64_t highest_peak_kib(Cells cells);

// Those that use the largest share of their own limit.
Cell *nearest_time_limit(Cells cells);
Cell *nearest_memory_limit(Cells cells);

#endif
