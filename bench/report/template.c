// Markdown with directives in {{double braces}}.
#include <string.h>

#include "report/prose.h"

// Which branches are being left out: one bit for each open {{if}}, the innermost lowest.
typedef uint32_t Muted;

// False if something that it needs is missing.
static bool obey(Words words, Directives directives, Muted *muted, FILE *stream) {
  const char *const name = words.count > 0 ? words.items[0] : "";
  if (same_text(name, "else") || same_text(name, "end")) {
    *muted = same_text(name, "else") ? *muted ^ 1 : *muted >> 1;
    return true;
  }
  const bool condition = same_text(name, "if");
  const Words asked =
      condition ? (Words){.items = words.items + 1, .count = words.count - 1} : words;
  if (asked.count == 0) {
    fail(EXIT_TROUBLE, "a template holds an empty directive");
  }
  const char *const text = *muted == 0 ? directives.expand(directives.context, asked) : "";
  if (condition) {
    *muted = *muted << 1 | !same_text(text, TEMPLATE_TRUE);
  } else if (text != NULL) {
    fputs(text, stream);
  }
  return text != NULL;
}

static const char *not_measured(const char *unit) {
  const size_t bullet = starts_with(unit, "- ") ? strlen("- ") : 0;
  const char *const lead_end =
      starts_with(unit + bullet, "**") ? strstr(unit + bullet + 2, "**") : NULL;
  if (lead_end != NULL && memchr(unit, '{', (size_t)(lead_end - unit)) == NULL) {
    return format("%.*s** *not measured*", (int)(lead_end - unit), unit);
  }
  return format("%.*s*not measured*", (int)bullet, unit);
}

static const char *fill_unit(const char *unit, Directives directives) {
  FILE *const stream = text_begin();
  Muted muted = 0;
  bool complete = true;
  for (const char *rest = unit; complete && *rest != '\0';) {
    const char *const close = starts_with(rest, "{{") ? strstr(rest, "}}") : NULL;
    if (close != NULL) {
      complete = obey(split_blanks(copy_text(rest + 2, (size_t)(close - rest - 2))), directives,
                      &muted, stream);
      rest = close + 2;
      continue;
    }
    if (muted == 0) {
      fputc(*rest, stream);
    }
    rest++;
  }
  const char *const filled = trim(text_end(stream));
  return complete ? filled : not_measured(unit);
}

static size_t unit_length(const char *text) {
  size_t length = 0;
  while (text[length] != '\0' && !starts_with(text + length, "\n\n") &&
         !starts_with(text + length, "\n- ")) {
    length++;
  }
  return length;
}

const char *template_fill(const char *template_text, Directives directives) {
  FILE *const stream = text_begin();
  const char *previous = NULL;
  for (const char *rest = trim(replace_all(template_text, "\r", "")); *rest != '\0';
       rest += strspn(rest, "\n")) {
    const size_t length = unit_length(rest);
    const char *const filled = fill_unit(copy_text(rest, length), directives);
    rest += length;
    // A run of missing paragraphs is said once, and an empty item not at all.
    if (*filled != '\0' && !same_text(filled, "-") && !same_text(filled, previous)) {
      const bool same_list =
          previous != NULL && starts_with(previous, "- ") && starts_with(filled, "- ");
      if (previous != NULL) {
        fputs(same_list ? "\n" : "\n\n", stream);
      }
      fputs(filled, stream);
      previous = filled;
    }
  }
  return text_end(stream);
}

const char *template_part(const char *template_text, const char *name) {
  const char *const marker = format("<!-- %s -->", name);
  const char *const found = strstr(template_text, marker);
  if (found == NULL) {
    return "";
  }
  const char *const start = found + strlen(marker);
  const char *const next = strstr(start, "\n<!-- ");
  return next != NULL ? copy_text(start, (size_t)(next - start)) : start;
}
