#include "cpu.h"
#include "entry/entry.h"
#include "kernel.h"
#include "read/scan.h"

static Input window;

// For the header, and for what no scan takes, such as a last number with no newline.
int next_byte(FILE *file) {
  if (window.stream == NULL) {
    setvbuf(file, NULL, _IONBF, 0); // the window is the only buffer
    window.stream = file;
    window.cursor = window.end = window.buffer;
  }
  input_refill(&window);
  return window.cursor < window.end ? *window.cursor++ : EOF;
}

typedef struct Scans {
  Source source; // first, so that `next` can find the rest
  Scan *scan;
  size_t remaining;
  Range range;
} Scans;

Block next_scanned(Source *source) {
  static uint32_t values[BLOCK_CAPACITY] ALIGNED(64);
  Scans *const scans = (Scans *)source;
  const size_t wanted =
      scans->remaining < BLOCK_CAPACITY ? scans->remaining : (size_t)BLOCK_CAPACITY;
  Block block = {values, wanted > 0 ? scans->scan(&window, scans->range, values, wanted) : 0};
  if (block.count == 0) {
    block.count = scan_buffered(&window, scans->range, values, wanted);
  }
  if (block.count == 0 && wanted > 0) {
    values[block.count++] = read_number(window.stream, scans->range.min, scans->range.max);
  }
  scans->remaining -= block.count;
  return block;
}
