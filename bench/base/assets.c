#include "base/assets.h"

#include "base/words.h"

const char *asset_text(const char *path) {
  const Asset *asset = assets;
  while (asset->path != NULL && !same_text(asset->path, path)) {
    asset++;
  }
  return asset->text;
}
