#include "kit.h"

#include <stdlib.h>

extern const Problem profit_problem;

enum {
  MAX_HEIGHT = 1000000000,
  PROMISED_SPREAD = 3000000, // at N = 2000, noise this wide keeps the answer below 2^31
};

static void fill_random(Instance *instance, Random *random) {
  fill_uniform(instance, random, 0, PROMISED_SPREAD);
}

static void fill_random_wide(Instance *instance, Random *random) {
  fill_uniform(instance, random, 0, MAX_HEIGHT);
}

static void fill_largest_file(Instance *instance, Random *random) {
  fill_uniform(instance, random, MAX_HEIGHT, MAX_HEIGHT);
}

static void fill_rising(Instance *instance, Random *random) {
  fill_ramp(instance, random_between(random, 0, 1000), MAX_HEIGHT);
}

static void fill_falling(Instance *instance, Random *random) {
  fill_rising(instance, random);
  reverse_values(instance->values, instance->header.length);
}

static void fill_all_equal(Instance *instance, Random *random) {
  const uint32_t height = random_between(random, 0, PROMISED_SPREAD);
  fill_uniform(instance, random, height, height);
}

static void fill_overflow(Instance *instance, Random *random) {
  const uint32_t n = instance->header.length;
  const uint32_t noise = 5000000;
  for (uint32_t i = 0; i < n; i++) {
    instance->values[i] =
        ramp(n - 1 - i, n, 0, MAX_HEIGHT - noise) + random_between(random, 0, noise);
  }
}

static void fill_mixed(Instance *instance, Random *random) {
  fill_mixed_lengths(instance, random, 2 * PROMISED_SPREAD);
}

static void fill_zigzag(Instance *instance, Random *random) {
  fill_uniform(instance, random, 0, PROMISED_SPREAD / 6);
  for (uint32_t i = 0; i < instance->header.length; i += 2) {
    instance->values[i] += PROMISED_SPREAD / 2;
  }
}

// Tries every monotone sequence over the heights, from pole `index` on. `sign` is 1 to rise.
// NOLINTNEXTLINE(misc-no-recursion): at most BRUTE_FORCE_LENGTH deep.
static int64_t cheapest_from(const Instance *instance, uint32_t index, int64_t previous,
                             int64_t sign) {
  int64_t best = index == instance->header.length ? 0 : INT64_MAX;
  for (uint32_t i = 0; i < instance->header.length && index < instance->header.length; i++) {
    const int64_t height = instance->values[i];
    bool repeated = false;
    for (uint32_t j = 0; j < i; j++) {
      repeated = repeated || instance->values[j] == height;
    }
    if (!repeated && (index == 0 || sign * height >= sign * previous)) {
      const int64_t cost = llabs(height - instance->values[index]) +
                           cheapest_from(instance, index + 1, height, sign);
      best = cost < best ? cost : best;
    }
  }
  return best;
}

static int64_t brute_force(const Instance *instance) {
  const int64_t rising = cheapest_from(instance, 0, 0, 1);
  const int64_t falling = cheapest_from(instance, 0, 0, -1);
  return rising < falling ? rising : falling;
}

static const Shape shapes[] = {
    {"random", "heights uniform up to 3*10^6", .fill = fill_random},
    {"random-wide", "heights uniform up to 10^9", fill_random_wide, .breaks_promise = true},
    {"largest-file", "every height 10^9", .fill = fill_largest_file},
    {"rising", "heights rise to 10^9: every push climbs the whole heap", .fill = fill_rising},
    {"falling", "heights fall from 10^9", .fill = fill_falling},
    {"all-equal", "one height throughout: one bucket takes every pole", .fill = fill_all_equal},
    {"overflow", "a noisy fall: the rising cost overflows 32 bits", .fill = fill_overflow},
    {"mixed-lengths", "1 to 7 digits, equally often", .fill = fill_mixed},
    {"zigzag", "high and low in turn: every second pole merges pools", .fill = fill_zigzag},
};

// Every spike must go, in either direction, and together they cost the most that is promised.
static void fill_largest_answer(Instance *instance) {
  instance->values[1] = instance->values[3] = INT32_MAX / 3;
  instance->values[5] = INT32_MAX - 2 * (INT32_MAX / 3);
}

// Falling costs 9. Rising costs 2^32 + 5, and so seems the cheaper once it has wrapped.
static void fill_rising_wraps(Instance *instance) {
  for (uint32_t i = 0; i < 5; i++) {
    instance->values[i] = 858993462;
  }
  instance->values[9] = 9;
}

static void fill_falling_wraps(Instance *instance) {
  fill_rising_wraps(instance);
  reverse_values(instance->values, instance->header.length);
}

static const Edge edges[] = {
    {"largest-answer", 7, fill_largest_answer},
    {"rising-cost-wraps", 10, fill_rising_wraps},
    {"falling-cost-wraps", 10, fill_falling_wraps},
};

// The statement's example is lost. This one fits its surviving explanation.
static const Example examples[] = {{"reconstructed", "4\n1\n5\n3\n6\n", 2}};

const Kit profit_kit = {
    .problem = &profit_problem,
    .separator = '\n',
    .shapes = shapes,
    .shape_count = COUNT_OF(shapes),
    .timing_shape = "random-wide",
    .growth_lengths = {5, 20, 50, 200, 500, 2000, 5000, 20000, 200000, 1000000},
    .examples = examples,
    .example_count = COUNT_OF(examples),
    .edges = edges,
    .edge_count = COUNT_OF(edges),
    .brute_force = brute_force,
};
