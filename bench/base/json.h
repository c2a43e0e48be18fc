// Jansson, with our rules for text and numbers.
#ifndef HEADROOM_JSON_H
#define HEADROOM_JSON_H

#include <jansson.h>

// A string whatever its bytes: what is not UTF-8 becomes '?'. NULL becomes null.
json_t *json_text(const char *text);

// Null when the value is not finite.
json_t *json_measure(double value);

// The indented text of `value`, which is released.
const char *json_finish(json_t *value);

// Reads what a tool wrote, taking a bare NaN or Infinity as null. NULL if it is not JSON.
json_t *json_from_tool(const char *path);

#endif
