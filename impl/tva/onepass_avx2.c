// Both directions in one pass, in alternate lanes, with no array of values. A value updates the
// tree only after the next has asked it, so that no value waits for the stores just before it.
#include <string.h>

#include "tva/onepass.h"

#ifdef __x86_64__
#include <immintrin.h>

enum {
  ONEPASS_LOOKAHEAD = 16, // enough for a leaf that another program has pushed out of the caches
  ONEPASS_UPPER = 4,      // close values share their slots from this level up
};

// A value that has its sums, and has yet to update the tree.
typedef struct Pending {
  size_t value;
  size_t part; // of the root
  __m256i order;
  __m256i sums;
} Pending;

// gcc must take the result as a new number. It then uses that in an address as it stands, where it
// would otherwise spend two or three instructions on working the address out.
static ALWAYS_INLINE size_t onepass_hidden(size_t value) {
  __asm__ volatile("" : "+r"(value));
  return value;
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_spread(const Slot *slot) {
  return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)slot));
}

// With the falling lanes inverted, "comes later" is "is greater" in both directions.
TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_order(__m256i values) {
  return _mm256_xor_si256(values, _mm256_setr_epi32(0, -1, 0, -1, 0, -1, 0, -1));
}

// On the levels from `low` to just below `end`.
TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_ask(const Slot *slots, size_t value, size_t low,
                                                     size_t end) {
  __m256i best = onepass_spread(slots + onepass_slot(value, low));
#pragma GCC unroll 5
  for (size_t level = low + 1; level < end; level++) {
    best = _mm256_max_epu32(best, onepass_spread(slots + onepass_slot(value, level)));
  }
  return best;
}

