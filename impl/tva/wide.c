#include "tva/wide.h"

#include <string.h>

#include "pages.h"

static size_t round_up(size_t count, size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

// There is a slot for one value past the largest: what lies to its left is the answer.
static WideTrees wide_layout(uint32_t largest) {
  WideTrees trees = {NULL, {0}, 0, 0};
  for (size_t level = 0; level <= WIDE_TOP; level++) {
    trees.start[level] = trees.tree_slots;
    trees.top_slots = round_up(wide_digit(largest + 1, level) + 1, WIDE_NARROW_TOP);
    trees.tree_slots += trees.top_slots;
  }
  return trees;
}

static int64_t wide_best(const WideTrees *trees, size_t tree, uint32_t largest, bool doubles) {
  int64_t best = 0;
  for (size_t level = 0; level <= WIDE_TOP; level++) {
    const size_t slot =
        tree * trees->tree_slots + trees->start[level] + wide_digit(largest + 1, level);
    best = larger_sum(best, doubles ? (int64_t)((const double *)trees->slots)[slot]
                                    : ((const uint32_t *)trees->slots)[slot]);
  }
  return best;
}

// Advances for as long as every sum is sure to fit 32 bits, and returns how far that was.
static size_t wide_advance_narrow(const WideTrees *trees, Sequence sequence, WideAdvance *advance) {
  size_t done = 0;
  while (done < sequence.count && trees->top_slots == WIDE_NARROW_TOP) {
    const int64_t best = larger_sum(wide_best(trees, 0, sequence.largest, false),
                                    wide_best(trees, 1, sequence.largest, false));
    const size_t safe = (size_t)((UINT32_MAX - best) / (sequence.largest + 1));
    if (safe < WIDE_FANOUT) {
      break;
    }
    const size_t to = safe < sequence.count - done ? done + safe : sequence.count;
    advance(trees, sequence, done, to);
    done = to;
  }
  return done;
}

// In place, from the end, so that no slot is overwritten before it is read.
static void wide_turn_to_doubles(const WideTrees *trees) {
  uint8_t *const bytes = (uint8_t *)trees->slots;
  for (size_t slot = 2 * trees->tree_slots; slot-- > 0;) {
    uint32_t narrow;
    memcpy(&narrow, bytes + slot * sizeof narrow, sizeof narrow);
    const double wide = narrow;
    memcpy(bytes + slot * sizeof wide, &wide, sizeof wide);
  }
}

Outcome wide_solve(Header header, Sequence sequence, WideAdvance *in_integers,
                   WideAdvance *in_doubles) {
  WideTrees trees = wide_layout(sequence.largest);
  trees.slots = pages_allocate(2 * trees.tree_slots * sizeof(double));
  if (trees.slots == NULL) {
    return unsolved();
  }
  memset(trees.slots, 0, 2 * trees.tree_slots * sizeof(uint32_t));
  const size_t done = wide_advance_narrow(&trees, sequence, in_integers);
  const bool doubles = done < sequence.count;
  if (doubles) {
    wide_turn_to_doubles(&trees);
    in_doubles(&trees, sequence, done, sequence.count);
  }
  const int64_t forward = wide_best(&trees, 0, sequence.largest, doubles);
  const int64_t backward = wide_best(&trees, 1, sequence.largest, doubles);
  free(trees.slots);
  return alternating_sum(header, forward, backward);
}

Outcome wide_collect(Header header, Source *source, WideSolve *solve_all) {
  uint32_t *const values = (uint32_t *)pages_allocate(header.length * sizeof *values);
  const bool collected = values != NULL && source_drain(source, values, header.length);
  const Outcome outcome =
      collected ? solve_all(header, sequence_of(values, header.length)) : unsolved();
  free(values);
  return outcome;
}
