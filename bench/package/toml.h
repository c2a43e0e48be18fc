// A TOML file as the same tree as a YAML file.
#ifndef HEADROOM_TOML_H
#define HEADROOM_TOML_H

#include "package/settings.h"

// A [table] is a map, and the [[tables]] of one name are a list. An array or an inline table is
// left empty. NULL after an error.
const Setting *toml_read(const char *path, const char *shown, Error *error);

#endif
