#include "support/transcript.h"

#include <inttypes.h>
#include <string.h>

#include "support/guarded.h"

const Field any_number = {"number", .statement = {0, 4000000000}, .accepted = {0, 4000000000}};

static Scan *scan_on_trial;
static uint32_t scanned;

static size_t scan_before_guard(Input *input, Range range, uint32_t *values, size_t wanted) {
  static Guarded output;
  uint32_t *const guarded = guarded_end(&output, wanted * sizeof *values);
  const size_t count = scan_on_trial(input, range, guarded, wanted);
  memcpy(values, guarded, count * sizeof *values);
  scanned += (uint32_t)count;
  return count;
}

// Leaves the reading as that of a pipe which has delivered everything, but in guarded memory.
static void move_window(Reading *reading, const Bytes *bytes, size_t delivery) {
  static Guarded window;
  Input *const input = &reading->text.input;
  const size_t size = INPUT_MARGIN + bytes->size;
  uint8_t *const margin =
      delivery == AS_WINDOW_AFTER_GUARD ? guarded_start(&window) : guarded_end(&window, size);
  memset(margin, ' ', INPUT_MARGIN);
  memcpy(margin + INPUT_MARGIN, bytes->data, bytes->size);
  input->cursor = margin + INPUT_MARGIN;
  input->end = input->cursor + input->filter(input, margin + INPUT_MARGIN, bytes->size);
}

static uint32_t value_at(Block block, const uint16_t *shorts, size_t place) {
  if (shorts == NULL) {
    return block.values[place];
  }
  uint16_t value;
  memcpy(&value, shorts + place, sizeof value);
  return value;
}

Transcript transcribe(const NumberList *list, Scan *scan, size_t delivery) {
  static Reading reading;
  static const Bytes nothing;
  const bool as_window = delivery > AS_PIPE;
  Feed feed;
  feed_open(&feed, as_window ? &nothing : &list->bytes, as_window ? AS_PIPE : delivery);
  scan_on_trial = scan;
  scanned = 0;
  reading_open(&reading, feed.fd, scan != NULL ? scan_before_guard : NULL);
  if (as_window) {
    move_window(&reading, &list->bytes, delivery);
  }
  Transcript transcript = {0};
  Source *const source = reading_values(&reading, list->field, list->announced);
  // Half of the inputs are read as a fused pair reads them.
  const bool takes_shorts = list->bytes.size % 2 == 1;
  for (uint16_t *shorts = NULL;;) {
    const Block block =
        takes_shorts ? source_next_or_shorts(source, &shorts) : source->next(source);
    if (block.count == 0) {
      break;
    }
    for (size_t i = 0; i < block.count; i++, transcript.count++) {
      transcript.digest = digest_value(transcript.digest, value_at(block, shorts, i));
    }
  }
  reading_finish(&reading);
  transcript.scanned = scanned;
  transcript.refusal = reading.refusal;
  transcript.note = reading.note;
  reading_close(&reading);
  feed_close(&feed);
  return transcript;
}

static bool same_remark(const Remark *first, const Remark *second) {
  return first->line == second->line && strcmp(first->text, second->text) == 0;
}

static void print_transcript(const char *label, const Transcript *transcript) {
  fprintf(stderr,
          "%s: %" PRIu32 " values, digest %016" PRIx64 "\n  refusal, line %" PRIu64
          ": %s\n  note, line %" PRIu64 ": %s\n",
          label, transcript->count, transcript->digest, transcript->refusal.line,
          transcript->refusal.text, transcript->note.line, transcript->note.text);
}

bool transcripts_agree(const Transcript *found, const Transcript *expected) {
  if (found->count == expected->count && found->digest == expected->digest &&
      same_remark(&found->refusal, &expected->refusal) &&
      same_remark(&found->note, &expected->note)) {
    return true;
  }
  print_transcript("found", found);
  print_transcript("expected", expected);
  return false;
}
