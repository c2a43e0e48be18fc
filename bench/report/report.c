// Fills the templates, and supplies the directives that stand for whole blocks.
#include "report/report.h"

#include "base/assets.h"
#include "base/files.h"
#include "report/figures.h"
#include "report/findings.h"
#include "report/page.h"
#include "report/phrases.h"
#include "report/tables.h"
#include "report/template.h"

typedef struct Scope {
  const Results *results;
  const Outline *outline; // outside a problem's section, the first
  Page *page;
} Scope;

static const char *expand(void *context, Words words);

static const char *fill_part(Scope scope, const char *path, const char *part) {
  const char *const text = asset_text(path);
  return template_fill(template_part(text != NULL ? text : "", part), (Directives){&scope, expand});
}

static const char *fill_own_part(Scope scope, const char *part) {
  return fill_part(scope, "bench/report/templates/report.md", part);
}

static const char *block_each_problem(const Scope *scope, const char *part) {
  Words blocks = {0};
  FOR_EACH(outline, scope->results->outlines) {
    APPEND(blocks, fill_own_part((Scope){scope->results, outline, scope->page}, part));
  }
  return join(blocks, blocks.count > 0 && starts_with(blocks.items[0], "- ") ? "\n" : "\n\n");
}

static const char *block_prose(const Scope *scope, const char *part) {
  return fill_part(*scope, format("impl/%s/report.md", scope->outline->name), part);
}

static const char *block_figure(const Scope *scope, const char *name) {
  const Figure *const figure = require_named(NAMED(figures), "figure in a template", name);
  const Outline *const outline = figure->per_problem ? scope->outline : NULL;
  return page_figure(scope->page, figure_name(figure, outline), figure_title(figure, outline),
                     figure_draw(figure, scope->results, outline, NULL));
}

static const char *block_table(const Scope *scope, const char *name) {
  static const struct NamedTable {
    const char *name;
    TableMaker *make;
  } tables[] = {
      {"verdicts", verdicts_table}, {"ladder", ladder_table},   {"counts", counts_table},
      {"capacity", capacity_table}, {"shapes", shapes_table},   {"defaults", defaults_table},
      {"targets", targets_table},   {"readers", readers_table}, {"machine", machine_table},
  };
  const struct NamedTable *const table =
      require_named(NAMED_ARRAY(tables), "table in a template", name);
  return page_table(table->make(scope->results, scope->outline));
}

static Words list_headlines(const Results *results) {
  Words items = {0};
  FOR_EACH(outline, results->outlines) {
    FOR_EACH(comparison, outline->comparisons) {
      if (comparison->headline == NULL) {
        continue;
      }
      const Row *const baseline =
          find_timed(results, contender_key(outline, comparison, comparison->baseline));
      const Row *const challenger =
          find_timed(results, contender_key(outline, comparison, comparison->challenger));
      const char *const outcome =
          baseline == NULL || challenger == NULL
              ? "*not measured*"
              : format("%s: %s against %s, %s.", describe_contest(baseline, challenger),
                       show_row_time(outline, challenger), show_row_time(outline, baseline),
                       baseline->key.kind == KIND_PROGRAM ? "as whole programs" : "in process");
      APPEND(items, format("**%s** (%s): %s", markdown_escape(comparison->headline),
                           markdown_escape(outline->name), outcome));
    }
  }
  return items;
}

// Each rung against the one below it.
static Words list_crossings(const Results *results, const Outline *outline) {
  Words items = {0};
  for (const Entry *impl = outline->impls.items + 1;
       impl < outline->impls.items + outline->impls.count; impl++) {
    const char *const crossings = describe_crossings(results, outline, impl[-1].name, impl->name);
    if (crossings != NULL) {
      APPEND(items,
             format("%s and %s: %s.", show_name(impl[-1].name), show_name(impl->name), crossings));
    }
  }
  return items;
}

static const char *block_list(const Scope *scope, const char *name) {
  Words items = {0};
  if (same_text(name, "failures")) {
    const Words failures = describe_failures(scope->results);
    FOR_EACH(failure, failures) {
      APPEND(items, format("**Failed:** %s", markdown_escape(*failure)));
    }
  } else {
    items = same_text(name, "headlines") ? list_headlines(scope->results)
                                         : list_crossings(scope->results, scope->outline);
    if (items.count == 0 && !same_text(name, "headlines")) {
      return NULL;
    }
  }
  return items.count > 0 ? format("- %s", join(items, "\n- ")) : "";
}

static const char *expand(void *context, Words words) {
  static const struct {
    const char *name;
    const char *(*make)(const Scope *scope, const char *argument);
  } blocks[] = {{"each-problem", block_each_problem},
                {"prose", block_prose},
                {"figure", block_figure},
                {"table", block_table},
                {"list", block_list}};
  const Scope *const scope = context;
  for (size_t i = 0; i < COUNT_OF(blocks) && words.count == 2; i++) {
    if (same_text(blocks[i].name, words.items[0])) {
      return blocks[i].make(scope, words.items[1]);
    }
  }
  return expand_phrase(scope->results, scope->outline, words);
}

void write_report(const Results *results, Output *output) {
  Page page = {.output = output};
  page_finish(&page, "REPORT.md",
              fill_own_part((Scope){results, &results->outlines.items[0], &page}, "study"));
  output_write(output, "results.csv", results_to_csv(results));
}

void print_report_location(const Output *output) {
  printf("Report:  %s and %s\nFigures: %s\n", path_join(output->folder, "index.html"),
         path_join(output->folder, "REPORT.md"), path_join(output->folder, "plots/"));
}
