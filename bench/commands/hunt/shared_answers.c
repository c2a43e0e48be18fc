// What each solution printed for an input. The searches of one hunt try the same inputs, so a later
// one need not ask again.
#include <inttypes.h>

#include "commands/hunt/answers.h"
#include "model/identity.h"

enum { MOST_BYTES = 128 << 20, BLOCK_BYTES = 4096 };

SharedAnswers *new_shared_answers(void) {
  SharedAnswers *const shared = NEW(SharedAnswers, {.folder = scratch_path("answers")});
  make_folders(shared->folder);
  return shared;
}

// A run also depends on what its test brings beside the input.
uint64_t question_of(const Case *test) {
  const uint64_t digest = digest_text(0, test->companions != NULL ? test->companions : "");
  return digest_file(digest_words(digest, test->arguments), test->path);
}

static const char *path_for(const Panel *panel, const Witness *witness) {
  return format("%s/%" PRIx64 "-%td", panel->shared->folder, panel->question,
                witness - panel->witnesses.items);
}

void share_answer(const Panel *panel, const Witness *witness, const char *output) {
  SharedAnswers *const shared = panel->shared;
  if (shared == NULL || witness == NULL || witness->program == NULL) {
    return;
  }
  const uint64_t bytes = shared->bytes + file_size(output) + BLOCK_BYTES;
  if (bytes <= MOST_BYTES && shared_answer(panel, witness) == NULL) {
    copy_file(output, path_for(panel, witness));
    shared->bytes = bytes;
  }
}

const char *shared_answer(const Panel *panel, const Witness *witness) {
  const char *const path = panel->shared != NULL ? path_for(panel, witness) : NULL;
  return path != NULL && is_file(path) ? path : NULL;
}
