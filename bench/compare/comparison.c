#include "compare/comparison.h"

#include "base/units.h"
#include "report/figures.h"
#include "report/findings.h"
#include "report/page.h"

static const char *change_name(const TimeChange *change) {
  return format("%s %s", kind_names[change->key.kind], key_name(change->key));
}

static const char *ratio_name(const Changes *changes) {
  return changes->relative ? "new ÷ old, each over its baseline" : "new ÷ old";
}

Table time_changes_table(const Changes *changes, const char *problem) {
  Table table = {0};
  TABLE_ROW(table, "problem", "row", ">old", ">new", format(">%s", ratio_name(changes)), "");
  FOR_EACH(change, changes->times) {
    if (problem == NULL || same_text(change->key.problem, problem)) {
      TABLE_ROW(table, change->key.problem, change_name(change), show_duration(change->old_ms),
                show_duration(change->new_ms), show_ratio(change->ratio), change_direction(change));
    }
  }
  return table;
}

Table verdict_changes_table(const Changes *changes) {
  Table table = {0};
  TABLE_ROW(table, "problem", "pair", "old verdict", "new verdict");
  FOR_EACH(change, changes->verdicts) {
    TABLE_ROW(table, change->key.problem, key_name(change->key), change->old_label,
              change->new_label);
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

static const char *ratios_figure(Page *page, const Changes *changes, const Subject *subject) {
  const char *const title = format("%s: what got faster, and what slower?", subject->name);
  Plot plot = begin_comparing(
      changes, title,
      "Ratios of medians with 95% intervals. Left of the line, the new run is faster.");
  FOR_EACH(change, changes->times) {
    if (same_text(change->key.problem, subject->name)) {
      plot_point(
          &plot, (Series){change_name(change), .style = change->style},
          (Point){.y = change->ratio, .note = format("%s×", show_number(change->ratio.value))});
    }
  }
  extent_include(&plot.y, 0.7);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "x", format("time, %s", ratio_name(changes)), plot.y);
  return page_figure(page, format("%s-ratios", subject->name), title, plot_draw(&plot, "ratios"));
}

static const char *overlay_figure(Page *page, const Changes *changes, const Subject *subject) {
  const char *const title = format("%s: did the growth with N change?", subject->name);
  Plot plot = begin_comparing(changes, title,
                              "Solid lines are the new run and dashed lines the old, each in its "
                              "own machine's time. Lower is better.");
  bool overlaid = false;
  for (size_t i = 0; i < subject->impls.count; i++) {
    const char *const impl = subject->impls.items[i].name;
    const size_t before = plot.series.count;
    add_growth_curve(&plot, changes->old_run, subject, impl, (Series){impl, i, true});
    add_growth_curve(&plot, changes->new_run, subject, impl, (Series){impl, i, false});
    overlaid = overlaid || plot.series.count == before + 2;
  }
  finish_growth_plot(&plot, changes->new_run, subject);
  return page_figure(page, format("%s-growth", subject->name), title,
                     overlaid ? plot_draw(&plot, "growth") : NULL);
}

static const char *or_missing(const char *markdown) {
  return markdown != NULL ? markdown : "*not measured*";
}

static const char *one_side(Page *page, const Figure *figure, Results run, const char *problem,
                            const char *side) {
  const Subject *const subject = problem != NULL ? find_subject(&run, problem) : NULL;
  return page_figure(page, format("%s-%s", figure_name(figure, subject), side),
                     format("%s (%s)", figure_title(figure, subject), side),
                     figure_draw(figure, &run, subject, side));
}

static void add_pairs(Words *blocks, Page *page, const Changes *changes, const char *problem) {
  for (const Figure *figure = figures; figure < figures + figure_count; figure++) {
    if (figure->per_problem == (problem != NULL)) {
      const char *const old_side = one_side(page, figure, *changes->old_run, problem, "old");
      const char *const new_side = one_side(page, figure, *changes->new_run, problem, "new");
      if (old_side != NULL || new_side != NULL) {
        APPEND(*blocks,
               format("%s %s", old_side != NULL ? old_side : "", new_side != NULL ? new_side : ""));
      }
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
  FOR_EACH(subject, changes->new_run->subjects) {
    if (find_subject(changes->old_run, subject->name) != NULL) {
      APPEND(blocks, format("## %s", markdown_escape(subject->name)));
      APPEND(blocks, or_missing(ratios_figure(&page, changes, subject)));
      APPEND(blocks, or_missing(page_table(time_changes_table(changes, subject->name))));
      APPEND(blocks,
             format("### Growth\n\n%s", or_missing(overlay_figure(&page, changes, subject))));
      APPEND(blocks, "### Figures in pairs");
      add_pairs(&blocks, &page, changes, subject->name);
    }
  }
  Words readers = {0};
  add_pairs(&readers, &page, changes, NULL);
  APPEND(blocks,
         format("## Readers\n\n%s", or_missing(readers.count > 0 ? join(readers, "\n\n") : NULL)));
  page_finish(&page, "COMPARISON.md", join(blocks, "\n\n"));
}
