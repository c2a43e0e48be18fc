#include "base/files.h"
#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

char *path_join(const char *folder, const char *name) {
  return format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *absolute_path(const char *existing) {
  char path[PATH_MAX];
  if (realpath(existing, path) == NULL) {
    fail_errno("cannot find %s", existing);
  }
  return format("%s", path);
}

const char *parent_folder(const char *path) { return dirname(format("%s", path)); }

const char *basename_of(const char *path) {
  return strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
}

const char *extension_of(const char *path) {
  const char *const dot = strrchr(basename_of(path), '.');
  return dot != NULL && dot > basename_of(path) ? dot : "";
}

const char *stem_of(const char *path) {
  return copy_text(basename_of(path), strlen(basename_of(path)) - strlen(extension_of(path)));
}

bool has_extension(const char *path, const char *extensions) {
  const char *const own = extension_of(path);
  const size_t length = strlen(own);
  for (const char *found = length > 0 ? strstr(extensions, own) : NULL; found != NULL;
       found = strstr(found + 1, own)) {
    if (found[length] == ' ' || found[length] == '\0') {
      return true;
    }
  }
  return false;
}

const char *as_operand(const char *path) {
  return *path == '-' || *path == '@' ? path_join(".", path) : path;
}

const char *from_here(const char *path) {
  const char *const here = path_join(absolute_path("."), "");
  return starts_with(path, here) ? path + strlen(here) : path;
}

bool lies_inside(const char *path, const char *folder) {
  return starts_with(path_join(path, ""), path_join(folder, ""));
}

// Links stay as they are, since a program may look at the name that it was called by.
const char *find_program(const char *name) {
  const Words folders = strchr(name, '/') != NULL ? WORDS(".")
                        : getenv("PATH") != NULL  ? split(getenv("PATH"), ":")
                                                  : WORDS("/usr/bin", "/bin");
  FOR_EVERY(folder, folders) {
    const char *const path = *name == '/' ? name : path_join(folder, name);
    if (is_file(path) && access(path, X_OK) == 0) {
      return *path == '/' ? path : path_join(absolute_path("."), path);
    }
  }
  return NULL;
}

const char *setting_of(const char *name) { return getenv(name) != NULL ? getenv(name) : ""; }

bool path_exists(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0;
}

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_readable_file(const char *path) { return is_file(path) && access(path, R_OK) == 0; }

bool is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

uint64_t file_size(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    fail_errno("cannot find %s", path);
  }
  return (uint64_t)status.st_size;
}

const char *own_folder(void) {
  static char folder[PATH_MAX];
  if (*folder == '\0') {
    snprintf(folder, sizeof folder, "%s", parent_folder(absolute_path("/proc/self/exe")));
  }
  return folder;
}

const char *sibling_program(const char *name) {
  const char *const path = path_join(own_folder(), name);
  if (access(path, X_OK) != 0) {
    fail_errno("cannot run %s, which belongs beside headroom; build or install it again", path);
  }
  return path;
}

void require_execution(const char *path) {
  struct statvfs system;
  const bool is_known = statvfs(path, &system) == 0 || statvfs(parent_folder(path), &system) == 0;
  if (is_known && (system.f_flag & ST_NOEXEC) != 0) {
    fail(EXIT_TROUBLE,
         "cannot run programs in %s: its file system is mounted with noexec. TMPDIR, and for some "
         "builds XDG_CACHE_HOME, must name a folder where programs can run",
         parent_folder(path));
  }
}

int open_for_reading(const char *path) {
  const int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    fail_errno("cannot open %s", path);
  }
  return fd;
}

const char *read_bytes(const char *path, size_t *size) {
  enum { CEILING = 1 << 28 };
  const int fd = open_for_reading(path);
  FILE *const stream = text_begin();
  char chunk[16384];
  for (ssize_t length; (length = read(fd, chunk, sizeof chunk)) != 0;) {
    if (length < 0 || ftell(stream) > CEILING) {
      errno = length < 0 ? errno : EFBIG;
      fail_errno("cannot read %s", path);
    }
    fwrite(chunk, 1, (size_t)length, stream);
  }
  close(fd);
  if (size != NULL) {
    *size = (size_t)ftell(stream);
  }
  return text_end(stream);
}

const char *read_file(const char *path) { return read_bytes(path, NULL); }

const char *read_text(const char *path) {
  size_t size;
  const char *const bytes = read_bytes(path, &size);
  if (!starts_with(bytes, "\xFF\xFE") && !starts_with(bytes, "\xFE\xFF")) {
    return without_byte_order_mark(bytes);
  }
  size_t room = 2 * size;
  char *const utf8 = allocate(room + 1, 1);
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &(char *){copy_of(bytes, size)}, &size, &(char *){utf8}, &room);
  iconv_close(converter);
  return utf8;
}

