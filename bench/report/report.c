// Fills the templates, and supplies the directives that stand for whole blocks.
#include "measure/describe.h"
#include "report/listing.h"
#include "report/picker.h"
#include "report/prose.h"

#define STUDY_TEMPLATE "bench/report/templates/report.md"

typedef struct Scope {
  View view; // outside a problem's section, of the first
  Page *page;
} Scope;

static const char *expand(void *context, Words words);

static const char *fill_part(Scope scope, const char *path, const char *part) {
  const char *const text = asset_text(path);
  return template_fill(template_part(text != NULL ? text : "", part), (Directives){&scope, expand});
}

static const char *each_problem(Scope scope, const char *part, bool of_kernels) {
  Words blocks = {0};
  FOR_EACH(outline, scope.view.results->outlines) {
    scope.view.outline = outline;
    if (outline->of_kernels == of_kernels) {
      APPEND(blocks, fill_part(scope, STUDY_TEMPLATE, part));
    }
  }
  return join(blocks, blocks.count > 0 && starts_with(blocks.items[0], "- ") ? "\n" : "\n\n");
}

static const char *describe_headline(View view, const Comparison *comparison, bool with_reason) {
  const Row *const baseline =
      find_timed(view.results, contender_key(view.outline, comparison, comparison->baseline));
  const Row *const challenger =
      find_timed(view.results, contender_key(view.outline, comparison, comparison->challenger));
  const char *const title = format("**%s** (%s)", markdown_escape(comparison->headline),
                                   markdown_escape(view.outline->name));
  if (baseline == NULL || challenger == NULL) {
    return format("%s: *not measured*", title);
  }
  const char *const reason =
      with_reason ? describe_reason(view, differing_parts(view, comparison)) : "";
  const bool is_upset = clearly_faster(baseline, challenger); // the times follow the names
  return trim(format("%s: %s: %s against %s for the %s at N = %s. %s", title,
                     describe_contest(baseline, challenger),
                     show_row_time(view.outline, is_upset ? baseline : challenger),
                     show_row_time(view.outline, is_upset ? challenger : baseline),
                     what_is_timed(baseline->key), show_count(baseline->key.length), reason));
}

static Words headlines(const Results *results, bool with_reasons) {
  Words items = {0};
  FOR_EACH(outline, results->outlines) {
    FOR_EACH(comparison, outline->comparisons) {
      if (comparison->headline != NULL) {
        APPEND(items, describe_headline((View){results, outline}, comparison, with_reasons));
      }
    }
  }
  return items;
}

static Words escaped(Words texts, const char *lead) {
  return MAP(Words, text, texts, format("%s%s", lead, markdown_escape(text)));
}

static Words list_items(View view, const char *name) {
  if (same_text(name, "failures")) {
    return escaped(describe_failures(view.results), "**Failed:** ");
  }
  if (same_text(name, "wrong-answers")) {
    return escaped(describe_wrong_answers(view), "");
  }
  if (same_text(name, "steps")) {
    return describe_steps(view);
  }
  if (same_text(name, "notes")) {
    return escaped(describe_notes(view), "");
  }
  if (same_text(name, "headlines") || same_text(name, "explained-headlines")) {
    return headlines(view.results, starts_with(name, "explained"));
  }
  return same_text(name, "crossings") ? list_crossings(view) : (Words){0};
}

// Only crossings are missing, and not just absent, when there are none.
static const char *named_list(View view, const char *name) {
  const Words items = list_items(view, name);
  if (items.count > 0) {
    return format("- %s", join(items, "\n- "));
  }
  return same_text(name, "crossings") ? NULL : "";
}

// The prose beside an implementation's source is not about another problem of the same name.
static const char *fill_prose(Scope scope, const char *part) {
  const Outline *const outline = scope.view.outline;
  if (rung_source(outline->name, outline->reference) == NULL) {
    return "";
  }
  return fill_part(scope, format("impl/%s/report.md", outline->name), part);
}

static const char *only_in_page(Scope scope, const char *name) {
  if (same_text(name, "picker")) {
    return page_picker(scope.page, scope.view.results);
  }
  if (same_text(name, "hot-lines")) {
    return page_other_hot_lines(scope.page, reasons_in(scope.view, false));
  }
  return page_part(scope.page, "",
                   "<p>Every row, for a spreadsheet: <a href=\"results.csv\">results.csv</a>.</p>");
}

