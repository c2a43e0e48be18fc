#include "problem.h"
#include "tva/tva.h"

static const Impl tva_impls[] = {
    {"quadratic", "scan all earlier values", tva_quadratic, .max_length = 200000,
     .checked_length = 3000},
    {"segtree-recursive", "segment tree, from the root", .kernel = tva_segtree_recursive},
    {"segtree", "segment tree, from the leaves", .kernel = tva_segtree},
    {"fenwick", "Fenwick tree of prefix maxima", .kernel = tva_fenwick},
    {"staircase", "undominated sums in a 64-ary bitset", .kernel = tva_staircase},
    {"wide-avx2", "16-ary tree, two vectors a node", X86_ONLY(tva_wide_avx2), .needs = CPU_AVX2},
    {"wide-avx512", "16-ary tree, one vector a node", X86_ONLY(tva_wide_avx512),
     .needs = CPU_AVX512},
    {"batch-avx2", "16-ary tree, eight values at a time", X86_ONLY(tva_batch_avx2),
     .needs = CPU_AVX2},
    {"onepass-avx2", "8-ary tree, both directions in one pass", X86_ONLY(tva_onepass_avx2),
     .needs = CPU_AVX2},
};

static const Comparison tva_comparisons[] = {
    {"segment tree against Fenwick", {.impl = "segtree"}, .challenger = {.impl = "fenwick"}},
    {.baseline = {.impl = "fenwick"}, {.impl = "wide-avx512"}, .target = 4},
    {.baseline = {.impl = "fenwick"}, {.impl = "wide-avx2"}, .target = 3},
    {.baseline = {.impl = "fenwick"}, {.impl = "batch-avx2"}, .target = 3.5},
    {.baseline = {"fenwick", "buffered"}, {"batch-avx2", "avx512"}, .target = 3},
    {.baseline = {.reader = "buffered"}, {.reader = "avx512"}, .target = 3},
    {.baseline = {.reader = "buffered"}, {.reader = "avx2"}, .target = 3},
};

const Problem tva_problem = {
    .name = "tva",
    .summary = "the heaviest increasing subsequence, forwards and backwards (TVA++)",
    .file_stems = {"tva++"},
    .length = {"N", .statement = {1, 200000}, .accepted = {1, 10000000}},
    .parameter = {"P", .statement = {1, 1000000}, .accepted = {1, 10000000}},
    .value = {"value", .statement = {1, 100000}, .accepted = {0, TVA_CEILING}},
    .impls = tva_impls,
    .impl_count = COUNT_OF(tva_impls),
    .reference = "segtree",
    .large_reference = "fenwick",
    .preferred = {"onepass-avx2", "fenwick"},
    .comparisons = tva_comparisons,
    .comparison_count = COUNT_OF(tva_comparisons),
};
