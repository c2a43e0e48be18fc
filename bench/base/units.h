// Numbers as a person reads them.
#ifndef HEADROOM_UNITS_H
#define HEADROOM_UNITS_H

#include <stdint.h>

// 1,000,000
const char *show_count(uint64_t count);

// "400 to 630", or one count where the two are the same.
const char *show_span(uint64_t low, uint64_t high);

// Three significant digits, without an exponent: 0.0123, 1.23, 1,230.
const char *show_number(double value);

// In the unit that suits it: 850 ns, 12.3 µs, 4.56 ms, 1.20 s.
const char *show_duration(double ms);

// A time for a narrow place: "more than 2 s" becomes ">2 s".
const char *in_short(const char *time);

// A ratio as a change: +3.0%
const char *show_change(double ratio);

// 3,456 KiB
const char *show_kib(uint64_t kib);

// The same, but a large round figure as judges state it: 256 MiB.
const char *show_limit(uint64_t kib);

#endif
