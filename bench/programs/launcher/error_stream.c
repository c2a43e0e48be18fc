#include "programs/launcher/error_stream.h"

#include <fcntl.h>
#include <unistd.h>

// The pipe is large, so that a program can write on until the next look, and wakes nobody.
enum { PIPE_BYTES = 1 << 20, KEPT_BYTES = 1 << 18, BLOCK_BYTES = 1 << 14 };

bool error_stream_open(ErrorStream *stream, int file) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    return false;
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  *stream = (ErrorStream){.read_end = ends[0], .write_end = ends[1], .file = file};
  return true;
}

static void append(ErrorStream *stream, const char *bytes, ssize_t count) {
  if (count > 0 && pwrite(stream->file, bytes, (size_t)count, stream->size) == count) {
    stream->size += count;
  }
}

static void drop_middle(ErrorStream *stream, char block[BLOCK_BYTES]) {
  const off_t end = stream->size;
  stream->size = KEPT_BYTES;
  for (off_t place = end - KEPT_BYTES; place < end; place += BLOCK_BYTES) {
    append(stream, block, pread(stream->file, block, BLOCK_BYTES, place));
  }
  if (ftruncate(stream->file, stream->size) != 0) {
    stream->size = end;
  }
}

// At most one pipe full, so that a flood cannot keep us from the limits.
ssize_t error_stream_drain(ErrorStream *stream) {
  char block[BLOCK_BYTES];
  ssize_t taken = 0;
  for (ssize_t count;
       taken < PIPE_BYTES && (count = read(stream->read_end, block, sizeof block)) > 0;
       taken += count) {
    append(stream, block, count);
  }
  if (stream->size > (off_t)4 * KEPT_BYTES) {
    drop_middle(stream, block);
  }
  return taken;
}

void error_stream_close(ErrorStream *stream) {
  error_stream_drain(stream);
  close(stream->read_end);
  close(stream->write_end);
}