// What a value offers to each part. With no toll, a comparison spares the table's load.
TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_for_root(const Tolls *tolls, Pending from) {
  if (tolls != NULL) {
    const Slot *const row = tolls->to_root[from.part];
    return _mm256_subs_epu16(from.sums, _mm256_loadu_si256((const __m256i *)row));
  }
  const __m256i ends = _mm256_sub_epi32(
      _mm256_setr_epi32(0, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x17FFF, 0x18000, 0x1FFFF),
      _mm256_set1_epi32(ONEPASS_SHIFT));
  return _mm256_and_si256(from.sums, _mm256_cmpgt_epi32(onepass_order(ends), from.order));
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_for_value(const Tolls *tolls, Pending from,
                                                           Pending to) {
  const __m256i sums = _mm256_and_si256(from.sums, _mm256_cmpgt_epi32(to.order, from.order));
  if (tolls == NULL) {
    return sums;
  }
  return _mm256_subs_epu16(sums, onepass_spread(&tolls->to_value[from.part][to.part]));
}

// Updates the node that begins with the child `first`, on a level below the root. The level's digit
// is shifted to the top of its lane, where it compares as a number from -4 to 3. ONEPASS_SHIFT has
// done that to the highest digit, and `centred` does it to the others.
TARGET_AVX2 static ALWAYS_INLINE void onepass_update_node(Slot *slots, size_t level, size_t first,
                                                          Pending from) {
  const __m256i digits[2] = {_mm256_slli_epi32(_mm256_setr_epi32(-4, 3, -3, 2, -2, 1, -1, 0), 29),
                             _mm256_slli_epi32(_mm256_setr_epi32(0, -1, 1, -2, 2, -3, 3, -4), 29)};
  const __m256i centred = _mm256_xor_si256(from.order, _mm256_set1_epi32(04444));
  const __m256i digit = _mm256_slli_epi32(centred, 29 - 3 * (int32_t)level);
#pragma GCC unroll 2
  for (size_t half = 0; half < 2; half++) {
    const size_t start = onepass_start(level) + half * ONEPASS_FANOUT / 2;
    const __m256i offer = _mm256_and_si256(from.sums, _mm256_cmpgt_epi32(digits[half], digit));
    const __m256i best = _mm256_max_epu32(offer, *(const __m256i *)(slots + start + first));
    first = onepass_hidden(first);
    *(__m256i *)(slots + start + first) = best;
    first = onepass_hidden(first);
  }
}

TARGET_AVX2 static ALWAYS_INLINE void onepass_update(Slot *slots, Pending from, size_t low,
                                                     size_t end) {
#pragma GCC unroll 5
  for (size_t above = end; above > low; above--) {
    onepass_update_node(slots, above - 1, ONEPASS_FANOUT * onepass_child(from.value, above), from);
  }
}

// With no sums yet.
TARGET_AVX2 static ALWAYS_INLINE Pending onepass_pending(uint32_t value) {
  const Pending pending = {value, onepass_child(value, ONEPASS_ROOT),
                           onepass_order(_mm256_set1_epi32((int32_t)value)),
                           _mm256_setzero_si256()};
  return pending;
}

TARGET_AVX2 static ALWAYS_INLINE __m256i onepass_extend(__m256i best, __m256i offer,
                                                        uint32_t value) {
  return _mm256_add_epi32(_mm256_max_epu32(best, offer), _mm256_set1_epi32((int32_t)value));
}

// One walk from the leaf to the root asks for a value and updates for the last. Each level then
// needs only a shift and a multiplication for both of its addresses.
TARGET_AVX2 static ALWAYS_INLINE void onepass_feed_scattered(Slot *slots, const Tolls *tolls,
                                                             const uint32_t *values, size_t count) {
  __m256i root = *(const __m256i *)slots;
  Pending last = onepass_pending(values[0]);
  size_t nodes[ONEPASS_ROOT]; // of `last`, by their first children
#pragma GCC unroll 5
  for (size_t level = 0; level < ONEPASS_ROOT; level++) {
    nodes[level] = ONEPASS_FANOUT * onepass_child(last.value, level + 1);
  }
#pragma GCC unroll 2
  for (const uint32_t *value = values; value <= values + count; value++) {
    __builtin_prefetch(slots + onepass_slot(value[ONEPASS_LOOKAHEAD], 0));
    size_t child = onepass_hidden(onepass_child(*value, 0));
    __m256i best = _mm256_setzero_si256();
#pragma GCC unroll 5
    for (size_t level = 0; level < ONEPASS_ROOT; level++) {
      const __m256i own = onepass_spread(slots + onepass_start(level) + child);
      best = level == 0 ? own : _mm256_max_epu32(best, own);
      onepass_update_node(slots, level, nodes[level], last);
      child = onepass_hidden(child / ONEPASS_FANOUT);
      nodes[level] = ONEPASS_FANOUT * child;
    }
    best = _mm256_max_epu32(best, onepass_spread(slots + child));
    root = _mm256_max_epu32(root, onepass_for_root(tolls, last));
    __asm__ volatile("" : "+x"(root)); // or gcc keeps it in two registers
    *(__m256i *)slots = root;
    Pending next = onepass_pending(*value);
    next.part = child; // the same, but already worked out
    next.sums = onepass_extend(best, onepass_for_value(tolls, last, next), *value);
    last = next;
  }
}

// The upper levels are asked once before, and updated once after. Close values also meet in the
// lower nodes, so each waits for two more.
TARGET_AVX2 static void onepass_feed_close(Slot *slots, const Tolls *tolls, const uint32_t *values,
                                           size_t count) {
  const __m256i upper = onepass_ask(slots, values[0], ONEPASS_UPPER, ONEPASS_ROOT + 1);
  Pending all = onepass_pending(values[0]);
  Pending older = all;
  Pending last = all;
  for (size_t i = 0; i <= count + 1; i++) {
    Pending next = onepass_pending(values[i]);
    const __m256i best =
        _mm256_max_epu32(_mm256_max_epu32(upper, onepass_for_value(NULL, older, next)),
                         onepass_ask(slots, next.value, 0, ONEPASS_UPPER));
    next.sums = onepass_extend(best, onepass_for_value(NULL, last, next), values[i]);
    all.sums = _mm256_max_epu32(all.sums, older.sums);
    onepass_update(slots, older, 0, ONEPASS_UPPER);
    older = last;
    last = next;
  }
  *(__m256i *)slots = _mm256_max_epu32(*(const __m256i *)slots, onepass_for_root(tolls, all));
  onepass_update(slots, all, ONEPASS_UPPER, ONEPASS_ROOT);
}

// A stretch is followed by copies of its last value, which change no sum.
typedef struct Stretch {
  uint32_t values[ONEPASS_STRETCH + 8 + ONEPASS_LOOKAHEAD];
  uint32_t smallest, largest;
} Stretch;

TARGET_AVX2 static void onepass_load(Stretch *stretch, const uint32_t *values, size_t count) {
  __m256i bounds[2] = {_mm256_set1_epi32((int32_t)values[count - 1]), _mm256_setzero_si256()};
  for (size_t i = 0; i <= ONEPASS_LOOKAHEAD; i += 8) {
    _mm256_storeu_si256((__m256i *)(stretch->values + count + i), bounds[0]);
  }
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

TARGET_AVX2 static void onepass_feed(const OnepassTree *tree, const Stretch *stretch,
                                     size_t count) {
  if (onepass_child(stretch->smallest, ONEPASS_UPPER) ==
      onepass_child(stretch->largest, ONEPASS_UPPER)) {
    onepass_feed_close(tree->slots, &tree->tolls, stretch->values, count);
  } else if (tree->tolled[RISING] || tree->tolled[FALLING]) {
    onepass_feed_scattered(tree->slots, &tree->tolls, stretch->values, count);
  } else {
    onepass_feed_scattered(tree->slots, NULL, stretch->values, count);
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
    onepass_feed(tree, &stretch, count);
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
  OnepassTree tree;
  onepass_init(&tree);
  const Outcome outcome = onepass_solve(header, source, &tree);
  free(tree.memory);
  return outcome;
}
#endif
