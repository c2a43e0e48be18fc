#include "report/html.h"

#include <md4c-html.h>
#include <string.h>

#include "report/pictures.h"
#include "report/prose.h"

#define TEMPLATES "bench/report/templates/"

const PagePart *part_of_line(const Page *page, const char *line) {
  return starts_with(line, PART_LEAD)
             ? &page->parts.items[strtoul(line + strlen(PART_LEAD), NULL, 10)]
             : NULL;
}

static void collect_html(const MD_CHAR *text, MD_SIZE size, void *stream) {
  fwrite(text, 1, size, stream);
}

// No HTML passes, but for the lines of folds and parts: in users' text, a '<' is always escaped.
static const char *render_markdown(const char *markdown) {
  FILE *const stream = text_begin();
  for (const char *start = markdown, *line = start, *next; *line != '\0'; line = next) {
    next = strchr(line, '\n') + 1;
    const bool passes = starts_with(line, "<details>") || starts_with(line, "</details>") ||
                        starts_with(line, PART_LEAD);
    if (passes || *next == '\0') {
      if (md_html(start, (MD_SIZE)((passes ? line : next) - start), collect_html, stream,
                  MD_FLAG_TABLES | MD_FLAG_NOHTML, 0) != 0) {
        fail(EXIT_TROUBLE, "cannot turn the report into HTML");
      }
      fwrite(line, 1, passes ? (size_t)(next - line) : 0, stream);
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

// md4c gives a paragraph of figures a line of its own.
static const char *embed_figures(const Page *page, const char *line) {
  const char *inside = replace_all(line + strlen("<p>"), "</p>", "");
  bool has_line_plot = false;
  FOR_EACH(picture, page->pictures) {
    const char *const source = format("<img src=\"%s\"", picture->path);
    const char *const tag = strstr(inside, source);
    if (tag != NULL && picture->values.count > 0) {
      inside = format("%.*s%s%s", (int)(tag - inside), inside,
                      html_line_plot(picture, (size_t)(picture - page->pictures.items)),
                      strchr(tag, '>') + 1);
      has_line_plot = true;
    } else if (tag != NULL) {
      inside = replace_all(inside, source, format("<img src=\"%s\"", picture_address(picture)));
    }
  }
  const char *const element = has_line_plot ? "div" : "p"; // a paragraph cannot hold a <figure>
  return format("<%s class=\"figures\">%s</%s>", element, inside, element);
}

// The page as far as it has been written.
typedef struct Body {
  const char *title;
  Words contents;
  Words lines;
} Body;

static void add_line(Body *body, const char *line) {
  const char *const section = heading_of(line, "<h2>");
  if (section == NULL) {
    APPEND(body->lines, line);
    return;
  }
  if (body->contents.count == 0) {
    APPEND(body->lines, "</header>");
  }
  APPEND(body->contents, format("<li><a href=\"#%s\">%s</a></li>", slug(section), section));
  APPEND(body->lines, format("<h2 id=\"%s\">%s</h2>", slug(section), section));
}

// The header is all that comes before the first section.
static Body body_of(const Page *page, const char *markdown) {
  Body body = {.title = "", .lines = WORDS("<header>")};
  Grid grid = {.expected = ""};
  bool in_code = false;
  FOR_EVERY(line, split(render_markdown(markdown), "\n")) {
    const PagePart *const part = part_of_line(page, line);
    in_code = (in_code || starts_with(line, "<pre>")) && !ends_with(line, "</pre>");
    if (*body.title == '\0' && heading_of(line, "<h1>") != NULL) {
      body.title = heading_of(line, "<h1>");
    }
    if (part != NULL) { // it may start with a heading
      const size_t first = strcspn(part->html, "\n");
      add_line(&body, copy_text(part->html, first));
      if (part->html[first] != '\0') {
        APPEND(body.lines, part->html + first + 1);
      }
    } else if (starts_with(line, "<p><img")) {
      add_line(&body, embed_figures(page, line));
    } else if (in_code || starts_with(line, "<h")) {
      add_line(&body, line);
    } else {
      add_line(&body, with_links(dress_cell(&grid, line), page->links));
    }
  }
  if (body.contents.count == 0) {
    APPEND(body.lines, "</header>");
  }
  return body;
}

const char *render_page(const Page *page, const char *markdown) {
  const Body body = body_of(page, markdown);
  const Words scripts = MAP(
      Words, name, page->scripts,
      format("<script type=\"module\">\n%s</script>\n", asset_text(format(TEMPLATES "%s", name))));
  return format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>%s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
      "<nav "
      "aria-label=\"Contents\"><ul>\n%s\n</ul></nav>\n<main>\n%s\n</main>\n%s</body>\n</html>\n",
      body.title, asset_text(TEMPLATES "page.css"), join(body.contents, "\n"),
      join(body.lines, "\n"), join(scripts, ""));
}
