// Fills the templates, and supplies the directives that stand for whole blocks.
#include "report/drawing.h"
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

static const char *each_problem(Scope scope, const char *part) {
  Words blocks = {0};
  FOR_EACH(outline, scope.view.results->outlines) {
    scope.view.outline = outline;
    APPEND(blocks, fill_part(scope, STUDY_TEMPLATE, part));
  }
  return join(blocks, blocks.count > 0 && starts_with(blocks.items[0], "- ") ? "\n" : "\n\n");
}

static const char *describe_headline(View view, const Comparison *comparison, bool with_reason) {
  const Row *const baseline =
      find_timed(view.results, contender_key(view.outline, comparison, comparison->baseline));
  const Row *const challenger =
      find_timed(view.results, contender_key(view.outline, comparison, comparison->challenger));
  return format(
      "**%s** (%s): %s", markdown_escape(comparison->headline), markdown_escape(view.outline->name),
      baseline == NULL || challenger == NULL
          ? "*not measured*"
          : trim(format("%s: %s against %s for the %s. %s", describe_contest(baseline, challenger),
                        show_row_time(view.outline, challenger),
                        show_row_time(view.outline, baseline), what_is_timed(baseline->key),
                        with_reason ? describe_reason(view, differing_parts(view, comparison))
                                    : "")));
}

// "failures", "wrong-answers", "notes", "headlines", "explained-headlines", or "crossings": each
// rung against the one below it.
static const char *named_list(View view, const char *name) {
  Words items = same_text(name, "failures") ? MAP(Words, each, describe_failures(view.results),
                                                  format("**Failed:** %s", markdown_escape(each)))
                : same_text(name, "wrong-answers")
                    ? MAP(Words, each, describe_wrong_answers(view), markdown_escape(each))
                : same_text(name, "notes")
                    ? MAP(Words, note, describe_notes(view), markdown_escape(note))
                    : (Words){0};
  FOR_EACH(outline, view.results->outlines) {
    FOR_EACH(comparison, outline->comparisons) {
      if (comparison->headline != NULL && ends_with(name, "headlines")) {
        APPEND(items, describe_headline((View){view.results, outline}, comparison,
                                        starts_with(name, "explained")));
      }
    }
  }
  const Entries impls = view.outline->impls;
  for (const Entry *impl = impls.items + 1;
       impl < impls.items + impls.count && same_text(name, "crossings"); impl++) {
    const char *const crossings = describe_crossings(view, impl[-1].name, impl->name);
    if (crossings != NULL) {
      APPEND(items,
             format("%s and %s: %s.", show_name(impl[-1].name), show_name(impl->name), crossings));
    }
  }
  return items.count > 0                ? format("- %s", join(items, "\n- "))
         : same_text(name, "crossings") ? NULL
                                        : "";
}

// That prose speaks of pairs, and so not of another problem that has the same name.
static const char *prose_path(Scope scope) {
  return has_pairs(scope.view.results) ? format("impl/%s/report.md", scope.view.outline->name) : "";
}

static const char *expand(void *context, Words words) {
  const Scope scope = *(const Scope *)context;
  if (words.count > 2 && same_text(words.items[0], "fold")) { // PART SUMMARY...
    const char *const summary =
        join((Words){.items = words.items + 2, .count = words.count - 2}, " ");
    return page_fold(replace_all(summary, "NAME", scope.view.outline->name),
                     fill_part(scope, STUDY_TEMPLATE, words.items[1]));
  }
  const char *const block = words.count == 2 ? words.items[0] : NULL;
  const char *const name = words.items[words.count - 1];
  return same_text(block, "each-problem") ? each_problem(scope, name)
         : same_text(block, "part")       ? fill_part(scope, STUDY_TEMPLATE, name)
         : same_text(block, "prose")      ? fill_part(scope, prose_path(scope), name)
         : same_text(block, "has-prose")
             ? (*fill_part(scope, prose_path(scope), name) != '\0' ? TEMPLATE_TRUE : "")
         : same_text(block, "rungs")
             ? describe_rungs(scope.page, scope.view,
                              same_text(name, "readers") ? KIND_READER : KIND_KERNEL)
         : same_text(block, "figure")
             ? figure_on_page(scope.page, require_named(NAMED(figures), "figure", name), scope.view,
                              NULL)
         : same_text(block, "table") ? page_table(named_table(scope.view, name))
         : same_text(block, "list")  ? named_list(scope.view, name)
                                     : expand_phrase(scope.view, words);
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
  if (task->default_reader != NULL) {
    output_claim(folder, WORDS("AIMS.md"));
    claim_sources(folder);
  }
}

void write_report(const Results *results, Output *output) {
  Page page = {.output = output, .reasons = results->reasons};
  const Scope scope = {{results, results->outlines.items}, &page};
  page_finish(&page, "REPORT.md", fill_part(scope, STUDY_TEMPLATE, "study"));
  if (has_pairs(results)) {
    output_write(output, "AIMS.md", format("%s\n", fill_part(scope, STUDY_TEMPLATE, "aims-page")));
  }
  output_write(output, "results.csv", results_to_csv(results));
  output_commit(output);
}

void print_verdicts(const Results *results) {
  const Limits limits = results->outlines.items->limits;
  for (size_t i = 0; i < results->outlines.count + has_pairs(results); i++) {
    const bool last = i == results->outlines.count;
    const Table table = named_table((View){results, &results->outlines.items[last ? 0 : i]},
                                    last                 ? "defaults"
                                    : has_pairs(results) ? "verdicts"
                                                         : "solutions");
    if (table.count > 1) {
      table_print(&table, stdout);
      putchar('\n');
    }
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
  if (results->quick && has_pairs(results)) {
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
