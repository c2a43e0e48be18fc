#include <string.h>

#include "commands/init/init.h"

#define TEMPLATE "bench/commands/init/template/"

void package_init(const char *folder, Error *error) {
  FOR_EVERY(name, list_folder(folder)) {
    if (*name != '.') {
      set_error(error, "%s is not empty; init writes only into a new or an empty folder", folder);
      return;
    }
  }
  Output output = output_open(folder);
  output.is_for_editing = true;
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, TEMPLATE)) {
      output_write(&output, asset->path + strlen(TEMPLATE), asset->text);
    }
  }
  output_commit(&output);
}
