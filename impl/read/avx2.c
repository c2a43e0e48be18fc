// Two passes with no branch that depends on a number. The first copies the bytes before each
// number's end into a slot of 4, 8 or 16 bytes. The second blanks whatever precedes the number in
// its slot, and converts eight slots at a time.
#include <string.h>

#include "read/span_avx2.h"

#ifdef __x86_64__
enum { AVX2_SLOT_BYTES = 8192 };

// Takes the lowest bit of `ends`, and gives the `size` bytes before it. With no bit left, it gives
// the span's last bytes.
TARGET_AVX2 static ALWAYS_INLINE __m128i avx2_take(const uint8_t *span, uint64_t *ends,
                                                   size_t size) {
  uint64_t place = *ends;
  *ends = _blsr_u64(place);
  // In place, which spares the register clearing that gcc adds to the intrinsic.
  __asm__("tzcnt %0, %0" : "+r"(place) : : "cc");
  const uint8_t *const bytes = span + place - size;
  if (size == 4) {
    int32_t text;
    memcpy(&text, bytes, sizeof text);
    return _mm_cvtsi32_si128(text);
  }
  return size == 8 ? _mm_loadl_epi64((const __m128i *)bytes)
                   : _mm_loadu_si128((const __m128i *)bytes);
}

// Fills `copies` slots whether or not that many numbers end here: spare ones are overwritten. Small
// slots are joined in a register first, since stores are what bounds this loop.
TARGET_AVX2 static ALWAYS_INLINE uint64_t avx2_copy(uint8_t *slots, size_t slot_size,
                                                    const uint8_t *span, uint64_t ends,
                                                    size_t copies) {
#pragma GCC unroll 8
  for (size_t filled = 0; filled < copies * slot_size; filled += 16) {
    __m128i group = avx2_take(span, &ends, slot_size);
    if (slot_size == 4) {
      group = _mm_insert_epi32(group, _mm_cvtsi128_si32(avx2_take(span, &ends, 4)), 1);
      group = _mm_insert_epi32(group, _mm_cvtsi128_si32(avx2_take(span, &ends, 4)), 2);
      group = _mm_insert_epi32(group, _mm_cvtsi128_si32(avx2_take(span, &ends, 4)), 3);
    } else if (slot_size == 8) {
      group = _mm_unpacklo_epi64(group, avx2_take(span, &ends, 8));
    }
    _mm_storeu_si128((__m128i *)(slots + filled), group);
  }
  return ends;
}

// Each lane of 4 or 8 bytes holds a number's text, last digit first. Gives the value of each two
// digits up to the first blank, and in `gaps` the blanks.
TARGET_AVX2 static ALWAYS_INLINE __m256i avx2_pairs(__m256i text, size_t lane, __m256i *gaps) {
  const __m256i zero = avx2_constant(_mm256_set1_epi8('0'));
  const __m256i minus_one = _mm256_set1_epi8(-1);
  *gaps = _mm256_cmpgt_epi8(zero, text);
  // Past the first blank this keeps only other blanks, which the subtraction has made zero.
  const __m256i kept =
      lane == 4 ? _mm256_add_epi32(*gaps, minus_one) : _mm256_add_epi64(*gaps, minus_one);
  return _mm256_maddubs_epi16(_mm256_and_si256(_mm256_subs_epu8(text, zero), kept),
                              _mm256_set1_epi16(10 << 8 | 1));
}

TARGET_AVX2 static inline __m256i avx2_arrange(__m256i text, int64_t high_order,
                                               int64_t low_order) {
  return _mm256_shuffle_epi8(text, _mm256_set_epi64x(high_order, low_order, high_order, low_order));
}

// The value of each group of four digits, lowest first, of the numbers that end each lane.
TARGET_AVX2 static ALWAYS_INLINE __m256i avx2_fold(__m256i text, size_t lane, __m256i *gaps) {
  const __m256i reversed = lane == 4 ? avx2_arrange(text, 0x0C0D0E0F08090A0B, 0x0405060700010203)
                                     : avx2_arrange(text, 0x08090A0B0C0D0E0F, 0x0001020304050607);
  return _mm256_madd_epi16(avx2_pairs(reversed, lane, gaps), _mm256_set1_epi32(100 << 16 | 1));
}

TARGET_AVX2 static inline __m256i avx2_join(__m256i first, __m256i second) {
  return _mm256_madd_epi16(_mm256_packus_epi32(first, second), _mm256_set1_epi32(10000 << 16 | 1));
}

// The lanes of avx2_join whose eight bytes were all digits.
TARGET_AVX2 static inline __m256i avx2_gapless(const __m256i gaps[2]) {
  return _mm256_cmpeq_epi32(_mm256_packs_epi16(gaps[0], gaps[1]), _mm256_setzero_si256());
}

TARGET_AVX2 static inline __m256i avx2_odd_lanes(__m256i first, __m256i second) {
  return _mm256_castps_si256(_mm256_shuffle_ps(
      _mm256_castsi256_ps(first), _mm256_castsi256_ps(second), _MM_SHUFFLE(3, 1, 3, 1)));
}

