#include "report/html.h"

#include <ctype.h>
#include <md4c-html.h>
#include <string.h>

#include "report/prose.h"

const char *slug(const char *text) {
  char *const copy = format("%.80s", text);
  for (char *byte = copy; *byte != '\0'; byte++) {
    *byte = (char)(isalnum((uint8_t)*byte) ? tolower((uint8_t)*byte) : '-');
  }
  return copy;
}

// As an image, not as markup: the ids inside one figure would collide with those of the next.
static const char *data_address(const char *svg) {
  FILE *const stream = text_begin();
  fputs("data:image/svg+xml;base64,", stream);
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const size_t size = strlen(svg);
  for (size_t start = 0; start < size; start += 3) {
    uint32_t bits = 0;
    for (size_t i = start; i < start + 3; i++) {
      bits = bits << 8 | (i < size ? (uint8_t)svg[i] : 0U);
    }
    for (size_t i = 0; i < 4; i++) {
      fputc(start + i <= size ? alphabet[bits >> (18 - 6 * i) & 63] : '=', stream);
    }
  }
  return text_end(stream);
}

static void collect_html(const MD_CHAR *text, MD_SIZE size, void *stream) {
  fwrite(text, 1, size, stream);
}

// No HTML passes, but for the lines of folds: in users' text, a '<' is always escaped.
static const char *render_markdown(const char *markdown) {
  FILE *const stream = text_begin();
  for (const char *start = markdown, *line = start, *next; *line != '\0'; line = next) {
    next = strchr(line, '\n') + 1;
    const bool folds = starts_with(line, "<details>") || starts_with(line, "</details>");
    if (folds || *next == '\0') {
      if (md_html(start, (MD_SIZE)((folds ? line : next) - start), collect_html, stream,
                  MD_FLAG_TABLES | MD_FLAG_NOHTML, 0) != 0) {
        fail(EXIT_TROUBLE, "cannot turn the report into HTML");
      }
      fwrite(line, 1, folds ? (size_t)(next - line) : 0, stream);
      start = next;
    }
  }
  return text_end(stream);
}

// md4c gives each heading a line of its own. NULL for any other line.
static const char *heading_of(const char *line, const char *tag) {
  const size_t marks = strlen("<hN></hN>");
  return starts_with(line, tag) && strlen(line) >= marks
             ? copy_text(line + strlen(tag), strlen(line) - marks)
             : NULL;
}

static const char *escape_html(const char *text) {
  return replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
}

// The results may be of an older source, so a line is marked only if it still reads the same.
static Words remarks_on(const Page *page, const char *path, size_t number, const char *line) {
  Words remarks = {0};
  FOR_EACH(reason, page->reasons) {
    FOR_EACH(hot, reason->lines) {
      if (same_text(hot->file, path) && hot->line == number && same_text(hot->text, trim(line))) {
        APPEND(remarks, format("%.0f%% of what %s loses to %s", 100 * hot->share,
                               key_name(reason->slower), key_name(reason->faster)));
      }
    }
  }
  return remarks;
}

static const char *marked_listing(const Page *page, const char *path) {
  const Words lines = split_lines(asset_text(path));
  Words shown = {0};
  for (size_t i = 0; i < lines.count; i++) {
    const Words remarks = remarks_on(page, path, i + 1, lines.items[i]);
    const char *line = escape_html(lines.items[i]);
    if (remarks.count > 0) {
      line = format("<mark>%s<small>%s</small></mark>", line, escape_html(join(remarks, "; ")));
    }
    APPEND(shown, line);
  }
  return join(shown, "\n");
}

static const char *fold_sources(const Page *page, const char *line) {
  Words names = {0};
  Words listings = {0};
  FOR_EVERY(path, split(line, "\"")) {
    if (words_contain(page->sources, path)) {
      APPEND(names, basename_of(path));
      APPEND(listings,
             format("<pre><code>// %s\n%s</code></pre>", path, marked_listing(page, path)));
    }
  }
  return names.count == 0
             ? line
             : format("<details class=\"source\"><summary>" SOURCE_LEAD "%s</summary>%s</details>",
                      join(names, ", "), join(listings, ""));
}

