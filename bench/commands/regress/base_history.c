#include "commands/regress/base_history.h"

#include "commands/regress/acceptance.h"
#include "load/version/checkout.h"

// A merge of two branches that each moved the base moves it too: neither of them holds both.
static bool adds_note(const char *root, const char *commit, Error *error) {
  const char *const text = checkout_base_file(root, commit, error);
  FOR_EVERY(parent, checkout_parents(root, commit, error)) {
    if (!has_new_note(text, checkout_base_file(root, parent, error))) {
      return false;
    }
  }
  return true;
}

static const char *trusted(const char *root, const char *commit, const char *sought, Error *error) {
  return checkout_is_cut_at(root, commit)
             ? set_error(error, "this clone is shallow, and may end before %s\n" UNSHALLOW_REMEDY,
                         sought)
             : commit;
}

const char *history_base(const char *root, Error *error) {
  const Words edits = checkout_base_file_edits(root);
  if (edits.count == 0) {
    return set_error(error, "there is no base: no commit has changed " BASE_FILE
                            "\nCommit that file, or name a base with --base REF.");
  }
  size_t move = 0;
  while (move + 1 < edits.count && !adds_note(root, edits.items[move], error)) {
    move++;
  }
  return trusted(root, edits.items[move], "the base", error);
}

// Those of `lines` that none of the commits holds.
static Acceptances absent_from(const char *root, Acceptances lines, Words commits, Error *error) {
  FOR_EVERY(commit, commits) {
    lines = acceptances_since(lines, acceptances_parse(checkout_base_file(root, commit, error)));
  }
  return lines;
}

const char *history_acceptance(const char *root, const char *row, Error *error) {
  const Acceptances now = acceptances_parse(checkout_base_file(root, NULL, error));
  if (acceptance_for(absent_from(root, now, WORDS("HEAD"), error), row) != NULL) {
    return NULL;
  }
  FOR_EVERY(commit, checkout_base_file_edits(root)) {
    const Acceptances held = acceptances_since(now, absent_from(root, now, WORDS(commit), error));
    if (acceptance_for(absent_from(root, held, checkout_parents(root, commit, error), error),
                       row) != NULL) {
      return trusted(root, commit, format("the commit that accepted %s", row), error);
    }
  }
  return NULL;
}