TARGET_AVX2 static inline __m256i avx2_convert_wide(const uint8_t *slots) {
  const __m256i text[4] = {avx2_load(slots), avx2_load(slots + 32), avx2_load(slots + 64),
                           avx2_load(slots + 96)};
  __m256i gaps[3];
  const __m256i low = avx2_join(avx2_fold(_mm256_unpackhi_epi64(text[0], text[1]), 8, &gaps[0]),
                                avx2_fold(_mm256_unpackhi_epi64(text[2], text[3]), 8, &gaps[1]));
  const __m256i leading = avx2_odd_lanes(_mm256_unpacklo_epi64(text[0], text[1]),
                                         _mm256_unpacklo_epi64(text[2], text[3]));
  const __m256i is_long = avx2_gapless(gaps);
  const __m256i ninth_to_eleventh =
      avx2_arrange(leading, (int64_t)0x800D0E0F80090A0B, (int64_t)0x8005060780010203);
  const __m256i high =
      _mm256_min_epu32(avx2_pairs(ninth_to_eleventh, 4, &gaps[2]),
                       _mm256_and_si256(is_long, _mm256_set1_epi32(HIGH_DIGITS_CAP)));
  const __m256i numbers =
      _mm256_add_epi32(low, _mm256_mullo_epi32(high, _mm256_set1_epi32(100000000)));
  const __m256i too_long =
      _mm256_and_si256(is_long, _mm256_cmpeq_epi32(gaps[2], _mm256_set1_epi32(-(1 << 24))));
  return _mm256_permutevar8x32_epi32(_mm256_or_si256(numbers, too_long),
                                     _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

// In the larger slots, a number that is too long becomes UINT32_MAX, which is past any range.
TARGET_AVX2 static ALWAYS_INLINE __m256i avx2_convert(const uint8_t *slots, size_t slot_size) {
  __m256i gaps[2];
  if (slot_size == 4) {
    return avx2_fold(avx2_load(slots), 4, &gaps[0]);
  }
  if (slot_size == 8) {
    const __m256i numbers = avx2_join(avx2_fold(avx2_load(slots), 8, &gaps[0]),
                                      avx2_fold(avx2_load(slots + 32), 8, &gaps[1]));
    return _mm256_permute4x64_epi64(_mm256_or_si256(numbers, avx2_gapless(gaps)),
                                    _MM_SHUFFLE(3, 1, 2, 0));
  }
  return avx2_convert_wide(slots);
}

// Returns whether every value is in range.
TARGET_AVX2 static ALWAYS_INLINE bool
avx2_convert_all(uint8_t *slots, size_t slot_size, size_t count, Range range, uint32_t *values) {
  for (size_t i = 0; i < 7; i++) {
    memcpy(slots + (count + i) * slot_size, slots, slot_size); // so spare lanes are in range too
  }
  __m256i widest = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += 8) {
    const __m256i numbers = avx2_convert(slots + i * slot_size, slot_size);
    widest = avx2_widen(widest, numbers, range);
    _mm256_storeu_si256((__m256i *)(values + i), numbers);
  }
  return avx2_within(widest, range);
}

TARGET_AVX2 bool avx2_convert_in_place(uint32_t *slots, size_t count, Range range) {
  return avx2_convert_all((uint8_t *)slots, WIDE_SLOT, count, range, slots);
}

// Returns 0 if the numbers do not suit this width. `usual` of them end in a span when they do.
TARGET_AVX2 static ALWAYS_INLINE size_t avx2_scan_width(Input *input, Range range, uint32_t *values,
                                                        size_t wanted, uint32_t width, size_t usual,
                                                        uint8_t *slots) {
  const size_t slot_size = width == 4 ? 4 : width < 8 ? 8 : (size_t)WIDE_SLOT;
  const size_t room = wanted < AVX2_SLOT_BYTES / slot_size ? wanted : AVX2_SLOT_BYTES / slot_size;
  const uint8_t *const last = input->end - SPAN;
  uint64_t digits;
  // The first slots reach back before the cursor, so those bytes must be plain too.
  if (input->cursor > last || room < SPAN_ROOM ||
      !avx2_classify(input->cursor - WIDE_SLOT, &digits) || span_long_runs(digits, width) != 0) {
    return 0;
  }
  // Only the smallest slots cannot show that a number is too long for them.
  const uint32_t overlap = slot_size == 4 ? 4 : 1;
  const uint8_t *span = input->cursor - overlap;
  uint8_t *next_slot = slots;
  const uint8_t *const last_slot = slots + (room - SPAN_ROOM) * slot_size;
  for (; span <= last && next_slot <= last_slot; span += SPAN - overlap) {
    if (!avx2_classify(span, &digits) || (slot_size == 4 && span_long_runs(digits, width) != 0)) {
      break;
    }
    uint64_t ends = span_ends(digits, overlap);
    uint8_t *slot = next_slot;
    next_slot += (size_t)_mm_popcnt_u64(ends) * slot_size;
    ends = avx2_copy(slot, slot_size, span, ends, usual);
    for (slot += usual * slot_size; ends != 0; slot += 8 * slot_size) {
      ends = avx2_copy(slot, slot_size, span, ends, 8);
    }
  }
  const size_t count = (size_t)(next_slot - slots) / slot_size;
  if (count == 0 || !avx2_convert_all(slots, slot_size, count, range, values)) {
    return 0;
  }
  span_stop(input, span + overlap);
  return count;
}

TARGET_AVX2 size_t scan_avx2(Input *input, Range range, uint32_t *values, size_t wanted) {
  uint8_t slots[AVX2_SLOT_BYTES] ALIGNED(32);
  input_refill(input);
  size_t count = avx2_scan_width(input, range, values, wanted, 4, 16, slots);
  if (count == 0) {
    count = avx2_scan_width(input, range, values, wanted, 7, 12, slots);
  }
  if (count == 0) {
    count = avx2_scan_width(input, range, values, wanted, PLAIN_DIGITS, 7, slots);
  }
  // The byte loop goes right up to whatever is not plain.
  return count > 0 ? count : scan_buffered(input, range, values, wanted);
}
#endif
