// What a library's test program says of itself, in comments or in macros.
#ifndef HEADROOM_ATTRIBUTES_H
#define HEADROOM_ATTRIBUTES_H

#include "base/base.h"

typedef struct Attribute {
  const char *name;
  const char *value; // may be ""
} Attribute;

typedef struct Attributes {
  LIST_OF(Attribute) all;
  bool in_comments;
  bool names_competitive_verifier;
  bool needs_preprocessor; // a macro is under a condition, or is undefined again
} Attributes;

// Such as "// competitive-verifier: ERROR 1e-6".
Attributes attributes_in_comments(const char *text);

// Such as "#define ERROR 1e-6", in a source or in the output of `c++ -dM -E`.
Attributes attributes_in_macros(const char *text);

// The names in its lines #include "NAME".
Words quoted_inclusions(const char *text);

// The last value that it was given, or NULL.
const char *attribute_of(const Attributes *attributes, const char *name);

// Whether they say what the program is to be run on.
bool names_cases(const Attributes *attributes);

#endif
