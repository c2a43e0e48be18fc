#include "entry/entry.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct EntrySource {
  Source source; // first, so that `next` can find the rest
  const Entry *entry;
  size_t remaining;
  Input input;
  _Alignas(64) uint32_t values[BLOCK_CAPACITY];
} EntrySource;

_Noreturn static void entry_fail(const char *reason) {
  fprintf(stderr, "%s\n", reason);
  exit(2);
}

// For the header, and for what no scan takes, such as a last number with no newline.
static uint32_t entry_number(Input *input, Range range) {
  input_refill(input);
  while (input->cursor < input->end && is_blank(*input->cursor)) {
    input->cursor++;
    input_refill(input);
  }
  const uint8_t *const start = input->cursor;
  uint64_t value = 0;
  while (input->cursor < input->end && is_digit(*input->cursor) && value <= range.max) {
    value = value * 10 + (*input->cursor++ - (uint32_t)'0');
  }
  if (input->cursor == start || !in_range(range, value)) {
    entry_fail("a number is missing or out of range");
  }
  if (input->cursor < input->end && is_blank(*input->cursor)) {
    input->cursor++; // a vector scan would take this blank for the end of a new number
  }
  return (uint32_t)value;
}

static Block entry_next(Source *source) {
  EntrySource *const self = (EntrySource *)source;
  const Range range = self->entry->values;
  const size_t wanted = self->remaining < BLOCK_CAPACITY ? self->remaining : BLOCK_CAPACITY;
  size_t count = 0;
  if (wanted > 0 && self->entry->scan != NULL) {
    count = self->entry->scan(&self->input, range, self->values, wanted);
  }
  if (count == 0) {
    count = scan_buffered(&self->input, range, self->values, wanted);
  }
  if (count == 0 && wanted > 0) {
    self->values[count++] = entry_number(&self->input, range);
  }
  self->remaining -= count;
  return (Block){self->values, count};
}

int entry_run(const Entry *entry) {
  int fd = entry->files[0][0] == NULL ? 0 : -1;
  const char *output = NULL;
  for (size_t i = 0; fd < 0 && i < COUNT_OF(entry->files) && entry->files[i][0] != NULL; i++) {
    fd = open(entry->files[i][0], O_RDONLY);
    output = entry->files[i][1];
  }
  if (fd < 0) {
    entry_fail("cannot open the input file");
  }
  static EntrySource self;
  input_open(&self.input, fd);
  Header header = {.length = entry_number(&self.input, entry->lengths)};
  if (entry->parameters.max > 0) {
    header.parameter = entry_number(&self.input, entry->parameters);
  }
  self.source.next = entry_next;
  self.entry = entry;
  self.remaining = header.length;
  const Outcome outcome = entry->kernel(header, &self.source);
  if (!outcome.solved) {
    entry_fail("out of memory");
  }
  FILE *const stream = output != NULL ? fopen(output, "w") : stdout;
  if (stream == NULL || fprintf(stream, "%" PRId64 "\n", outcome.answer) < 0 ||
      fclose(stream) != 0) {
    entry_fail("cannot write the answer");
  }
  return 0;
}
