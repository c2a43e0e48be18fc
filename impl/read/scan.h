// What every fast reader is: a function that takes plain numbers from the input, quickly.
#ifndef HEADROOM_SCAN_H
#define HEADROOM_SCAN_H

#include "read/input.h"

enum { PLAIN_DIGITS = 10, SHORT_MAX = 9999 };

// `max` is at most 4 * 10^9.
typedef struct Range {
  uint32_t min;
  uint32_t max;
} Range;

static inline bool in_range(Range range, uint64_t value) {
  return value - range.min <= range.max - range.min;
}

// Stores up to `wanted` numbers and returns how many. It takes only plain ones: up to PLAIN_DIGITS
// digits, within `range`, followed by an ASCII blank. It may stop anywhere before anything else,
// and when it returns 0 the careful reader takes the next number. So no scan accepts or refuses
// a file, and all readers agree.
typedef size_t Scan(Input *input, Range range, uint32_t *values, size_t wanted);

Scan scan_scanf, scan_getchar, scan_buffered, scan_mmap, scan_swar, scan_avx2, scan_sieve,
    scan_avx512;

#endif
