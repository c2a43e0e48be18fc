// The plainest checker. It streams both files, so they may be of any size.
#include <ctype.h>
#include <inttypes.h>

#include "problem/task.h"

enum { SHOWN_BYTES = 40 };

static int skip_blanks(FILE *stream, int byte, uint64_t *line) {
  for (; isspace(byte); byte = getc_unlocked(stream)) {
    *line += byte == '\n';
  }
  return byte;
}

static bool ends_word(int byte) { return byte == EOF || isspace(byte); }

// The start of what the file holds from `offset` to the end of that line.
static const char *excerpt(FILE *stream, long offset) {
  char text[SHOWN_BYTES + 1] = {0};
  fseek(stream, offset, SEEK_SET);
  return fgets(text, sizeof text, stream) != NULL ? printable(trim(text)) : "";
}

const char *check_tokens(const char *output, const char *answer) {
  FILE *const given = require_memory(fdopen(open_for_reading(output), "r"));
  FILE *const wanted = require_memory(fdopen(open_for_reading(answer), "r"));
  const char *complaint = NULL;
  uint64_t lines[2] = {1, 1};
  for (int ours = ' ', theirs = ' '; complaint == NULL && (ours != EOF || theirs != EOF);) {
    theirs = skip_blanks(given, theirs, &lines[0]);
    ours = skip_blanks(wanted, ours, &lines[1]);
    long matched = 0;
    for (; ours == theirs && !ends_word(ours); matched++) {
      theirs = getc_unlocked(given);
      ours = getc_unlocked(wanted);
    }
    if (!ends_word(ours) || !ends_word(theirs)) {
      const char *const expected = excerpt(wanted, ftell(wanted) - matched - (ours != EOF));
      complaint = format("printed '%s'%s, expected %s",
                         excerpt(given, ftell(given) - matched - (theirs != EOF)),
                         lines[0] > 1 && theirs != EOF ? format(" on line %" PRIu64, lines[0]) : "",
                         *expected != '\0' ? expected : "nothing more");
    }
  }
  fclose(given);
  fclose(wanted);
  return complaint;
}
