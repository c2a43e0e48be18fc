// The checker that needs no program. It streams both files, so they may be of any size.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/task.h"

enum { SHOWN_BYTES = 40, LONGEST_NUMBER = 400, BLOCK_BYTES = 1 << 16 };

typedef struct Scanner {
  FILE *stream;
  int byte; // the next
  uint64_t line;
  uint64_t offset; // of that byte
} Scanner;

static void advance(Scanner *scanner) {
  scanner->line += scanner->byte == '\n';
  scanner->offset++;
  scanner->byte = getc_unlocked(scanner->stream);
}

static Scanner scanner_on(FILE *stream) {
  rewind(stream);
  return (Scanner){.stream = stream, .byte = getc_unlocked(stream), .line = 1};
}

static bool in_word(const Scanner *scanner) {
  return scanner->byte != EOF && !isspace(scanner->byte);
}

// False if the two runs of blanks differ.
static bool skip_blanks(Scanner *given, Scanner *wanted) {
  while (isspace(given->byte) && given->byte == wanted->byte) {
    advance(given);
    advance(wanted);
  }
  const bool same = !isspace(given->byte) && !isspace(wanted->byte);
  while (isspace(given->byte)) {
    advance(given);
  }
  while (isspace(wanted->byte)) {
    advance(wanted);
  }
  return same;
}

// A word's start, for as long as it might be a number.
typedef struct Numeral {
  char text[LONGEST_NUMBER + 1];
  size_t length;
} Numeral;

static void take_byte(Scanner *scanner, Numeral *word) {
  word->text[SMALLER(word->length, LONGEST_NUMBER)] = (char)scanner->byte;
  word->length++;
  advance(scanner);
}

static bool finish_number(Scanner *scanner, Numeral *word, double *value) {
  while (in_word(scanner)) {
    take_byte(scanner, word);
  }
  word->text[SMALLER(word->length, LONGEST_NUMBER)] = '\0';
  return strlen(word->text) == word->length && parse_decimal(word->text, value);
}

static bool words_match(Scanner *given, Scanner *wanted, const Leniency *leniency) {
  Numeral words[2];
  words[0].length = words[1].length = 0;
  while (in_word(wanted) &&
         (given->byte == wanted->byte ||
          (leniency->any_case && tolower(given->byte) == tolower(wanted->byte)))) {
    take_byte(given, &words[0]);
    take_byte(wanted, &words[1]);
  }
  double printed;
  double expected;
  return (!in_word(given) && !in_word(wanted)) ||
         (leniency->numeric && finish_number(given, &words[0], &printed) &&
          finish_number(wanted, &words[1], &expected) &&
          fabs(printed - expected) <=
              fmax(leniency->absolute, leniency->relative * fabs(expected)));
}

// The start of what the file holds from the scanner's place to the end of that line.
static const char *excerpt(Scanner place) {
  char text[2 * SHOWN_BYTES] = {0};
  fseek(place.stream, (long)place.offset, SEEK_SET);
  return fgets(text, sizeof text, place.stream) != NULL
             ? printable(shorten(trim(text), SHOWN_BYTES))
             : "";
}

// How many bytes of two words are the same.
static uint64_t common_start(Scanner given, Scanner wanted) {
  fseek(given.stream, (long)given.offset + 1, SEEK_SET);
  fseek(wanted.stream, (long)wanted.offset + 1, SEEK_SET);
  uint64_t count = 0;
  for (; in_word(&given) && given.byte == wanted.byte; count++) {
    advance(&given);
    advance(&wanted);
  }
  return count;
}

// Two long words may look the same as far as they are shown.
static const char *describe_words(Scanner given, Scanner wanted) {
  const char *const expected = excerpt(wanted);
  const uint64_t common = common_start(given, wanted);
  return format("printed '%s'%s, expected %s%s", excerpt(given),
                given.line > 1 && given.byte != EOF ? format(" on line %" PRIu64, given.line) : "",
                *expected != '\0' ? expected : "nothing more",
                common >= SHOWN_BYTES ? format("; they differ at character %" PRIu64, common + 1)
                                      : "");
}

static const char *first_difference(Scanner given, Scanner wanted, const Leniency *leniency) {
  while (given.byte != EOF || wanted.byte != EOF) {
    const uint64_t line = given.line;
    if (!skip_blanks(&given, &wanted) && leniency->exact_spacing) {
      return format("spaced line %" PRIu64 " differently from the answer", line);
    }
    const Scanner places[] = {given, wanted};
    if (!words_match(&given, &wanted, leniency)) {
      return describe_words(places[0], places[1]);
    }
  }
  return NULL;
}

// The usual case, and many times quicker than going word by word.
static bool same_bytes(FILE *first, FILE *second) {
  static char blocks[2][BLOCK_BYTES];
  for (size_t size = 1; size > 0;) {
    size = fread(blocks[0], 1, BLOCK_BYTES, first);
    if (fread(blocks[1], 1, BLOCK_BYTES, second) != size ||
        memcmp(blocks[0], blocks[1], size) != 0) {
      return false;
    }
  }
  return true;
}

Opinion check_tokens(const Case *test, const char *output, Error *error) {
  static const Leniency none;
  if (!check_readable(output, error) || !check_readable(test->answer, error)) {
    return (Opinion){.verdict = VERDICT_WA, .message = "could not be checked"};
  }
  FILE *const given = require_memory(fdopen(open_for_reading(output), "r"));
  FILE *const wanted = require_memory(fdopen(open_for_reading(test->answer), "r"));
  const char *const complaint =
      same_bytes(given, wanted) ? NULL
                                : first_difference(scanner_on(given), scanner_on(wanted),
                                                   test->criteria != NULL ? test->criteria : &none);
  fclose(given);
  fclose(wanted);
  return (Opinion){.verdict = complaint != NULL ? VERDICT_WA : VERDICT_AC, .message = complaint};
}
