#include "read/text.h"

#include <string.h>
#include <unistd.h>

// CR, LF and CRLF each end one line.
static inline uint8_t ends_line(uint8_t before, uint8_t byte) {
  return (uint8_t)((byte == '\r') | ((byte == '\n') & (before != '\r')));
}

static void count_lines(LineCount *lines, const uint8_t *bytes, size_t length) {
  enum { GROUP = 64 }; // a fixed count lets the compiler use vectors at -O2
  if (length == 0) {
    return;
  }
  uint64_t breaks = ends_line(lines->last_byte, bytes[0]);
  size_t done = 1;
  for (; done + GROUP <= length; done += GROUP) {
    uint8_t in_group = 0;
    for (size_t i = 0; i < GROUP; i++) {
      in_group += ends_line(bytes[done + i - 1], bytes[done + i]);
    }
    breaks += in_group;
  }
  for (; done < length; done++) {
    breaks += ends_line(bytes[done - 1], bytes[done]);
  }
  lines->breaks += breaks;
  lines->last_byte = bytes[length - 1];
}

// No character outside ASCII is legal but a no-break space, so one byte can stand for each.
static uint8_t narrow_character(uint32_t unit) {
  if (unit == 0x00A0 || unit == 0x2007 || unit == 0x202F) {
    return ' ';
  }
  return unit < 0x80 ? (uint8_t)unit : '?';
}

static size_t narrow_utf16(TextInput *text, uint8_t *chunk, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) {
    const uint32_t byte = chunk[i];
    const uint32_t first = text->half_unit;
    if (text->has_half_unit) {
      chunk[count++] = narrow_character(text->encoding == ENCODING_UTF16_LE ? byte << 8 | first
                                                                            : first << 8 | byte);
    }
    text->half_unit = (uint8_t)byte;
    text->has_half_unit = !text->has_half_unit;
  }
  if (text->input.exhausted && text->has_half_unit) {
    chunk[count++] = '?';
  }
  return count;
}

static size_t filter_text(Input *input, uint8_t *chunk, size_t length) {
  TextInput *const text = (TextInput *)input;
  if (text->encoding != ENCODING_BYTES) {
    length = narrow_utf16(text, chunk, length);
  }
  count_lines(&text->lines, chunk, length);
  return length;
}

static bool pass_mark(Input *input, const char *mark) {
  const size_t length = strlen(mark);
  if ((size_t)(input->end - input->cursor) < length || memcmp(input->cursor, mark, length) != 0) {
    return false;
  }
  input->cursor += length;
  return true;
}

// From here on the window no longer mirrors the file, so no reader may go back to it.
static void switch_to_utf16(TextInput *text, Encoding encoding) {
  Input *const input = &text->input;
  if (input->seekable) {
    lseek(input->fd, (off_t)input->offset, SEEK_SET);
  }
  input->seekable = false;
  input->filter = filter_text;
  text->encoding = encoding;
  text->lines = (LineCount){0};
  uint8_t *const unread = input->buffer + (input->cursor - input->buffer);
  input->end = unread + filter_text(input, unread, (size_t)(input->end - unread));
}

void text_open(TextInput *text, int fd) {
  Input *const input = &text->input;
  input_open(input, fd);
  text->encoding = ENCODING_BYTES;
  text->has_half_unit = false;
  text->half_unit = 0;
  text->lines = (LineCount){0};
  if (!input->seekable) {
    input->filter = filter_text;
  }
  input_refill(input);
  if (pass_mark(input, "\xFF\xFE")) {
    switch_to_utf16(text, ENCODING_UTF16_LE);
  } else if (pass_mark(input, "\xFE\xFF")) {
    switch_to_utf16(text, ENCODING_UTF16_BE);
  } else {
    pass_mark(input, "\xEF\xBB\xBF");
  }
}

// A file is read again for its line number, so that a clean one never pays for counting.
static LineCount recount_lines(const Input *input) {
  LineCount lines = {0};
  uint8_t chunk[4096];
  const uint64_t stop = input_tell(input);
  for (uint64_t done = 0; done < stop;) {
    const size_t wanted = stop - done < sizeof chunk ? stop - done : sizeof chunk;
    const ssize_t length = pread(input->fd, chunk, wanted, (off_t)done);
    if (length <= 0) {
      break;
    }
    count_lines(&lines, chunk, (size_t)length);
    done += (uint64_t)length;
  }
  return lines;
}

uint64_t text_line(const TextInput *text) {
  const Input *const input = &text->input;
  const LineCount lines = input->seekable ? recount_lines(input) : text->lines;
  if (input->cursor == input->end && (lines.last_byte == '\n' || lines.last_byte == '\r')) {
    return lines.breaks;
  }
  LineCount ahead = {0};
  if (!input->seekable) {
    count_lines(&ahead, input->cursor, (size_t)(input->end - input->cursor));
  }
  return 1 + lines.breaks - ahead.breaks;
}
