// Both directions in one pass, in alternate lanes, with no array of values. Two values ask the tree
// before either updates it, so that only every second one waits for the stores before it.
#include <string.h>

#include "tva/onepass.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { ONEPASS_LOOKAHEAD = 8 };

// What a sum loses on its way from one part to another. The toll has no bits in its lower half, so
// a 16-bit subtraction takes it.
typedef struct Tolls {
  Slot to_value[ONEPASS_PARTS][ONEPASS_PARTS];
  Slot to_root[ONEPASS_PARTS][ONEPASS_PARTS]; // all of it, where the direction does not lead there
} Tolls;

static Tolls onepass_tolls(const OnepassTree *tree) {
  Tolls tolls;
  for (size_t from = 0; from < ONEPASS_PARTS; from++) {
    for (size_t to = 0; to < ONEPASS_PARTS; to++) {
      for (size_t i = 0; i < 2; i++) {
        const uint32_t toll =
            onepass_toll(tree, (Direction)i, to) - onepass_toll(tree, (Direction)i, from);
        tolls.to_value[from][to].sums[i] = toll;
        tolls.to_root[from][to].sums[i] = (i == RISING ? to > from : to < from) ? toll : UINT32_MAX;
      }
    }
  }
  return tolls;
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_spread(const Slot *slot) {
  return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)slot));
}

