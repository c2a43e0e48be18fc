// An ICPC package's files, as its constants and included code change them.
#include "package/icpc.h"

const Setting *icpc_settings(const Icpc *icpc, const char *path) {
  return settings_read(inside(icpc->contents, path), shown_path(icpc->contents, path),
                       icpc->contents->task.error);
}

const char *with_constants(const Icpc *icpc, const char *text) {
  FOR_EACH(constant, setting_items(setting_at(icpc->problem, "constants"))) {
    const char *const value =
        setting_text(constant->is_map ? setting_at(constant, "value") : constant, "");
    text = replace_all(replace_all(text, format("{{%s}}", constant->key), value),
                       format("{{%s.value}}", constant->key), value);
  }
  return text;
}

static const char *included_folder(const Icpc *icpc, const char *path) {
  const Contents *const contents = icpc->contents;
  const char *const full = inside(contents, path);
  const Words files =
      is_folder(full) ? files_below(full, (Words){0}, contents->task.error) : WORDS(path);
  FOR_EACH(language, contents->task.toolchain->languages) {
    const char *const folder = inside(contents, path_join("include", language->name));
    if (is_folder(folder) && ANY(file, files, language_takes(language, file))) {
      return folder;
    }
  }
  const char *const fallback = inside(contents, "include/default");
  return !icpc->legacy && is_folder(fallback) ? fallback : NULL;
}

Origin icpc_origin(const Icpc *icpc, const char *path, bool included) {
  const Contents *const contents = icpc->contents;
  const char *const overlay = included ? included_folder(icpc, path) : NULL;
  if (overlay == NULL && setting_at(icpc->problem, "constants") == NULL) {
    return (Origin){contents->root, path, .from_a_contest = true};
  }
  const char *const root = scratch_path("submission");
  const bool alone = is_file(inside(contents, path));
  const char *const folder = path_join(root, alone ? parent_folder(path) : path);
  make_folders(folder);
  copy_tree(inside(contents, path), path_join(root, path), contents->task.error);
  if (overlay != NULL) {
    copy_tree(overlay, folder, contents->task.error);
  }
  FOR_EVERY(file, files_below(folder, (Words){0}, contents->task.error)) {
    const char *const text = read_file(path_join(folder, file));
    if (!same_text(text, with_constants(icpc, text))) {
      write_file(path_join(folder, file), with_constants(icpc, text));
    }
  }
  return (Origin){root, alone && overlay != NULL ? parent_folder(path) : path,
                  .from_a_contest = true};
}
