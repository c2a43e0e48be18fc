// Files of the checkout that the build embeds: the sources in impl/, templates and plot scripts.
#ifndef HEADROOM_ASSETS_H
#define HEADROOM_ASSETS_H

#include "base/words.h"

typedef struct Asset {
  const char *path; // from the root of the checkout
  const char *text;
} Asset;

typedef LIST_OF(const Asset) Assets;
extern const Assets assets;

// NULL if there is no such file.
static inline const char *asset_text(const char *path) {
  const Asset *const asset = find_named(NAMED(assets), path);
  return asset != NULL ? asset->text : NULL;
}

#endif
