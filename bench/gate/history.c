#include "gate/history.h"

#include "gate/acceptance.h"
#include "version/checkout.h"

// A merge of two branches that each moved the base moves it too: neither of them holds both.
static bool adds_note(const char *root, const char *commit) {
  const char *const text = checkout_base_file(root, commit);
  const Words parents = checkout_parents(root, commit);
  bool adds = true;
  FOR_EVERY(parent, parents) {
    adds = adds && has_new_note(text, checkout_base_file(root, parent));
  }
  return adds;
}

const char *history_base(const char *root) {
  const Words edits = checkout_base_file_edits(root);
  if (edits.count == 0) {
    fail(EXIT_TROUBLE, "there is no base: no commit has changed " BASE_FILE
                       "\nCommit that file, or name a base with --base REF.");
  }
  size_t move = 0;
  while (move + 1 < edits.count && !adds_note(root, edits.items[move])) {
    move++;
  }
  return edits.items[move];
}

// Those of `lines` that none of the commits holds.
static Acceptances absent_from(const char *root, Acceptances lines, Words commits) {
  FOR_EVERY(commit, commits) {
    lines = acceptances_since(lines, acceptances_parse(checkout_base_file(root, commit)));
  }
  return lines;
}

const char *history_acceptance(const char *root, const char *row) {
  const Acceptances now = acceptances_parse(checkout_base_file(root, NULL));
  if (acceptance_for(absent_from(root, now, WORDS("HEAD")), row) != NULL) {
    return NULL;
  }
  const Words edits = checkout_base_file_edits(root);
  FOR_EVERY(commit, edits) {
    const Acceptances held = acceptances_since(now, absent_from(root, now, WORDS(commit)));
    if (acceptance_for(absent_from(root, held, checkout_parents(root, commit)), row) != NULL) {
      return commit;
    }
  }
  return NULL;
}
