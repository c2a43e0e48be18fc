// A YAML file as a tree that remembers its lines. Every function takes NULL for a setting that is
// absent.
#ifndef HEADROOM_SETTINGS_H
#define HEADROOM_SETTINGS_H

#include "base/base.h"

typedef struct Setting {
  const char *key;  // NULL at the top and in a list
  const char *text; // NULL unless it is one value
  bool is_map;
  LIST_OF(struct Setting) items;
  const char *file;
  size_t line;
} Setting;

// NULL if there is no such file. Exits unless it holds a map, or nothing.
const Setting *settings_read(const char *path, const char *shown);

PRINTF_LIKE(2) _Noreturn void refuse_setting(const Setting *setting, const char *pattern, ...);

// NULL also for a key without a value.
const Setting *setting_at(const Setting *map, const char *key);

// Each exits on a value of another kind.
const Setting *setting_map(const Setting *setting);
const char *setting_text(const Setting *setting, const char *otherwise);
double setting_number(const Setting *setting, double least, double otherwise);
double setting_ms(const Setting *setting, double otherwise);

// A list, or one value that is split as a shell would.
Words setting_words(const Setting *setting);

// Exits on a key that is not among `known`, naming the nearest. With `strays`, it exits only on a
// likely slip, and the others are added there.
void check_keys(const Setting *map, const char *known, Words *strays);

#endif
