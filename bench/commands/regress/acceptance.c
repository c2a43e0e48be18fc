#include "commands/regress/acceptance.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

typedef enum LineKind { LINE_IGNORED, LINE_NOTE, LINE_ACCEPTANCE, LINE_MALFORMED } LineKind;

static Words lines_of(const char *text) {
  const Words lines = split_lines(without_byte_order_mark(text));
  return MAP(Words, line, lines, join(split_blanks(line), " "));
}

// The word "accept" and the rows.
static Words head_of(const char *line) { return split(copy_text(line, strcspn(line, ":")), ", "); }

static const char *reason_of(const char *line) {
  const char *const colon = strchr(line, ':');
  return trim(colon != NULL ? colon + 1 : "");
}

static LineKind kind_of(const char *line) {
  const Words head = head_of(line);
  if (*line == '\0' || *line == '#') {
    return LINE_IGNORED;
  }
  // A sentence may begin "Accept the", but "Accept profit/heap" must never pass for a note.
  const bool accepts = head.count > 0 && (same_text(head.items[0], "accept") ||
                                          (strcasecmp(head.items[0], "accept") == 0 &&
                                           head.count > 1 && strpbrk(head.items[1], "/*") != NULL));
  if (!accepts) {
    return LINE_NOTE;
  }
  return head.count > 1 && *reason_of(line) != '\0' ? LINE_ACCEPTANCE : LINE_MALFORMED;
}

Acceptances acceptances_parse(const char *text) {
  Acceptances acceptances = {0};
  const Words lines = lines_of(text);
  for (size_t number = 1; number <= lines.count; number++) {
    const char *const line = lines.items[number - 1];
    const Words head = head_of(line);
    if (kind_of(line) == LINE_MALFORMED && acceptances.bad_line == 0) {
      acceptances.bad_line = number;
    }
    for (size_t i = 1; i < head.count && kind_of(line) == LINE_ACCEPTANCE; i++) {
      APPEND(acceptances.all, (Acceptance){head.items[i], reason_of(line)});
    }
  }
  return acceptances;
}

static size_t copies_in(Words lines, const char *line) {
  return COUNT(each, lines, same_text(each, line));
}

bool has_new_note(const char *now, const char *earlier) {
  const Words lines = lines_of(now);
  const Words earlier_lines = lines_of(earlier);
  FOR_EVERY(line, lines) {
    if (kind_of(line) == LINE_NOTE && copies_in(lines, line) > copies_in(earlier_lines, line)) {
      return true;
    }
  }
  return false;
}

static bool same_acceptance(Acceptance first, Acceptance second) {
  return same_text(first.pattern, second.pattern) && same_text(first.reason, second.reason);
}

Acceptances acceptances_since(Acceptances now, Acceptances earlier) {
  Acceptances added = {0};
  FOR_EVERY(each, now.all) {
    if (!ANY(old, earlier.all, same_acceptance(old, each))) {
      APPEND(added.all, each);
    }
  }
  return added;
}

const char *pattern_for(const char *row) {
  char *const pattern = format("%s", row);
  for (char *sign = strpbrk(pattern, " ,:[*\\"); sign != NULL; sign = strpbrk(sign, " ,:[*\\")) {
    *sign = '?';
  }
  return pattern;
}

bool acceptance_covers(const Acceptance *acceptance, const char *row) {
  return fnmatch(acceptance->pattern, row, 0) == 0;
}

const Acceptance *acceptance_for(Acceptances acceptances, const char *row) {
  const Acceptance *found = NULL;
  FOR_EACH(each, acceptances.all) {
    if (acceptance_covers(each, row)) {
      found = each;
    }
  }
  return found;
}
