// What problems share: the headroom.yaml of the folders above them, and where shared code lies.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/package/contents.h"

static bool is_top(const char *folder) { return access(path_join(folder, ".git"), F_OK) == 0; }

// Its settings can run commands, so outside a repository nobody else may be able to write them.
static bool is_private(const char *folder) {
  struct stat status;
  return stat(folder, &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & S_IWOTH) == 0;
}

SettingsFiles settings_above(const char *path, Words *repeats, Error *error) {
  Words folders = {0};
  const char *folder = absolute_path(path);
  while (!is_top(folder) && !same_text(folder, "/")) {
    folder = parent_folder(folder);
    APPEND(folders, folder);
  }
  SettingsFiles files = {0};
  FOR_EVERY(above, folders) {
    if (!is_top(folder) && !is_private(above)) {
      break;
    }
    const char *const file = path_join(above, OWN_SETTINGS);
    const Setting *const settings = settings_read(file, file, repeats, error);
    if (settings != NULL) {
      APPEND(files, (SettingsFile){above, settings});
    }
  }
  return files;
}

static Words read_includes(SettingsFile file, const Snapshot *snapshot) {
  const Setting *const include = setting_at(file.settings, "include");
  Words folders = {0};
  FOR_EVERY(name, setting_names(include)) {
    const char *const path = *name == '/' ? name : path_join(file.folder, name);
    if (is_folder(path) && strchr(absolute_path(path), ':') != NULL) {
      refuse_setting(include, "the path of '%s' holds a colon, which no search path can", name);
    } else if (is_folder(path)) {
      APPEND(folders, snapshot_redirect(snapshot, absolute_path(path)));
    } else if (!is_of_a_commit(snapshot)) {
      refuse_setting(include, "include names '%s', which is no folder; a path starts at this file",
                     name);
    }
  }
  return folders;
}

void read_build_settings(Contents *contents, SettingsFiles files) {
  Toolchain *const toolchain = contents->task.toolchain;
  for (size_t i = files.count; i-- > 0;) {
    read_languages(contents, files.items[i].settings);
  }
  take_time_factors(&contents->task);
  bool takes_includes = true;
  bool takes_flags = toolchain->flags == NULL;
  FOR_EVERY(file, files) {
    const Setting *const flags = setting_given(file.settings, "flags");
    const Setting *const include = setting_given(file.settings, "include");
    if (takes_includes) {
      toolchain->includes =
          words_joined(toolchain->includes, read_includes(file, toolchain->snapshot));
    }
    takes_includes &= include == NULL || include->items.count > 0 ||
                      (include->text != NULL && !setting_is_empty(include));
    if (takes_flags && !setting_is_empty(flags)) {
      toolchain->flags =
          NEW(Words, snapshot_redirect_all(toolchain->snapshot,
                                           anchor_flags(setting_words(flags), file.folder)));
    }
    takes_flags &= flags == NULL;
  }
  *contents->helpers = (Toolchain){.languages = toolchain->languages,
                                   .includes = toolchain->includes,
                                   .snapshot = toolchain->snapshot};
}

const Setting *with_defaults(const Contents *contents, SettingsFiles files) {
  const Setting *const own = files.items[0].settings;
  Setting *const merged = NEW(Setting, {.is_map = true, .error = contents->task.error});
  APPEND_ALL(merged->items, setting_items(own));
  const bool has_checker = contents->checkers.count > 0 || setting_at(own, "checker") != NULL;
  Words inherited = WORDS("time_limit", "memory_limit", "n", "files");
  if (!has_checker) {
    APPEND(inherited, "tolerance");
  }
  Words cleared = {0};
  FOR_EVERY(file, files) {
    FOR_EVERY(item, setting_items(file.settings)) {
      const Setting *const nearer = setting_given(merged, item.key);
      if (nearer == NULL && words_contain(inherited, item.key)) {
        APPEND(merged->items, item);
      } else if (nearer != NULL && setting_is_empty(nearer) && !setting_is_empty(&item)) {
        APPEND(cleared, item.key);
      }
    }
  }
  merged->items = FILTER(Settings, item, merged->items, !words_contain(cleared, item.key));
  return merged;
}
