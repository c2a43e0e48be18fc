// A program's verdict and its worst case, among cells that have all been run. Those that choose a
// cell give the first of equals, and NULL if there are no cells.
#ifndef HEADROOM_WORST_H
#define HEADROOM_WORST_H

#include "measure/cell.h"

// A time that was screened is set only against another first time, and one that is moot gives way.
bool took_longer(const Cell *first, const Cell *second);

Verdict worst_verdict(Cells cells);

// The largest share of its own time limit; but one that was stopped is worse, and one that failed
// is worst.
Cell *slowest_of(Cells cells);

// The same, but a small one only if it fails or is alone.
Cell *deciding_test(Cells cells);

// The shortest with the worst verdict.
const Cell *culprit_of(Cells cells);

// Whether its program may not get this verdict on this test.
bool contradicts(const Cell *result);

// The one that gives the verdict of a program of which one is expected: the worst that is not
// permitted; failing that, the worst that is required; or the worst.
Cell *decisive_among(Cells results);

// Whether a wrong answer or a crash contradicts what is expected. A program of which nothing is
// said may be slow but never wrong, even where a judge would stop it first.
bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits);

// The highest median, whether or not the answer was right; and the highest peak.
Cell *longest_running(Cells cells);
uint64_t highest_peak_kib(Cells cells);

// Those that use the largest share of their own limit.
Cell *nearest_time_limit(Cells cells);
Cell *nearest_memory_limit(Cells cells);

#endif