// With the falling lanes inverted, "comes later" is "is greater" in both directions.
TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_order(__m256i values) {
  return _mm256_xor_si256(values, _mm256_setr_epi32(0, -1, 0, -1, 0, -1, 0, -1));
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_ask(const Slot *slots, size_t value) {
  __m256i best = onepass_spread(slots + onepass_slot(value, 0));
#pragma GCC unroll 5
  for (size_t level = 1; level <= ONEPASS_ROOT; level++) {
    best = _mm256_max_epu32(best, onepass_spread(slots + onepass_slot(value, level)));
  }
  return best;
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_for_root(const Tolls *tolls, size_t value,
                                                          __m256i sums) {
  const Slot *const row = tolls->to_root[onepass_child(value, ONEPASS_ROOT)];
  return _mm256_subs_epu16(sums, _mm256_loadu_si256((const __m256i *)row));
}

// Below the root. Each level's digit is shifted to the top of its lane, where it compares as a
// number from -4 to 3. ONEPASS_SHIFT has done that to the highest digit, and `centred` does it to
// the others.
TARGET_AVX2 static ALWAYS_INLINE void onepass_update(Slot *slots, size_t value, __m256i order,
                                                     __m256i sums) {
  const __m256i digits[2] = {_mm256_slli_epi32(_mm256_setr_epi32(-4, 3, -3, 2, -2, 1, -1, 0), 29),
                             _mm256_slli_epi32(_mm256_setr_epi32(0, -1, 1, -2, 2, -3, 3, -4), 29)};
  const __m256i centred = _mm256_xor_si256(order, _mm256_set1_epi32(04444));
#pragma GCC unroll 5
  for (size_t above = ONEPASS_ROOT; above > 0; above--) {
    const size_t level = above - 1;
    const size_t first = onepass_child(value, level) / ONEPASS_FANOUT * ONEPASS_FANOUT;
    __m256i *const node = (__m256i *)(slots + onepass_start(level) + first);
    const __m256i digit = _mm256_slli_epi32(centred, 29 - 3 * (int32_t)level);
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      const __m256i later = _mm256_cmpgt_epi32(digits[half], digit);
      node[half] = _mm256_max_epu32(node[half], _mm256_and_si256(sums, later));
    }
  }
}

// The two lowest levels outgrow the nearest cache.
static ALWAYS_INLINE void onepass_prefetch(const Slot *slots, size_t value) {
  __builtin_prefetch(slots + onepass_slot(value, 0));
  __builtin_prefetch(slots + onepass_slot(value, 1));
}

TARGET_AVX2 static void onepass_feed(const OnepassTree *tree, const uint32_t *values,
                                     size_t count) {
  Slot *const slots = tree->slots;
  const Tolls tolls = onepass_tolls(tree);
  for (const uint32_t *const end = values + count; values < end; values += 2) {
    const size_t early = values[0];
    const size_t late = values[1];
    const __m256i earlies = _mm256_set1_epi32((int32_t)values[0]);
    const __m256i lates = _mm256_set1_epi32((int32_t)values[1]);
    onepass_prefetch(slots, values[ONEPASS_LOOKAHEAD]);
    onepass_prefetch(slots, values[ONEPASS_LOOKAHEAD + 1]);
    const __m256i early_sums = _mm256_add_epi32(onepass_ask(slots, early), earlies);
    const __m256i toll = onepass_spread(
        &tolls.to_value[onepass_child(early, ONEPASS_ROOT)][onepass_child(late, ONEPASS_ROOT)]);
    const __m256i extends = _mm256_cmpgt_epi32(onepass_order(lates), onepass_order(earlies));
    const __m256i offer = _mm256_and_si256(extends, _mm256_subs_epu16(early_sums, toll));
    const __m256i late_sums =
        _mm256_add_epi32(_mm256_max_epu32(onepass_ask(slots, late), offer), lates);
    __m256i *const root = (__m256i *)slots;
    *root = _mm256_max_epu32(_mm256_max_epu32(*root, onepass_for_root(&tolls, early, early_sums)),
                             onepass_for_root(&tolls, late, late_sums));
    onepass_update(slots, early, onepass_order(earlies), early_sums);
    onepass_update(slots, late, onepass_order(lates), late_sums);
  }
}

// A stretch is followed by copies of its last value, which change no sum.
typedef struct Stretch {
  uint32_t values[ONEPASS_STRETCH + 8 + ONEPASS_LOOKAHEAD];
  uint32_t smallest, largest;
} Stretch;

TARGET_AVX2 static void onepass_load(Stretch *stretch, const uint32_t *values, size_t count) {
  __m256i bounds[2] = {_mm256_set1_epi32((int32_t)values[count - 1]), _mm256_setzero_si256()};
  _mm256_storeu_si256((__m256i *)(stretch->values + count), bounds[0]);
  _mm256_storeu_si256((__m256i *)(stretch->values + count + 8), bounds[0]);
  memcpy(stretch->values, values, count * sizeof *values);
  for (size_t i = 0; i < count; i += 8) {
    const __m256i some = _mm256_loadu_si256((const __m256i *)(stretch->values + i));
    bounds[0] = _mm256_min_epu32(bounds[0], some);
    bounds[1] = _mm256_max_epu32(bounds[1], some);
  }
  uint32_t lanes[2][8];
  memcpy(lanes, bounds, sizeof lanes);
  stretch->smallest = lanes[0][0];
  stretch->largest = sequence_of(lanes[1], 8).largest;
  for (size_t i = 1; i < 8; i++) {
    stretch->smallest = lanes[0][i] < stretch->smallest ? lanes[0][i] : stretch->smallest;
  }
}

static Outcome onepass_solve(Header header, Source *source, OnepassTree *tree) {
  for (Block block = source->next(source); block.count > 0;) {
    const size_t count = block.count < ONEPASS_STRETCH ? block.count : (size_t)ONEPASS_STRETCH;
    Stretch stretch;
    onepass_load(&stretch, block.values, count);
    if (stretch.largest >= ONEPASS_RANGE) {
      return onepass_finish_large(header, tree, block, source);
    }
    if (!onepass_make_room(tree, stretch.smallest, stretch.largest, header.length)) {
      return unsolved();
    }
    onepass_feed(tree, stretch.values, count);
    tree->count += count;
    block.values += count;
    block.count -= count;
    block = block.count > 0 ? block : source->next(source);
  }
  return tree->count == header.length && tree->count > 0
             ? alternating_sum(header, onepass_best(tree, RISING), onepass_best(tree, FALLING))
             : unsolved();
}

Outcome tva_onepass_avx2(Header header, Source *source) {
  OnepassTree tree = {NULL, NULL, false, 0, UINT32_MAX, 0, {false, false}};
  const Outcome outcome = onepass_solve(header, source, &tree);
  free(tree.memory);
  return outcome;
}
#endif
