// Every reader against the careful one, wherever vectors, buffers, blocks and pages end.
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "support/suite.h"
#include "support/transcript.h"

// A vector reader works only while some dozens of numbers are still wanted. For short numbers, it
// may need a whole group of vectors, and hundreds of numbers.
enum { VECTOR = 64, GROUP = 8 * VECTOR, TAIL_NUMBERS = 90, SHORT_TAIL_NUMBERS = 400 };

// The digits of the numbers around the one on trial. Each width has a path of its own.
static const size_t backgrounds[] = {1, 4, 8, 10};

// One of each length, the longest with leading zeros; then those that are refused.
static const char *const words[] = {
    "7",
    "86",
    "975",
    "1064",
    "20953",
    "319842",
    "4208731",
    "53197620",
    "642086519",
    "3731975408",
    "04000000000",
    "0000000000000012",
    "0000000000000000000000000000000000000000000000000000000987654321",
    "4000000001",
    "4294967303",
    "9999999999",
    "10000000007",
    "18446744073709551623",
    "00000000000000000000000000000000000000000000000000000000000000007",
};

static NumberList list;

static void start_list(const Field *field) {
  list.bytes.size = 0;
  list.field = field;
  list.announced = 0;
}

static void add_numbers(size_t size, size_t digits) {
  list.announced += bytes_add_numbers(&list.bytes, size, digits);
}

static void add_word(const char *word, size_t length) {
  bytes_add(&list.bytes, word, length);
  bytes_add_text(&list.bytes, " ");
  list.announced++;
}

static uint32_t tail_numbers(size_t digits) {
  return digits <= 4 ? SHORT_TAIL_NUMBERS : TAIL_NUMBERS;
}

static void embed(const Field *field, size_t offset, const char *word, size_t length,
                  size_t digits) {
  start_list(field);
  add_numbers(offset, digits);
  add_word(word, length);
  add_numbers(tail_numbers(digits) * (digits + 1), digits);
}

static Transcript assert_agrees(Variant variant, size_t delivery) {
  const Transcript expected = transcribe(&list, NULL, AS_FILE);
  const Transcript found = transcribe(&list, variant.reader->scan, delivery);
  assert_true(transcripts_agree(&found, &expected));
  return found;
}

// Agreement alone would be met by a reader that left everything to the careful one.
static void plain_numbers_are_read_exactly_and_by_the_reader_itself(Variant variant) {
  for (uint32_t digits = 0; digits <= PLAIN_DIGITS; digits++) {
    trying("numbers of %" PRIu32 " digits (0 for mixed), seed %" PRIu32, digits, digits);
    Random random = {digits};
    uint64_t digest = 0;
    for (start_list(&any_number); list.announced < 3 * BLOCK_CAPACITY;) {
      const uint32_t value = random_with_digits(
          &random, digits != 0 ? digits : random_between(&random, 1, 10), any_number.accepted.max);
      char word[16];
      add_word(word, (size_t)snprintf(word, sizeof word, "%" PRIu32, value));
      list.bytes.data[list.bytes.size - 1] = (uint8_t) " \t\n\v\f\r"[random_next(&random) % 6];
      digest = digest_value(digest, value);
    }
    const Transcript found = assert_agrees(variant, AS_FILE);
    assert_string_equal(found.refusal.text, "");
    assert_int_equal(found.digest, digest);
    assert_true(found.scanned >= list.announced * 9 / 10 && found.scanned <= list.announced);
  }
}

// From a few that a reader may set aside, to so many that it must change its method.
static void long_numbers_of_any_rarity_are_read_exactly(Variant variant) {
  uint32_t longest = 8;
  for (uint32_t rarity = 2; rarity < 600; rarity += 1 + rarity / 8) {
    trying("one long number in %" PRIu32 ", which is the seed", rarity);
    // A number of over eight digits ends a block early, so every other input has none.
    longest = longest == 8 ? 10 : 8;
    Random random = {rarity};
    for (start_list(&any_number); list.announced < 6 * BLOCK_CAPACITY;) {
      const bool is_long = random_between(&random, 1, rarity) == 1;
      const uint32_t digits =
          is_long ? random_between(&random, 5, longest) : random_between(&random, 1, 4);
      char word[16];
      const uint32_t value = random_with_digits(&random, digits, any_number.accepted.max);
      add_word(word, (size_t)snprintf(word, sizeof word, "%" PRIu32, value));
    }
    assert_true(assert_agrees(variant, AS_FILE).scanned >= list.announced * 9 / 10);
  }
}

