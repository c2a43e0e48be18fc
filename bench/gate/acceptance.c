#include "gate/acceptance.h"

#include <fnmatch.h>
#include <string.h>

// False if it is a malformed acceptance.
static bool parse_line(const char *line, Acceptances *acceptances) {
  const size_t colon = strcspn(line, ":");
  const Words head = split(copy_text(line, colon), ", \t");
  if (head.count == 0 || !same_text(head.items[0], "accept")) {
    return true;
  }
  const Words reason = split_blanks(line[colon] == ':' ? line + colon + 1 : "");
  if (head.count < 2 || reason.count == 0) {
    return false;
  }
  for (size_t i = 1; i < head.count; i++) {
    APPEND(acceptances->all, (Acceptance){head.items[i], join(reason, " ")});
  }
  return true;
}

Acceptances acceptances_parse(const char *text) {
  Acceptances acceptances = {0};
  text = without_byte_order_mark(text);
  for (size_t number = 1; *text != '\0'; number++) {
    const size_t length = strcspn(text, "\r\n");
    if (!parse_line(copy_text(text, length), &acceptances) && acceptances.bad_line == 0) {
      acceptances.bad_line = number;
    }
    text += length;
    text += starts_with(text, "\r\n") ? 2 : *text != '\0';
  }
  return acceptances;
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
