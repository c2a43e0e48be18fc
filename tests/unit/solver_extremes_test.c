// What no walk of the tables can know: the inputs that push each problem's sums furthest, and
// answers worked out on paper. Limits are swept by powers of two, so retuning moves none of them
// out of sight.
#include <inttypes.h>
#include <string.h>

#include "support/kernels.h"

static void agree_both_ways(Variant variant, Instance instance) {
  for (size_t turn = 0; turn < 2 && within_reach(variant.impl, instance.header.length); turn++) {
    assert_agrees_with_reference(variant, &instance, BLOCK_CAPACITY);
    reverse_values(instance.values, instance.header.length);
  }
  instance_free(&instance);
}

static void answers(Variant variant, Instance instance, int64_t answer) {
  if (within_reach(variant.impl, instance.header.length)) {
    assert_answer(variant, &instance, answer);
  }
  instance_free(&instance);
}

// `count` times `value`, then zeros.
static Instance plateau(Header header, uint32_t count, uint32_t value) {
  Instance instance = instance_create(header.length);
  instance.header = header;
  for (uint32_t i = 0; i < count; i++) {
    instance.values[i] = value;
  }
  return instance;
}

static Instance slope(Header header, uint32_t low, uint32_t high) {
  Instance instance = plateau(header, 0, 0);
  fill_ramp(&instance, low, high);
  return instance;
}

static Instance reversed(Instance instance) {
  reverse_values(instance.values, instance.header.length);
  return instance;
}

// Uniform in the multiples of `step` up to `largest`, which occurs.
static Instance scatter(Header header, uint32_t largest, uint32_t step) {
  Random random = {largest};
  Instance instance = plateau(header, 0, 0);
  for (uint32_t i = 0; i < header.length; i++) {
    instance.values[i] = step * random_between(&random, 0, largest / step);
  }
  instance.values[header.length / 2] = largest;
  return instance;
}

// A fused pair keeps amounts and k in 16 bits, while the balance is far enough from 2^30.
static void saksije_short_amounts(Variant variant) {
  static const uint32_t kept[] = {0, 1000, 9999, 10000, 40000};
  static const uint32_t lows[] = {0, 9999};
  FOR_ALL(k, kept) {
    FOR_ALL(low, lows) {
      trying("amounts from %" PRIu32 " to 9,999 as text, with k = %" PRIu32, *low, *k);
      Instance instance = plateau((Header){250001, *k}, 0, 0);
      fill_uniform(&instance, &(Random){*k}, *low, 9999);
      assert_agrees_when_read(variant, &instance);
      instance.values[100000] = 1000000000;
      assert_agrees_when_read(variant, &instance);
      instance_free(&instance);
    }
  }
}

static void saksije_extremes(Variant variant) {
  saksije_short_amounts(variant);
  trying("10^9 kg in one pot: W = 1000 * n(n - 1)/2 = 499,999,500,000,000");
  answers(variant, plateau((Header){1000000, 1000}, 1, 1000000000), 500000000);
  trying("n and n*k at their ceilings: W is nearly 5 * 10^17");
  agree_both_ways(variant, plateau((Header){10000000, 10000}, 100, 1000000000));
  trying("k at its ceiling");
  answers(variant, plateau((Header){100, 1000000000}, 100, 1000000000), 0);
  trying("a wrong total that wraps the cost");
  agree_both_ways(variant, plateau((Header){300000, 0}, 300000, 1000000000));

  // The steepest climbs and falls leave a surplus, which the refusal quotes and so must be exact.
  for (uint32_t bits = 8; bits <= 29; bits++) {
    for (uint32_t amount = (1U << bits) - 1; amount <= 1U << bits; amount++) {
      trying("climbs, falls and swings by %" PRIu32, amount);
      agree_both_ways(variant, plateau((Header){9000, 0}, 9000, amount));
      agree_both_ways(variant, plateau((Header){9000, amount}, 0, 0));
      agree_both_ways(variant, plateau((Header){9000, amount / 2}, 4500, amount));
      agree_both_ways(variant, plateau((Header){9000, amount / 2}, 2100, amount));
    }
  }
  for (uint32_t place = 0; place < 40; place++) {
    trying("one full pot among empty ones, at %" PRIu32, place);
    Instance instance = plateau((Header){2000, 3}, 0, 0);
    instance.values[place] = 1000000000;
    agree_both_ways(variant, instance);
  }
}

