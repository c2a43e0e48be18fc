#include "read/input.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void input_open(Input *input, int fd) {
  memset(input, 0, offsetof(Input, buffer));
  input->fd = fd;
  input->cursor = input->end = input->buffer + INPUT_MARGIN;
  // Files in /proc claim to be empty, and standard input may stand partway through a file.
  struct stat status;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && lseek(fd, 0, SEEK_CUR) == 0) {
    input->size = (uint64_t)status.st_size;
    input->seekable = input->size > 0;
  }
  if (input->size > INPUT_CEILING) {
    input->error = EFBIG;
    input->exhausted = true;
  }
}

void input_close(Input *input) {
  if (input->stream != NULL) {
    fclose(input->stream);
  }
  if (input->mapping != NULL) {
    munmap(input->mapping, input->size);
  }
}

static size_t input_read_chunk(Input *input, uint8_t *chunk) {
  ssize_t length;
  do {
    length = input->seekable ? pread(input->fd, chunk, INPUT_CHUNK, (off_t)input->offset)
                             : read(input->fd, chunk, INPUT_CHUNK);
  } while (length < 0 && errno == EINTR);
  if (length < 0 || input->offset + (uint64_t)length > INPUT_CEILING) {
    input->error = length < 0 ? errno : EFBIG;
    length = 0;
  }
  input->offset += (uint64_t)length;
  input->exhausted = length == 0;
  return input->filter != NULL ? input->filter(input, chunk, (size_t)length) : (size_t)length;
}

void input_refill(Input *input) {
  // The unread bytes move to just before the chunk, so that the kernel copies to an aligned place.
  uint8_t *const chunk = input->buffer + INPUT_MARGIN + INPUT_LOOKAHEAD;
  while (input->end - input->cursor < INPUT_LOOKAHEAD && !input->exhausted) {
    const size_t unread = (size_t)(input->end - input->cursor);
    memmove(chunk - unread, input->cursor, unread);
    memset(chunk - unread - INPUT_MARGIN, ' ', INPUT_MARGIN);
    input->cursor = chunk - unread;
    input->end = chunk + input_read_chunk(input, chunk);
  }
}