// Evenly spaced, they come as close as they can to filling the room that a reader has for them.
static void evenly_spaced_long_numbers_are_read_exactly(Variant variant) {
  for (uint32_t gap = 6; gap <= 10; gap++) {
    for (int32_t width = 1; width <= 20; width += 19) {
      trying("five digits in each %" PRIu32 " numbers, %" PRId32 " bytes wide", gap, width);
      for (start_list(&any_number); list.announced < 3 * BLOCK_CAPACITY;) {
        const uint32_t place = (uint32_t)list.announced;
        char word[32];
        add_word(word, (size_t)snprintf(word, sizeof word, "%*" PRIu32, width,
                                        place % gap == 0 ? 10000 + place : place % 10));
      }
      assert_agrees(variant, AS_FILE);
    }
  }
}

static void numbers_straddle_every_vector(Variant variant) {
  FOR_ALL(digits, backgrounds) {
    FOR_ALL(word, words) {
      for (size_t offset = 0; offset <= VECTOR + VECTOR / 2; offset++) {
        trying("%s at byte %zu, among numbers of %zu digits", *word, offset, *digits);
        embed(&any_number, offset, *word, strlen(*word), *digits);
        assert_agrees(variant, AS_FILE);
      }
    }
  }
}

static void numbers_straddle_a_group_of_vectors(Variant variant) {
  FOR_ALL(word, words) {
    for (size_t before = 0; before <= 12; before++) {
      trying("%s from %zu bytes before a group ends", *word, before);
      embed(&any_number, GROUP - before, *word, strlen(*word), 1);
      assert_agrees(variant, AS_FILE);
    }
  }
}

// A fast reader then starts just after a byte that is no blank.
static void a_digit_may_follow_a_no_break_space(Variant variant) {
  static const char word[] = "5\xC2\xA0";
  trying("one digit after a no-break space");
  start_list(&any_number);
  add_word(word, strlen(word));
  list.bytes.size--;
  add_numbers((size_t)2 * SHORT_TAIL_NUMBERS, 1);
  assert_string_equal(assert_agrees(variant, AS_FILE).refusal.text, "");
}

static void straddle_chunk(Variant variant, const char *word, size_t digits) {
  const size_t length = strlen(word);
  for (size_t before = 0; before <= length + 1; before += before < 12 ? 1 : 13) {
    trying("'%s' from %zu bytes before a chunk ends, among %zu digits", word, before, digits);
    embed(&any_number, INPUT_CHUNK - before, word, length, digits);
    list.announced++; // so that the refusal's line tells whether any was miscounted
    assert_agrees(variant, AS_FILE);
    if (digits == PLAIN_DIGITS) {
      assert_agrees(variant, AS_PIPE);
    }
  }
}

// A chunk's end is also that of stdio's buffer, of a page and of a pipe's piece.
static void numbers_straddle_the_buffer(Variant variant) {
  static const char *const blanks[] = {"5\r\n\r\n", "5\xC2\xA0", "5\xE2\x80\xAF", "+5"};
  FOR_ALL(word, words) {
    straddle_chunk(variant, *word, PLAIN_DIGITS);
    straddle_chunk(variant, *word, strlen(*word) <= 4 ? 4 : 8);
  }
  FOR_ALL(word, blanks) {
    straddle_chunk(variant, *word, PLAIN_DIGITS);
  }
}

static void every_byte_is_classified_alike(Variant variant) {
  for (size_t byte = 0; byte <= UINT8_MAX; byte++) {
    FOR_ALL(digits, backgrounds) {
      const size_t offset = VECTOR + (byte * 7 + *digits) % VECTOR;
      const char word[] = {'1', (char)byte, '2'};
      trying("byte %zu at %zu, among numbers of %zu digits", byte, offset, *digits);
      embed(&any_number, offset, word, sizeof word, *digits);
      assert_agrees(variant, AS_FILE);
    }
  }
  for (size_t offset = 0; offset <= 2 * (size_t)GROUP;
       offset += offset < 2 * (size_t)VECTOR ? 1 : 7) {
    FOR_ALL(digits, backgrounds) {
      trying("a stray byte at %zu, among numbers of %zu digits", offset, *digits);
      embed(&any_number, offset, &"/:-\x08\x0E\xB5"[offset % 6], 1, *digits);
      assert_agrees(variant, AS_FILE);
    }
  }
}

static void try_bounds(Variant variant, const Field *field, size_t digits) {
  const Range ranges[] = {field->statement, field->accepted};
  FOR_ALL(range, ranges) {
    const int64_t edges[] = {(int64_t)range->min - 1, range->max, (int64_t)range->max + 1};
    FOR_ALL(edge, edges) {
      for (size_t lane = 0; lane < 34; lane++) {
        char word[24];
        const size_t length = (size_t)snprintf(word, sizeof word, "%" PRId64, *edge);
        trying("%s as %s %zu, among numbers of %zu digits", word, field->name, lane + 1, digits);
        embed(field, lane * (digits + 1), word, length, digits);
        assert_agrees(variant, AS_FILE);
      }
    }
  }
}

