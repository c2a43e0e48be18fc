// No loop over numbers, with AVX2 alone. Every two bytes of the text are converted as if a number
// of up to four digits ended there, and a shuffle then keeps the lanes where one does. Where longer
// numbers are common, or tabs part them, `avx2` takes over.
#include "read/long_numbers.h"

#ifdef __x86_64__
enum { SIEVE_SAMPLE = 8, SIEVE_SAMPLE_EXCESS = 12 }; // spans, and their digits past a fourth

// For each set of eight 16-bit lanes, the shuffle that moves them to the front. The even bits of
// the index are the first four lanes, and the odd bits the others.
static uint16_t sieve_shuffles[256][8] ALIGNED(16);

static void sieve_prepare(void) {
  for (uint32_t lanes = 1; lanes < 256; lanes++) {
    const uint32_t bit = (uint32_t)__builtin_ctz((lanes & 0x55) != 0 ? lanes & 0x55 : lanes);
    sieve_shuffles[lanes][0] = (uint16_t)(0x0100 + 0x0202 * (bit / 2 + bit % 2 * 4));
    memcpy(&sieve_shuffles[lanes][1], sieve_shuffles[lanes ^ 1U << bit], 7 * sizeof(uint16_t));
  }
}

// As avx2_classify, in fewer steps, but it refuses a tab. A byte is plain if it is at most 16 above
// the base for its own low four bits.
TARGET_AVX2 static inline bool sieve_classify(const uint8_t *span, uint64_t *digits) {
  const __m256i bases = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', '0', '0', '0', '0', '0', '0', '0', '0', '0', 0, 0, 0, 0, -128, -128));
  __m256i highest = _mm256_setzero_si256();
  *digits = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < SPAN; i += 32) {
    const __m256i text = avx2_load(span + i);
    const __m256i above = _mm256_sub_epi8(text, _mm256_shuffle_epi8(bases, text));
    const __m256i digit = _mm256_cmpgt_epi8(text, avx2_constant(_mm256_set1_epi8('0' - 1)));
    highest = i == 0 ? above : _mm256_max_epu8(highest, above);
    *digits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(digit) << i;
  }
  const __m256i margin = avx2_constant(_mm256_set1_epi8(127 - 16));
  return _mm256_movemask_epi8(_mm256_adds_epu8(highest, margin)) == 0;
}

// With the intrinsic, gcc compares the mask again. Without it, clang puts `set` on the stack.
TARGET_AVX2 static inline __m256i sieve_blend(__m256i unset, __m256i set, __m256i mask) {
#ifdef __clang__
  return _mm256_blendv_epi8(unset, set, mask);
#else
  __m256i bytes;
  __asm__("vpblendvb %3, %2, %1, %0" : "=x"(bytes) : "x"(unset), "xm"(set), "x"(mask));
  return bytes;
#endif
}

// In each lane, the number whose blank is one of the lane's bytes, if there is one.
TARGET_AVX2 static inline __m256i sieve_convert(const uint8_t *text) {
  const __m256i zero = avx2_constant(_mm256_set1_epi8('0'));
  const __m256i weights = _mm256_set1_epi16(1 << 8 | 10);
  // gcc would load some of these twice.
  const __m256i back[4] = {avx2_constant(avx2_load(text - 1)), avx2_constant(avx2_load(text - 2)),
                           avx2_constant(avx2_load(text - 3)), avx2_load(text - 4)};
  // A number can end at the lane's first byte only if that is a blank, and else one byte later.
  const __m256i early = _mm256_cmpgt_epi16(avx2_constant(_mm256_set1_epi16('0' << 8)), back[0]);
  const __m256i low = _mm256_subs_epu8(sieve_blend(back[0], back[1], early), zero);
  // A blank for the tens or the hundreds outweighs the digits before it, which are another
  // number's.
  const __m256i blanks = _mm256_subs_epu8(zero, sieve_blend(back[1], back[2], early));
  const __m256i high =
      _mm256_subs_epu16(_mm256_subs_epu8(sieve_blend(back[2], back[3], early), zero), blanks);
  const __m256i hundreds = _mm256_mullo_epi16(_mm256_maddubs_epi16(high, weights),
                                              avx2_constant(_mm256_set1_epi16(100)));
  return _mm256_add_epi16(_mm256_maddubs_epi16(low, weights), hundreds);
}

// Twice the index that eight bits of `lanes` make, from the bit `first` on. A rotation needs no
// copy, and an address can be scaled by 8 but not by 16.
static inline uint64_t sieve_row(uint64_t lanes, uint32_t first) {
  return (lanes >> (first - 1) | lanes << (1 - first) % 64) & 0xFF << 1;
}

TARGET_AVX2 static inline __m128i sieve_shuffle(uint64_t row) {
  return _mm_load_si128((const __m128i *)((const char *)sieve_shuffles + 8 * row));
}

