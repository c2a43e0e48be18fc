#include <sys/mman.h>
#include <sys/stat.h>

#include "entry/entry.h"

static const uint8_t *mapped_cursor;
static const uint8_t *mapped_end;

// What cannot be mapped, such as a pipe, is read through stdio.
static int unmapped_byte(FILE *file) {
  static bool tried;
  struct stat status;
  if (!tried && ftell(file) == 0 && fstat(fileno(file), &status) == 0) {
    void *const bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    if (bytes != MAP_FAILED) {
      mapped_cursor = (const uint8_t *)bytes;
      mapped_end = mapped_cursor + status.st_size;
    }
  }
  tried = true;
  return mapped_cursor != mapped_end ? *mapped_cursor++ : mapped_end != NULL ? EOF : getc(file);
}

int next_byte(FILE *file) {
  return mapped_cursor != mapped_end ? *mapped_cursor++ : unmapped_byte(file);
}
