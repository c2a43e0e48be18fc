// The page over the studies of many problems, each of which has its own in a subfolder.
#include <ctype.h>

#include "report/drawing.h"
#include "report/prose.h"

// Of a grid of pairs only the default is shown, and nothing is expected of it.
static void add_rows(Table *table, View view) {
  const bool of_pairs = has_pairs(view.results);
  const Table own = named_table(view, of_pairs ? "defaults" : "solutions");
  for (const Words *row = own.items + 1; row < own.items + own.count; row++) {
    APPEND(*table, of_pairs
                       ? words_joined(WORDS(row->items[0], row->items[1], ""),
                                      (Words){.items = row->items + 2, .count = row->count - 2})
                       : words_joined(WORDS(view.outline->name), *row));
  }
}

Table overview_table(Studies studies) {
  Table table = {0};
  TABLE_ROW(table, "problem", "solution", "expected", "verdict",
            studies.count > 0 ? input_heading(studies.items) : "input", ">CPU time",
            ">of the limit", ">peak memory");
  FOR_EACH(study, studies) {
    FOR_EACH(outline, study->outlines) {
      add_rows(&table, (View){study, outline});
    }
  }
  return table;
}

static const char *link_to(const char *folder) {
  const char *address = "";
  for (const char *byte = folder; *byte != '\0'; byte++) {
    address = format(isalnum((uint8_t)*byte) || *byte == '/' ? "%s%c" : "%s%%%02X", address,
                     (uint8_t)*byte);
  }
  return format("[%s](./%s/index.html)", markdown_escape(folder), address);
}

static const char *list_item(const Results *study) {
  const Outline *const outline = study->outlines.items;
  return format("- %s: limits of %s and %s%s", link_to(outline->name),
                show_duration(outline->limits.cpu_ms), show_limit(outline->limits.memory_kib),
                describe_failures(study).count > 0 ? ". **A solution failed.**" : ".");
}

void claim_overview(const char *folder) { claim_page(folder, "REPORT.md", (Words){0}); }

void write_overview(Studies studies, Words errors, Output *output) {
  Words blocks = WORDS("# The solutions of each problem", "## Problems");
  Words items = MAP(Words, study, studies, list_item(&study));
  FOR_EVERY(error, errors) {
    APPEND(items, format("- **%s**", markdown_escape(error)));
  }
  APPEND(blocks, join(items, "\n"));
  const char *const table = page_table(overview_table(studies));
  if (table != NULL) {
    blocks = WORDS_AND(
        blocks, "## Verdicts",
        "Each solution is shown on the slowest input that was timed. Time is user + "
        "system CPU, with its 95% confidence interval. Memory is the peak resident set. " ROUGH_MARK
        " marks a time from fewer than six runs.",
        table);
  }
  page_finish(&(Page){.output = output}, "REPORT.md", join(blocks, "\n\n"));
  output_commit(output);
}
