#include "report/listing.h"

#define SOURCE_LEAD "Source: "

static const char *html_line(const ListedLine *line) {
  return format("<span data-line=\"%zu\"%s%s>%s%s</span>", line->number,
                line->anchor != NULL ? format(" id=\"%s\"", line->anchor) : "",
                line->note != NULL ? " class=\"hot\"" : "",
                *line->text != '\0' ? escape_html(line->text) : "<br>",
                line->note != NULL ? format("<small>%s</small>", escape_html(line->note)) : "");
}

const char *html_listing(const char *title, ListedLines lines) {
  return format("<pre class=\"listing\"><strong>%s</strong><code>%s</code></pre>",
                escape_html(title), join(MAP(Words, line, lines, html_line(&line)), "\n"));
}

static bool has_namesake(Reasons all, const BlamedLine *line) {
  FOR_EACH(reason, all) {
    FOR_EACH(other, reason->lines) {
      if (other->line == line->line && !same_text(other->file, line->file) &&
          same_text(basename_of(other->file), basename_of(line->file))) {
        return true;
      }
    }
  }
  return false;
}

const char *place_of_line(Reasons all, const BlamedLine *line) {
  return format("%s:%u", has_namesake(all, line) ? line->file : basename_of(line->file),
                line->line);
}

static bool is_listed(const Page *page, const BlamedLine *hot) {
  return find_named(NAMED(page->links), place_of_line(page->reasons, hot)) != NULL;
}

// The results may be of an older source, so a line is hot only if it still reads the same.
static bool is_line(const BlamedLine *hot, const char *path, const ListedLine *line) {
  return same_text(hot->file, path) && hot->line == line->number &&
         same_text(hot->text, trim(line->text));
}

// A file may be listed several times. Links lead to the first.
static ListedLine noted_line(Page *page, const char *path, size_t number, const char *text) {
  ListedLine line = {.number = number, .text = text};
  Words notes = {0};
  FOR_EACH(reason, page->reasons) {
    FOR_EACH(hot, reason->lines) {
      if (!is_line(hot, path, &line)) {
        continue;
      }
      APPEND(notes, format("%.0f%% of what %s loses to %s", 100 * hot->share,
                           key_name(reason->slower), key_name(reason->faster)));
      if (!is_listed(page, hot)) {
        line.anchor = page_anchor(page, place_of_line(page->reasons, hot));
      }
    }
  }
  line.note = notes.count > 0 ? join(notes, "; ") : NULL;
  return line;
}

static const char *whole_file(Page *page, const char *path) {
  const Words texts = split_lines(asset_text(path));
  ListedLines lines = {0};
  for (size_t i = 0; i < texts.count; i++) {
    APPEND(lines, noted_line(page, path, i + 1, texts.items[i]));
  }
  return html_listing(path, lines);
}

static const char *folded(const char *summary, Words listings) {
  return format("<details class=\"source\"><summary>%s</summary>%s</details>", escape_html(summary),
                join(listings, ""));
}

const char *page_sources(Page *page, Words paths) {
  Words links = {0};
  Words listings = {0};
  FOR_EVERY(path, paths) {
    page_source(page, path);
    APPEND(links, format("[%s](%s)", markdown_escape(basename_of(path)), path));
    APPEND(listings, whole_file(page, path));
  }
  const Words names = MAP(Words, path, paths, basename_of(path));
  return page_part(page, format(SOURCE_LEAD "%s", join(links, ", ")),
                   folded(format(SOURCE_LEAD "%s", join(names, ", ")), listings));
}

static BlamedLines unlisted_lines(const Page *page, Reasons reasons) {
  BlamedLines lines = {0};
  FOR_EACH(reason, reasons) {
    APPEND_ALL(lines, FILTER(BlamedLines, hot, reason->lines, !is_listed(page, &hot)));
  }
  SORT_BY(hot, lines, hot.line);
  return lines;
}

// A results file keeps the text of a hot line, but not the file around it.
static const char *excerpt(Page *page, const char *path, BlamedLines hot_lines) {
  ListedLines lines = {0};
  FOR_EACH(hot, hot_lines) {
    if (same_text(hot->file, path) && !is_listed(page, hot)) {
      APPEND(lines, noted_line(page, path, hot->line, hot->text));
    }
  }
  return html_listing(format("%s, as it was measured: only its hot lines", path), lines);
}

const char *page_other_hot_lines(Page *page, Reasons reasons) {
  const BlamedLines lines = unlisted_lines(page, reasons);
  Words paths = {0};
  FOR_EACH(hot, lines) {
    words_add_once(&paths, hot->file);
  }
  if (paths.count == 0) {
    return "";
  }
  const Words listings = MAP(Words, path, paths, excerpt(page, path, lines));
  const Words names = MAP(Words, path, paths, basename_of(path));
  return page_part(page, "", folded(format("Hot lines in %s", join(names, ", ")), listings));
}