// Stores the lanes that the rows name for each half of `numbers`, and spare values after them.
TARGET_AVX2 static inline uint16_t *sieve_keep(uint16_t *values, __m256i numbers, uint64_t low_row,
                                               uint64_t high_row) {
  const __m256i shuffles = _mm256_inserti128_si256(_mm256_castsi128_si256(sieve_shuffle(low_row)),
                                                   sieve_shuffle(high_row), 1);
  const __m256i kept = _mm256_shuffle_epi8(numbers, shuffles);
  _mm_storeu_si128((__m128i *)values, _mm256_castsi256_si128(kept));
  values += _mm_popcnt_u64(low_row);
  _mm_storeu_si128((__m128i *)values, _mm256_extracti128_si256(kept, 1));
  return values + _mm_popcnt_u64(high_row);
}

TARGET_AVX2 static inline uint16_t *sieve_span(uint16_t *values, const uint8_t *span,
                                               uint64_t ends) {
  // No two ends are neighbours, so tripling copies each to the next bit.
  const uint64_t odd = 3 * ends & EACH_BYTE(0xAA);
  const uint64_t lanes = odd | (odd >> 7 | odd << 57); // no row has the bits that come round
#pragma GCC unroll 2
  for (uint32_t i = 0; i < SPAN; i += 32) {
    values = sieve_keep(values, sieve_convert(span + i), sieve_row(lanes, i + 1),
                        sieve_row(lanes, i + 17));
  }
  return values;
}

// From 16 bits to 32, in place: so from the end.
TARGET_AVX2 static inline void sieve_widen(uint32_t *values, size_t count) {
#pragma GCC unroll 4
  for (size_t i = (count + 7) / 8; i > 0; i--) {
    const __m128i some = _mm_loadu_si128((const __m128i *)values + i - 1);
    _mm256_storeu_si256((__m256i *)values + i - 1, _mm256_cvtepu16_epi32(some));
  }
}

static inline bool has_every_short(Range range) { return range.min == 0 && range.max >= SHORT_MAX; }

// The last eight may overlap those before them.
TARGET_AVX2 static inline bool short_in_range(const uint32_t *values, size_t count, Range range) {
  if (has_every_short(range)) {
    return true;
  }
  __m256i widest = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += 8) {
    const __m256i some =
        _mm256_loadu_si256((const __m256i *)(values + (i + 8 < count ? i : count - 8)));
    widest = avx2_widen(widest, some, range);
  }
  return avx2_within(widest, range);
}

// Not inlined, so that `avx2` uses the same pages of the stack.
TARGET_AVX2 __attribute__((noinline)) static size_t sieve_take(Input *input, Range range,
                                                               uint32_t *values, size_t room) {
  if (sieve_shuffles[1][0] == 0) {
    sieve_prepare();
  }
  SpanRun run;
  run.text = input->cursor;
  run.digits[0] = 0;
  const size_t in_view = (size_t)(input->end - run.text) / SPAN;
  const size_t most = in_view < RUN_SPANS ? in_view : (size_t)RUN_SPANS;
  const uint8_t *span = run.text;
  uint16_t *const shorts = (uint16_t *)values;
  uint16_t *next = shorts;
  size_t spans = 0;
  for (uint64_t digits, before = 0;
       spans < most && next <= shorts + room && sieve_classify(span, &digits); span += SPAN) {
    run.starts[spans] = next;
    run.digits[++spans] = digits;
    next = sieve_span(next, span, run_ends(before, digits));
    before = digits;
  }
  run.count = spans;
  const size_t count = (size_t)(next - shorts);
  if (count < 8) {
    return 0;
  }
  const size_t first_long = long_first_span(&run);
  input->gave_shorts = input->wants_shorts && first_long >= spans && has_every_short(range);
  if (!input->gave_shorts) {
    sieve_widen(values, count);
    if (!long_complete(&run, first_long, values, range) || !short_in_range(values, count, range)) {
      return 0;
    }
  }
  span_stop(input, span);
  return count;
}

// The first slots reach back before the cursor, so those bytes must be plain too. If two spans have
// a long number, a few more show how common they are.
TARGET_AVX2 static inline bool sieve_suits(const Input *input) {
  const uint8_t *span = input->cursor - WIDE_SLOT;
  int64_t excess = 0;
  for (size_t i = 0; i < (excess > 0 ? (size_t)SIEVE_SAMPLE : 2); i++, span += SPAN) {
    uint64_t digits;
    if (input->end - span < SPAN || !sieve_classify(span, &digits)) {
      return false;
    }
    excess += (int64_t)_mm_popcnt_u64(span_long_runs(digits, SHORT_DIGITS));
    if (excess > SIEVE_SAMPLE_EXCESS) {
      return false;
    }
  }
  return true;
}

TARGET_AVX2 size_t scan_sieve(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  const size_t count = wanted >= SPAN_ROOM && sieve_suits(input)
                           ? sieve_take(input, range, values, wanted - SPAN_ROOM)
                           : 0;
  return count > 0 ? count : scan_avx2(input, range, values, wanted);
}
#endif
