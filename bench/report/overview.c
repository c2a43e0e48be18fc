// The page over the studies of many problems, each of which has its own in a subfolder.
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

static const char *study_address(const char *folder) {
  return file_address(path_join(folder, "index.html"));
}

static const char *link_to(const char *folder) {
  return format("[%s](%s)", markdown_escape(folder), study_address(folder));
}

// The answer, and then a section for each problem that is not ready.
static Words readiness_blocks(Studies studies, Readinesses contest) {
  const Readinesses linked = MAP(Readinesses, each, contest, each);
  Words sections = {0};
  FOR_EACH(each, linked) {
    if (ANY(study, studies, same_text(study.outlines.items->name, each->name))) {
      each->address = study_address(each->name);
    }
    if (each->obstacles.count > 0) {
      APPEND(sections, format("## %s\n\n%s", markdown_escape(each->name), page_obstacles(each)));
    }
    if (each->obstacles.count > 0 && each->address != NULL) {
      APPEND(sections, format("The page of %s has its times and its tests.", link_to(each->name)));
    }
  }
  return words_joined(WORDS(page_readiness(linked)), sections);
}

static const char *list_item(const Results *study) {
  const Outline *const outline = study->outlines.items;
  return format("- %s: limits of %s and %s%s", link_to(outline->name),
                show_duration(outline->limits.cpu_ms), show_limit(outline->limits.memory_kib),
                describe_failures(study).count > 0 ? ". **A solution failed.**" : ".");
}

void claim_overview(const char *folder) { claim_page(folder, "REPORT.md", (Words){0}); }

void write_overview(Studies studies, Readinesses contest, Words errors, Output *output) {
  Words blocks = WORDS("# The solutions of each problem");
  APPEND_ALL(blocks, readiness_blocks(studies, contest));
  APPEND(blocks, "## Problems");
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
