// Unpacking a zip. Nothing in it may lead outside its folder, and its size is known before any of
// it is written.
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/package/contents.h"

static const int64_t MOST_BYTES = INT64_C(2) << 30;

typedef struct Link {
  const char *name;
  const char *target;
} Link;

typedef struct Unpacking {
  const char *path;
  const char *folder; // NULL while it is only looked through
  struct archive *archive;
  LIST_OF(Link) links;
  Error *error;
} Unpacking;

static void refuse_entry(const Unpacking *unpacking, const char *name, const char *why) {
  set_error(unpacking->error, "%s is refused: its entry '%.200s' %s", unpacking->path,
            printable(name), why);
}

// False after any error.
static bool check_status(const Unpacking *unpacking, la_ssize_t status) {
  if (status < ARCHIVE_WARN) {
    const char *const cause = archive_error_string(unpacking->archive);
    set_error(unpacking->error, "%s is not a problem's folder, and cannot be read as a zip: %s",
              unpacking->path, cause != NULL ? trim(cause) : "it is damaged");
  }
  return !has_error(unpacking->error);
}

// Windows may have written backslashes.
static const char *safe_name(const Unpacking *unpacking, struct archive_entry *entry) {
  const char *const given = archive_entry_pathname(entry);
  const char *const name = replace_all(given != NULL ? given : "/?", "\\", "/");
  const Words steps = split(name, "/");
  const mode_t type = archive_entry_filetype(entry);
  if (*name == '/' || (*name != '\0' && starts_with(name + 1, ":/")) ||
      words_contain(steps, "..")) {
    refuse_entry(unpacking, name, "would land outside its folder");
  }
  if (steps.count > MOST_DEPTH) {
    refuse_entry(unpacking, name,
                 format("is nested more than %d deep, which is the limit", MOST_DEPTH));
  }
  FOR_EVERY(step, steps) {
    if (strlen(step) > NAME_MAX || strlen(name) > PATH_MAX / 2) {
      refuse_entry(unpacking, name, "has too long a name");
    }
  }
  if (type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK) {
    refuse_entry(unpacking, name, "is not a file, a folder or a link");
  }
  return name;
}

// It must be no larger than it said.
static void write_entry(const Unpacking *unpacking, struct archive_entry *entry, const char *name) {
  static char block[1 << 20];
  const char *const path = path_join(unpacking->folder, name);
  FILE *const stream = create_file(path);
  int64_t left = archive_entry_size(entry);
  for (la_ssize_t size; (size = archive_read_data(unpacking->archive, block, sizeof block)) != 0 &&
                        check_status(unpacking, size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);) {
    if ((left -= size) < 0) {
      refuse_entry(unpacking, name, "is larger than it says");
    }
    fwrite(block, 1, (size_t)size, stream);
    exit_if_interrupted();
  }
  finish_file(stream, path);
  chmod(path, 0644 | (archive_entry_perm(entry) & 0111));
}

static void take_entry(Unpacking *unpacking, struct archive_entry *entry, const char *name) {
  const char *const path = path_join(unpacking->folder, name);
  const bool is_a_folder = archive_entry_filetype(entry) == AE_IFDIR || ends_with(name, "/");
  const char *const folder = is_a_folder ? path : parent_folder(path);
  if ((!is_a_folder && is_folder(path)) ||
      (access(path_join(folder, "."), F_OK) != 0 && errno == ENOTDIR)) {
    refuse_entry(unpacking, name, "needs one name to be both a file and a folder");
    return;
  }
  make_folders(folder);
  if (archive_entry_symlink(entry) != NULL) {
    APPEND(unpacking->links, (Link){name, format("%s", archive_entry_symlink(entry))});
  } else if (!is_a_folder) {
    write_entry(unpacking, entry, name);
  }
}

static void go_through(Unpacking *unpacking) {
  unpacking->archive = require_memory(archive_read_new());
  archive_read_support_format_zip_seekable(unpacking->archive);
  struct archive_entry *entry;
  int64_t room = MOST_BYTES;
  size_t count = 0;
  for (int status = archive_read_open_filename(unpacking->archive, unpacking->path, 1 << 16);
       check_status(unpacking, status) &&
       (status = archive_read_next_header(unpacking->archive, &entry)) != ARCHIVE_EOF &&
       check_status(unpacking, status);) {
    const char *const name = safe_name(unpacking, entry);
    if (++count > MOST_FILES) {
      set_error(unpacking->error,
                "%s is refused: it holds more than %s entries, which is the limit", unpacking->path,
                show_count(MOST_FILES));
    }
    if (archive_entry_size(entry) < 0 || (room -= archive_entry_size(entry)) < 0) {
      set_error(unpacking->error,
                "%s is refused: it unpacks to more than 2 GiB, which is the limit",
                unpacking->path);
    }
    if (unpacking->folder != NULL && !has_error(unpacking->error)) {
      take_entry(unpacking, entry, name);
    }
  }
  archive_read_free(unpacking->archive);
}

// Last of all, when every folder is made, so that nothing is written through one.
static void make_links(const Unpacking *unpacking, Words *notes) {
  FOR_EACH(link, unpacking->links) {
    if (symlink(link->target, path_join(unpacking->folder, link->name)) != 0) {
      refuse_entry(unpacking, link->name,
                   "is a link, through which others would land outside its folder");
    }
  }
  Words dangling = {0};
  for (size_t i = 0; i < unpacking->links.count && !has_error(unpacking->error); i++) {
    const Link *const link = &unpacking->links.items[i];
    const char *const path = path_join(unpacking->folder, link->name);
    const bool leads_on = access(path, F_OK) == 0;
    if (!leads_on && (errno == ENOENT || errno == ENOTDIR)) {
      APPEND(dangling, link->name);
      unlink(path);
    } else if (!leads_on || !lies_inside(absolute_path(path), unpacking->folder)) {
      refuse_entry(unpacking, link->name, "is a link that leads outside its folder, or in a loop");
    }
  }
  note_names(notes, "Ignored, because they are links that lead nowhere", dangling);
}

// Past any folders that only wrap it.
static const char *unwrapped(const char *folder) {
  const Words own = WORDS("tests", "solutions", "generators", "data", "submissions");
  for (size_t depth = 0; depth < MOST_DEPTH; depth++) {
    Words shown = {0};
    FOR_EVERY(name, list_folder(folder)) {
      if (*name != '.' && !same_text(name, "__MACOSX")) {
        APPEND(shown, name);
      }
      if (shown.count > 1) {
        return folder;
      }
    }
    if (shown.count == 0 || words_contain(own, shown.items[0]) ||
        !is_folder(path_join(folder, shown.items[0]))) {
      break;
    }
    folder = path_join(folder, shown.items[0]);
  }
  return folder;
}

const char *unpack_archive(const char *path, Words *notes, Error *error) {
  if (!is_file(path)) {
    return set_error(error, "%s is neither a folder nor a zip", path);
  }
  // libarchive gives names in the locale's encoding.
  const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  const locale_t before = uselocale(utf8);
  Unpacking *const unpacking = NEW(Unpacking, {.path = path, .error = error});
  go_through(unpacking);
  unpacking->folder = scratch_path("package");
  make_folders(unpacking->folder);
  go_through(unpacking);
  make_links(unpacking, notes);
  uselocale(before);
  if (utf8 != (locale_t)0) {
    freelocale(utf8);
  }
  return has_error(error) ? NULL : unwrapped(unpacking->folder);
}