static void bounds_hold_in_every_lane(Variant variant) {
  static const Field narrow = {"narrow", .statement = {0, 999}, .accepted = {0, 9998}};
  static const Field wide = {"wide", .statement = {1, 2000000000}, .accepted = {0, 4000000000}};
  try_bounds(variant, &narrow, 1);
  FOR_ALL(digits, backgrounds) {
    try_bounds(variant, &wide, *digits);
  }
  FOR_ROWS(kit, kits, kit_count) {
    try_bounds(variant, &(*kit)->problem->value, 1);
  }
}

static void no_more_is_stored_than_is_wanted(Variant variant) {
  FOR_ALL(digits, backgrounds) {
    for (uint32_t wanted = 1; wanted <= BLOCK_CAPACITY + 2;
         wanted = wanted == SHORT_TAIL_NUMBERS ? BLOCK_CAPACITY - 2 : wanted + 1) {
      trying("%" PRIu32 " wanted of more numbers of %zu digits", wanted, *digits);
      start_list(&any_number);
      add_numbers((wanted + TAIL_NUMBERS) * (*digits + 1), *digits);
      list.announced = wanted;
      assert_int_equal(assert_agrees(variant, AS_FILE).count, wanted);
    }
  }
}

// More numbers are announced than there are, so that only the end of the bytes stops the reader.
static void try_ending(Variant variant, size_t size, size_t digits, size_t delivery) {
  for (size_t cut = 0; cut <= 1; cut++) {
    trying("%zu bytes of numbers of %zu digits, less %zu, delivery %zu", size + cut, digits, cut,
           delivery);
    start_list(&any_number);
    add_numbers(size + cut, digits);
    list.bytes.size = size;
    list.announced += tail_numbers(digits);
    assert_agrees(variant, delivery);
  }
}

static void nothing_is_read_outside_the_window(Variant variant) {
  FOR_ALL(digits, backgrounds) {
    for (size_t size = 0; size <= GROUP + VECTOR;
         size = size == 3 * (size_t)VECTOR ? GROUP - 8 : size + 1) {
      try_ending(variant, size, *digits, AS_WINDOW_BEFORE_GUARD);
    }
    try_ending(variant, GROUP + VECTOR, *digits, AS_WINDOW_AFTER_GUARD);
  }
}

static void files_may_end_at_a_page_boundary(Variant variant) {
  const size_t sizes[] = {(size_t)getpagesize(), INPUT_CHUNK, 2 * (size_t)INPUT_CHUNK};
  FOR_ALL(digits, backgrounds) {
    FOR_ALL(size, sizes) {
      try_ending(variant, *size - 1, *digits, AS_FILE);
      try_ending(variant, *size, *digits, AS_FILE);
      try_ending(variant, *size + 1, *digits, AS_FILE);
    }
  }
}

static void pipes_may_deliver_any_piece(Variant variant) {
  static const size_t pieces[] = {BYTE_BY_BYTE, 3, VECTOR - 1, INPUT_LOOKAHEAD + 1};
  FOR_ALL(piece, pieces) {
    FOR_ALL(word, words) {
      const size_t digits = backgrounds[(size_t)(word - words) % COUNT_OF(backgrounds)];
      trying("%s among numbers of %zu digits, %zu bytes at a time", *word, digits, *piece);
      embed(&any_number, 200, *word, strlen(*word), digits);
      assert_agrees(variant, *piece);
    }
  }
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {
      CHECK(plain_numbers_are_read_exactly_and_by_the_reader_itself),
      CHECK(long_numbers_of_any_rarity_are_read_exactly),
      CHECK(evenly_spaced_long_numbers_are_read_exactly),
      CHECK(numbers_straddle_every_vector),
      CHECK(numbers_straddle_a_group_of_vectors),
      CHECK(a_digit_may_follow_a_no_break_space),
      CHECK(numbers_straddle_the_buffer),
      CHECK(every_byte_is_classified_alike),
      CHECK(bounds_hold_in_every_lane),
      CHECK(no_more_is_stored_than_is_wanted),
      CHECK(nothing_is_read_outside_the_window),
      CHECK(files_may_end_at_a_page_boundary),
      CHECK(pipes_may_deliver_any_piece),
  };
  return run_checks(EACH_READER, checks, COUNT_OF(checks), argv);
}
