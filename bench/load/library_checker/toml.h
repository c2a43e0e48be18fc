// A TOML file as the same tree as a YAML file: a table is a map, and an array a list.
#ifndef HEADROOM_TOML_H
#define HEADROOM_TOML_H

#include "load/package/settings.h"

// NULL after an error.
const Setting *toml_read(const char *path, const char *shown, Error *error);

// As setting_at, but a value of another type is refused. An integer will do for a float.
const Setting *toml_at(const Setting *table, const char *key, enum TomlType type);

// "a string", "an array" and so on.
const char *toml_type_name(enum TomlType type);

#endif
