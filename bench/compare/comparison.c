#include "compare/comparison.h"

#include "report/drawing.h"
#include "report/prose.h"

static const char *change_name(const TimeChange *change) {
  return format("%s %s", kind_names[change->key.kind], key_name(change->key));
}

static const char *ratio_name(const Changes *changes) {
  return changes->relative ? "new ÷ old, each over its baseline" : "new ÷ old";
}

// For one problem, or for all with NULL.
static Table time_changes_table(const Changes *changes, const char *problem) {
  Table table = {0};
  TABLE_ROW(table, "problem", "row", ">old", ">new", format(">%s", ratio_name(changes)), "");
  FOR_EACH(change, changes->times) {
    if (problem == NULL || same_text(change->key.problem, problem)) {
      TABLE_ROW(table, change->key.problem, change_name(change), show_duration(change->old_ms),
                show_duration(change->new_ms), show_ratio(change->ratio),
                change->ratio.low > 1    ? "slower"
                : change->ratio.high < 1 ? "faster"
                                         : "");
    }
  }
  return table;
}

static Table verdict_changes_table(const Changes *changes) {
  Table table = {0};
  TABLE_ROW(table, "problem", "pair", "old verdict", "new verdict");
  FOR_EACH(change, changes->verdicts) {
    TABLE_ROW(table, change->key.problem, key_name(change->key), verdict_name(change->old_verdict),
              verdict_name(change->new_verdict));
  }
  return table;
}

static Table runs_table(const Changes *changes) {
  Table table = {0};
  TABLE_ROW(table, "run", "old", "new");
  TABLE_ROW(table, "measured on", changes->old_run->date, changes->new_run->date);
  for (Fact fact = 0; fact < FACTS; fact++) {
    TABLE_ROW(table, fact_label(fact), fact_text(changes->old_run, fact),
              fact_text(changes->new_run, fact));
  }
  return table;
}

static Plot begin_comparing(const Changes *changes, const char *title, const char *subtitle) {
  return plot_begin(title, subtitle,
                    format("old: %s; new: %s", fact_text(changes->old_run, FACT_CPU),
                           fact_text(changes->new_run, FACT_CPU)));
}

static const char *ratios_figure(Page *page, const Changes *changes, const Outline *outline) {
  const char *const title = format("%s: what got faster, and what slower?", outline->name);
  Plot plot = begin_comparing(
      changes, title,
      "Ratios of medians with 95% intervals. Left of the line, the new run is faster.");
  FOR_EACH(change, changes->times) {
    if (same_text(change->key.problem, outline->name)) {
      plot_point(
          &plot, (Series){change_name(change), .style = change->style},
          (Point){.y = change->ratio, .note = format("%s×", show_number(change->ratio.value))});
    }
  }
  extent_include(&plot.y, 0.7);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "x", format("time, %s", ratio_name(changes)), plot.y);
  return page_figure(page, format("%s-ratios", outline->name), title, plot_draw(&plot, "ratios"));
}

static const char *overlay_figure(Page *page, const Changes *changes, const Outline *outline) {
  const char *const title = format("%s: did the growth with N change?", outline->name);
  Plot plot = begin_comparing(changes, title,
                              "Solid lines are the new run and dashed lines the old, each in its "
                              "own machine's time. Lower is better.");
  bool overlaid = false;
  for (size_t i = 0; i < outline->impls.count; i++) {
    const char *const impl = outline->impls.items[i].name;
    const size_t before = plot.series.count;
    add_growth_curve(&plot, (View){changes->old_run, outline}, impl, (Series){impl, i, true});
    add_growth_curve(&plot, (View){changes->new_run, outline}, impl, (Series){impl, i, false});
    overlaid = overlaid || plot.series.count == before + 2;
  }
  finish_growth_plot(&plot, outline);
  return page_figure(page, format("%s-growth", outline->name), title,
                     overlaid ? plot_draw(&plot, "growth") : NULL);
}

