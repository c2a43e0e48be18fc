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
  const Subject *subject; // outside a problem's section, the first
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
  FOR_EACH(subject, scope->results->subjects) {
    APPEND(blocks, fill_own_part((Scope){scope->results, subject, scope->page}, part));
  }
  return join(blocks, blocks.count > 0 && starts_with(blocks.items[0], "- ") ? "\n" : "\n\n");
}

static const char *block_prose(const Scope *scope, const char *part) {
  return fill_part(*scope, format("impl/%s/report.md", scope->subject->name), part);
}

static const char *block_figure(const Scope *scope, const char *name) {
  for (const Figure *figure = figures; figure < figures + figure_count; figure++) {
    if (same_text(figure->name, name)) {
      const Subject *const subject = figure->per_problem ? scope->subject : NULL;
      return page_figure(scope->page, figure_name(figure, subject), figure_title(figure, subject),
                         figure_draw(figure, scope->results, subject, NULL));
    }
  }
  fail(EXIT_TROUBLE, "a template asks for the figure '%s', which does not exist", name);
}

static const char *block_table(const Scope *scope, const char *name) {
  static const struct {
    const char *name;
    TableMaker *make;
  } tables[] = {
      {"verdicts", verdicts_table}, {"ladder", ladder_table},   {"counts", counts_table},
      {"capacity", capacity_table}, {"shapes", shapes_table},   {"defaults", defaults_table},
      {"targets", targets_table},   {"readers", readers_table}, {"machine", machine_table},
  };
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    if (same_text(tables[i].name, name)) {
      return page_table(tables[i].make(scope->results, scope->subject));
    }
  }
  fail(EXIT_TROUBLE, "a template asks for the table '%s', which does not exist", name);
}

static Words list_headlines(const Results *results) {
  Words items = {0};
  FOR_EACH(subject, results->subjects) {
    FOR_EACH(comparison, subject->comparisons) {
      if (comparison->headline == NULL) {
        continue;
      }
      const Row *const baseline =
          find_timed(results, contender_key(subject, comparison, comparison->baseline));
      const Row *const challenger =
          find_timed(results, contender_key(subject, comparison, comparison->challenger));
      const char *const outcome =
          baseline == NULL || challenger == NULL
              ? "*not measured*"
              : format("%s: %s against %s, %s.", describe_contest(baseline, challenger),
                       show_row_time(results, challenger), show_row_time(results, baseline),
                       baseline->key.kind == KIND_PROGRAM ? "as whole programs" : "in process");
      APPEND(items, format("**%s** (%s): %s", markdown_escape(comparison->headline),
                           markdown_escape(subject->name), outcome));
    }
  }
  return items;
}

// Each rung against the one below it.
static Words list_crossings(const Results *results, const Subject *subject) {
  Words items = {0};
  for (const Entry *impl = subject->impls.items + 1;
       impl < subject->impls.items + subject->impls.count; impl++) {
    const char *const crossings = describe_crossings(results, subject, impl[-1].name, impl->name);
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
                                         : list_crossings(scope->results, scope->subject);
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
  return expand_phrase(scope->results, scope->subject, words);
}

void write_report(const Results *results, Output *output) {
  Page page = {.output = output};
  page_finish(&page, "REPORT.md",
              fill_own_part((Scope){results, &results->subjects.items[0], &page}, "study"));
  output_write(output, "results.csv", results_to_csv(results));
}

void print_report_location(const Output *output) {
  printf("Report:  %s and %s\nFigures: %s\n", path_join(output->folder, "index.html"),
         path_join(output->folder, "REPORT.md"), path_join(output->folder, "plots/"));
}
