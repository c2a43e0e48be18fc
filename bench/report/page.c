// A Markdown document with figures, and its self-contained HTML page.
#include <ctype.h>
#include <md4c-html.h>
#include <string.h>

#include "report/drawing.h"

static const char *slug(const char *text) {
  char *const copy = format("%.80s", text);
  for (char *byte = copy; *byte != '\0'; byte++) {
    *byte = (char)(isalnum((uint8_t)*byte) ? tolower((uint8_t)*byte) : '-');
  }
  return copy;
}

const char *page_figure(Page *page, const char *name, const char *description, const char *svg) {
  if (svg == NULL) {
    return NULL;
  }
  const char *path = format("plots/%s.svg", slug(name));
  if (words_contain(page->output->names, path)) {
    path = format("plots/%s-%zu.svg", slug(name), page->pictures.count);
  }
  output_write(page->output, path, svg);
  APPEND(page->pictures, (Asset){path, svg});
  return format("![%s](%s)", markdown_escape(description), path);
}

const char *page_table(Table table) {
  if (table.count < 2) {
    return NULL;
  }
  Writer writer;
  table_markdown(&table, writer_open(&writer));
  return trim(writer_close(&writer));
}

const char *page_fold(const char *summary, const char *markdown) {
  return format("<details><summary>%s</summary>\n\n%s\n\n</details>", summary, markdown);
}

// As an image, not as markup: the ids inside one figure would collide with those of the next.
static const char *data_address(const char *svg) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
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
  return writer_close(&writer);
}

static void collect_html(const MD_CHAR *text, MD_SIZE size, void *stream) {
  fwrite(text, 1, size, stream);
}

// No HTML passes, but for the lines of folds: in users' text, a '<' is always escaped.
static const char *render_markdown(const char *markdown) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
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
  return writer_close(&writer);
}

// md4c gives each heading a line of its own. NULL for any other line.
static const char *heading_of(const char *line, const char *tag) {
  const size_t marks = strlen("<hN></hN>");
  return starts_with(line, tag) && strlen(line) >= marks
             ? copy_text(line + strlen(tag), strlen(line) - marks)
             : NULL;
}

static const char *render_page(const Page *page, const char *markdown) {
  const Words lines = split(render_markdown(markdown), "\n");
  const char *title = "";
  Words contents = {0};
  FOR_EACH(line, lines) {
    const char *const section = heading_of(*line, "<h2>");
    if (heading_of(*line, "<h1>") != NULL) {
      title = heading_of(*line, "<h1>");
    } else if (section != NULL) {
      APPEND(contents, format("<li><a href=\"#%s\">%s</a></li>", slug(section), section));
      *line = format("<h2 id=\"%s\">%s</h2>", slug(section), section);
    } else if (starts_with(*line, "<p><img")) {
      *line = format("<p class=\"figures\">%s", *line + strlen("<p>"));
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

// The figures that the document in the folder shows are its own, and go with it.
static void retire_figures(Output *output, const char *name) {
  const char *const path = path_join(output->folder, name);
  const Words pieces = split(is_file(path) ? read_file(path) : "", "()");
  FOR_EVERY(link, pieces) {
    if (starts_with(link, "plots/") && ends_with(link, ".svg") &&
        strchr(link + strlen("plots/"), '/') == NULL) {
      APPEND(output->retired, link);
    }
  }
}

void page_finish(const Page *page, const char *name, const char *markdown) {
  retire_figures(page->output, name);
  const char *const whole_lines = format("%s\n", markdown);
  output_write(page->output, name, whole_lines);
  output_write(page->output, "index.html", render_page(page, whole_lines));
}
