// All that a reader makes of a list of numbers, in a form that can be compared with another's.
#ifndef HEADROOM_TESTS_TRANSCRIPT_H
#define HEADROOM_TESTS_TRANSCRIPT_H

#include "read/reading.h"
#include "support/feed.h"

// Two further deliveries: the bytes are the reader's whole window, with a guard page just after it,
// or just before its margin.
enum { AS_WINDOW_BEFORE_GUARD = AS_PIPE + 1, AS_WINDOW_AFTER_GUARD };

// The widest field that a reader must serve.
extern const Field any_number;

typedef struct NumberList {
  Bytes bytes; // with no header
  const Field *field;
  uint32_t announced;
} NumberList;

typedef struct Transcript {
  uint32_t count;
  uint32_t scanned; // how many of them the fast reader took itself
  uint64_t digest;  // of the values, in order
  Remark refusal;
  Remark note;
} Transcript;

// With no `scan`, the careful reader's. The array that a scan fills ends at a guard page.
Transcript transcribe(const NumberList *list, Scan *scan, size_t delivery);

static inline uint64_t digest_value(uint64_t digest, uint32_t value) {
  return (digest ^ value) * UINT64_C(0x100000001B3) + 1;
}

// Prints both when they differ in their values, their refusal or their note.
bool transcripts_agree(const Transcript *found, const Transcript *expected);

#endif
