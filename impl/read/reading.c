#include "read/reading.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "read/careful.h"

void reading_remark(const Reading *reading, Remark *remark, const char *format, ...) {
  if (has_remark(remark)) {
    return;
  }
  if (reading->text.input.error == 0) {
    remark->line = reading->field == NULL ? reading->header_line : text_line(&reading->text);
  }
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(remark->text, sizeof remark->text, format, arguments);
  va_end(arguments);
}

// False, with a refusal, once reading has failed: the window may then end inside a number.
static bool peek_token(Reading *reading, Token *token) {
  *token = careful_peek(&reading->text.input);
  if (reading->field == NULL) {
    reading->header_line = text_line(&reading->text);
  }
  const int error = reading->text.input.error;
  if (error == EFBIG) {
    reading_remark(reading, &reading->refusal, "found more than 1 GiB, expected at most that");
  } else if (error != 0) {
    reading_remark(reading, &reading->refusal, "cannot read it: %s", strerror(error));
  }
  return error == 0;
}

static void refuse_token(Reading *reading, const Field *field, Token token) {
  char found[TOKEN_DESCRIPTION_SIZE];
  careful_describe(&reading->text.input, token, found);
  char place[48] = "";
  if (field == reading->field) {
    snprintf(place, sizeof place, " %" PRIu32 " of %" PRIu32, reading->delivered + 1,
             reading->length);
  }
  reading_remark(reading, &reading->refusal,
                 "found %s, expected %s%s, a whole number from %" PRIu32 " to %" PRIu32, found,
                 field->name, place, field->accepted.min, field->accepted.max);
}

bool reading_field(Reading *reading, const Field *field, uint32_t *value) {
  Token token;
  if (!peek_token(reading, &token)) {
    return false;
  }
  if (token.kind != TOKEN_NUMBER || !in_range(field->accepted, token.value)) {
    refuse_token(reading, field, token);
    return false;
  }
  *value = (uint32_t)token.value;
  if (!in_range(field->statement, *value)) {
    reading_remark(reading, &reading->note,
                   "%s = %" PRIu32 " is outside the statement's bounds, %" PRIu32 " to %" PRIu32,
                   field->name, *value, field->statement.min, field->statement.max);
  }
  careful_take(&reading->text.input, token);
  return true;
}

static Block next_from_text(Source *source) {
  Reading *const reading = (Reading *)source;
  const uint32_t remaining = reading->length - reading->delivered;
  Block block = {reading->values, 0};
  if (remaining == 0 || has_remark(&reading->refusal)) {
    return block;
  }
  if (reading->scan != NULL) {
    const Field *const field = reading->field;
    // Until there is a note, a value that deserves one must reach the careful reader.
    const Range plain = has_remark(&reading->note) ? field->accepted : field->statement;
    block.count = reading->scan(&reading->text.input, plain, reading->values,
                                remaining < BLOCK_CAPACITY ? remaining : BLOCK_CAPACITY);
  }
  if (block.count == 0 && reading_field(reading, reading->field, reading->values)) {
    block.count = 1;
  }
  reading->delivered += (uint32_t)block.count;
  return block;
}

Block source_next_or_shorts(Source *source, uint16_t **shorts) {
  if (source->next != next_from_text) {
    *shorts = NULL;
    return source->next(source);
  }
  Reading *const reading = (Reading *)source;
  Input *const input = &reading->text.input;
  input->wants_shorts = true;
  input->gave_shorts = false;
  const Block block = next_from_text(source);
  input->wants_shorts = false;
  *shorts = input->gave_shorts ? (uint16_t *)reading->values : NULL;
  return block;
}

void reading_open(Reading *reading, int fd, Scan *scan) {
  memset(reading, 0, offsetof(Reading, text));
  reading->source.next = next_from_text;
  reading->scan = scan;
  text_open(&reading->text, fd);
}

void reading_close(Reading *reading) { input_close(&reading->text.input); }

Source *reading_values(Reading *reading, const Field *field, uint32_t length) {
  reading->field = field;
  reading->length = length;
  reading->delivered = 0;
  return &reading->source;
}

bool reading_finish(Reading *reading) {
  Token token;
  if (!has_remark(&reading->refusal) && peek_token(reading, &token) && token.kind != TOKEN_END) {
    char found[TOKEN_DESCRIPTION_SIZE];
    careful_describe(&reading->text.input, token, found);
    reading_remark(reading, &reading->refusal,
                   "found %s, expected the end of the file after %s %" PRIu32 " of %" PRIu32, found,
                   reading->field->name, reading->length, reading->length);
  }
  return !has_remark(&reading->refusal);
}
