#include <string.h>

#include "package/package.h"

#define TEMPLATE "bench/package/template/"

void package_init(const char *folder) {
  const Words names = list_folder_if_any(folder);
  FOR_EVERY(name, names) {
    if (*name != '.') {
      fail(EXIT_TROUBLE, "%s is not empty; init writes only into a new or an empty folder", folder);
    }
  }
  Output output = output_open(folder);
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, TEMPLATE)) {
      output_write(&output, asset->path + strlen(TEMPLATE), asset->text);
    }
  }
  output_commit(&output);
}
