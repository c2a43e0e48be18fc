// usage: write_zip ZIP ENTRY...
// An entry is a file or a link, or NAME=SIZE for that many zeros under any name at all.
#include <archive.h>
#include <archive_entry.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_entry(struct archive *zip, char *name) {
  static char block[1 << 20];
  char target[PATH_MAX] = {0};
  char *const equals = strrchr(name, '=');
  FILE *const file = equals == NULL ? fopen(name, "r") : NULL;
  const bool is_link = equals == NULL && readlink(name, target, sizeof target - 1) > 0;
  int64_t size = equals != NULL ? strtoll(equals + 1, NULL, 10)
                 : is_link      ? 0
                                : (int64_t)fread(block, 1, sizeof block, file);
  if (equals != NULL) {
    *equals = '\0';
  }
  struct archive_entry *const entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
  archive_entry_set_symlink(entry, is_link ? target : NULL);
  archive_entry_set_size(entry, size);
  archive_write_header(zip, entry);
  for (; size > 0; size -= (int64_t)sizeof block) {
    archive_write_data(zip, block, size < (int64_t)sizeof block ? (size_t)size : sizeof block);
  }
  archive_entry_free(entry);
  if (file != NULL) {
    fclose(file);
  }
}

int main(int argc, char **argv) {
  setlocale(LC_CTYPE, "C.UTF-8");
  struct archive *const zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_options(zip, "zip:compression-level=1");
  if (argc < 2 || archive_write_open_filename(zip, argv[1]) != ARCHIVE_OK) {
    return 2;
  }
  for (int i = 2; i < argc; i++) {
    add_entry(zip, argv[i]);
  }
  return archive_write_free(zip) == ARCHIVE_OK ? 0 : 2;
}