static const char *expand_block(Scope scope, Words words) {
  const char *const block = words.items[0];
  const char *const name = words.items[1];
  if (same_text(block, "each-problem") || same_text(block, "each-of-kernels")) {
    return each_problem(scope, name, same_text(block, "each-of-kernels"));
  }
  if (same_text(block, "part")) {
    return fill_part(scope, STUDY_TEMPLATE, name);
  }
  if (same_text(block, "prose")) {
    return fill_prose(scope, name);
  }
  if (same_text(block, "has-prose")) {
    return *fill_prose(scope, name) != '\0' ? TEMPLATE_TRUE : "";
  }
  if (same_text(block, "rungs")) {
    return describe_rungs(scope.page, scope.view,
                          same_text(name, "readers") ? KIND_READER : KIND_KERNEL);
  }
  if (same_text(block, "figure")) {
    return figure_on_page(scope.page, require_named(NAMED(figures), "figure", name), scope.view,
                          NULL);
  }
  if (same_text(block, "table")) {
    return page_table(named_table(scope.view, name));
  }
  if (same_text(block, "grid")) {
    const RunGrid *const grid = scope.view.outline->grid;
    return grid != NULL ? page_fold("Each solution on each test", page_grid(grid)) : "";
  }
  if (same_text(block, "in-page")) {
    return only_in_page(scope, name);
  }
  if (same_text(block, "list")) {
    return named_list(scope.view, name);
  }
  return expand_phrase(scope.view, words);
}

static const char *expand(void *context, Words words) {
  const Scope scope = *(const Scope *)context;
  if (words.count > 2 && same_text(words.items[0], "fold")) { // PART SUMMARY...
    const char *const summary =
        join((Words){.items = words.items + 2, .count = words.count - 2}, " ");
    return page_fold(replace_all(summary, "NAME", scope.view.outline->name),
                     fill_part(scope, STUDY_TEMPLATE, words.items[1]));
  }
  return words.count == 2 ? expand_block(scope, words) : expand_phrase(scope.view, words);
}

static bool has_aims(const Outline *outline) {
  return ANY(comparison, outline->comparisons, comparison.target > 0);
}

static bool some_have_aims(const Results *results) {
  return ANY(outline, results->outlines, has_aims(&outline));
}

void claim_report(const char *folder, const Task *task) {
  Words names = {0};
  FOR_EACH(figure, figures) {
    if (figure->per_problem || task->default_reader != NULL) {
      APPEND(names, figure_name(figure, &task->outline));
    }
  }
  claim_page(folder, "REPORT.md", names);
  output_claim(folder, WORDS("results.csv"));
  if (has_aims(&task->outline)) {
    output_claim(folder, WORDS("AIMS.md"));
  }
  if (task->default_reader != NULL) {
    claim_sources(folder);
  }
}

void write_report(const Results *results, Output *output) {
  Page page = {.output = output, .reasons = results->reasons};
  const Scope scope = {{results, results->outlines.items}, &page};
  page_finish(
      &page, "REPORT.md",
      fill_part(scope, STUDY_TEMPLATE, scope.view.outline->of_kernels ? "kernel-study" : "study"));
  if (some_have_aims(results)) {
    output_write(output, "AIMS.md", format("%s\n", fill_part(scope, STUDY_TEMPLATE, "aims-page")));
  }
  output_write(output, "results.csv", results_to_csv(results));
  output_commit(output);
}

static void print_table(View view, const char *name) {
  const Table table = named_table(view, name);
  if (table.count > 1) {
    table_print(&table, stdout);
    putchar('\n');
  }
}

static void print_kernels(View view) {
  const char *const winners = describe_fastest_kernels(view);
  print_table(view, "curves");
  printf("%s%s" KERNEL_INSTRUMENTS "\n", printable(winners), *winners != '\0' ? "\n" : "");
}

void print_verdicts(const Results *results) {
  const Limits limits = results->outlines.items->limits;
  FOR_EACH(outline, results->outlines) {
    print_table((View){results, outline}, has_pairs(results) ? "verdicts" : "solutions");
    if (outline->of_kernels) {
      print_kernels((View){results, outline});
    }
  }
  if (has_pairs(results)) {
    print_table((View){results, results->outlines.items}, "defaults");
  }
  printf(
      "The limits are %g s of user + system CPU time and %s of peak resident memory.\n%s" ROUGH_MARK
      " marks a time from fewer than six runs.\n",
      limits.cpu_ms / 1000, show_kib(limits.memory_kib),
      has_pairs(results)
          ? "Each cell gives the time on the worst shape, in ms. (TLE) means not run: "
            "it is far too slow even with the fastest reader.\n"
          : "");
  FOR_EACH(outline, results->outlines) {
    print_notes(describe_notes((View){results, outline}));
  }
  if (results->quick && some_have_aims(results)) {
    puts("This was a quick run, of one shape and three rounds. It cannot be published.");
  }
  const Words findings =
      split(named_list((View){results, results->outlines.items}, "headlines"), "\n");
  FOR_EACH(finding, findings) {
    if (!ends_with(*finding, "*")) { // as one that was not measured does
      printf("%s%s\n", finding == findings.items ? "\n" : "", join(split(*finding, "*`\\"), ""));
    }
  }
}

void print_report_location(const Output *output) {
  printf("Figures: %s\nReport:  %s\nPage:    %s\n", path_join(output->folder, "plots/"),
         path_join(output->folder, "REPORT.md"), path_join(output->folder, "index.html"));
}
