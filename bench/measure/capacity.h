// The search for the largest N that fits the limits, among a fixed series of lengths.
#ifndef HEADROOM_CAPACITY_H
#define HEADROOM_CAPACITY_H

#include "measure/record.h"

// From 10 up, ten round lengths to a decade, each about a quarter more than the last. The series
// ends at UINT32_MAX.
uint32_t capacity_length(size_t index);

// Of one record for each of the first lengths, the one to run next; or NULL when every length
// between the last that fits and the first that fails has been run.
const Record *next_for_capacity(Records records, Limits limits);

// A stall can make any one run slow. True if the growth of the times that fit already passes the
// limit at the first length that fails.
bool failure_was_expected(Records records, Limits limits);

#endif
