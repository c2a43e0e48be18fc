#include <inttypes.h>

#include "problem.h"
#include "saksije/saksije.h"

static uint64_t saksije_total(Header header) { return (uint64_t)header.length * header.parameter; }

static void saksije_check_header(Reading *reading, Header header) {
  if (saksije_total(header) > UINT64_C(100000000000)) {
    reading_remark(reading, &reading->refusal,
                   "found n*k = %" PRIu64 ", expected at most 100000000000", saksije_total(header));
  }
}

static void saksije_check_outcome(Reading *reading, Header header, Outcome outcome) {
  if (outcome.surplus != 0) {
    reading_remark(reading, &reading->refusal,
                   "found amounts that sum to %" PRIu64 ", expected n*k = %" PRIu64,
                   saksije_total(header) + (uint64_t)outcome.surplus, saksije_total(header));
  }
}

static const Impl saksije_impls[] = {
    {"array", "store, then sweep", .kernel = saksije_array},
    {"stream", "sweep while reading", .kernel = saksije_stream},
    {"simd-avx2", "prefix sums in 8 lanes", X86_ONLY(saksije_simd_avx2), .needs = CPU_AVX2},
    {"simd-avx512", "prefix sums in 16 lanes", X86_ONLY(saksije_simd_avx512), .needs = CPU_AVX512},
};

static const Comparison saksije_comparisons[] = {
    {"scanf against buffered", {"stream", "scanf"}, .challenger = {"stream", "buffered"}},
    {.baseline = {"stream", "buffered"}, {"simd-avx512", "avx512"}, .target = 6},
    {.baseline = {"stream", "buffered"}, {"simd-avx2", "sieve"}, .target = 4.5},
};

const Problem saksije_problem = {
    .name = "saksije",
    .summary = "level the soil in a row of flower pots",
    .file_stems = {"saksije", "Saksije"},
    .length = {"n", .statement = {1, 1000000}, .accepted = {1, 10000000}},
    .parameter = {"k", .statement = {0, 1000}, .accepted = {0, 1000000000}},
    .value = {"amount", .statement = {0, 1000000000}, .accepted = {0, 1000000000}},
    .check_header = saksije_check_header,
    .check_outcome = saksije_check_outcome,
    .impls = saksije_impls,
    .impl_count = COUNT_OF(saksije_impls),
    .reference = "array",
    .preferred = {"simd-avx512", "simd-avx2", "stream"},
    .comparisons = saksije_comparisons,
    .comparison_count = COUNT_OF(saksije_comparisons),
};