static void profit_extremes(Variant variant) {
  trying("a cliff: the losing direction costs 10^12");
  answers(variant, plateau((Header){2000, 0}, 1000, 1000000000), 0);
  answers(variant, reversed(plateau((Header){2000, 0}, 1000, 1000000000)), 0);
  trying("0 and 10^9 in turn: 999 pairs must be levelled");
  Instance comb = instance_create(2000);
  for (uint32_t i = 1; i < 2000; i += 2) {
    comb.values[i] = 1000000000;
  }
  answers(variant, comb, 999000000000);

  const uint32_t longest = variant.impl->max_length != 0 ? 300 : 2500;
  for (uint32_t bits = 1; bits <= 29; bits++) {
    for (uint32_t largest = (1U << bits) - 1; largest <= 1U << bits; largest++) {
      trying("heights up to %" PRIu32 ", then differing only in their top bits", largest);
      agree_both_ways(variant, scatter((Header){100, 0}, largest, 1));
      agree_both_ways(variant, scatter((Header){longest, 0}, largest, 1));
      agree_both_ways(variant, scatter((Header){longest, 0}, largest, 1U << (bits - 1) / 4 * 4));
      trying("heights up to %" PRIu32 " and one of 10^9, so that the rest share their top bits",
             largest);
      Instance cluster = scatter((Header){longest, 0}, largest, 1);
      cluster.values[1] = 1000000000;
      agree_both_ways(variant, cluster);
    }
  }
  for (uint32_t length = 300; length <= 300000; length *= 10) {
    trying("a peak of %" PRIu32 " poles, whose tallest claim long runs of steps", length);
    Instance peak = slope((Header){length, 0}, 0, 1000000000);
    reverse_values(peak.values + length / 3, length - length / 3);
    agree_both_ways(variant, peak);
  }
}

// Consecutive values up to `top`, just enough for their sum to pass `sum`, and `more` after that.
static Instance climb_past(uint64_t sum, uint32_t top, int32_t more) {
  uint32_t count = 0;
  for (uint64_t total = 0; total <= sum; count++) {
    total += top - count;
  }
  count = (uint32_t)((int32_t)count + more);
  return slope((Header){count, 3}, top - count + 1, top);
}

// A climb to `top`, among whose steps stand values from anywhere, from near the top, or from just
// below the step; then random values. Rivals of the best chain thus meet it near 2^32.
static Instance noisy_climb(uint32_t top, uint32_t seed) {
  Random random = {seed};
  const uint32_t steps = random_between(&random, 45000, 100000);
  const uint32_t noise = random_between(&random, 2, 40);
  Instance instance = scatter((Header){2 * steps + random_between(&random, 0, 20000), 3}, top, 1);
  for (uint32_t i = 0, step = top - steps; step < top && i < instance.header.length; i++) {
    if (random_between(&random, 0, noise) != 0) {
      instance.values[i] = ++step;
    } else if (seed % 3 == 1) {
      instance.values[i] = random_between(&random, top / 8 * 7, top);
    } else if (seed % 3 == 2) {
      instance.values[i] = random_between(&random, step / 16 * 15, step);
    }
  }
  return instance;
}

// The statement's largest value, and those on either side of the batch tree's.
static void tva_sums_around_32_bits(Variant variant) {
  static const uint32_t tops[] = {100000, 102399, 102400, (1 << 17) - 2, 1000000};
  static const int32_t margins[] = {-1, 0, 20};
  FOR_ALL(top, tops) {
    FOR_ALL(margin, margins) {
      trying("a climb to %" PRIu32 ", %" PRId32 " values past a sum of 2^32", *top, *margin);
      agree_both_ways(variant, climb_past(UINT32_MAX, *top, *margin));
    }
    for (uint32_t short_by = 1000; short_by <= 1100 && *top < 102400; short_by += 25) {
      trying("a climb to %" PRIu32 " that ends about where the batch tree's toll begins", *top);
      agree_both_ways(variant, climb_past(UINT32_MAX - short_by * *top, *top, 0));
    }
    for (uint32_t seed = 0; seed < (*top < 102400 ? 6U : 1U); seed++) {
      trying("a noisy climb to %" PRIu32 ", seed %" PRIu32, *top, seed);
      agree_both_ways(variant, noisy_climb(*top, seed));
    }
  }
  for (uint32_t top = 90110; top <= 92683; top += top == 90113 ? 2567 : 1) {
    trying("every value up to %" PRIu32 ": 92,682 is the first to pass 2^32", top);
    answers(variant, slope((Header){top, 1}, 1, top), (int64_t)top * (top + 1) / 2);
  }
}

