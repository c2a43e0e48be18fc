// The lines of .regress-base. "accept ROW, ROW: REASON" accepts a slowdown, one that starts with #
// is a comment, and any other is a note.
#ifndef HEADROOM_ACCEPTANCE_H
#define HEADROOM_ACCEPTANCE_H

#include "base/base.h"

typedef struct Acceptance {
  const char *pattern; // a row's name, in which * stands for anything
  const char *reason;
} Acceptance;

typedef struct Acceptances {
  LIST_OF(Acceptance) all;
  size_t bad_line; // the first that starts with "accept" but lacks a row or a reason, or 0
} Acceptances;

// One for each row that is named.
Acceptances acceptances_parse(const char *text);

// What `earlier` lacks, however either file is spaced, ordered or saved.
Acceptances acceptances_since(Acceptances now, Acceptances earlier);
bool has_new_note(const char *now, const char *earlier);

// One that covers that row, and can stand in an accept line.
const char *pattern_for(const char *row);

bool acceptance_covers(const Acceptance *acceptance, const char *row);

// The last that covers the row, or NULL.
const Acceptance *acceptance_for(Acceptances acceptances, const char *row);

#endif
