#include <string.h>

#include "commands/init/init.h"

#define GENERATOR "generators/random.c"

void package_init(const char *folder, Template template, Error *error) {
  FOR_EVERY(name, list_folder(folder)) {
    if (*name != '.') {
      set_error(error, "%s is not empty; init writes only into a new or an empty folder", folder);
      return;
    }
  }
  const char *const top = template == TEMPLATE_KERNELS ? "bench/commands/init/kernel_template/"
                                                       : "bench/commands/init/template/";
  Output output = output_open(folder);
  output.is_for_editing = true;
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, top)) {
      output_write(&output, asset->path + strlen(top), asset->text);
    }
  }
  if (template == TEMPLATE_KERNELS) { // both are for the same problem
    output_write(&output, GENERATOR, asset_text("bench/commands/init/template/" GENERATOR));
  }
  output_commit(&output);
}
