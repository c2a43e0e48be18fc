// The page of a history: a figure and the steps of each program.
#include <math.h>

#include "commands/history/history.h"
#include "report/html.h"

enum { MOST_LABELS = 22 }; // as many as fit side by side

// Each commit with a step, once. Its label stands over it, or as near as its neighbours allow.
static void label_steps(Plot *plot, const History *history, const Timeline *timeline) {
  Indices commits = {0};
  FOR_EACH(step, timeline->steps) {
    if (!ANY(each, commits, each == step->commit) && commits.count < MOST_LABELS) {
      APPEND(commits, step->commit);
    }
  }
  const double room = 1.0 / MOST_LABELS;
  // An array cannot be empty, so each starts with an entry that is not drawn.
  Words numbers = WORDS("0");
  Words places = WORDS("0");
  Words labels = WORDS("");
  double place = 0;
  for (size_t i = 0; i < commits.count; i++) {
    const size_t commit = commits.items[i];
    const double own = ((double)commit + 0.5) / (double)history->commits.count;
    place = fmin(fmax(own, place + (i > 0 ? room : 0)), 1 - room * (double)(commits.count - 1 - i));
    APPEND(numbers, format("%zu", commit + 1));
    APPEND(places, format("%f", place));
    APPEND(labels, format("%.7s", history->commits.items[commit].hash));
  }
  plot_texts(plot, "step_commit", numbers, SIZE_MAX);
  plot_texts(plot, "step_place", places, SIZE_MAX);
  plot_texts(plot, "step_label", labels, SIZE_MAX);
}

// Time is known only by its steps, each of which is a race of two versions.
static double relative_time(const Timeline *timeline, size_t commit) {
  double product = 1;
  FOR_EACH(step, timeline->steps) {
    if (step->of == CHECK_TIME && step->commit <= commit && !isnan(step->ratio)) {
      product *= step->ratio;
    }
  }
  return product;
}

static double cost_of(const Timeline *timeline, size_t commit, Check check) {
  const Observation *const observation = &timeline->observations[commit];
  if (observation->kind != OBSERVED_MEASURED) {
    return 0;
  }
  if (check == CHECK_TIME) {
    return relative_time(timeline, commit);
  }
  return (double)(check == CHECK_MEMORY ? observation->peak_kib
                                        : observation_instructions(observation));
}

static void add_point(Plot *plot, Series series, size_t commit, double value, bool is_mark) {
  plot_point(plot, series,
             (Point){.x = (double)commit + 1,
                     .y = {.value = value, .low = value, .high = value},
                     .extra = {is_mark}});
}

static const char *timeline_figure(Page *page, const History *history, const Timeline *timeline) {
  static const struct {
    Series series;
    Check check;
  } lines[] = {{{.name = "memory", .style = 2}, CHECK_MEMORY},
               {{.name = "time (steps only)", .style = 1}, CHECK_TIME},
               {{.name = "instructions", .style = 3}, CHECK_INSTRUCTIONS}};
  static const Series marks[] = {[OBSERVED_GAP] = {.name = "gap", .style = 7},
                                 [OBSERVED_WRONG] = {.name = "wrong", .style = 0},
                                 [OBSERVED_STOPPED] = {.name = "stopped", .style = 6}};
  const char *const title = format("%s: when did its cost change?", timeline->name);
  Plot plot =
      plot_begin(title, "Each cost against its first value. Lower is better.",
                 format("On %s. A point is a commit that was built.", join(history->inputs, ", ")));
  for (size_t line = 0; line < COUNT_OF(lines); line++) {
    double first = 0;
    for (size_t commit = 0; commit < history->commits.count; commit++) {
      const double cost = cost_of(timeline, commit, lines[line].check);
      first = first > 0 ? first : cost;
      if (cost > 0) {
        add_point(&plot, lines[line].series, commit, cost / first, false);
      }
    }
  }
  for (ObservationKind kind = OBSERVED_GAP; kind < OBSERVED_MEASURED && plot.data.count > 0;
       kind++) {
    for (size_t commit = 0; commit < history->commits.count; commit++) {
      if (timeline->observations[commit].kind == kind) {
        add_point(&plot, marks[kind], commit, 1, true);
      }
    }
  }
  label_steps(&plot, history, timeline);
  plot_number(&plot, "commits", (double)history->commits.count);
  extent_include(&plot.y,
                 fmin(0.7, plot.y.min / pow(plot.y.max / plot.y.min, 0.1))); // room for the marks
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "y", "times the first", plot.y);
  return page_figure(page, timeline->name, title, plot_draw(&plot, "history"));
}

// A figure is named after its problem and its program, and old commits may have any programs.
void claim_history_page(const char *folder, const char *problem) {
  Words taken = {0};
  FOR_EVERY(name, list_folder(path_join(folder, "plots"))) {
    if (starts_with(name, slug(format("%s/", problem))) && ends_with(name, ".svg")) {
      APPEND(taken, stem_of(name));
    }
  }
  claim_page(folder, "HISTORY.md", taken);
}

static void add_timeline(Words *blocks, Page *page, const History *history,
                         const Timeline *timeline) {
  const char *const figure = timeline_figure(page, history, timeline);
  if (figure == NULL) {
    return;
  }
  const char *const steps = page_table(steps_table(history, timeline));
  APPEND(*blocks, format("### %s", markdown_escape(timeline->name)));
  if (steps == NULL) {
    APPEND(*blocks, markdown_escape(without_steps(history, timeline)));
  }
  APPEND(*blocks, figure);
  add_block(blocks, steps);
}

void write_history_page(Histories histories, Words errors, Output *output) {
  Page page = {.output = output};
  Words blocks = WORDS("# When did each program change?");
  add_block(&blocks, page_list(errors));
  FOR_EACH(history, histories) {
    APPEND(blocks, format("## %s", markdown_escape(history->problem)));
    APPEND(blocks, markdown_escape(history_heading(history)));
    add_block(&blocks, page_table(totals_table(history)));
    add_block(&blocks, page_list(history_notes(history)));
    FOR_EACH(timeline, history->timelines) {
      add_timeline(&blocks, &page, history, timeline);
    }
  }
  page_finish(&page, "HISTORY.md", join(blocks, "\n\n"));
}
