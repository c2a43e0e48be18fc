// How a user's Python code finds its modules. sitecustomize.py says what changes, and why.
#include <string.h>

#include "load/language/recipe.h"

#define START_UP_FILE "sitecustomize.py"

static const char *start_up_folder(void) {
  const char *const folder = path_join(scratch_folder(), "python");
  if (!is_folder(folder)) {
    make_folders(folder);
    write_file(path_join(folder, START_UP_FILE), asset_text("bench/load/language/" START_UP_FILE));
  }
  return folder;
}

void isolate_python_imports(Program *program, bool is_one_file) {
  const char *given = setting_of("PYTHONPATH");
  FOR_EVERY(setting, program->environment) {
    if (starts_with(setting, "PYTHONPATH=")) {
      given = setting + strlen("PYTHONPATH=");
    }
  }
  program->environment =
      WORDS_AND(program->environment,
                format("PYTHONPATH=%s%s%s", start_up_folder(), *given != '\0' ? ":" : "", given),
                is_one_file ? "HEADROOM_ONE_FILE=1" : "HEADROOM_ONE_FILE");
}
