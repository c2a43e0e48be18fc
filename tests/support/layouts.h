// The harmless ways in which people and their editors save the same numbers.
#ifndef HEADROOM_TESTS_LAYOUTS_H
#define HEADROOM_TESTS_LAYOUTS_H

#include "read/text.h"
#include "support/bytes.h"

// Each text that is NULL leaves that part of the file as it was.
typedef struct Layout {
  const char *name;
  const char *departure; // part of the validator's note
  const char *start;
  const char *space;
  const char *newline;
  const char *last_newline;
  const char *before_number;
  size_t number_width; // to reach with leading zeros
  Encoding encoding;
  bool keeps_faults; // a refusal has the same line and words as in the clean layout
} Layout;

// The first is the clean one.
extern const Layout layouts[];
extern const size_t layout_count;

// Rewrites a text of words, spaces and newlines.
Bytes lay_out(const Bytes *clean, const Layout *layout);

#endif
