// The slope trick without its heap. At step i the trick pushes height i twice and pops the largest,
// and the cost is what it popped less the sum of the heights. The same pops result if the heights,
// tallest first, each claim the first two free steps from their own on. So one radix sort serves
// both directions, and the heap becomes a bitset of free steps. O(N) time and memory in practice.
#include <string.h>

#include "cpu.h"
#include "profit/profit.h"

enum { RADIX_MAX_BITS = 11, RADIX_MAX_PASSES = 4 };

// A pole is its height in the upper half of 64 bits, and its position in the lower.
typedef uint64_t Pole;

typedef struct FreeSteps {
  uint64_t *words;
  uint32_t *next_word; // union-find: leads from a full word towards the next with a free step
  uint32_t word_count; // the word after the last is never full, and means that there is none
} FreeSteps;

typedef struct Survey {
  uint64_t total;
  uint32_t bits; // set where some height has them
} Survey;

static bool collect_poles(Source *source, Pole *poles, size_t count, Survey *survey) {
  Survey seen = {0};
  for (size_t position = 0; position < count;) {
    const Block block = source->next(source);
    if (block.count == 0) {
      return false;
    }
    for (size_t i = 0; i < block.count; i++, position++) {
      poles[position] = (Pole)block.values[i] << 32 | position;
      seen.total += block.values[i];
      seen.bits |= block.values[i];
    }
  }
  *survey = seen;
  return true;
}

// Sorts by height, lowest digit first, and returns whichever array holds the result.
static ALWAYS_INLINE Pole *sort_by_digits(Pole *poles, Pole *spare, size_t count, uint32_t passes,
                                          uint32_t bits) {
  uint32_t starts[RADIX_MAX_PASSES << RADIX_MAX_BITS];
  const size_t digits = (size_t)1 << bits;
  memset(starts, 0, passes * digits * sizeof *starts);
  for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 4
    for (uint32_t pass = 0; pass < passes; pass++) {
      starts[pass * digits + (poles[i] >> (32 + pass * bits)) % digits]++;
    }
  }
  uint32_t before[RADIX_MAX_PASSES] = {0};
  for (size_t digit = 0; digit < digits; digit++) {
#pragma GCC unroll 4
    for (uint32_t pass = 0; pass < passes; pass++) {
      const uint32_t with_digit = starts[pass * digits + digit];
      starts[pass * digits + digit] = before[pass];
      before[pass] += with_digit;
    }
  }
#pragma GCC unroll 4
  for (uint32_t pass = 0; pass < passes; pass++) {
    for (size_t i = 0; i < count; i++) {
      spare[starts[pass * digits + (poles[i] >> (32 + pass * bits)) % digits]++] = poles[i];
    }
    Pole *const sorted = spare;
    spare = poles;
    poles = sorted;
  }
  return poles;
}

// Heights are below 2^30. Few poles do not repay large tables of digits.
static const Pole *sort_poles(Pole *poles, Pole *spare, size_t count, uint32_t height_bits) {
  if (count < 256) {
    return sort_by_digits(poles, spare, count, 4, 8);
  }
  return height_bits < 1 << 22 ? sort_by_digits(poles, spare, count, 2, 11)
                               : sort_by_digits(poles, spare, count, 3, 10);
}

static uint32_t word_with_free_step(const FreeSteps *steps, uint32_t word) {
  uint32_t *const next = steps->next_word;
  while (next[word] != word) {
    word = next[word] = next[next[word]];
  }
  return word;
}

// Claims the first free step from `step` on. False if there is none.
static bool claim_step(const FreeSteps *steps, uint32_t step) {
  uint32_t word = step / 64;
  uint64_t candidates = steps->words[word] & UINT64_MAX << step % 64;
  if (candidates == 0) {
    word = word_with_free_step(steps, word + 1);
    if (word == steps->word_count) {
      return false;
    }
    candidates = steps->words[word];
  }
  steps->words[word] ^= candidates & -candidates;
  steps->next_word[word] = word + (steps->words[word] == 0);
  return true;
}

// The sum of what the slope trick pops, over the poles in their order or its reverse.
static ALWAYS_INLINE uint64_t popped_total(const Pole *sorted, uint32_t count,
                                           const FreeSteps *steps, bool reversed) {
  for (uint32_t word = 0; word <= steps->word_count; word++) {
    steps->words[word] = word == count / 64 ? (UINT64_C(1) << count % 64) - 1 : UINT64_MAX;
    steps->next_word[word] = word;
  }
  uint64_t total = 0;
  uint32_t full_from = count; // no step is free from here on
  for (const Pole *pole = sorted + count; pole-- > sorted;) {
    const uint32_t step = reversed ? count - 1 - (uint32_t)*pole : (uint32_t)*pole;
    if (step >= full_from) {
      continue;
    }
    const uint64_t height = *pole >> 32;
    const uint64_t word = steps->words[step / 64];
    const uint64_t candidates = word & UINT64_MAX << step % 64;
    const uint64_t after_one = candidates & (candidates - 1);
    const uint64_t after_two = after_one & (after_one - 1);
    if (after_two != 0) {
      // The usual case: both steps are in the pole's own word, and do not fill it.
      steps->words[step / 64] = word ^ candidates ^ after_two;
      total += 2 * height;
      continue;
    }
    for (size_t copy = 0; copy < 2; copy++) {
      if (!claim_step(steps, step)) {
        full_from = step;
        break;
      }
      total += height;
    }
  }
  return total;
}

Outcome profit_radix(Header header, Source *source) {
  const size_t count = header.length;
  const uint32_t word_count = (header.length + 63) / 64;
  Pole *const poles = malloc((2 * count + word_count + 1) * sizeof *poles);
  uint32_t *const next_word = malloc((word_count + 1) * sizeof *next_word);
  Outcome outcome = unsolved();
  Survey survey;
  if (poles != NULL && next_word != NULL && collect_poles(source, poles, count, &survey)) {
    const FreeSteps steps = {poles + 2 * count, next_word, word_count};
    const Pole *const sorted = sort_poles(poles, poles + count, count, survey.bits);
    const uint64_t rising = popped_total(sorted, header.length, &steps, false);
    const uint64_t falling = popped_total(sorted, header.length, &steps, true);
    outcome = solved((int64_t)((rising < falling ? rising : falling) - survey.total));
  }
  free(next_word);
  free(poles);
  return outcome;
}
