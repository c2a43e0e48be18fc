#include "base/assets.h"

const char *asset_text(const char *path) {
  const Asset *const asset = find_named(NAMED(assets), path);
  return asset != NULL ? asset->text : NULL;
}
