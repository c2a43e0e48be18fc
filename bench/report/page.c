// A Markdown document with figures.
#include <string.h>

#include "report/html.h"

static const char *figure_path(const char *name) { return format("plots/%s.svg", slug(name)); }

// A checkout has the sources already, and perhaps newer ones.
static bool needs_sources(const char *folder) {
  return !is_file(path_join(folder, "impl/CMakeLists.txt"));
}

void claim_page(const char *folder, const char *name, Words figure_names) {
  output_claim(folder, WORDS(name, "index.html"));
  FOR_EVERY(figure, figure_names) {
    output_claim(folder, WORDS(figure_path(figure)));
  }
}

void claim_sources(const char *folder) {
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, "impl/") && needs_sources(folder)) {
      output_claim(folder, WORDS(asset->path));
    }
  }
}

const char *page_figure(Page *page, const char *name, Plot *plot, const char *script) {
  const char *const svg = plot_draw(plot, script);
  if (svg == NULL) {
    return NULL;
  }
  const char *path = figure_path(name);
  if (words_contain(page->output->names, path)) {
    path = format("plots/%s-%zu.svg", slug(name), page->pictures.count);
  }
  output_write(page->output, path, svg);
  APPEND(page->pictures, (Picture){.path = path,
                                   .description = plot->title,
                                   .svg = svg,
                                   .series = names_of(NAMED(plot->series)),
                                   .values = plot->values});
  if (plot->values.count > 0) {
    words_add_once(&page->scripts, "plots.js");
  }
  return format("![%s](%s)", markdown_escape(plot->title), path);
}

const char *page_part(Page *page, const char *markdown, const char *html) {
  APPEND(page->parts, (PagePart){.markdown = markdown, .html = html});
  return format(PART_LEAD "%zu>", page->parts.count - 1);
}

const char *page_anchor(Page *page, const char *text) {
  const char *anchor = slug(text);
  if (ANY(link, page->links, same_text(link.address + 1, anchor))) {
    anchor = format("%s--%zu", anchor, page->links.count);
  }
  APPEND(page->links, (PageLink){.text = text, .address = format("#%s", anchor)});
  words_add_once(&page->scripts, "folds.js");
  return anchor;
}

const char *page_table(Table table) {
  if (table.count < 2) {
    return NULL;
  }
  FILE *const stream = text_begin();
  table_markdown(&table, stream);
  return trim(text_end(stream));
}

const char *page_list(Words sentences) {
  const Words items = MAP(Words, each, sentences, format("- %s", markdown_escape(each)));
  return items.count > 0 ? join(items, "\n") : NULL;
}

// As its second column, by which the page tells a failure that is meant from one that is not.
static Table with_expected_verdicts(Table table, const RunGrid *grid) {
  Table wider = {0};
  for (size_t i = 0; i < table.count; i++) {
    const Words row = table.items[i];
    const char *const expected = i == 0 ? "expected" : grid->rows.items[i - 1].expected;
    const Words results = {.items = row.items + 1, .count = row.count - 1};
    APPEND(wider, words_joined(WORDS(row.items[0], expected != NULL ? expected : ""), results));
  }
  return wider;
}

const char *page_grid(const RunGrid *grid) {
  enum { LINE_CHARACTERS = 110 };
  const TestCoverage coverage = coverage_of(grid);
  Words blocks = {0};
  add_block(&blocks, page_list(describe_coverage(&coverage)));
  APPEND(
      blocks,
      "A time far from the limit is from one run, beside other runs. Do not compare such times.");
  FOR_EVERY(table, grid_tables(grid, LINE_CHARACTERS)) {
    APPEND(blocks, page_table(with_expected_verdicts(table, grid)));
  }
  return join(blocks, "\n\n");
}

void add_block(Words *blocks, const char *markdown) {
  if (markdown != NULL) {
    APPEND(*blocks, markdown);
  }
}

const char *page_fold(const char *summary, const char *markdown) {
  return format("<details><summary>%s</summary>\n\n%s\n\n</details>",
                escape_html(printable(summary)), markdown);
}

// The link must lead somewhere.
void page_source(Page *page, const char *path) {
  if (needs_sources(page->output->folder)) {
    output_write(page->output, path, asset_text(path));
  }
}

// The figures that the document in the folder shows go with it.
static void retire_figures(Output *output, const char *name) {
  const char *const path = path_join(output->folder, name);
  FOR_EVERY(link, split(is_file(path) ? read_file(path) : "", "()")) {
    if (starts_with(link, "plots/") && ends_with(link, ".svg") &&
        strchr(link + strlen("plots/"), '/') == NULL) {
      APPEND(output->retired, link);
    }
  }
}

// A part that is only for the page goes with the empty line after it.
static const char *document_of(const Page *page, const char *markdown) {
  Words lines = {0};
  bool was_dropped = false;
  FOR_EVERY(line, split_lines(markdown)) {
    const PagePart *const part = part_of_line(page, line);
    const bool is_dropped = part != NULL && *part->markdown == '\0';
    if (!is_dropped && !(was_dropped && *line == '\0')) {
      APPEND(lines, part != NULL ? part->markdown : line);
    }
    was_dropped = is_dropped;
  }
  return format("%s\n", trim(join(lines, "\n")));
}

void page_finish(const Page *page, const char *name, const char *markdown) {
  retire_figures(page->output, name);
  output_write(page->output, name, document_of(page, markdown));
  output_write(page->output, "index.html", render_page(page, format("%s\n", markdown)));
}
