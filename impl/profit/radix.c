// The slope trick without its heap. At step i the trick pushes height i twice and pops the largest,
// and the cost is what it popped less the sum of the heights. The same pops result if the heights,
// tallest first, each claim the first two free steps from their own on. So one radix sort serves
// both directions, and the heap becomes a bitset of free steps. O(N) time and memory in practice.
#include "cpu.h"
#include "pages.h"
#include "profit/pole_sort.h"
#include "profit/profit.h"

// After the words in use comes a full one, and then one that is never full, to end every search.
typedef struct FreeSteps {
  uint64_t *words;
  uint32_t *skip_to; // union-find: from a full word, a later one with only full words between
  uint32_t word_count;
} FreeSteps;

typedef struct Survey {
  uint64_t total;
  uint32_t bits; // set where some height has them
} Survey;

static bool collect_poles(Source *source, Pole *poles, size_t count, Survey *survey) {
  Survey seen = {0, 0};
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

static inline uint32_t word_with_free_step(FreeSteps steps, uint32_t word) {
  while (steps.words[word] == 0) {
    const uint32_t next = steps.skip_to[word];
    word = steps.skip_to[word] = steps.words[next] == 0 ? steps.skip_to[next] : next;
  }
  return word;
}

// Claims the first two free steps from `step` on, if both lie in its word or the next.
static inline bool claim_two_nearby(FreeSteps steps, uint32_t step) {
  uint64_t *const words = steps.words + step / 64;
  const uint64_t near = words[0] & UINT64_MAX << step % 64;
  const uint64_t near_after_one = near & (near - 1);
  const uint64_t far_after_one = words[1] & (words[1] - (near == 0));
  if ((near_after_one | far_after_one) == 0) {
    return false;
  }
  words[0] ^= near ^ (near_after_one & (near_after_one - 1));
  words[1] = far_after_one & (far_after_one - (near_after_one == 0));
  return true;
}

// Claims the first free step from `step` on. False if there is none.
static inline bool claim_one(FreeSteps steps, uint32_t step) {
  const uint64_t near = steps.words[step / 64] & UINT64_MAX << step % 64;
  const uint32_t word = word_with_free_step(steps, step / 64 + (near == 0));
  if (word > steps.word_count) {
    return false;
  }
  const uint64_t candidates = near != 0 ? near : steps.words[word];
  steps.words[word] ^= candidates & -candidates;
  return true;
}

// The sum of what the slope trick pops, over the poles in their order or its reverse.
static ALWAYS_INLINE uint64_t popped_total(const Pole *sorted, uint32_t count, FreeSteps steps,
                                           bool reversed) {
  for (uint32_t word = 0; word < steps.word_count + 2; word++) {
    steps.words[word] = word == steps.word_count ? 0 : UINT64_MAX;
    steps.skip_to[word] = word + 1;
  }
  steps.words[count / 64] &= (UINT64_C(1) << count % 64) - 1;
  uint64_t total = 0;
  uint32_t full_from = count; // no step is free from here on
  for (const Pole *pole = sorted + count; pole > sorted;) {
    pole--;
    const uint32_t step = reversed ? count - 1 - (uint32_t)*pole : (uint32_t)*pole;
    if (step >= full_from) {
      continue;
    }
    const uint64_t height = *pole >> 32;
    if (claim_two_nearby(steps, step)) {
      total += 2 * height;
      continue;
    }
    for (size_t copy = 0; copy < 2; copy++) {
      if (!claim_one(steps, step)) {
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
  Pole *const poles = (Pole *)pages_allocate((2 * count + word_count + 2) * sizeof *poles);
  uint32_t *const skip_to = (uint32_t *)malloc((word_count + 2) * sizeof *skip_to);
  Outcome outcome = unsolved();
  Survey survey;
  if (poles != NULL && skip_to != NULL && collect_poles(source, poles, count, &survey)) {
    const FreeSteps steps = {poles + 2 * count, skip_to, word_count};
    const Pole *const sorted = sort_poles(poles, poles + count, count, survey.bits);
    const uint64_t rising = popped_total(sorted, header.length, steps, false);
    const uint64_t falling = popped_total(sorted, header.length, steps, true);
    outcome = solved((int64_t)((rising < falling ? rising : falling) - survey.total));
  }
  free(skip_to);
  free(poles);
  return outcome;
}