static const char *or_missing(const char *markdown) {
  return markdown != NULL ? markdown : "*not measured*";
}

// A problem's figures, or those of the whole study, from both runs.
static void add_pairs(Words *blocks, Page *page, const Changes *changes, const char *problem) {
  const View old_view = {changes->old_run, find_named(NAMED(changes->old_run->outlines), problem)};
  const View new_view = {changes->new_run, find_named(NAMED(changes->new_run->outlines), problem)};
  FOR_EACH(figure, figures) {
    if (figure->per_problem == (problem != NULL)) {
      const char *const old_side = figure_on_page(page, figure, old_view, "old");
      const char *const new_side = figure_on_page(page, figure, new_view, "new");
      APPEND(*blocks,
             format("%s %s", old_side != NULL ? old_side : "", new_side != NULL ? new_side : ""));
    }
  }
}

void write_comparison(const Changes *changes, Output *output) {
  Page page = {.output = output};
  Words blocks = WORDS("# Two runs of the study, side by side", page_table(runs_table(changes)));
  FOR_EACH(caveat, changes->caveats) {
    APPEND(blocks, markdown_escape(*caveat));
  }
  const char *const verdicts = page_table(verdict_changes_table(changes));
  APPEND(blocks, format("## Changed verdicts\n\n%s", verdicts != NULL ? verdicts : "None."));
  FOR_EACH(outline, changes->new_run->outlines) {
    if (find_named(NAMED(changes->old_run->outlines), outline->name) != NULL) {
      APPEND(blocks, format("## %s", markdown_escape(outline->name)));
      APPEND(blocks, or_missing(ratios_figure(&page, changes, outline)));
      APPEND(blocks, or_missing(page_table(time_changes_table(changes, outline->name))));
      APPEND(blocks,
             format("### Growth\n\n%s", or_missing(overlay_figure(&page, changes, outline))));
      APPEND(blocks, "### Figures in pairs");
      add_pairs(&blocks, &page, changes, outline->name);
    }
  }
  Words readers = {0};
  add_pairs(&readers, &page, changes, NULL);
  const char *const pair = trim(join(readers, "\n\n"));
  APPEND(blocks, format("## Readers\n\n%s", or_missing(*pair != '\0' ? pair : NULL)));
  page_finish(&page, "COMPARISON.md", join(blocks, "\n\n"));
}

void print_changes(const Changes *changes) {
  const Table times = time_changes_table(changes, NULL);
  table_print(&times, stdout);
  putchar('\n');
  if (changes->verdicts.count > 0) {
    const Table verdicts = verdict_changes_table(changes);
    table_print(&verdicts, stdout);
  } else {
    puts("No verdict changed.");
  }
  putchar('\n');
  FOR_EACH(caveat, changes->caveats) {
    puts(printable(*caveat));
  }
}

static json_t *change_json(Key key, json_t *figures_of_it) {
  json_t *const row = json_pack("{ss ss ss? ss?}", "kind", kind_names[key.kind], "problem",
                                key.problem, "impl", key.impl, "reader", key.reader);
  json_object_update_new(row, figures_of_it);
  return row;
}

void print_changes_json(const Changes *changes) {
  JSON_ARRAY_OF(rows, time, changes->times,
                change_json(time->key, json_pack("{sf sf sf sf sf sb}", "old_ms", time->old_ms,
                                                 "new_ms", time->new_ms, "ratio", time->ratio.value,
                                                 "low", time->ratio.low, "high", time->ratio.high,
                                                 "rough", time->ratio.rough)));
  JSON_ARRAY_OF(
      verdicts, change, changes->verdicts,
      change_json(change->key, json_pack("{ss ss}", "old", verdict_name(change->old_verdict), "new",
                                         verdict_name(change->new_verdict))));
  fputs(json_finish(json_pack("{sb so so}", "relative", changes->relative, "rows", rows,
                              "changed_verdicts", verdicts)),
        stdout);
}
