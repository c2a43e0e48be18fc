// toml++, for C.
#ifndef HEADROOM_TOML_SHIM_H
#define HEADROOM_TOML_SHIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum TomlType {
  TOML_TYPE_NONE,
  TOML_TYPE_TABLE,
  TOML_TYPE_ARRAY,
  TOML_TYPE_STRING,
  TOML_TYPE_INTEGER,
  TOML_TYPE_FLOAT,
  TOML_TYPE_BOOLEAN,
  TOML_TYPE_DATE, // or a time, or both
};

// Its strings last only as long as the call that it is given to.
struct TomlValue {
  enum TomlType type;
  const char *key;  // NULL at the top and in an array
  const char *text; // NULL for a table or an array. A number is spelled as Python prints it
  size_t line;
};

struct TomlVisitor {
  // Gives the `parent` for the value's own items, or NULL to skip them.
  void *(*visit)(void *parent, const struct TomlValue *value);
  void (*refuse)(void *top, size_t line, const char *reason);
};

// Visits the items of the document in the order of the text, each before its own items. If the
// text is not TOML, it only calls `refuse`.
void toml_walk(const char *text, struct TomlVisitor visitor, void *top);

#ifdef __cplusplus
}
#endif

#endif
