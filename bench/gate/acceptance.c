#include "gate/acceptance.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

typedef enum LineKind { LINE_IGNORED, LINE_NOTE, LINE_ACCEPTANCE, LINE_MALFORMED } LineKind;

static Words lines_of(const char *text) {
  Words lines = {0};
  for (text = without_byte_order_mark(text); *text != '\0';) {
    const size_t length = strcspn(text, "\r\n");
    APPEND(lines, join(split_blanks(copy_text(text, length)), " "));
    text += length;
    text += starts_with(text, "\r\n") ? 2 : *text != '\0';
  }
  return lines;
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

static size_t copies_of(const char *line, Words lines) {
  size_t count = 0;
  FOR_EVERY(each, lines) {
    count += same_text(each, line);
  }
  return count;
}

bool has_new_note(const char *now, const char *earlier) {
  const Words lines = lines_of(now);
  const Words earlier_lines = lines_of(earlier);
  FOR_EVERY(line, lines) {
    if (kind_of(line) == LINE_NOTE && copies_of(line, lines) > copies_of(line, earlier_lines)) {
      return true;
    }
  }
  return false;
}

static bool holds(Acceptances acceptances, const Acceptance *wanted) {
  FOR_EACH(each, acceptances.all) {
    if (same_text(each->pattern, wanted->pattern) && same_text(each->reason, wanted->reason)) {
      return true;
    }
  }
  return false;
}

Acceptances acceptances_since(Acceptances now, Acceptances earlier) {
  Acceptances fresh = {0};
  FOR_EACH(each, now.all) {
    if (!holds(earlier, each)) {
      APPEND(fresh.all, *each);
    }
  }
  return fresh;
}

bool acceptance_covers(const Acceptance *acceptance, const char *row) {
  return fnmatch(acceptance->pattern, row, 0) == 0;
}

const Acceptance *acceptance_for(Acceptances acceptances, const char *row) {
  const Acceptance *found = NULL;
  FOR_EACH(each, acceptances.all) {
    found = acceptance_covers(each, row) ? each : found;
  }
  return found;
}
