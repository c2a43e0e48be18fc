// Small values need small trees, for which a huge page would be mostly waste. So the values wait in
// 16 bits each, and only the first large one sends them all on to a huge page.
#include <string.h>

#include "pages.h"
#include "tva/batch.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { SMALL_RANGE = 15 << 12 }; // from here up, the trees alone fill a quarter of a huge page

typedef struct SmallValues {
  uint16_t *memory; // padding, the values, padding
  size_t count;
  uint32_t largest;
} SmallValues;

TARGET_AVX2 static void small_pack(uint16_t *packed, Block block) {
  size_t i = 0;
  for (; i + 8 <= block.count; i += 8) {
    const __m128i *const values = (const __m128i *)(block.values + i);
    _mm_storeu_si128((__m128i *)(packed + i),
                     _mm_packus_epi32(_mm_loadu_si128(values), _mm_loadu_si128(values + 1)));
  }
  for (; i < block.count; i++) {
    packed[i] = (uint16_t)block.values[i];
  }
}

// Takes `count` up to a multiple of eight.
TARGET_AVX2 static void small_unpack(uint32_t *values, const uint16_t *packed, size_t count) {
  for (size_t i = 0; i < count; i += 8) {
    _mm256_storeu_si256((__m256i *)(values + i),
                        _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(packed + i))));
  }
}

// Returns the first block with a large value, which it leaves alone, or else an empty one.
static Block small_collect(SmallValues *small, Source *source, size_t length) {
  const Block none = {NULL, 0};
  while (small->count < length) {
    const Block block = source->next(source);
    if (block.count == 0) {
      return none;
    }
    const uint32_t largest = batch_largest(block.values, block.count);
    if (largest >= SMALL_RANGE) {
      return block;
    }
    if (small->memory == NULL) { // page by page, since a large value may come soon
      small->memory = malloc((BATCH_PADDING + length + BATCH_PADDING) * sizeof(uint16_t));
      if (small->memory == NULL) {
        return none;
      }
      memset(small->memory, 0, BATCH_PADDING * sizeof(uint16_t));
      memset(small->memory + BATCH_PADDING + length, 0, BATCH_PADDING * sizeof(uint16_t));
    }
    small_pack(small->memory + BATCH_PADDING + small->count, block);
    small->count += block.count;
    small->largest = largest > small->largest ? largest : small->largest;
  }
  return none;
}

// No sum of small values comes near 32 bits, so the trees are never parted.
static Outcome small_solve(Header header, SmallValues small) {
  const size_t tree_slots = batch_tree_slots(small.largest);
  uint32_t *const slots = pages_allocate(2 * tree_slots * sizeof *slots);
  if (slots == NULL) {
    return unsolved();
  }
  memset(slots, 0, 2 * tree_slots * sizeof *slots);
  const BatchTree trees[2] = {{slots, 0}, {slots + tree_slots, 0}};
  const uint16_t *const values = small.memory + BATCH_PADDING;
  for (size_t done = 0; done < small.count; done += BATCH_STRETCH) {
    const size_t left = small.count - done;
    const size_t count = batch_stretch(left);
    const size_t seen = (count + BATCH - 1) / BATCH * BATCH + BATCH_LOOKAHEAD;
    uint32_t forward[BATCH_STRETCH + BATCH_LOOKAHEAD];
    uint32_t backward[BATCH_STRETCH + BATCH_LOOKAHEAD];
    small_unpack(forward, values + done, seen);
    small_unpack(backward, values + left - seen, seen);
    batch_feed(trees, forward, backward + seen - 1, count, false);
  }
  const Outcome outcome =
      alternating_sum(header, batch_best(&trees[0], false), batch_best(&trees[1], false));
  free(slots);
  return outcome;
}

// The whole input again: the small values, the block that ended them, and the rest.
typedef struct Replay {
  Source source; // first, so that `next` can find the rest
  SmallValues small;
  size_t replayed;
  Block large;
  Source *rest;
  uint32_t values[BATCH_STRETCH];
} Replay;

static Block next_replayed(Source *source) {
  Replay *const replay = (Replay *)source;
  Block block = {replay->values, batch_stretch(replay->small.count - replay->replayed)};
  if (block.count > 0) {
    small_unpack(replay->values, replay->small.memory + BATCH_PADDING + replay->replayed,
                 block.count);
    replay->replayed += block.count;
    return block;
  }
  block = replay->large;
  replay->large.count = 0;
  return block.count > 0 ? block : replay->rest->next(replay->rest);
}

Outcome batch_small_first(Header header, Source *source, Kernel *otherwise) {
  if (header.length * sizeof(uint32_t) >= PAGES_HUGE) { // the values alone are worth a huge page
    return otherwise(header, source);
  }
  Replay replay = {.source = {next_replayed}, .rest = source};
  replay.large = small_collect(&replay.small, source, header.length);
  const Outcome outcome = replay.large.count > 0                ? otherwise(header, &replay.source)
                          : replay.small.count == header.length ? small_solve(header, replay.small)
                                                                : unsolved();
  free(replay.small.memory);
  return outcome;
}
#endif
