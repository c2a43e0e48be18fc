// Every byte of a span becomes the value of the two digits that end there, and one instruction
// keeps two such bytes for each number: its last four digits. The few spans with a longer number
// are converted again, four bytes further back.
#include <string.h>

#include "read/span_avx512.h"

#ifdef __x86_64__
enum {
  QUAD_DIGITS = 4,
  QUAD_OVERLAP = QUAD_DIGITS + 1, // enough to show that a number is long
  QUAD_STRIDE = SPAN - QUAD_OVERLAP,
  QUAD_SPANS = 192,
  QUAD_CAPACITY = 2048,
};

// A quad is four digits in two bytes: the value of the last two, then of the two before them.
typedef struct Quads {
  uint64_t digits[QUAD_SPANS + 8]; // of each span
  uint16_t taken[QUAD_SPANS];      // the numbers before each span
  uint16_t lower[QUAD_CAPACITY] ALIGNED(64);
  uint16_t upper[QUAD_CAPACITY];
} Quads;

// Stores the quad before each of `ends`. Only the bytes in `digits` count as digits.
TARGET_AVX512 static ALWAYS_INLINE void quads_store(uint16_t *quads, const uint8_t *span,
                                                    uint64_t digits, uint64_t ends) {
  // For the low six bits of a byte: ten times its digit, if it has one, less the next byte's '0'.
  const __m512i tens = _mm512_sub_epi8(
      _mm512_set_epi64(0x5A50, 0x463C32281E140A00, 0, 0, 0, 0, 0, 0), _mm512_set1_epi8('0'));
  const __m512i three_back = _mm512_sub_epi8(avx512_byte_places(), _mm512_set1_epi8(3));
  const __m512i pairs =
      _mm512_maskz_add_epi8(digits, _mm512_loadu_si512(span),
                            _mm512_permutexvar_epi8(_mm512_loadu_si512(span - 1), tens));
  const __m512i both = _mm512_mask_permutexvar_epi8(pairs, ends & digits << 2, three_back, pairs);
  _mm512_storeu_si512(quads, _mm512_maskz_compress_epi8(ends | ends >> 1, both));
}

// A bit for each of up to 64 spans that has more than four digits in a row.
TARGET_AVX512 static inline uint64_t quads_long_spans(const uint64_t *digits, size_t count) {
  uint64_t spans = 0;
  for (size_t i = 0; i < count && i < 64; i += 8) {
    __m512i runs = _mm512_loadu_si512(digits + i);
    runs = _mm512_and_si512(runs, _mm512_srli_epi64(runs, 1));
    runs = _mm512_and_si512(runs, _mm512_srli_epi64(runs, 2));
    spans |= (uint64_t)_mm512_test_epi64_mask(runs, _mm512_srli_epi64(runs, 1)) << i;
  }
  return spans;
}

// Fills `upper`, if any number needs it. Returns the first span with more than eight digits in a
// number, or else `spans`.
TARGET_AVX512 static inline size_t quads_store_upper(Quads *quads, const uint8_t *text,
                                                     size_t spans, bool *has_upper) {
  _mm512_storeu_si512(quads->digits + spans, _mm512_setzero_si512());
  for (size_t first = 0; first < spans; first += 64) {
    uint64_t left = quads_long_spans(quads->digits + first, spans - first);
    if (left != 0 && !*has_upper) {
      memset(quads->upper, 0, sizeof quads->upper);
      *has_upper = true;
    }
    for (; left != 0; left = _blsr_u64(left)) {
      const size_t i = first + _tzcnt_u64(left);
      const uint8_t *const span = text + i * QUAD_STRIDE - QUAD_DIGITS;
      const uint64_t ends = span_ends(quads->digits[i], QUAD_OVERLAP);
      const uint64_t longs = ends & span_long_runs(quads->digits[i], QUAD_DIGITS) << QUAD_OVERLAP;
      const uint64_t digits =
          _mm512_cmpge_epu8_mask(_mm512_loadu_si512(span), _mm512_set1_epi8('0'));
      if ((longs & span_long_runs(digits, QUAD_DIGITS) << QUAD_OVERLAP) != 0) {
        return i;
      }
      const uint64_t fifth = longs >> 1;
      const uint64_t seventh = (fifth >> 1 & digits) >> 1 & digits;
      quads_store(quads->upper + quads->taken[i], span, fifth | seventh << 1 | seventh, ends);
    }
  }
  return spans;
}