// A failure that was expected is no alarm, and any verdict that was not is one.
static const char *verdict_class(const char *text, bool is_expected) {
  const char *const word = copy_text(text, strcspn(text, " <"));
  if (strstr(text, UNEXPECTED_MARK "<") != NULL) {
    return "fail";
  }
  if (same_text(word, "AC")) {
    return "pass";
  }
  if (same_text(word, "BORDERLINE")) {
    return "close";
  }
  if (words_contain(WORDS("TLE", "(TLE)", "MLE", "WA", "RE", "CE"), word)) {
    return is_expected ? "expected" : "fail";
  }
  return NULL;
}

// The table that is being passed through.
typedef struct Grid {
  Words headings;
  size_t column;
  const char *expected; // the verdict that this row names as such, or ""
} Grid;

// A cell carries its heading, for a screen too narrow for columns.
static const char *dress_cell(Grid *grid, const char *line) {
  const size_t opening = strcspn(line, ">");
  if (same_text(line, "<table>")) {
    grid->headings = (Words){0};
  } else if (same_text(line, "<tr>")) {
    grid->column = 0;
    grid->expected = "";
  }
  if (starts_with(line, "<th>") || starts_with(line, "<th ")) {
    APPEND(grid->headings, copy_text(line + opening + 1, strcspn(line + opening + 1, "<")));
  }
  if (!starts_with(line, "<td") || grid->column++ == 0 || grid->column > grid->headings.count) {
    return line;
  }
  const char *const heading = grid->headings.items[grid->column - 1];
  const char *const text = line + opening + 1;
  const bool is_expected = *grid->expected != '\0' && !same_text(grid->expected, "AC");
  const char *const verdict = verdict_class(text, is_expected);
  Words classes = {0};
  if (same_text(heading, "expected")) {
    grid->expected = copy_text(text, strcspn(text, "<"));
  } else if (verdict != NULL) {
    APPEND(classes, verdict);
  }
  if (strstr(line, ROUGH_MARK) != NULL) {
    APPEND(classes, "rough");
  }
  return format("%.*s%s%s%s", (int)opening, line,
                same_text(heading, "value") ? "" : format(" data-label=\"%s\"", heading),
                classes.count > 0 ? format(" class=\"%s\"", join(classes, " ")) : "",
                line + opening);
}

const char *render_page(const Page *page, const char *markdown) {
  const Words lines = split(render_markdown(markdown), "\n");
  const char *title = "";
  Words contents = {0};
  Grid grid = {.expected = ""};
  FOR_EACH(line, lines) {
    const char *const section = heading_of(*line, "<h2>");
    if (heading_of(*line, "<h1>") != NULL) {
      title = heading_of(*line, "<h1>");
    } else if (section != NULL) {
      APPEND(contents, format("<li><a href=\"#%s\">%s</a></li>", slug(section), section));
      *line = format("<h2 id=\"%s\">%s</h2>", slug(section), section);
    } else if (starts_with(*line, "<p><img")) {
      *line = format("<p class=\"figures\">%s", *line + strlen("<p>"));
    } else if (starts_with(*line, "<p>" SOURCE_LEAD)) {
      *line = fold_sources(page, *line);
    } else {
      *line = dress_cell(&grid, *line);
    }
    FOR_EACH(picture, page->pictures) {
      const char *const link = format("src=\"%s\"", picture->path);
      if (strstr(*line, link) != NULL) {
        *line = replace_all(*line, link, format("src=\"%s\"", data_address(picture->text)));
      }
    }
  }
  return format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
      "<nav aria-label=\"Contents\"><ul>\n%s\n</ul></nav>\n<main>\n%s\n</main>\n</body>\n</html>\n",
      title, asset_text("bench/report/templates/page.css"), join(contents, "\n"),
      join(lines, "\n"));
}
