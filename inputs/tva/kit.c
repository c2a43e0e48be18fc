#include "kit.h"

extern const Problem tva_problem;

enum { MAX_VALUE = 100000, MAX_TERMS = 1000000 };

// Large, so that the answer needs 64 bits, and as often odd as even.
static void choose_terms(Instance *instance, Random *random) {
  instance->header.parameter = random_between(random, MAX_TERMS - 999, MAX_TERMS);
}

static void fill_random(Instance *instance, Random *random) {
  choose_terms(instance, random);
  fill_uniform(instance, random, 1, MAX_VALUE);
}

static void fill_largest_file(Instance *instance, Random *random) {
  instance->header.parameter = MAX_TERMS;
  fill_uniform(instance, random, MAX_VALUE, MAX_VALUE);
}

static void fill_rising(Instance *instance, Random *random) {
  choose_terms(instance, random);
  fill_ramp(instance, 1, MAX_VALUE);
}

static void fill_falling(Instance *instance, Random *random) {
  fill_rising(instance, random);
  reverse_values(instance->values, instance->header.length);
}

static void fill_all_equal(Instance *instance, Random *random) {
  instance->header.parameter = MAX_TERMS - 1;
  const uint32_t value = random_between(random, 1, MAX_VALUE);
  fill_uniform(instance, random, value, value);
}

static void fill_overflow(Instance *instance, Random *random) {
  fill_random(instance, random);
  const uint32_t third = instance->header.length / 3;
  for (uint32_t i = 0; i < third; i++) {
    instance->values[i] = ramp(i, third, MAX_VALUE / 3, MAX_VALUE);
  }
}

// The batch tree first stores the small values in 16 bits, in vain. Read backwards, the fall is the
// shortest rise after which it must charge its toll.
static void fill_toll(Instance *instance, Random *random) {
  choose_terms(instance, random);
  fill_uniform(instance, random, 1, 61000);
  const uint32_t length = instance->header.length;
  const uint32_t fall = (uint32_t)(UINT64_C(3) * length / 10);
  for (uint32_t i = 0; i < fall; i++) {
    instance->values[length - 1 - i] = ramp(i, fall, 40001, MAX_VALUE);
  }
}

static void fill_mixed(Instance *instance, Random *random) {
  choose_terms(instance, random);
  fill_mixed_lengths(instance, random, MAX_VALUE - 1);
}

static void fill_sparse(Instance *instance, Random *random) {
  enum { GAP = 64 };
  choose_terms(instance, random);
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = GAP * random_between(random, 1, MAX_VALUE / GAP);
  }
}

// Tries every subsequence.
static int64_t value_of(const Instance *instance, bool reversed) {
  const uint32_t n = instance->header.length;
  int64_t best = 0;
  for (uint32_t chosen = 0; chosen < 1U << n; chosen++) {
    int64_t sum = 0;
    int64_t last = -1;
    for (uint32_t i = 0; i < n && sum >= 0; i++) {
      const int64_t value = instance->values[reversed ? n - 1 - i : i];
      if (chosen >> i & 1) {
        sum = value > last ? sum + value : -1;
        last = value;
      }
    }
    best = sum > best ? sum : best;
  }
  return best;
}

// A loop for each kind of term, since the compiler folds those.
static int64_t brute_force(const Instance *instance) {
  const int64_t forwards = value_of(instance, false);
  const int64_t backwards = value_of(instance, true);
  const size_t terms = instance->header.parameter;
  int64_t answer = 0;
  for (size_t i = 0; i < terms; i += 2) {
    answer += forwards;
  }
  for (size_t i = 1; i < terms; i += 2) {
    answer -= backwards;
  }
  return answer;
}

static const Shape shapes[] = {
    {"random", "values uniform in 1 to 100,000: hurts binary trees", .fill = fill_random},
    {"largest-file", "every value 100,000", .fill = fill_largest_file},
    {"rising", "values rise from 1 to 100,000: the largest answer", .fill = fill_rising},
    {"falling", "values fall from 100,000 to 1: the smallest answer", .fill = fill_falling},
    {"all-equal", "one value throughout", .fill = fill_all_equal},
    {"overflow", "a rise past 32 bits, then random: hurts the wide tree", .fill = fill_overflow},
    {"mixed-lengths", "1 to 5 digits, equally often", .fill = fill_mixed},
    {"sparse", "random multiples of 64: few distinct values, far apart", .fill = fill_sparse},
    {"toll", "small values, then a fall of near 32 bits: hurts the batch tree", .fill = fill_toll},
};

static const Example examples[] = {
    {"statement-1", "5 2\n1 2 3 4 5\n", 10},
    {"statement-2", "5 1\n1 2 3 4 5\n", 15},
    {"statement-3", "5 2\n1 101 2 3 100\n", -95},
    {"statement-4", "4 7\n2 2 2 2\n", 2},
};

const Kit tva_kit = {
    .problem = &tva_problem,
    .separator = ' ',
    .shapes = shapes,
    .shape_count = COUNT_OF(shapes),
    .timing_shape = "random",
    .growth_lengths = {20, 100, 300, 1000, 3000, 10000, 50000, 200000, 600000, 2000000},
    .examples = examples,
    .example_count = COUNT_OF(examples),
    .brute_force = brute_force,
};