const char *file_start(const char *path) {
  enum { SHOWN = 60 };
  char bytes[4096] = {0};
  const int fd = open_for_reading(path);
  const ssize_t size = read(fd, bytes, sizeof bytes - 1);
  close(fd);
  const char *const text = trim(bytes);
  const bool has_zero = strlen(text) <= SHOWN && (ssize_t)strlen(bytes) < size;
  return printable(format("%s%s", shorten(text, SHOWN), has_zero ? "(a zero byte)" : ""));
}

// Eight bytes a step, since programs and tests are large.
uint64_t digest_file(uint64_t digest, const char *path) {
  const int fd = open_for_reading(path);
  uint64_t block[8192 + 1];
  for (ssize_t size; (size = read(fd, block, sizeof block - sizeof *block)) != 0;) {
    if (size < 0) {
      fail_errno("cannot read %s", path);
    }
    memset((char *)block + size, 0, sizeof *block);
    for (size_t i = 0; i * sizeof *block < (size_t)size; i++) {
      digest = digest_number(digest, block[i]);
    }
    digest = digest_number(digest, (uint64_t)size);
  }
  close(fd);
  return digest;
}

bool same_contents(const char *first, const char *second) {
  return is_readable_file(first) && is_readable_file(second) &&
         file_size(first) == file_size(second) && digest_file(0, first) == digest_file(0, second);
}

FILE *create_file(const char *path) {
  FILE *const stream = fopen(path, "we");
  if (stream == NULL) {
    fail_errno("cannot write %s", path);
  }
  return stream;
}

void finish_file(FILE *stream, const char *path) {
  const bool failed = ferror(stream) != 0;
  if (fclose(stream) != 0 || failed) {
    fail_errno("cannot write %s", path);
  }
}

void write_file(const char *path, const char *text) {
  FILE *const stream = create_file(path);
  fputs(text, stream);
  finish_file(stream, path);
}

bool try_to_write_file(const char *path, const char *text, const char *draft) {
  FILE *const stream = fopen(draft, "we");
  const bool written = stream != NULL && fputs(text, stream) >= 0;
  return stream != NULL && fclose(stream) == 0 && written && rename(draft, path) == 0;
}

void print_file(const char *path, FILE *stream) {
  const int fd = open_for_reading(path);
  char block[1 << 16];
  for (ssize_t size; (size = read(fd, block, sizeof block)) > 0;) {
    fwrite(block, 1, (size_t)size, stream);
  }
  close(fd);
}

// False, with errno, unless it is all copied.
static bool send_file(const char *from, int to) {
  const int source = open_for_reading(from);
  ssize_t sent = 1;
  while (sent > 0) {
    sent = sendfile(to, source, NULL, INT_MAX);
  }
  close(source);
  return sent == 0;
}

void copy_file(const char *from, const char *to) {
  FILE *const copy = create_file(to);
  if (!send_file(from, fileno(copy))) {
    fail_errno("cannot write %s", to);
  }
  finish_file(copy, to);
}

const char *link_surroundings(const char *path, const char *links) {
  const char *real = "/";
  FOR_EVERY(step, split(path, "/")) {
    const char *const copy = format("%s%s", links, real);
    make_folders(copy);
    FOR_EVERY(name, list_folder(real)) {
      if (!same_text(name, step) && symlink(path_join(real, name), path_join(copy, name)) != 0) {
        break;
      }
    }
    real = path_join(real, step);
  }
  return format("%s%s", links, path);
}

const char *descriptor_path(int fd) { return format("%s/fd/%d", absolute_path("/proc/self"), fd); }

int sealed_copy(const char *path) {
  const int copy = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (copy < 0 || !send_file(path, copy) ||
      fcntl(copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    fail_errno("cannot copy %s into memory", path);
  }
  const int reader = open_for_reading(descriptor_path(copy));
  close(copy);
  return reader;
}

void move_file(const char *from, const char *to) {
  if (rename(from, to) != 0) {
    fail_errno("cannot write %s", to);
  }
}

void make_folders(const char *path) {
  if (mkdir(path, 0777) == 0) {
    return;
  }
  for (size_t length = 1; length <= strlen(path); length++) {
    if (path[length] == '/' || path[length] == '\0') {
      const char *const folder = copy_text(path, length);
      if (!is_folder(folder) && mkdir(folder, 0777) != 0 && !is_folder(folder)) {
        fail_errno("cannot make the folder %s", folder);
      }
    }
  }
}

Words list_folder(const char *path) {
  Words names = {0};
  struct dirent **entries = NULL;
  const int count = scandir(path, &entries, NULL, alphasort);
  for (int i = 0; i < count; i++) {
    if (!same_text(entries[i]->d_name, ".") && !same_text(entries[i]->d_name, "..")) {
      APPEND(names, format("%s", entries[i]->d_name));
    }
    free(entries[i]);
  }
  free((void *)entries);
  return names;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders are.
void remove_tree(const char *path) {
  struct stat status;
  if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
    chmod(path, 0700); // a judged program may have locked it
    FOR_EACH(name, list_folder(path)) {
      remove_tree(path_join(path, *name));
    }
  }
  remove(path);
}
