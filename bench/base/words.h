// Strings, and lists of them.
#ifndef HEADROOM_WORDS_H
#define HEADROOM_WORDS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/fail.h"
#include "base/list.h"

typedef LIST_OF(const char *) Words;

// A list of the given words: WORDS("git", "status"). None may be NULL.
#define WORDS(...) \
  words_of((const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

// A copy of a list with more words at its end.
#define WORDS_AND(words, ...) words_joined(words, WORDS(__VA_ARGS__))

// A list or an array of things that each begin with their name.
typedef struct Named {
  const void *items;
  size_t count;
  size_t size;
} Named;

#define NAMED(list) ((Named){.items = (list).items, .count = (list).count, .size = ITEM_SIZE(list)})
#define NAMED_ARRAY(array) \
  ((Named){.items = (array), .count = COUNT_OF(array), .size = sizeof *(array)})

// Without such a thing, the first gives NULL and the next two exit with the valid names.
void *find_named(Named things, const char *name);
void *require_named(Named things, const char *kind, const char *name);
size_t require_index(Named things, const char *kind, const char *name);
Words names_of(Named things);

PRINTF_LIKE(1) __attribute__((returns_nonnull)) char *format(const char *pattern, ...);
char *copy_text(const char *text, size_t length);

// Copies that outlast the current arena. NULL stays NULL.
const char *text_kept_in(Arena *arena, const char *text);
Words words_kept_in(Arena *arena, Words words);

// NULL equals only NULL.
bool same_text(const char *first, const char *second);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
const char *trim(const char *text);
const char *without_byte_order_mark(const char *text);
const char *replace_all(const char *text, const char *old, const char *new_text);

// About `most` bytes from its start, or from its end, with dots for the rest. The cut is never
// inside a character, nor inside a number unless the text says so.
const char *shorten(const char *text, size_t most);
const char *shorten_to_end(const char *text, size_t most);

size_t count_characters(const char *utf8);

// `text` with each control character as a space.
const char *printable(const char *text);

// Each folds more into a digest, which starts at 0. It tells versions apart, and resists no
// attacker.
static inline uint64_t digest_number(uint64_t digest, uint64_t number) {
  digest = (digest + number + 1) * UINT64_C(0x9E3779B97F4A7C15);
  return digest ^ digest >> 32;
}

uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size);
uint64_t digest_text(uint64_t digest, const char *text);

// False unless all of `text` is a decimal number that fits.
bool parse_unsigned(const char *text, uint64_t *value);

Words words_of(const char *const *array, size_t count);
Words words_joined(Words first, Words second);
bool words_contain(Words words, const char *word);
void words_add_once(Words *words, const char *word);
void words_sort(Words words);
const char *join(Words words, const char *separator);

// Adds the sentence "TITLE: a, b.", unless there are no names.
void add_list(Words *sentences, const char *title, Words names);

// Cuts at any of `separators`, and drops empty pieces.
Words split(const char *text, const char *separators);
Words split_blanks(const char *text);

// Keeps empty lines. A line may end in LF, CRLF or CR.
Words split_lines(const char *text);

// One word of a POSIX shell command, quoted if it needs to be.
const char *shell_quote(const char *word);
const char *shell_command(Words words);

// A string built with fprintf. One that is begun inside another must end first.
FILE *text_begin(void);
const char *text_end(FILE *stream);

#endif
