#include "load/version/moves.h"

#include <string.h>

#include "load/version/git.h"

// No path starts with it.
#define COMMIT_MARK "//"

typedef struct KnownMoves {
  const char *top;
  Moves moves;
} KnownMoves;

// Each commit is followed by three entries for a rename: R and its likeness, and the two paths.
static Moves read_moves(const char *top, Error *error) {
  const Words entries =
      git_entries(top,
                  WORDS("-c", "log.showSignature=false", "-c", "diff.relative=false", "log", "-z",
                        "--first-parent", "--diff-merges=first-parent", "--find-renames", "-l5000",
                        "--diff-filter=R", "--name-status", format("--format=%s%%H", COMMIT_MARK)),
                  error);
  Moves moves = {0};
  const char *commit = NULL;
  for (size_t i = 0; i < entries.count; i++) {
    if (starts_with(entries.items[i], COMMIT_MARK)) {
      commit = entries.items[i] + strlen(COMMIT_MARK);
    } else if (i + 2 < entries.count) {
      APPEND(moves,
             (Move){.from = entries.items[i + 1], .to = entries.items[i + 2], .commit = commit});
      i += 2;
    }
  }
  return moves;
}

Moves moves_of(const char *top, const char *file, Error *error) {
  static LIST_OF(KnownMoves) known;
  if (find_named(NAMED(known), top) == NULL) {
    const Moves all = read_moves(top, error);
    APPEND(known, (KnownMoves){.top = top, .moves = all});
  }
  const KnownMoves *const found = find_named(NAMED(known), top);
  Moves own = {0};
  FOR_EVERY(move, found->moves) {
    if (same_text(move.to, file) &&
        (own.count == 0 || move.commit != own.items[own.count - 1].commit)) {
      APPEND(own, move);
      file = move.from;
    }
  }
  return own;
}
