#include "base/typed.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"

bool shell_split(const char *text, Words *words) {
  *words = (Words){0};
  char quote = '\0';
  while (*(text += strspn(text, " \t\r\n")) != '\0') {
    char *const word = allocate(strlen(text) + 1, 1);
    for (char *end = word; *text != '\0' && (quote != '\0' || !isspace((uint8_t)*text)); text++) {
      const bool escapes = *text == '\\' && text[1] != '\0' && quote != '\'' &&
                           (quote == '\0' || strchr("\"\\$`", text[1]) != NULL);
      if (escapes) {
        *end++ = *++text;
      } else if (quote != '\0' ? *text == quote : strchr("'\"", *text) != NULL) {
        quote = (char)(quote != '\0' ? '\0' : *text);
      } else {
        *end++ = *text;
      }
    }
    APPEND(*words, word);
  }
  return quote == '\0';
}

static size_t edit_distance(const char *first, const char *second) {
  const size_t length = strlen(second);
  size_t *const row = allocate(length + 1, sizeof *row);
  for (size_t j = 0; j <= length; j++) {
    row[j] = j;
  }
  for (; *first != '\0'; first++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      const size_t replaced = diagonal + (tolower((uint8_t)*first) != second[j - 1]);
      diagonal = row[j];
      row[j] = SMALLER(replaced, SMALLER(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

const char *nearest_word(const char *word, Words choices) {
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  FOR_EVERY(choice, choices) {
    const size_t distance = edit_distance(word, choice);
    const bool near =
        distance <= (strlen(choice) + 1) / 3 || (strlen(word) > 2 && starts_with(choice, word));
    if (near && distance < least) {
      least = distance;
      nearest = choice;
    }
  }
  return nearest;
}

bool parse_decimal(const char *text, double *value) {
  char *end;
  *value = strtod(text, &end);
  return end > text && *end == '\0' && isfinite(*value) && strpbrk(text, "xX") == NULL;
}

// The number at the start, or NAN; and what follows it.
static double split_unit(const char *text, const char **unit) {
  const size_t length = strspn(text, "0123456789.eE+-");
  double value;
  *unit = trim(text + length);
  return parse_decimal(copy_text(text, length), &value) ? value : NAN;
}

bool parse_kib(const char *text, uint64_t bare_kib, uint64_t *kib) {
  static const char prefixes[] = "KMG";
  const char *unit;
  double value = split_unit(text, &unit);
  const char *const prefix = *unit != '\0' ? strchr(prefixes, toupper((uint8_t)*unit)) : NULL;
  if (prefix != NULL &&
      (unit[1] == '\0' || strcasecmp(unit + 1, "B") == 0 || strcasecmp(unit + 1, "iB") == 0)) {
    value *= pow(1024, (double)(prefix - prefixes));
  } else {
    value *= *unit == '\0' ? (double)bare_kib : 0;
  }
  const bool valid = value >= 1 && value <= UINT32_MAX;
  *kib = valid ? (uint64_t)value : 0;
  return valid;
}

bool parse_ms(const char *text, double *ms) {
  const char *unit;
  const double value = split_unit(text, &unit);
  *ms = same_text(unit, "ms")                                             ? value
        : words_contain(WORDS("", "s", "sec", "second", "seconds"), unit) ? 1000 * value
                                                                          : 0;
  return *ms >= 1e-3 && *ms <= 1e7;
}

const char *plain_name(const char *text) {
  json_t *const valid = json_text(text);
  const char *const name = printable(json_string_value(valid));
  json_decref(valid);
  return name;
}
