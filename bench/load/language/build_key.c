// What a build depends on, as a digest. The compiler itself says which files it reads.
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "load/language/recipe.h"
#include "process/cache.h"
#include "process/dependencies.h"
#include "process/machine.h"

#define LISTS_SECTION "lists"

bool reads_unlisted_files(Words flags) {
  const char *before = "";
  FOR_EVERY(flag, flags) {
    const bool is_value = words_contain(
        WORDS("-I", "-iquote", "-isystem", "-idirafter", "-include", "-D", "-U"), before);
    if (!is_value && !starts_with(flag, "-I") &&
        (*flag != '-' || strchr("BLlTM", flag[1]) != NULL || starts_with(flag, "-Wl,") ||
         starts_with(flag, "-fplugin") || strstr(flag, "specs") != NULL ||
         strstr(flag, "profile") != NULL)) {
      return true;
    }
    before = flag;
  }
  return false;
}

// A script in a compiler's place may run anything.
bool is_cacheable(const Recipe *recipe, Words flags) {
  const Language *const language = recipe->language;
  const char *const tool = language_tool(language, recipe->toolchain).path;
  const bool has_class_path = getenv("CLASSPATH") != NULL || recipe->toolchain->includes.count > 0;
  return !(recipe->toolchain->keeps_lines && language->debug != NULL) &&
         !reads_unlisted_files(flags) && is_file(tool) && access(tool, R_OK) == 0 &&
         ((language->self_contained && !(language->names_classes && has_class_path)) ||
          (language->list_inputs != NULL && !starts_with(file_start(tool), "#!")));
}

uint64_t digest_recipe(const Recipe *recipe, Words options) {
  const Language *const language = recipe->language;
  const Tool tool = language_tool(language, recipe->toolchain);
  const Words facts = WORDS(tool.name, tool.version, join(options, "\t"), recipe->main,
                            language->run, language->build != NULL ? language->build : "");
  uint64_t digest = ANY(option, options, ends_with(option, "=native")) ? cpu_digest() : 0;
  digest = digest_text(digest, snapshot_hide_root(recipe->toolchain->snapshot, join(facts, "\n")));
  FOR_EVERY(file, recipe->files) {
    digest = digest_file(digest_text(digest, snapshot_hide_root(recipe->toolchain->snapshot, file)),
                         path_join(recipe->origin.root, file));
  }
  return digest;
}

const char *files_in_rules(const char *rules) {
  // make's escapes. A space in a name stands as \1 until the names are split.
  rules = replace_all(replace_all(rules, "\\\n", " "), "\\ ", "\1");
  Words lines = {0};
  FOR_EVERY(line, split(replace_all(replace_all(rules, "\\#", "#"), "$$", "$"), "\n")) {
    const char *const colon = strstr(line, ": ");
    if (*line == '#') {
      APPEND(lines, format("\t%s", line));
    } else if (colon != NULL) {
      APPEND_ALL(lines, split(colon + 1, " "));
    }
  }
  return replace_all(join(lines, "\n"), "\1", " ");
}

static Words listed_files(const char *list, const char *folder) {
  Words paths = {0};
  FOR_EVERY(name, split(list, "\n")) {
    if (*name != '\t') {
      APPEND(paths, *name == '/' ? name : path_join(folder, name));
    }
  }
  return paths;
}

static bool is_system_file(const char *path) {
  return starts_with(path, "/usr/include/") || starts_with(path, "/usr/lib/");
}

// 0 if it cannot be read.
static uint64_t digest_if_readable(const char *path) {
  return is_readable_file(path) ? digest_number(digest_contents(path), 1) : 0;
}

uint64_t digest_tool(uint64_t digest, const Recipe *recipe) {
  return digest_number(digest,
                       digest_if_readable(language_tool(recipe->language, recipe->toolchain).path));
}

// Where a file lies is left out, so that all the versions of a checkout share their builds.
uint64_t digest_inputs(uint64_t digest, const char *files, const char *folder) {
  Arena temporary;
  arena_begin(&temporary);
  const Words paths = listed_files(files, folder);
  bool readable = paths.count > 0;
  FOR_EVERY(path, paths) {
    const uint64_t contents = digest_if_readable(path);
    digest = digest_number(digest_text(digest, basename_of(path)), contents);
    readable = readable && contents != 0;
  }
  digest = digest_text(digest, files + strcspn(files, "\t"));
  arena_end(&temporary);
  return readable ? digest : 0;
}

// With the same contents, a compiler reads other files only if one has come or gone that hides a
// listed one, or that the code asks about.
static uint64_t digest_rivals(const Snapshot *snapshot, const char *files, const char *folder) {
  Arena temporary;
  arena_begin(&temporary);
  uint64_t digest = 0;
  bool asks = false;
  FOR_EVERY(path, listed_files(files, folder)) {
    digest = snapshot_digest_paths(snapshot, digest, basename_of(path));
    asks = asks || (!is_system_file(path) && is_file(path) && access(path, R_OK) == 0 &&
                    strstr(read_file(path), "__has_include") != NULL);
  }
  arena_end(&temporary);
  return asks ? snapshot_digest_paths(snapshot, digest, NULL) : digest;
}

static uint64_t list_key(const Recipe *recipe, uint64_t digest, const char *folder) {
  Words places = WORDS_AND(recipe->origin.includes, absolute_path(folder));
  APPEND_ALL(places, recipe->toolchain->includes);
  FOR_EVERY(name, WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")) {
    APPEND(places, snapshot_redirect(recipe->toolchain->snapshot, setting_of(name)));
  }
  return digest_tool(
      digest_text(digest, snapshot_hide_root(recipe->toolchain->snapshot, join(places, "\n"))),
      recipe);
}

static const char *seal_of(const Recipe *recipe, const char *files, const char *folder) {
  return format("%016" PRIx64, digest_rivals(recipe->toolchain->snapshot, files, folder));
}

InputList recall_inputs(const Recipe *recipe, uint64_t digest, const char *folder) {
  const Snapshot *const snapshot = recipe->toolchain->snapshot;
  const char *const text =
      snapshot != NULL ? cache_read(LISTS_SECTION, list_key(recipe, digest, folder)) : NULL;
  const Words head = split(text != NULL ? copy_text(text, strcspn(text, "\n")) : "", " ");
  if (text == NULL || head.count == 0) {
    return (InputList){0};
  }
  const char *const files = snapshot_restore_root(snapshot, text + strcspn(text, "\n"));
  return same_text(head.items[0], seal_of(recipe, files, folder))
             ? (InputList){head.count > 1 ? head.items[1] : "", files}
             : (InputList){0};
}

// One that names variables depends on the environment too.
void remember_inputs(const Recipe *recipe, uint64_t digest, const char *folder, InputList list) {
  const Snapshot *const snapshot = recipe->toolchain->snapshot;
  if (snapshot != NULL && strchr(list.files, '\t') == NULL) {
    cache_write(LISTS_SECTION, list_key(recipe, digest, folder),
                format("%s %s\n%s", seal_of(recipe, list.files, folder), list.standard,
                       snapshot_hide_root(snapshot, list.files)));
  }
}
