// One pass over an input: a fast reader where it can, the careful one elsewhere, and the reason
// for any refusal.
#ifndef HEADROOM_READING_H
#define HEADROOM_READING_H

#include "kernel.h"
#include "read/scan.h"
#include "read/text.h"

// A number of the input, and what it may be.
typedef struct Field {
  const char *name;
  Range statement;
  Range accepted; // between the two, an input is answered with a note
} Field;

typedef struct Remark {
  uint64_t line;  // 0 when it is about the whole file
  char text[384]; // empty when there is none
} Remark;

typedef struct Reading {
  Source source; // first, so that `next` can find the rest
  Scan *scan;
  const Field *field;
  uint32_t length;
  uint32_t delivered;
  uint64_t header_line; // of the header's last number, until the values begin
  Remark refusal;
  Remark note; // the first thing outside the statement's bounds
  TextInput text;
  _Alignas(64) uint32_t values[BLOCK_CAPACITY];
} Reading;

static inline bool has_remark(const Remark *remark) { return remark->text[0] != '\0'; }

// With no `scan`, the careful reader does all the work.
void reading_open(Reading *reading, int fd, Scan *scan);
void reading_close(Reading *reading);

// Reads one number of the header. False on a refusal.
bool reading_field(Reading *reading, const Field *field, uint32_t *value);

// The next `length` numbers, as a source.
Source *reading_values(Reading *reading, const Field *field, uint32_t length);

// The next block of any source. Unless `shorts` is set to NULL, the values are there, in 16 bits
// each. The caller may then write up to BLOCK_CAPACITY more after them.
Block source_next_or_shorts(Source *source, uint16_t **shorts);

// Checks that nothing follows the values. False if this or anything earlier was refused.
bool reading_finish(Reading *reading);

// Records a remark about the place that the reading has reached, unless `remark` holds one already.
__attribute__((format(printf, 3, 4))) void reading_remark(const Reading *reading, Remark *remark,
                                                          const char *format, ...);

#endif
