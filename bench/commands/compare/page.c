// The page of a comparison: what changed first, and the rest folded away.
#include "commands/compare/comparison.h"

#include "report/drawing.h"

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

static TimeChanges of_problem(TimeChanges all, const Outline *outline) {
  return FILTER(TimeChanges, change, all, same_text(change.key.problem, outline->name));
}

// Against a baseline, the ratio does not say which run took longer.
static const char *ratio_note(const TimeChange *change) {
  const char *const ratio =
      format("%s×%s", show_number(change->ratio.value), change->ratio.rough ? ROUGH_MARK : "");
  return change->baseline != NULL
             ? format("%s; time %+.0f%%", ratio, 100 * (change->new_ms / change->old_ms - 1))
             : ratio;
}

static const char *ratios_figure(Page *page, const Changes *changes, const Outline *outline) {
  const char *const question = changes->relative ? "what gained on its baseline, and what lost?"
                                                 : "what got faster, and what slower?";
  const char *const reading =
      changes->relative ? "Left of the line, a row gained on its baseline. Its own time, given on "
                          "the right, may still have grown."
                        : "Left of the line, the new run is faster.";
  Plot plot = begin_comparing(
      changes, format("%s: %s", outline->name, question),
      format("On %s, and on any other shape that changed. Intervals include drift. %s",
             outline->timing_shape, reading));
  const Words baselines =
      MAP(Words, each, of_problem(changes->baselines, outline), change_name(&each));
  if (baselines.count > 0) {
    APPEND(plot.explanations, format("Baselines: %s.", join(baselines, "; ")));
  }
  FOR_EACH(change, of_problem(changes->times, outline)) {
    const bool timing = same_text(change->key.shape, outline->timing_shape);
    if (timing || direction_of(change) != NULL) {
      const char *const name =
          timing ? change_name(change) : format("%s on %s", change_name(change), change->key.shape);
      plot_point(&plot, (Series){.name = name, .style = change->style},
                 (Point){.y = change->ratio, .note = ratio_note(change)});
    }
  }
  extent_include(&plot.y, 0.7);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "x", format("time, %s", ratio_name(changes)), plot.y);
  return page_figure(page, format("%s-ratios", outline->name), &plot, "ratios");
}

static const char *overlay_figure(Page *page, const Changes *changes, const Outline *outline) {
  const char *const title = format("%s: did the growth with N change?", outline->name);
  Plot plot = begin_comparing(
      changes, title,
      "The cost of one value. Solid lines are the new run and dashed lines the old.");
  bool overlaid = false;
  for (size_t i = 0; i < outline->impls.count; i++) {
    const char *const impl = outline->impls.items[i].name;
    const size_t before = plot.series.count;
    add_growth_curve(&plot, (View){changes->old_run, outline}, impl,
                     (Series){.name = format("%s, old run", impl), .style = i, .dashed = true});
    add_growth_curve(&plot, (View){changes->new_run, outline}, impl,
                     (Series){.name = impl, .style = i, .dashed = false});
    overlaid = overlaid || plot.series.count == before + 2;
  }
  finish_growth_plot(&plot, outline);
  return overlaid ? page_figure(page, format("%s-growth", outline->name), &plot, "growth") : NULL;
}

static const char *or_missing(const char *markdown) {
  return markdown != NULL ? markdown : "*not measured*";
}

// A problem's figures, or those of the whole study, from both runs.
static const char *figures_in_pairs(Page *page, const Changes *changes, const char *problem) {
  const View old_view = {changes->old_run, find_named(NAMED(changes->old_run->outlines), problem)};
  const View new_view = {changes->new_run, find_named(NAMED(changes->new_run->outlines), problem)};
  Words pairs = {0};
  FOR_EACH(figure, figures) {
    if (figure->per_problem == (problem != NULL)) {
      Words sides = {0};
      add_block(&sides, figure_on_page(page, figure, old_view, "old"));
      add_block(&sides, figure_on_page(page, figure, new_view, "new"));
      if (sides.count > 0) {
        APPEND(pairs, join(sides, " "));
      }
    }
  }
  return or_missing(pairs.count > 0 ? join(pairs, "\n\n") : NULL);
}

static Words leading_blocks(const Changes *changes) {
  Words blocks = WORDS("# Two runs of the study, side by side", "## What changed");
  FOR_EACH(section, leading_sections(changes)) {
    APPEND(blocks, markdown_escape(section->sentence));
    add_block(&blocks, page_table(section->table));
  }
  APPEND(blocks, "## How far to trust it");
  FOR_EVERY(caveat, caveats_of(changes)) {
    APPEND(blocks, markdown_escape(caveat));
  }
  return WORDS_AND(blocks, page_fold("The two runs' machines, builds and tools",
                                     page_table(runs_table(changes))));
}

static Words problem_blocks(Page *page, const Changes *changes, const Outline *outline) {
  const TimeChanges own = of_problem(changes->times, outline);
  const bool moved = ANY(change, own, direction_of(&change) != NULL);
  const char *const ratios = or_missing(ratios_figure(page, changes, outline));
  const char *const growth = or_missing(overlay_figure(page, changes, outline));
  return WORDS(
      format("## %s", markdown_escape(outline->name)),
      moved ? ratios : page_fold("The ratios, none of which shows a change", ratios),
      page_fold("Every row, on every shape", or_missing(page_table(changes_table(changes, own)))),
      page_fold("Growth with N", growth),
      page_fold("The study's figures in pairs", figures_in_pairs(page, changes, outline->name)));
}

void write_comparison(const Changes *changes, Output *output) {
  Page page = {.output = output};
  Words blocks = leading_blocks(changes);
  FOR_EACH(outline, changes->new_run->outlines) {
    if (find_named(NAMED(changes->old_run->outlines), outline->name) != NULL) {
      blocks = words_joined(blocks, problem_blocks(&page, changes, outline));
    }
  }
  blocks =
      WORDS_AND(blocks, "## The whole study",
                page_fold("The study's figures in pairs", figures_in_pairs(&page, changes, NULL)));
  page_finish(&page, "COMPARISON.md", join(blocks, "\n\n"));
}
