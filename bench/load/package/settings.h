// A YAML file as a tree that remembers its lines. Every function takes NULL for a setting that is
// absent. A wrong value sets the error, and then counts as absent.
#ifndef HEADROOM_SETTINGS_H
#define HEADROOM_SETTINGS_H

#include "base/base.h"
#include "load/package/toml_shim.h"

typedef struct Setting Setting;
typedef LIST_OF(Setting) Settings;

struct Setting {
  const char *key;  // NULL at the top and in a list
  const char *text; // NULL unless it is one value; "" for a null
  bool is_map;
  Settings items;
  const char *file;
  size_t line;
  Error *error;
  bool is_plain;      // in YAML: it has no quotes, and so may be a number
  enum TomlType type; // in TOML
};

// NULL if there is no such file. It must hold a map, or nothing. A key that is given again keeps
// its last value, and its place is added to `repeats`.
const Setting *settings_read(const char *path, const char *shown, Words *repeats, Error *error);

// The two steps of that.
const char *settings_text(const char *path, const char *shown, Error *error);
const Setting *settings_parse(const char *text, const char *shown, Words *repeats, Error *error);

// Sets the error, with the file and the line. Gives NULL.
PRINTF_LIKE(2) void *refuse_setting(const Setting *setting, const char *pattern, ...);

// NULL also for a key without a value.
const Setting *setting_at(const Setting *map, const char *key);

// With or without a value. An empty one clears what would be inherited.
const Setting *setting_given(const Setting *map, const char *key);
bool setting_is_empty(const Setting *setting);

// Each refuses a value of another kind. The first gives the items of a map.
Settings setting_items(const Setting *map);
const char *setting_text(const Setting *setting, const char *otherwise);
double setting_number(const Setting *setting, double least, double otherwise);
double setting_ms(const Setting *setting, double otherwise);

// As setting_text, but a number such as 1_000 or 0x10 is given in plain decimal.
const char *setting_value(const Setting *setting, const char *otherwise);

// A list, or one value that is split as a shell would.
Words setting_words(const Setting *setting);

// The same as one line for a shell, which must not be empty.
const char *setting_command(const Setting *setting, const char *otherwise);

// A list, or one value that is taken whole.
Words setting_names(const Setting *setting);

// Refuses a key that is not among `known`, naming the nearest. With `strays`, it refuses only a
// likely typo, and the others are added there.
void check_keys(const Setting *map, const char *known, Words *strays);

#endif
