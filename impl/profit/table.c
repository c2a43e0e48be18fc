#include <inttypes.h>

#include "problem.h"
#include "profit/profit.h"

static void profit_check_outcome(Reading *reading, Header header, Outcome outcome) {
  (void)header;
  if (outcome.answer > INT32_MAX) {
    reading_remark(reading, &reading->note,
                   "the answer, %" PRId64
                   ", breaks the statement's promise that it fits in 32 bits",
                   outcome.answer);
  }
}

static const Impl profit_impls[] = {
    {"dp-table", "dynamic program, full table", profit_dp_table, .max_length = 5000},
    {"dp", "dynamic program, one row", profit_dp, .max_length = 100000},
    {"heap", "slope trick on a binary heap", .kernel = profit_heap},
    {"pava", "pooled medians in mergeable heaps", .kernel = profit_pava},
    {"radix", "one radix sort, then a bitset", .kernel = profit_radix},
};

static const Comparison profit_comparisons[] = {
    {"DP against slope trick", {.impl = "dp"}, .challenger = {.impl = "heap"}},
    {.baseline = {.impl = "heap"}, {.impl = "radix"}, .target = 5},
    {.baseline = {.impl = "heap"}, {.impl = "radix"}, .target = 1, .length = 500},
    {.baseline = {.impl = "heap"}, {.impl = "radix"}, .target = 1, .length = 1000000},
    {.baseline = {"heap", "buffered"}, {"radix", "avx512"}, .target = 2.5, .length = 200000},
};

const Problem profit_problem = {
    .name = "profit",
    .summary = "make a row of poles rise or fall at the least cost",
    .file_stems = {"profit"},
    .length = {"N", .statement = {1, 2000}, .accepted = {1, 10000000}},
    .value = {"height", .statement = {0, 1000000000}, .accepted = {0, 1000000000}},
    .check_outcome = profit_check_outcome,
    .impls = profit_impls,
    .impl_count = COUNT_OF(profit_impls),
    .reference = "dp",
    .large_reference = "heap",
    .preferred = {"radix"},
    .comparisons = profit_comparisons,
    .comparison_count = COUNT_OF(profit_comparisons),
};
