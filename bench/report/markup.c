#include "report/markup.h"

#include <ctype.h>
#include <string.h>

// As md4c does it, so that a text can be found again in what that has written.
const char *escape_html(const char *text) {
  text = replace_all(replace_all(text, "&", "&amp;"), "\"", "&quot;");
  return replace_all(replace_all(text, "<", "&lt;"), ">", "&gt;");
}

const char *slug(const char *text) {
  char *const copy = format("%.80s", text);
  for (char *byte = copy; *byte != '\0'; byte++) {
    *byte = (char)(isalnum((uint8_t)*byte) ? tolower((uint8_t)*byte) : '-');
  }
  return copy;
}

const char *file_address(const char *path) {
  FILE *const stream = text_begin();
  fputs("./", stream);
  for (const char *byte = path; *byte != '\0'; byte++) {
    const bool is_plain = isalnum((uint8_t)*byte) || strchr("/.-", *byte) != NULL;
    fprintf(stream, is_plain ? "%c" : "%%%02X", (uint8_t)*byte);
  }
  return text_end(stream);
}

static bool is_in_a_name(char byte) {
  return isalnum((uint8_t)byte) || byte == '_' || byte == '-' || byte == '/';
}

// The longest whose text starts here, and is not just the start of a longer name. Or NULL.
static const PageLink *link_at(const char *place, PageLinks links) {
  const PageLink *found = NULL;
  FOR_EACH(link, links) {
    const size_t length = strlen(link->text);
    if (starts_with(place, link->text) && !is_in_a_name(place[length]) &&
        (found == NULL || length > strlen(found->text))) {
      found = link;
    }
  }
  return found;
}

// The length of the tag that starts here; or of a whole link.
static size_t markup_length(const char *place) {
  const char *const ending = starts_with(place, "<a ") ? "</a>" : ">";
  const char *const found = strstr(place, ending);
  return found != NULL ? (size_t)(found - place) + strlen(ending) : strlen(place);
}

const char *with_links(const char *line, PageLinks links) {
  PageLinks present = {0};
  FOR_EACH(link, links) {
    const char *const text = escape_html(link->text);
    if (*text != '\0' && strstr(line, text) != NULL) {
      APPEND(present, (PageLink){.text = text, .address = link->address});
    }
  }
  if (present.count == 0) {
    return line;
  }
  FILE *const stream = text_begin();
  for (const char *place = line; *place != '\0';) {
    const bool starts_name = place == line || !is_in_a_name(place[-1]);
    const PageLink *const link = starts_name ? link_at(place, present) : NULL;
    if (link != NULL) {
      fprintf(stream, "<a href=\"%s\">%s</a>", link->address, link->text);
      place += strlen(link->text);
    } else {
      const size_t length = *place == '<' ? markup_length(place) : 1;
      fwrite(place, 1, length, stream);
      place += length;
    }
  }
  return text_end(stream);
}

const char *scrolling_table(const char *label, const char *attributes, Words rows) {
  return format("<div class=\"scrolling\" tabindex=\"0\" role=\"group\" aria-label=\"%s\">"
                "<table class=\"values\"%s>\n%s\n</table></div>",
                escape_html(label), attributes, join(rows, "\n"));
}
