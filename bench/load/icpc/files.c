// An ICPC package's files, as its constants, its rule for names and its included code change them.
#include <string.h>
#include <strings.h>

#include "load/icpc/icpc.h"

// For NAME or NAME.VARIANT; NULL if there is none.
static const char *constant_named(const Setting *constants, const char *name) {
  const size_t length = strcspn(name, ".");
  const char *const variant = name[length] != '\0' ? name + length + 1 : "value";
  const Setting *const constant = setting_given(constants, copy_text(name, length));
  if (constant != NULL && constant->is_map) {
    return setting_value(setting_given(constant, variant), NULL);
  }
  return same_text(variant, "value") ? setting_value(constant, NULL) : NULL;
}

// In one sweep, since a value may hold braces too.
const char *with_constants(const Icpc *icpc, const char *text) {
  const Setting *const constants = setting_at(icpc->problem, "constants");
  Words pieces = {0};
  for (const char *mark = text; constants != NULL && (mark = strstr(mark, "{{")) != NULL;) {
    const size_t length = strcspn(mark + 2, "{}");
    const char *const end = mark + 2 + length;
    const char *const value =
        starts_with(end, "}}") ? constant_named(constants, copy_text(mark + 2, length)) : NULL;
    if (value != NULL) {
      APPEND_ALL(pieces, WORDS(copy_text(text, (size_t)(mark - text)), value));
      text = end + 2;
    }
    mark = value != NULL ? text : mark + 1;
  }
  return join(WORDS_AND(pieces, text), "");
}

const Setting *icpc_settings(const Icpc *icpc, const char *path) {
  const char *const shown = shown_path(icpc->contents, path);
  Error *const error = icpc->contents->task.error;
  const char *const text = settings_text(inside(icpc->contents, path), shown, error);
  if (text == NULL) {
    return NULL;
  }
  return settings_parse(starts_with(path, "data/") ? with_constants(icpc, text) : text, shown,
                        &icpc->contents->repeated_keys, error);
}

const char *first_key_given(const Setting *map, Words keys) {
  FOR_EVERY(key, keys) {
    if (setting_given(map, key) != NULL) {
      return key;
    }
  }
  return NULL;
}

const Setting *icpc_group_setting(const Icpc *icpc, const char *folder, Words keys) {
  for (Words steps = split(folder, "/"); steps.count > 0; steps.count--) {
    FOR_EVERY(name, WORDS("test_group.yaml", "testdata.yaml")) {
      const Setting *const file = icpc_settings(icpc, path_join(join(steps, "/"), name));
      const char *const key = first_key_given(file, keys);
      if (key != NULL) {
        return setting_at(file, key);
      }
    }
  }
  return NULL;
}

static bool is_allowed(const char *name) {
  const char *const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
  return *name != '-' && *name != '.' && name[strspn(name, allowed)] == '\0';
}

bool icpc_ignores(const Icpc *icpc, const char *path) {
  const bool ignored = ANY(name, split(path, "/"), !is_allowed(name));
  if (ignored) {
    words_add_once(icpc->ignored, path);
  }
  return ignored;
}

Words icpc_entries(const Icpc *icpc, const char *folder) {
  const Words entries = program_entries(icpc->contents, folder);
  return FILTER(Words, name, entries, !icpc_ignores(icpc, path_join(folder, name)));
}

Words files_at(const char *root, const char *path, Error *error) {
  const char *const full = path_join(root, path);
  if (!is_folder(full)) {
    return WORDS(path);
  }
  return MAP(Words, file, files_below(full, (Words){0}, error), path_join(path, file));
}

// NULL if the constants leave it as it is, or if it is no text.
static const char *changed_text(const Icpc *icpc, const char *path) {
  if (setting_at(icpc->problem, "constants") == NULL ||
      !check_readable(path, icpc->contents->task.error)) {
    return NULL;
  }
  size_t size;
  const char *const text = read_bytes(path, &size);
  const char *const changed = strlen(text) == size ? with_constants(icpc, text) : text;
  return same_text(text, changed) ? NULL : changed;
}

Origin icpc_origin(const Icpc *icpc, const char *path) {
  const Contents *const contents = icpc->contents;
  Error *const error = contents->task.error;
  const char *const full = inside(contents, path);
  const Words files = files_at(contents->root, path, error);
  Origin origin = {.root = contents->root, .path = path, .from_a_contest = true};
  FOR_EVERY(file, files) {
    const bool ignored = icpc_ignores(icpc, file);
    const char *const text = ignored ? NULL : changed_text(icpc, inside(contents, file));
    if ((ignored || text != NULL) && origin.root == contents->root) {
      // The copy must still find the headers around the original.
      origin.includes = WORDS(absolute_path(is_folder(full) ? full : parent_folder(full)));
      origin.root = scratch_path("program");
      make_folders(parent_folder(path_join(origin.root, path)));
      copy_tree(full, path_join(origin.root, path), error);
    }
    if (ignored) {
      remove_tree(path_join(origin.root, file));
    } else if (text != NULL && !has_error(error)) {
      write_file(path_join(origin.root, file), text);
    }
  }
  return origin;
}

// An included file is where a program starts only if it has the name that the format gives those.
void read_icpc_included_files(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  Toolchain *const toolchain = contents->task.toolchain;
  toolchain->inclusions = (Inclusions){0};
  FOR_EVERY(name, icpc_entries(icpc, "include")) {
    const char *const path = path_join("include", name);
    if (is_folder(inside(contents, path))) {
      const Origin origin = icpc_origin(icpc, path);
      const char *const folder =
          has_error(contents->task.error) ? "" : absolute_path(path_join(origin.root, path));
      const Words mains = FILTER(Words, file, list_folder(folder), is_named_main(file));
      APPEND(toolchain->inclusions,
             (Inclusion){.language = same_text(name, "default") ? NULL : name,
                         .folder = folder,
                         .mains = mains});
    }
  }
}
