// Markdown with directives in {{double braces}}. docs/extending.md lists them.
//
// A paragraph or list item that needs a missing row reads "not measured", after any bold lead-in.
#ifndef HEADROOM_TEMPLATE_H
#define HEADROOM_TEMPLATE_H

#include "base/words.h"

typedef struct Directives {
  void *context;
  // The Markdown for {{WORDS}}, or NULL if what it needs was not measured.
  const char *(*expand)(void *context, Words words);
} Directives;

// {{if WORDS}} holds when WORDS expand to this.
#define TEMPLATE_TRUE "true"

// {{if ...}}, {{else}} and {{end}} may nest, but not reach past their paragraph.
const char *template_fill(const char *template_text, Directives directives);

// The text between the line "<!-- NAME -->" and the next such line, or "".
const char *template_part(const char *template_text, const char *name);

#endif
