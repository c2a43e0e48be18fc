// The files that a problem adds to every solution, as a judge does before it builds one.
#include <string.h>

#include "load/language/recipe.h"
#include "model/finder.h"

// The name under which a problem files what it adds to this language; or NULL.
static const char *filing_name(const Recipe *recipe, const Language *language) {
  if (language == NULL) {
    return ends_with(recipe->main, ".sh") ? "bash" : NULL;
  }
  return same_text(language->name, "pypy") ? "python3" : language->name;
}

static const Inclusion *inclusion_for(const Recipe *recipe, const Language *language) {
  if (recipe->origin.inclusion != NULL) {
    return recipe->origin.inclusion;
  }
  const Inclusions all = recipe->toolchain->inclusions;
  const Inclusion *const own = find_named(NAMED(all), filing_name(recipe, language));
  return own != NULL ? own : find_named(NAMED(all), NULL);
}

// The included file in which a program of this language starts, or NULL.
static const char *driver_of(const Inclusion *inclusion, const Language *language,
                             const char *main) {
  FOR_EVERY(name, inclusion->mains) {
    if (language_takes(language, name) || same_text(extension_of(name), extension_of(main))) {
      return name;
    }
  }
  return NULL;
}

static void add_file(Recipe *recipe, const char *from, const char *name) {
  const char *const path = path_join(recipe->origin.path, name);
  const char *const copy = path_join(recipe->origin.root, path);
  make_folders(parent_folder(copy));
  copy_file(from, copy);
  words_add_once(&recipe->files, path);
}

Words add_included_files(Recipe *recipe, const Language *language, Error *error) {
  const Inclusion *const inclusion = inclusion_for(recipe, language);
  // A compiler goes by the extension.
  const bool misnamed = language != NULL && !language->interpreted &&
                        *language->extensions != '\0' && !language_takes(language, recipe->main);
  if ((inclusion == NULL && !misnamed) || starts_with(recipe->program->source.bytes, "\177ELF")) {
    return (Words){0};
  }
  const Origin given = recipe->given;
  const Words own = recipe->files;
  const char *const main = recipe->main;
  const bool alone = same_text(main, given.path);
  recipe->origin.root = scratch_path("included");
  recipe->origin.path = "solution";
  recipe->files = (Words){0};
  // The copy must still find the headers around the original.
  const char *const root = absolute_path(given.root);
  recipe->origin.includes = whole_paths(root, WORDS_AND(given.includes, parent_folder(main)));
  FOR_EVERY(file, own) {
    const bool is_main = same_text(file, main);
    const char *const name =
        format("%s%s", alone ? basename_of(file) : file + strlen(path_join(given.path, "")),
               is_main && misnamed ? split_blanks(language->extensions).items[0] : "");
    add_file(recipe, path_join(root, file), name);
    recipe->main = is_main ? path_join(recipe->origin.path, name) : recipe->main;
  }
  if (inclusion == NULL) {
    return (Words){0};
  }
  if (inclusion->own_name != NULL) {
    add_file(recipe, path_join(root, main), inclusion->own_name);
  }
  const Words included = files_below(inclusion->folder, (Words){0}, error);
  FOR_EVERY(name, included) {
    add_file(recipe, path_join(inclusion->folder, name), name);
  }
  const char *const driver = language != NULL ? driver_of(inclusion, language, main) : NULL;
  // For C and C++ it is the linker that finds the start.
  if (driver != NULL && given.main == NULL && language->empty_source == NULL) {
    recipe->main = path_join(recipe->origin.path, driver);
    recipe->program->source.guessed_main = NULL;
  }
  return included;
}
