// Each number leaves two bytes, at the places of its last two digits. A byte holds the digit at its
// own place and the one two places back, so the pair holds four digits: a quad. One instruction
// compresses a span's quads. Longer numbers get a second quad, from four places further back.
// Spans do not overlap here: all their masks come first, and form one string of bits.
#include <string.h>

#include "read/span_avx512.h"

#ifdef __x86_64__
enum {
  QUAD_DIGITS = 4,
  QUAD_LAG = 2,   // a span's bytes lie this far behind its mask, which shows where numbers end
  QUAD_GROUP = 8, // spans whose masks fill a vector
  QUAD_SPANS = 192,
  QUAD_CAPACITY = 2048,
};

typedef struct Quads {
  uint64_t digits[1 + QUAD_SPANS]; // zero, and then a mask for each span
  size_t size;                     // of `lower` and `upper`
  bool has_upper;
  uint8_t lower[2 * QUAD_CAPACITY] ALIGNED(64);
  uint8_t upper[2 * QUAD_CAPACITY];
} Quads;

typedef struct QuadMasks {
  uint64_t of_span[QUAD_GROUP] ALIGNED(64);
} QuadMasks;

// False if a byte is neither a digit nor a blank.
TARGET_AVX512 static inline bool quads_find_digits(Quads *quads, const uint8_t *text,
                                                   size_t spans) {
  const __m512i legal = avx512_legal_bytes();
  const __m512i zero = avx512_constant(_mm512_set1_epi8('0'));
  __m512i strays = _mm512_setzero_si512();
  quads->digits[0] = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < spans; i++) {
    const __m512i bytes = _mm512_loadu_si512(text + i * SPAN);
    quads->digits[1 + i] = _mm512_cmpge_epu8_mask(bytes, zero);
    strays =
        _mm512_or_si512(strays, _mm512_xor_si512(bytes, _mm512_permutexvar_epi8(bytes, legal)));
  }
  return _mm512_test_epi8_mask(strays, strays) == 0;
}

// How many spans to take, judged by the first few. None if gathering will be faster.
TARGET_AVX512 static inline size_t quads_plan(Quads *quads, const Input *input, size_t room) {
  enum { SAMPLED_SPANS = 4, MOST_EXTRA_DIGITS = 6 };
  const size_t in_view = (size_t)(input->end - input->cursor) / SPAN;
  if (in_view < SAMPLED_SPANS || !is_blank(input->cursor[-1]) ||
      !quads_find_digits(quads, input->cursor, SAMPLED_SPANS)) {
    return 0;
  }
  size_t extra_digits = 0;
  size_t numbers = 1;
  for (size_t i = 1; i <= SAMPLED_SPANS; i++) {
    extra_digits += (size_t)_mm_popcnt_u64(span_long_runs(quads->digits[i], QUAD_DIGITS));
    numbers += (size_t)_mm_popcnt_u64(span_ends(quads->digits[i], 0));
  }
  const size_t needed = extra_digits > MOST_EXTRA_DIGITS ? 0 : room * SAMPLED_SPANS / numbers;
  const size_t most = in_view < QUAD_SPANS ? in_view : (size_t)QUAD_SPANS;
  return (needed < most ? needed : most) / QUAD_GROUP * QUAD_GROUP;
}

// For a group: the places that have a digit that many places back.
#define QUADS_BACK(digits, before, places) _mm512_shldi_epi64(digits, before, QUAD_LAG + (places))

// Single masks load faster from memory than they leave a vector.
TARGET_AVX512 static inline void quads_spill(QuadMasks *masks, __m512i all) {
  _mm512_store_si512(masks, all);
  __asm__("" : "+m"(*masks));
}

// Stores the bytes of `kept`, and returns their number. The other masks say where a byte's two
// digits count. A blank counts as zero by itself.
TARGET_AVX512 static ALWAYS_INLINE size_t quads_store(uint8_t *quads, const uint8_t *text,
                                                      const QuadMasks *kept, const QuadMasks *own,
                                                      const QuadMasks *behind) {
  // For the low six bits of a byte: sixteen times its digit, if it has one.
  const __m512i sixteens = _mm512_set_epi64(0x9080, 0x7060504030201000, 0, 0, 0, 0, 0, 0);
  const __m512i zero = avx512_constant(_mm512_set1_epi8('0'));
  size_t size = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < QUAD_GROUP; i++, text += SPAN) {
    const __m512i low = _mm512_maskz_subs_epu8(own != NULL ? own->of_span[i] : UINT64_MAX,
                                               _mm512_loadu_si512(text), zero);
    const __m512i high = _mm512_permutexvar_epi8(_mm512_loadu_si512(text - 2), sixteens);
    const __m512i both = _mm512_mask_add_epi8(low, behind->of_span[i], low, high);
    _mm512_storeu_si512(quads + size, _mm512_maskz_compress_epi8(kept->of_span[i], both));
    size += (size_t)_mm_popcnt_u64(kept->of_span[i]);
  }
  return size;
}

