// What people type, in an option or in a file of settings.
#ifndef HEADROOM_TYPED_H
#define HEADROOM_TYPED_H

#include "base/words.h"

// By a shell's rules for quotes and backslashes, and with nothing expanded. False for a quote that
// is never closed.
bool shell_split(const char *text, Words *words);

// The one that `word` is most likely a slip for, or NULL if none is near.
const char *nearest_word(const char *word, Words choices);

// "64M", "64 MB" and "64 MiB" are all 65,536 KiB, as at a judge. A bare number counts in units of
// `bare_kib`, or with 0 is refused.
bool parse_kib(const char *text, uint64_t bare_kib, uint64_t *kib);

// Seconds, unless "ms" follows.
bool parse_ms(const char *text, double *ms);

// False unless all of `text` is a finite decimal number.
bool parse_decimal(const char *text, double *value);

// A name that can stand on one line and in JSON, whatever its bytes.
const char *plain_name(const char *text);

#endif
