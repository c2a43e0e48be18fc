#include "process/transcript.h"

#include <unistd.h>

void transcript_end_line(Transcript *transcript) {
  if (transcript->open_line != 0) {
    fputc('\n', transcript->stream);
  }
  transcript->open_line = 0;
}

void transcript_add(Transcript *transcript, Direction direction, const char *bytes, size_t count) {
  if (transcript->replies != NULL) {
    const size_t room = MOST_TRANSCRIPT_BYTES - transcript->size;
    transcript->size += fwrite(bytes, 1, SMALLER(count, room),
                               direction == TO_SOLUTION ? transcript->replies : transcript->stream);
    return;
  }
  for (size_t i = 0; i < count && transcript->size < MOST_TRANSCRIPT_BYTES; i++) {
    if (transcript->open_line != direction) {
      transcript_end_line(transcript);
      fputc((int)direction, transcript->stream);
    }
    fputc(bytes[i], transcript->stream);
    transcript->open_line = bytes[i] == '\n' ? 0 : direction;
    transcript->size++;
  }
}

void transcript_add_file(Transcript *transcript, Direction direction, const char *path) {
  const int file = open_for_reading(path);
  char block[BUFSIZ];
  for (ssize_t count;
       transcript->size < MOST_TRANSCRIPT_BYTES && (count = read(file, block, sizeof block)) > 0;) {
    transcript_add(transcript, direction, block, (size_t)count);
  }
  close(file);
}

void transcript_begin_pass(Transcript *transcript, uint32_t pass) {
  if (transcript->replies != NULL) {
    return;
  }
  transcript_end_line(transcript);
  if (pass > 1) {
    fputs("---\n", transcript->stream);
    return;
  }
  rewind(transcript->stream);
  transcript->size = 0;
  if (ftruncate(fileno(transcript->stream), 0) != 0) {
    fail_errno("cannot write a dialogue");
  }
}
