// Jansson, with our rules for text and numbers.
#ifndef HEADROOM_JSON_H
#define HEADROOM_JSON_H

#include <jansson.h>

#include "base/words.h"

// A new array, of what `expression` makes of a pointer to each `item` of a list.
#define JSON_ARRAY(item, list, expression)             \
  __extension__({                                      \
    json_t *const item##_array = json_array();         \
    FOR_EACH(item, list) {                             \
      json_array_append_new(item##_array, expression); \
    }                                                  \
    item##_array;                                      \
  })

// A string whatever its bytes: what is not UTF-8 becomes '?'. NULL becomes null.
json_t *json_text(const char *text);
json_t *json_texts(Words texts);

// Null when a measure is not finite, and when a count is 0.
json_t *json_measure(double value);
json_t *json_count(uint64_t count);

// The indented text of `value`, which is released.
const char *json_finish(json_t *value);
static inline void print_json(json_t *value) { fputs(json_finish(value), stdout); }

#endif
