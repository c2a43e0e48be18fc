// A program's sources as its compiler gets them, and all that they depend on.
#include <regex.h>
#include <string.h>

#include "language/recipe.h"

// The last group of each match. `^` matches at the start of any line.
static Words matches_in(const char *text, const char *pattern) {
  regex_t regex;
  regmatch_t groups[4];
  Words found = {0};
  require_memory(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE) == 0 ? &regex : NULL);
  for (; regexec(&regex, text, COUNT_OF(groups), groups, 0) == 0; text += groups[0].rm_eo) {
    const regmatch_t group = groups[regex.re_nsub];
    APPEND(found, copy_text(text + group.rm_so, (size_t)(group.rm_eo - group.rm_so)));
  }
  regfree(&regex);
  return found;
}

// One that starts with - or @ would be read as options.
static const char *as_operand(const char *path) {
  return strchr("-@", *path) != NULL ? path_join(".", path) : path;
}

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
      recipe->language->names_classes ? java_names(text).public_class : NULL;
  if (class_name != NULL) {
    name =
        format("%.*s%s%s", (int)(basename_of(name) - name), name, class_name, extension_of(name));
  }
  write_file(path_join(folder, name), text);
  return name;
}

Layout lay_out_sources(const Recipe *recipe) {
  const Language *const language = recipe->language;
  Layout layout = {.folder = language->in_place ? recipe->origin.root : scratch_path("sources")};
  FOR_EVERY(file, recipe->files) {
    const char *const path =
        as_operand(language->in_place ? file : stage(recipe, file, layout.folder));
    if (language_takes(language, file) || same_text(file, recipe->main)) {
      APPEND(layout.sources, path);
    }
    layout.main = same_text(file, recipe->main) ? path : layout.main;
  }
  const char *const named =
      language->names_classes
          ? java_names(read_text(path_join(layout.folder, layout.main))).main_class
          : NULL;
  layout.class_name = named != NULL ? named : stem_of(layout.main);
  return layout;
}

uint64_t digest_sources(const Recipe *recipe) {
  const char *const root = recipe->origin.root;
  Words files = words_joined(recipe->files, (Words){0});
  Words seen = {0};
  uint64_t digest = 0;
  for (size_t i = 0; i < files.count; i++) {
    const char *const path =
        *files.items[i] == '/' ? files.items[i] : path_join(root, files.items[i]);
    if (!is_file(path) || words_contain(seen, absolute_path(path))) {
      continue;
    }
    APPEND(seen, absolute_path(path));
    digest = digest_file(digest_text(digest, files.items[i]), path);
    if (matches_in(read_text(path), "^[ \t]*#[ \t]*include[ \t]+([A-Z_]+)").count > 0) {
      return 0;
    }
    const Words headers = matches_in(read_text(path), "^[ \t]*#[ \t]*include[ \t]*[\"<]([^\">]+)");
    const Words folders = WORDS_AND(recipe->origin.includes, parent_folder(files.items[i]));
    FOR_EVERY(header, headers) {
      FOR_EVERY(folder, folders) {
        APPEND(files, *header == '/' ? header : path_join(folder, header));
      }
    }
  }
  return digest;
}
