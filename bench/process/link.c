#include "process/link.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

// As large as the judges make theirs, so that both sides may write a long message at once.
enum { PIPE_BYTES = 1 << 20 };

static ino_t open_pipe(int *read_end, int *write_end) {
  int ends[2];
  struct stat pipe;
  if (pipe2(ends, O_CLOEXEC) != 0 || fstat(ends[0], &pipe) != 0) {
    fail_errno("cannot connect a solution to its interactor");
  }
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  *read_end = ends[0];
  *write_end = ends[1];
  return pipe.st_ino;
}

static void close_end(int *end) {
  if (*end >= 0) {
    close(*end);
  }
  *end = -1;
}

void link_open(PipeLink *link, Direction direction, Transcript *transcript) {
  *link = (PipeLink){.direction = direction,
                     .transcript = transcript,
                     .holds_end_of_file = direction == FROM_SOLUTION};
  link->writer_pipe = open_pipe(&link->source, &link->writer_end);
  if (transcript != NULL) {
    link->reader_pipe = open_pipe(&link->reader_end, &link->sink);
    fcntl(link->sink, F_SETFL, O_NONBLOCK);
  } else {
    link->reader_pipe = link->writer_pipe;
    link->reader_end = fcntl(link->source, F_DUPFD_CLOEXEC, 0);
    link->sink = fcntl(link->writer_end, F_DUPFD_CLOEXEC, 0);
  }
}

static bool has_block(const PipeLink *link) { return link->passed < link->block_size; }

static void pass_end_of_file(PipeLink *link) {
  const bool is_relaying = link->transcript != NULL && (link->source >= 0 || has_block(link));
  if (!link->holds_end_of_file && !is_relaying) {
    close_end(&link->sink);
  }
}

// The reader's end stays open, or a write of our own could raise SIGPIPE.
void link_hand_over(PipeLink *link) {
  close_end(&link->writer_end);
  pass_end_of_file(link);
}

struct pollfd link_wait(const PipeLink *link) {
  if (has_block(link) && !link->has_no_reader) {
    return (struct pollfd){.fd = link->sink, .events = POLLOUT};
  }
  const bool reads = link->transcript != NULL || link->has_no_reader;
  return (struct pollfd){.fd = reads ? link->source : -1, .events = POLLIN};
}

static void read_block(PipeLink *link) {
  const ssize_t count = read(link->source, link->block, sizeof link->block);
  link->block_size = count > 0 ? (size_t)count : 0;
  link->passed = 0;
  if (count == 0) {
    close_end(&link->source);
  }
  if (link->transcript != NULL) {
    transcript_add(link->transcript, link->direction, link->block, link->block_size);
  }
}

void link_step(PipeLink *link) {
  if (!has_block(link) || link->has_no_reader) {
    read_block(link);
  }
  if (has_block(link) && !link->has_no_reader) {
    const ssize_t count =
        write(link->sink, link->block + link->passed, link->block_size - link->passed);
    link->passed += count > 0 ? (size_t)count : 0;
  }
  pass_end_of_file(link);
}

static bool holds_bytes(int end) {
  int count = 0;
  return end >= 0 && ioctl(end, FIONREAD, &count) == 0 && count > 0;
}

bool link_is_empty(const PipeLink *link) {
  return !has_block(link) && !holds_bytes(link->source) && !holds_bytes(link->reader_end);
}

void link_release(PipeLink *link) {
  link->holds_end_of_file = false;
  pass_end_of_file(link);
}

// Both programs have ended, so the transcript can have their last words.
void link_close(PipeLink *link) {
  while (link->transcript != NULL && holds_bytes(link->source)) {
    read_block(link);
  }
  close_end(&link->source);
  close_end(&link->sink);
  close_end(&link->reader_end);
}