// The group of spans from `first` on. False, with none stored, if a number has nine digits.
TARGET_AVX512 static ALWAYS_INLINE bool quads_store_group(Quads *quads, const uint8_t *cursor,
                                                          size_t first) {
  const uint8_t *const text = cursor + first * SPAN - QUAD_LAG;
  const __m512i digits = _mm512_loadu_si512(quads->digits + 1 + first);
  const __m512i before = _mm512_loadu_si512(quads->digits + first);
  // The places before a digit, and those that end a run of one, two and five digits.
  const __m512i next = QUADS_BACK(digits, before, -1);
  const __m512i one = QUADS_BACK(digits, before, 0);
  const __m512i two = _mm512_and_si512(one, QUADS_BACK(digits, before, 1));
  const __m512i five = _mm512_and_si512(
      _mm512_and_si512(two, QUADS_BACK(digits, before, 2)),
      _mm512_and_si512(QUADS_BACK(digits, before, 3), QUADS_BACK(digits, before, 4)));
  QuadMasks kept;
  QuadMasks twos;
  quads_spill(&kept,
              _mm512_or_si512(_mm512_andnot_si512(next, one), _mm512_andnot_si512(digits, next)));
  quads_spill(&twos, two);
  if (_mm512_test_epi64_mask(five, five) != 0) {
    const __m512i six = _mm512_and_si512(five, QUADS_BACK(digits, before, 5));
    if (_mm512_test_epi64_mask(
            _mm512_and_si512(six, QUADS_BACK(digits, before, 6)),
            _mm512_and_si512(QUADS_BACK(digits, before, 7), QUADS_BACK(digits, before, 8))) != 0) {
      return false;
    }
    if (!quads->has_upper) {
      memset(quads->upper, 0, sizeof quads->upper);
      quads->has_upper = true;
    }
    QuadMasks fives;
    QuadMasks sixes;
    quads_spill(&fives, five);
    quads_spill(&sixes, six);
    quads_store(quads->upper + quads->size, text - QUAD_DIGITS, &kept, &fives, &sixes);
  }
  quads->size += quads_store(quads->lower + quads->size, text, &kept, NULL, &twos);
  return true;
}

// The values of 32 quads, in 16 bits each.
TARGET_AVX512 static inline __m512i quads_convert(const uint8_t *quads) {
  const __m512i weights = _mm512_set1_epi16(1 << 8 | 10);
  const __m512i bytes = _mm512_load_si512(quads);
  const __m512i behind = _mm512_and_si512(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi8(15));
  const __m512i rest = _mm512_mullo_epi16(_mm512_maddubs_epi16(behind, weights),
                                          avx512_constant(_mm512_set1_epi16(100 - 16)));
  return _mm512_add_epi16(_mm512_maddubs_epi16(bytes, weights), rest);
}

// Writes up to 31 values too many.
TARGET_AVX512 static ALWAYS_INLINE void quads_join(const Quads *quads, bool has_upper,
                                                   uint32_t *values) {
  // Pairs the first sixteen words of two vectors, and then the others.
  const __m512i early = _mm512_cvtepu8_epi16(_mm256_set_epi64x(
      0x2F0F2E0E2D0D2C0C, 0x2B0B2A0A29092808, 0x2707260625052404, 0x2303220221012000));
  const __m512i late = _mm512_add_epi16(early, _mm512_set1_epi16(16));
  const __m512i weights = _mm512_set1_epi32(10000 << 16 | 1);
  for (size_t i = 0; i + 1 < quads->size; i += SPAN, values += SPAN / 2) {
    const __m512i lower = quads_convert(quads->lower + i);
    const __m512i upper = has_upper ? quads_convert(quads->upper + i) : _mm512_setzero_si512();
    const __m512i first = _mm512_permutex2var_epi16(lower, early, upper);
    const __m512i second = _mm512_permutex2var_epi16(lower, late, upper);
    _mm512_storeu_si512(values, has_upper ? _mm512_madd_epi16(first, weights) : first);
    _mm512_storeu_si512(values + 16, has_upper ? _mm512_madd_epi16(second, weights) : second);
  }
}

// Returns whether every value is in range.
TARGET_AVX512 static inline bool quads_convert_all(const Quads *quads, Range range,
                                                   uint32_t *values) {
  const size_t count = quads->size / 2;
  if (quads->has_upper) {
    quads_join(quads, true, values);
  } else {
    quads_join(quads, false, values);
  }
  if (range.min == 0 && range.max >= (quads->has_upper ? 99999999 : 9999)) {
    return true;
  }
  // Spare lanes repeat the first number, and so are in range with it.
  _mm512_storeu_si512(values + count, _mm512_set1_epi32((int32_t)values[0]));
  __m512i widest = _mm512_setzero_si512();
  for (size_t i = 0; i < count; i += 16) {
    widest = avx512_widen(widest, _mm512_loadu_si512(values + i), range);
  }
  return avx512_within(widest, range);
}

TARGET_AVX512 size_t avx512_scan_short(Input *input, Range range, uint32_t *values, size_t wanted) {
  if (wanted < SPAN_ROOM) {
    return 0;
  }
  const size_t room = (wanted < QUAD_CAPACITY ? wanted : (size_t)QUAD_CAPACITY) - SPAN_ROOM;
  Quads quads;
  quads.size = 0;
  quads.has_upper = false;
  const size_t spans = quads_plan(&quads, input, room);
  if (!quads_find_digits(&quads, input->cursor, spans)) {
    return 0;
  }
  size_t done = 0;
  while (done < spans && quads.size + (size_t)QUAD_GROUP * SPAN <= 2 * room &&
         quads_store_group(&quads, input->cursor, done)) {
    done += QUAD_GROUP;
  }
  if (quads.size < 2 || !quads_convert_all(&quads, range, values)) {
    return 0;
  }
  // A number whose blank is the last byte has left only half of its quad.
  span_stop(input, input->cursor + done * SPAN - 1);
  return quads.size / 2;
}
#endif
