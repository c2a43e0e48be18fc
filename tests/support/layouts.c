#include "support/layouts.h"

#include "kernel.h"
#include "read/careful.h"

const Layout layouts[] = {
    {"clean", .keeps_faults = true},
    {"CRLF", "CR or CRLF", .newline = "\r\n", .keeps_faults = true},
    {"CR", "CR or CRLF", .newline = "\r", .keeps_faults = true},
    {"tabs", "a tab", .space = "\t", .newline = "\t\n"},
    {"runs of blanks", "an extra space", .start = "  ", .space = "   ", .newline = " \t \n  "},
    {"form feeds", "an unusual blank", .space = "\v", .newline = "\f\n"},
    {"blank lines", "a blank line", .start = "\n", .newline = "\n\n\n"},
    {"one line", "the line should end", .newline = " "},
    {"one number a line", "line", .space = "\n", .last_newline = "\n\n"},
    {"no final newline", "no final newline", .last_newline = ""},
    {"Ctrl-Z", "Ctrl-Z", .last_newline = "\n\x1A"},
    {"Ctrl-Z on the last number", "Ctrl-Z", .last_newline = "\x1A"},
    {"leading zeros", "a leading zero", .before_number = "00"},
    {"numbers of 64 characters", "a leading zero", .number_width = TOKEN_CEILING},
    {"plus signs", "a plus sign", .before_number = "+"},
    {"UTF-8 mark", "byte-order mark", .start = "\xEF\xBB\xBF", .keeps_faults = true},
    {"no-break spaces", "no-break", .space = "\xC2\xA0", .newline = "\xC2\xA0\n"},
    {"narrow no-break spaces", "no-break", .space = "\xE2\x80\xAF", .newline = "\xE2\x80\x87\n"},
    {"Latin-1 no-break spaces", "no-break", .space = "\xA0", .newline = "\xA0\n"},
    {"UTF-16LE", "UTF-16", .newline = "\r\n", .encoding = ENCODING_UTF16_LE, .keeps_faults = true},
    {"UTF-16BE", "UTF-16", .encoding = ENCODING_UTF16_BE, .keeps_faults = true},
    {"UTF-16 no-break spaces", "UTF-16", .space = "\xA0", .newline = "\xA0\n",
     .encoding = ENCODING_UTF16_LE},
};
const size_t layout_count = COUNT_OF(layouts);

static const char *either(const char *text, const char *otherwise) {
  return text != NULL ? text : otherwise;
}

static void widen(Bytes *bytes, Encoding encoding) {
  const bool little = encoding == ENCODING_UTF16_LE;
  Bytes wide = {0};
  bytes_add_text(&wide, little ? "\xFF\xFE" : "\xFE\xFF");
  for (size_t i = 0; i < bytes->size; i++) {
    const uint8_t padded[] = {0, bytes->data[i], 0};
    bytes_add(&wide, little ? padded + 1 : padded, 2);
  }
  bytes_free(bytes);
  *bytes = wide;
}

static size_t add_word(Bytes *bytes, const uint8_t *word, size_t rest, const Layout *layout) {
  size_t length = 0;
  while (length < rest && !is_blank(word[length])) {
    length++;
  }
  bytes_add_text(bytes, either(layout->before_number, ""));
  bytes_add_repeated(bytes, '0', layout->number_width > length ? layout->number_width - length : 0);
  bytes_add(bytes, word, length);
  return length;
}

Bytes lay_out(const Bytes *clean, const Layout *layout) {
  const char *const newline = either(layout->newline, "\n");
  Bytes bytes = {0};
  bytes_add_text(&bytes, either(layout->start, ""));
  for (size_t i = 0; i < clean->size;) {
    if (!is_blank(clean->data[i])) {
      i += add_word(&bytes, clean->data + i, clean->size - i, layout);
    } else if (clean->data[i++] == ' ') {
      bytes_add_text(&bytes, either(layout->space, " "));
    } else {
      bytes_add_text(&bytes, i == clean->size ? either(layout->last_newline, newline) : newline);
    }
  }
  if (layout->encoding != ENCODING_BYTES) {
    widen(&bytes, layout->encoding);
  }
  return bytes;
}
