#include "kit.h"

#include <stdlib.h>
#include <string.h>

extern const Problem saksije_problem;

enum { MAX_K = 1000, MAX_AMOUNT = 1000000000 };

static uint64_t total_soil(const Instance *instance) {
  uint64_t total = 0;
  for (uint32_t i = 0; i < instance->header.length; i++) {
    total += instance->values[i];
  }
  return total;
}

static uint64_t least(uint64_t first, uint64_t second) { return first < second ? first : second; }

// Adds or removes soil at random pots, keeping each within `cap`, until the total is n * k.
static void settle(Instance *instance, Random *random, uint32_t k, uint32_t cap) {
  const uint32_t n = instance->header.length;
  const uint64_t total = total_soil(instance);
  const uint64_t wanted = (uint64_t)n * k;
  uint64_t gap = total < wanted ? wanted - total : total - wanted;
  const uint64_t step = 16 + 4 * gap / n;
  instance->header.parameter = k;
  while (gap > 0) {
    uint32_t *const pot = &instance->values[random_between(random, 0, n - 1)];
    const uint32_t moved = (uint32_t)least(least(step, gap), total < wanted ? cap - *pot : *pot);
    *pot = total < wanted ? *pot + moved : *pot - moved;
    gap -= moved;
  }
}

// Takes the k nearest below the mean, so that few pots change.
static void settle_near_mean(Instance *instance, Random *random) {
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no instance is empty.
  const uint64_t mean = total_soil(instance) / instance->header.length;
  settle(instance, random, (uint32_t)least(mean, MAX_K), MAX_AMOUNT);
}

static void fill_random(Instance *instance, Random *random) {
  fill_uniform(instance, random, 0, 2 * MAX_K);
  settle(instance, random, MAX_K, 2 * MAX_K);
}

// A fifth digit in one pot would cost nine other pots their fourth.
static void fill_largest_file(Instance *instance, Random *random) {
  fill_uniform(instance, random, MAX_K, MAX_K);
  instance->header.parameter = MAX_K;
}

static void fill_rising(Instance *instance, Random *random) {
  (void)random;
  const uint32_t n = instance->header.length;
  for (uint32_t i = 0; i < (n + 1) / 2; i++) {
    instance->values[i] = 2 * i + 1 == n ? MAX_K : ramp(i, n, 0, 2 * MAX_K);
    instance->values[n - 1 - i] = 2 * MAX_K - instance->values[i];
  }
  instance->header.parameter = MAX_K;
}

static void fill_falling(Instance *instance, Random *random) {
  fill_rising(instance, random);
  reverse_values(instance->values, instance->header.length);
}

static void fill_all_equal(Instance *instance, Random *random) {
  instance->header.parameter = random_between(random, 1, 9);
  fill_uniform(instance, random, instance->header.parameter, instance->header.parameter);
}

static void fill_one_pot(Instance *instance, Random *random) {
  (void)random;
  uint64_t rest = (uint64_t)instance->header.length * MAX_K;
  for (uint32_t *pot = instance->values; rest > 0; rest -= *pot++) {
    *pot = (uint32_t)least(rest, MAX_AMOUNT);
  }
  instance->header.parameter = MAX_K;
}

static void fill_mixed(Instance *instance, Random *random) {
  fill_mixed_lengths(instance, random, 4999);
  settle_near_mean(instance, random);
}

static void fill_spikes(Instance *instance, Random *random) {
  fill_mixed_lengths(instance, random, 999);
  for (uint32_t i = 0; i < instance->header.length; i += random_between(random, 1, 400)) {
    instance->values[i] = random_between(random, 20000, 200000);
  }
  settle_near_mean(instance, random);
}

// Long numbers in about two spans of five, among lengths that no branch can predict.
static void fill_fifth_digit(Instance *instance, Random *random) {
  fill_mixed_lengths(instance, random, 999);
  for (uint32_t i = 0; i < instance->header.length; i++) {
    if (random_between(random, 1, 40) == 1) {
      instance->values[i] = random_between(random, 10000, 19999);
    }
  }
  settle_near_mean(instance, random);
}

static void repair(Instance *instance) {
  Random random = {DEFAULT_SEED};
  const uint64_t most = (uint64_t)instance->header.length * MAX_K;
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = (uint32_t)least(instance->values[i], most);
  }
  settle_near_mean(instance, &random);
}

// Carries soil from the first pot with too much to the first with too little, until none is left.
static int64_t brute_force(const Instance *instance) {
  const int64_t n = instance->header.length;
  const uint32_t k = instance->header.parameter;
  uint32_t pots[BRUTE_FORCE_LENGTH];
  memcpy(pots, instance->values, (size_t)n * sizeof *pots);
  int64_t cost = 0;
  for (int64_t from = 0; from < n; from++) {
    for (int64_t to = 0; to < n && pots[from] > k; to++) {
      const uint32_t moved = pots[to] < k ? (uint32_t)least(pots[from] - k, k - pots[to]) : 0;
      pots[from] -= moved;
      pots[to] += moved;
      cost += moved * llabs(from - to);
    }
  }
  return cost % 1000000000;
}

static const Shape shapes[] = {
    {"random", "k = 1000, amounts uniform in 0 to 2000", .fill = fill_random},
    {"largest-file", "every amount 1000", .fill = fill_largest_file},
    {"rising", "amounts rise from 0 to 2000", .fill = fill_rising},
    {"falling", "amounts fall from 2000 to 0", .fill = fill_falling},
    {"all-equal", "one digit throughout: the most numbers to a vector", .fill = fill_all_equal},
    {"one-pot", "all the soil in the first pot: the cost overflows 32 bits", .fill = fill_one_pot},
    {"mixed-lengths", "1 to 4 digits, equally often: hurts byte loops", .fill = fill_mixed},
    {"spikes", "rare amounts of 5 or 6 digits, among short ones", .fill = fill_spikes},
    {"fifth-digit", "one amount in 40 has 5 digits: hurts vector readers",
     .fill = fill_fifth_digit},
};

static void fill_only_pot(Instance *instance, uint32_t pot) {
  instance->header.parameter = MAX_K;
  instance->values[pot] = instance->header.length * MAX_K;
}

// Every balance is negative, and the cost passes 2^32.
static void fill_last_pot(Instance *instance) {
  fill_only_pot(instance, instance->header.length - 1);
}

// With 2000 pots the cost is exactly 10^9, so the answer is 0.
static void fill_middle_pot(Instance *instance) {
  fill_only_pot(instance, instance->header.length / 2);
}

static const Edge edges[] = {{"cost-equals-modulus", 2000, fill_middle_pot},
                             {"last-pot", 4000, fill_last_pot}};

static const Example examples[] = {{"statement", "6 4\n5 6 2 1 7 3\n", 8}};

const Kit saksije_kit = {
    .problem = &saksije_problem,
    .separator = ' ',
    .shapes = shapes,
    .shape_count = COUNT_OF(shapes),
    .timing_shape = "random",
    .growth_lengths = {10, 100, 1000, 10000, 100000, 1000000, 3000000, 10000000},
    .examples = examples,
    .example_count = COUNT_OF(examples),
    .edges = edges,
    .edge_count = COUNT_OF(edges),
    .brute_force = brute_force,
    .repair = repair,
};