TARGET_AVX512 static inline __m512i quads_convert(const uint16_t *quads) {
  return _mm512_cvtepu16_epi32(_mm256_maddubs_epi16(_mm256_load_si256((const __m256i *)quads),
                                                    _mm256_set1_epi16(100 << 8 | 1)));
}

// Returns whether every value is in range.
TARGET_AVX512 static inline bool quads_convert_all(const Quads *quads, bool has_upper, size_t count,
                                                   Range range, uint32_t *values) {
  for (size_t i = 0; i < count && !has_upper; i += 16) {
    _mm512_storeu_si512(values + i, quads_convert(quads->lower + i));
  }
  for (size_t i = 0; i < count && has_upper; i += 16) {
    const __m512i upper =
        _mm512_madd_epi16(quads_convert(quads->upper + i), _mm512_set1_epi32(10000));
    _mm512_storeu_si512(values + i, _mm512_add_epi32(quads_convert(quads->lower + i), upper));
  }
  if (range.min == 0 && range.max >= (has_upper ? 99999999 : 9999)) {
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

// Whether the first few spans have so many long numbers that gathering will be faster.
TARGET_AVX512 static inline bool quads_start_long(const uint8_t *text, size_t spans) {
  enum { SAMPLED_SPANS = 4, MOST_EXTRA_DIGITS = 6 };
  size_t extra_digits = 0;
  for (size_t i = 0; i < spans && i < SAMPLED_SPANS; i++) {
    const uint64_t digits =
        _mm512_cmpge_epu8_mask(_mm512_loadu_si512(text + i * QUAD_STRIDE), _mm512_set1_epi8('0'));
    extra_digits += (size_t)_mm_popcnt_u64(span_long_runs(digits, QUAD_DIGITS));
  }
  return extra_digits > MOST_EXTRA_DIGITS;
}

TARGET_AVX512 size_t avx512_scan_short(Input *input, Range range, uint32_t *values, size_t wanted) {
  const __m512i legal = avx512_legal_bytes();
  const __m512i zero = avx512_constant(_mm512_set1_epi8('0'));
  const uint8_t *const text = input->cursor - QUAD_OVERLAP;
  const size_t in_view = (size_t)(input->end - input->cursor) / QUAD_STRIDE;
  if (wanted < SPAN_ROOM || quads_start_long(text, in_view)) {
    return 0;
  }
  const size_t most_spans = in_view < QUAD_SPANS ? in_view : (size_t)QUAD_SPANS;
  const size_t room = (wanted < QUAD_CAPACITY ? wanted : (size_t)QUAD_CAPACITY) - SPAN_ROOM;
  Quads quads;
  size_t count = 0;
  size_t spans = 0;
  for (const uint8_t *span = text; spans < most_spans && count <= room;
       spans++, span += QUAD_STRIDE) {
    const __m512i bytes = _mm512_loadu_si512(span);
    const uint64_t digits = _mm512_cmpge_epu8_mask(bytes, zero);
    if (avx512_has_stray(bytes, legal)) {
      break;
    }
    const uint64_t ends = span_ends(digits, QUAD_OVERLAP);
    quads_store(quads.lower + count, span, digits, ends);
    quads.digits[spans] = digits;
    quads.taken[spans] = (uint16_t)count;
    count += (size_t)_mm_popcnt_u64(ends);
  }
  bool has_upper = false;
  const size_t whole = quads_store_upper(&quads, text, spans, &has_upper);
  count = whole < spans ? quads.taken[whole] : count;
  if (count == 0 || !quads_convert_all(&quads, has_upper, count, range, values)) {
    return 0;
  }
  span_stop(input, input->cursor + whole * QUAD_STRIDE);
  return count;
}
#endif
