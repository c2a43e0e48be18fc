#include "read/careful.h"

#include <string.h>

enum { CTRL_Z = 0x1A };

// The length of the blank at `bytes`, or 0. No-break spaces count, in Latin-1 and in UTF-8.
static size_t blank_length(const uint8_t *bytes, const uint8_t *end) {
  static const char *const no_break[] = {"\xA0", "\xC2\xA0", "\xE2\x80\x87", "\xE2\x80\xAF", NULL};
  if (bytes == end) {
    return 0;
  }
  if (*bytes < 0x80) {
    return is_blank(*bytes) ? 1 : 0;
  }
  for (const char *const *space = no_break; *space != NULL; space++) {
    const size_t length = strlen(*space);
    if ((size_t)(end - bytes) >= length && memcmp(bytes, *space, length) == 0) {
      return length;
    }
  }
  return 0;
}

static void skip_blanks(Input *input) {
  for (size_t length = 1; length > 0; input->cursor += length) {
    while (input->cursor < input->end && is_blank(*input->cursor)) {
      input->cursor++;
    }
    input_refill(input);
    length = blank_length(input->cursor, input->end);
  }
}

// Measures one character past the ceiling at most, so that endless digits end at once.
static size_t token_length(const Input *input) {
  const uint8_t *after = input->cursor;
  while (after < input->end && after - input->cursor <= TOKEN_CEILING && *after != CTRL_Z &&
         blank_length(after, input->end) == 0) {
    after++;
  }
  return (size_t)(after - input->cursor);
}

Token careful_peek(Input *input) {
  bool closed = false;
  for (skip_blanks(input); input->cursor < input->end && *input->cursor == CTRL_Z;) {
    closed = true;
    input->cursor++;
    skip_blanks(input);
  }
  if (input->cursor == input->end) {
    return (Token){.kind = TOKEN_END};
  }
  Token token = {.kind = closed ? TOKEN_AFTER_CTRL_Z : TOKEN_OTHER, .length = token_length(input)};
  const size_t sign = *input->cursor == '+' ? 1 : 0;
  if (closed || token.length == sign || token.length > TOKEN_CEILING) {
    return token;
  }
  for (size_t i = sign; i < token.length; i++) {
    if (!is_digit(input->cursor[i])) {
      return token;
    }
    if (token.value <= UINT32_MAX) {
      token.value = token.value * 10 + (input->cursor[i] - (uint32_t)'0');
    }
  }
  token.kind = TOKEN_NUMBER;
  return token;
}

void careful_take(Input *input, Token token) {
  input->cursor += token.length;
  input->cursor += blank_length(input->cursor, input->end);
}

static const char *token_remark(const Input *input, Token token) {
  if (token.kind == TOKEN_AFTER_CTRL_Z) {
    return " after a closing Ctrl-Z";
  }
  if (memchr(input->cursor, '\0', token.length) != NULL) {
    return " (binary data, or UTF-16 without a byte-order mark)";
  }
  return token.length > TOKEN_CEILING ? " (longer than 64 characters)" : "";
}

void careful_describe(const Input *input, Token token, char description[TOKEN_DESCRIPTION_SIZE]) {
  enum { SHOWN = 24 };
  if (token.kind == TOKEN_END) {
    snprintf(description, TOKEN_DESCRIPTION_SIZE, "the end of the file");
    return;
  }
  char shown[4 * SHOWN + 1] = "";
  for (size_t i = 0, used = 0; i < token.length && i < SHOWN; i++) {
    const uint8_t byte = input->cursor[i];
    used += (size_t)snprintf(shown + used, sizeof shown - used,
                             byte > ' ' && byte < 0x7F ? "%c" : "\\x%02X", byte);
  }
  snprintf(description, TOKEN_DESCRIPTION_SIZE, "'%s%s'%s", shown,
           token.length > SHOWN ? "..." : "", token_remark(input, token));
}
