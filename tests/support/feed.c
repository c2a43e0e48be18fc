#include "support/feed.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/require.h"

static void *write_pieces(void *argument) {
  const Feed *const feed = argument;
  for (size_t done = 0; done < feed->bytes->size; done += feed->piece) {
    const size_t rest = feed->bytes->size - done;
    if (write(feed->write_end, feed->bytes->data + done, rest < feed->piece ? rest : feed->piece) <
        0) {
      break; // the reader has refused the input and gone
    }
  }
  close(feed->write_end);
  return NULL;
}

static void open_pipe(Feed *feed) {
  int ends[2];
  // In packet mode no two writes merge, however the threads are scheduled.
  require(pipe2(ends, O_DIRECT | O_CLOEXEC) == 0, "pipe2");
  feed->fd = ends[0];
  feed->write_end = ends[1];
  const size_t pieces = (feed->bytes->size + feed->piece - 1) / feed->piece;
  feed->has_writer =
      pieces > PIPE_PIECES || fcntl(feed->fd, F_SETPIPE_SZ, (int)pieces * getpagesize()) < 0;
  if (feed->has_writer) {
    signal(SIGPIPE, SIG_IGN);
    require(pthread_create(&feed->writer, NULL, write_pieces, feed) == 0, "pthread_create");
  } else {
    write_pieces(feed);
  }
}

void feed_open(Feed *feed, const Bytes *bytes, size_t delivery) {
  *feed = (Feed){.bytes = bytes, .piece = delivery};
  if (delivery != AS_FILE) {
    open_pipe(feed);
    return;
  }
  feed->fd = memfd_create("input", MFD_CLOEXEC);
  require(feed->fd >= 0, "memfd_create");
  require(bytes->size == 0 || pwrite(feed->fd, bytes->data, bytes->size, 0) == (ssize_t)bytes->size,
          "pwrite");
}

void feed_close(Feed *feed) {
  close(feed->fd);
  if (feed->has_writer) {
    pthread_join(feed->writer, NULL);
  }
}