// The batch tree keeps values in 16 bits until one reaches 61,440, unless there are 2^18 or more.
static void tva_one_large_value_among_small(Variant variant) {
  static const uint32_t lengths[] = {1, 9, 1025, 5003, (1 << 18) - 1, 1 << 18};
  static const uint32_t larges[] = {61439, 61440, 65536, 102400};
  FOR_ALL(length, lengths) {
    FOR_ROWS(large, larges, *length > 5003 ? 2 : COUNT_OF(larges)) {
      for (uint32_t halves = 0; halves <= 2 && within_reach(variant.impl, *length); halves++) {
        const uint32_t place = (*length - 1) * halves / 2;
        trying("%" PRIu32 " at %" PRIu32 " of %" PRIu32 " small values", *large, place, *length);
        Instance instance = scatter((Header){*length, 3}, 61439, 1);
        instance.values[place] = *large;
        assert_agrees_with_reference(variant, &instance, UNEVEN_BLOCKS);
        instance_free(&instance);
      }
    }
  }
}

// The one-pass tree moves to a huge page once its values lie far apart, and hands its sums to wider
// trees at the first value past its range.
static void tva_late_surprises(Variant variant) {
  static const uint32_t middles[] = {300, 16384, 49152, 81920, 99000};
  FOR_ALL(middle, middles) {
    trying("values around %" PRIu32 ", and then from anywhere", *middle);
    Instance instance = scatter((Header){6001, 3}, 100000, 1);
    for (uint32_t i = 0; i < 5000; i++) {
      instance.values[i] = *middle - 300 + instance.values[i] % 600;
    }
    agree_both_ways(variant, instance);
  }
  trying("up to 100,000 and down again: both directions pass 32 bits");
  Instance peak = slope((Header){200000, 3}, 1, 200000);
  for (uint32_t i = 100000; i < 200000; i++) {
    peak.values[i] = 200000 - i;
  }
  answers(variant, peak, 5000050000);
  for (uint32_t turn = 0; turn < 2; turn++) {
    trying("a slope past 32 bits, %s, with a value of 10^6 near its end", turn ? "down" : "up");
    Instance instance = slope((Header){100000, 3}, 1, 100000);
    instance = turn ? reversed(instance) : instance;
    instance.values[97000] = 1000000;
    agree_both_ways(variant, instance);
  }
}

// The one-pass tree takes a stretch of close values in another way. These wander over every part,
// with or without a drift that passes 32 bits.
static void tva_wandering_values(Variant variant) {
  for (uint32_t seed = 0; seed < 6; seed++) {
    trying("values near a wandering centre, seed %" PRIu32, seed);
    Random random = {seed};
    Instance instance = plateau((Header){200000, 3}, 0, 0);
    const uint32_t noise = 1U << 2 * (seed / 2 + seed / 4);
    uint32_t centre = 0;
    for (uint32_t i = 0; i < instance.header.length; i++) {
      const bool jumps = seed % 2 == 1 && i % 3000 == 0;
      centre = jumps ? random_between(&random, 0, 99000) : centre + i % 2;
      instance.values[i] = centre + random_between(&random, 0, noise);
    }
    agree_both_ways(variant, instance);
  }
}

static void tva_extremes(Variant variant) {
  tva_wandering_values(variant);
  trying("1 to 100,000: VALUE is 5,000,050,000, and that of the reverse 100,000");
  answers(variant, slope((Header){100000, 1}, 1, 100000), 5000050000);
  answers(variant, slope((Header){200000, 1000000}, 1, 100000), 2499975000000000);
  answers(variant, reversed(slope((Header){100000, 1000000}, 1, 100000)), -2499975000000000);
  trying("0 to 10^6 with P at its ceiling: VALUE is 500,000,500,000");
  answers(variant, slope((Header){1000001, 10000000}, 0, 1000000), 2499997500000000000);
  trying("only zeros");
  answers(variant, plateau((Header){100, 7}, 0, 0), 0);

  for (uint32_t bits = 2; bits <= 19; bits++) {
    for (uint32_t largest = (1U << bits) - 2; largest <= 1U << bits; largest++) {
      trying("values up to %" PRIu32, largest);
      agree_both_ways(variant, scatter((Header){400, 3}, largest, 1));
    }
  }
  trying("1 to 102,399: the most that the batch tree must hold");
  answers(variant, slope((Header){102399, 1}, 1, 102399), 5242828800);
  tva_sums_around_32_bits(variant);
  tva_one_large_value_among_small(variant);
  tva_late_surprises(variant);
}

static void extremes_are_exact(Variant variant) {
  static const Check problems[] = {
      {"saksije", saksije_extremes}, {"profit", profit_extremes}, {"tva", tva_extremes}};
  FOR_ALL(problem, problems) {
    if (strcmp(problem->name, variant.kit->problem->name) == 0) {
      problem->run(variant);
      return;
    }
  }
  skip_row();
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {CHECK(extremes_are_exact)};
  return run_checks(EACH_IMPL, checks, COUNT_OF(checks), argv);
}
