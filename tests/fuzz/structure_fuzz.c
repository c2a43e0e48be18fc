// A libFuzzer target: any text can be read as structure, and is written with the same lines and as
// many words on each. No guess about it leads a probe, an edit or a cut out of bounds.
#include <math.h>
#include <sys/mman.h>

#include "fuzz/target.h"
#include "model/structure/transforms.h"

enum { MOST_COUNT = 12, EDITS = 4, MOST_QUESTIONS = 30 };

static const char *text_of(const Structure *input) {
  static char path[64];
  if (*path == '\0') {
    snprintf(path, sizeof path, "%s", descriptor_path(memfd_create("input", MFD_CLOEXEC)));
  }
  write_structure(input, path);
  return read_file(path);
}

// A digest of where its words and its line ends lie.
static uint64_t layout_of(const char *text) {
  uint64_t digest = 0;
  bool in_word = false;
  for (; *text != '\0'; text++) {
    const bool is_blank = *text == ' ' || *text == '\t' || *text == '\r' || *text == '\n';
    if (*text == '\n' || (!is_blank && !in_word)) {
      digest = digest_number(digest, *text == '\n');
    }
    in_word = !is_blank;
  }
  return digest;
}

typedef struct Whim {
  Random random;
  size_t questions;
} Whim;

// It stands for a validator, and for a solution.
static bool passes_by_whim(void *context, const Structure *input) {
  Whim *const whim = context;
  if (whim->questions++ >= MOST_QUESTIONS) {
    return false;
  }
  text_of(input);
  return random_next(&whim->random) % 2 == 0;
}

static void reshape(Structure *input, Whim *whim) {
  Random *const random = &whim->random;
  const StructureTest test = {.passes = passes_by_whim, .context = whim, .deadline = INFINITY};
  const int64_t most = random_between(random, 1, MOST_COUNT);
  const Structure sample = resize_input(input, counts_up_to(input, most), random);
  if (random_between(random, 0, 3) == 0) {
    probe_ranges(input, &sample, test);
  }
  Structure edited = resize_input(input, counts_up_to(input, most), random);
  const Edits edits = all_edits(input, (Numbers){0}, random_next(random));
  for (size_t i = 0; i < EDITS && edits.count > 0; i++) {
    const Edit edit = vary_edit(input, edits.items[random_next(random) % edits.count], random);
    apply_edit(&edited, edit);
    describe_edit(&edited, edit);
  }
  text_of(&edited);
  if (random_between(random, 0, 3) == 0) {
    whim->questions = 0;
    cut_down(sample, test);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena temporary;
  arena_begin(&temporary);
  const char *const text = format("%s\n", copy_text((const char *)data, size));
  Structure input = parse_input(text, 0);
  if (layout_of(text_of(&input)) != layout_of(text)) {
    fprintf(stderr, "it is written with other lines or words:\n%s", text_of(&input));
    abort();
  }
  reshape(&input, &(Whim){.random = {digest_text(0, text)}});
  arena_end(&temporary);
  return 0;
}
