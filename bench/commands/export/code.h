// Just enough of C's syntax to link impl/. It relies on clang-format's layout.
#ifndef HEADROOM_EXPORT_CODE_H
#define HEADROOM_EXPORT_CODE_H

#include "base/base.h"

// The text with only comments of two slashes, which the rest expect. Others are dropped, unless
// they have their lines to themselves.
const char *with_line_comments(const char *text);

const char *with_word_replaced(const char *text, const char *word, const char *replacement);

// The line without its comment, or the blanks before that.
const char *code_of(const char *line);

// The line with its indentation, and only those other spaces that keep two tokens apart.
const char *without_spaces(const char *code);

// How many more braces the code opens than it closes.
int64_t brace_balance(const char *code);

// The function that this head declares, or NULL.
const char *function_name(const char *head);

// The types, constants and variables that a declaration names.
Words declared_names(const char *code);

// Each once, without the members of structs.
Words used_names(const char *code);

#endif
