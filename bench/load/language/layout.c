// A program's sources as its compiler gets them: where they lie or, also for UTF-16, as copies.
#include <string.h>

#include "load/language/recipe.h"

// Gives its path from `folder`. Sources lose a byte-order mark, which not every compiler takes.
static const char *stage(const Recipe *recipe, const char *file, const char *folder) {
  const char *const original = path_join(recipe->origin.root, file);
  const char *const top = recipe->origin.path;
  const char *name = same_text(file, top) ? basename_of(file) : file + strlen(path_join(top, ""));
  make_folders(parent_folder(path_join(folder, name)));
  if (!language_takes(recipe->language, file) && !same_text(file, recipe->main)) {
    copy_file(original, path_join(folder, name));
    return name;
  }
  const char *const text = read_text(original);
  const char *const class_name =
      recipe->language->names_classes ? java_names(text, NULL).public_class : NULL;
  if (class_name != NULL) {
    name =
        format("%.*s%s%s", (int)(basename_of(name) - name), name, class_name, extension_of(name));
  }
  write_file(path_join(folder, name), text);
  return name;
}

Layout lay_out_sources(const Recipe *recipe) {
  const Language *const language = recipe->language;
  const char *const bytes = recipe->program->source.bytes;
  const bool in_place =
      language->in_place && !starts_with(bytes, "\xFF\xFE") && !starts_with(bytes, "\xFE\xFF");
  Layout layout = {.folder = in_place ? recipe->origin.root : scratch_path("sources")};
  FOR_EVERY(file, recipe->files) {
    const char *const path = as_operand(in_place ? file : stage(recipe, file, layout.folder));
    if (language_takes(language, file) || same_text(file, recipe->main)) {
      APPEND(layout.sources, path);
    }
    layout.main = same_text(file, recipe->main) ? path : layout.main;
  }
  const char *const entry = recipe->origin.main;
  const char *const wanted =
      entry != NULL && !language_takes(language, entry) ? entry : stem_of(recipe->main);
  const char *const named =
      language->names_classes
          ? java_names(read_text(path_join(layout.folder, layout.main)), wanted).main_class
          : NULL;
  layout.class_name = named != NULL ? named : stem_of(layout.main);
  return layout;
}
