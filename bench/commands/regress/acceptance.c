#include "commands/regress/acceptance.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

typedef enum LineKind { LINE_IGNORED, LINE_NOTE, LINE_ACCEPTANCE, LINE_MALFORMED } LineKind;

static Words lines_of(const char *text) {
  return MAP(Words, line, split_lines(without_byte_order_mark(text)),
             join(split_blanks(line), " "));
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

bool has_new_note(const char *now, const char *earlier) {
  const Words lines = lines_of(now);
  const Words earlier_lines = lines_of(earlier);
  return ANY(line, lines,
             kind_of(line) == LINE_NOTE && COUNT(copy, lines, same_text(copy, line)) >
                                               COUNT(old, earlier_lines, same_text(old, line)));
}

Acceptances acceptances_since(Acceptances now, Acceptances earlier) {
  return (Acceptances){.all = FILTER(__typeof__(now.all), each, now.all,
                                     !ANY(old, earlier.all,
                                          same_text(old.pattern, each.pattern) &&
                                              same_text(old.reason, each.reason)))};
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
