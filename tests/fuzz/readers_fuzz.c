// A libFuzzer target: on any bytes, every reader gives the careful reader's values, refusal and
// note. Random bytes would be refused at once, so the first few choose plain numbers to put around
// the rest: enough to start the vector paths, or to reach the end of a buffer or of a block.
#include <stdlib.h>

#include "cpu_cap.h"
#include "fuzz/target.h"
#include "kit.h"
#include "read/readers.h"
#include "support/transcript.h"

typedef struct Plan {
  uint8_t field;
  uint8_t digits; // of the plain numbers
  uint8_t landmark;
  uint8_t lead;
  uint8_t tail;
  uint8_t miscount;
  uint8_t delivery;
  uint8_t alphabet;
} Plan;

static const Field *choose_field(uint8_t choice) {
  static const Field narrow = {"narrow", .statement = {1, 999}, .accepted = {0, 9998}};
  if (choice % 4 < 2) {
    return choice % 4 == 0 ? &any_number : &narrow;
  }
  return &kits[choice / 4U % kit_count]->problem->value;
}

// Long inputs are slow, so only three values of the byte ask for one. The seeds start there.
static size_t lead_size(const Plan *plan, size_t digits) {
  switch (plan->landmark) {
  case 'C':
    return INPUT_CHUNK - (size_t)plan->lead;
  case 'P':
    return AS_PIPE - (size_t)plan->lead;
  case 'B':
    return BLOCK_CAPACITY * (digits + 1) - plan->lead;
  default:
    return plan->lead;
  }
}

// Turns most bytes into digits and blanks, so that a mutation usually keeps the input valid.
static uint8_t mostly_plain(uint8_t byte) {
  static const char common[] = "0123456789009 \n\r";
  return byte < 0xF0 ? (uint8_t)common[byte % 16]
                     : (uint8_t) "\t\v\f+-/:.\x1A\xA0\xC2\xB1\0\b\x0E!"[byte % 16];
}

static void build_list(NumberList *list, const Plan *plan, const uint8_t *data, size_t size) {
  const size_t digits = 1 + plan->digits % PLAIN_DIGITS;
  list->field = choose_field(plan->field);
  list->bytes.size = 0;
  bytes_add_numbers(&list->bytes, lead_size(plan, digits), digits);
  for (size_t i = 0; i < size; i++) {
    const uint8_t byte = plan->alphabet % 2 == 0 ? mostly_plain(data[i]) : data[i];
    bytes_add(&list->bytes, &byte, 1);
  }
  bytes_add_numbers(&list->bytes, 8 * (size_t)plan->tail, digits);

  // As many as can be read, or fewer, or so many more that the vector paths run to the end.
  list->announced = UINT32_MAX;
  const uint32_t readable = transcribe(list, NULL, AS_FILE).count;
  const uint32_t counts[] = {readable + 400, readable, readable + 1,
                             readable * (plan->miscount / 4U) / 64};
  list->announced = counts[plan->miscount % COUNT_OF(counts)];
}

static size_t choose_delivery(const Plan *plan, const Bytes *bytes) {
  // A window has no byte-order mark: opening the input would have passed it.
  const bool may_be_marked = bytes->size > 0 && bytes->data[0] >= 0xEF;
  const size_t deliveries[] = {AS_FILE, may_be_marked ? AS_PIPE : AS_WINDOW_BEFORE_GUARD, AS_PIPE,
                               1 + plan->delivery / 4U + bytes->size / PIPE_PIECES};
  return deliveries[plan->delivery % COUNT_OF(deliveries)];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static NumberList list;
  if (size < sizeof(Plan)) {
    return 0;
  }
  const Plan *const plan = (const Plan *)data;
  build_list(&list, plan, data + sizeof *plan, size - sizeof *plan);
  const size_t delivery = choose_delivery(plan, &list.bytes);
  const Transcript expected = transcribe(&list, NULL, AS_FILE);
  const CpuLevel level = cpu_level();
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    if (reader->needs > level) {
      continue;
    }
    const Transcript found = transcribe(&list, reader->scan, delivery);
    if (!transcripts_agree(&found, &expected)) {
      fprintf(stderr, "%s disagrees with the careful reader, in delivery %zu\n", reader->name,
              delivery);
      abort();
    }
  }
  return 0;
}
