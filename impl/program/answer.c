#include "program/answer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// By hand, since printf would fault in several pages of code for one number.
bool answer_write(int fd, int64_t answer) {
  char text[24];
  char *const end = text + sizeof text;
  char *start = end;
  *--start = '\n';
  uint64_t rest = answer < 0 ? -(uint64_t)answer : (uint64_t)answer;
  do {
    *--start = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest > 0);
  if (answer < 0) {
    *--start = '-';
  }
  while (start < end) {
    const ssize_t written = write(fd, start, (size_t)(end - start));
    if (written < 0) {
      return false;
    }
    start += written;
  }
  return true;
}

static bool write_and_close(int fd, int64_t answer) {
  if (fd < 0) {
    return false;
  }
  const bool written = answer_write(fd, answer);
  return close(fd) == 0 && written;
}

bool answer_save(const char *path, int64_t answer) {
  char temporary[PATH_MAX];
  snprintf(temporary, sizeof temporary, "%s.%d.tmp", path, (int)getpid());
  // A link or a device is written through, and so is a file in a folder that takes no new ones.
  struct stat status;
  const bool replaceable = lstat(path, &status) != 0 || S_ISREG(status.st_mode);
  const int fd = replaceable ? open(temporary, O_WRONLY | O_CREAT | O_TRUNC, 0666) : -1;
  if (!replaceable || (fd < 0 && errno == EACCES)) {
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666), answer);
  }
  if (write_and_close(fd, answer) && rename(temporary, path) == 0) {
    return true;
  }
  const int cause = errno;
  unlink(temporary);
  errno = cause;
  return false;
}
