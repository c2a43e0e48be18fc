// The page of a history: a figure and the steps of each program.
#include <math.h>
#include <string.h>

#include "commands/history/history.h"
#include "report/drawing.h"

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

// Time is known only by its steps, each of which is a race of two versions on one input.
static double relative_time(const Timeline *timeline, size_t commit, const char *input) {
  double product = 1;
  FOR_EACH(step, time_steps(timeline)) {
    if (step->commit <= commit && same_text(step->input, input)) {
      product *= step->ratio;
    }
  }
  return product;
}

// One line of the figure.
typedef struct CostLine {
  Series series;
  Check check;
  const char *input; // of a time; NULL if it has no steps
} CostLine;

typedef LIST_OF(CostLine) CostLines;

// It has half the width of the key. The place tells apart two names that end alike.
static const char *name_of_time(Words inputs, size_t place) {
  enum { ROOM = 16 };
  const char *const input = inputs.items[place];
  return strlen(input) <= ROOM || inputs.count == 1
             ? format("time on %s", shorten_to_end(input, ROOM))
             : format("time %zu, on %s", place + 1, shorten_to_end(input, ROOM - 2));
}

static CostLines lines_of(const Timeline *timeline) {
  static const size_t time_styles[] = {1, 4, 5};
  Words inputs = {0};
  FOR_EACH(step, time_steps(timeline)) {
    words_add_once(&inputs, step->input);
  }
  CostLines lines = {0};
  for (size_t i = 0; i < LARGER(inputs.count, 1); i++) {
    const char *const input = i < inputs.count ? inputs.items[i] : NULL;
    APPEND(lines, (CostLine){.series = {.name = input != NULL ? name_of_time(inputs, i) : "time",
                                        .style = time_styles[i % COUNT_OF(time_styles)]},
                             .check = CHECK_TIME,
                             .input = input});
  }
  APPEND(lines,
         (CostLine){.series = {.name = "instructions", .style = 3}, .check = CHECK_INSTRUCTIONS});
  APPEND(lines, (CostLine){.series = {.name = "memory", .style = 2}, .check = CHECK_MEMORY});
  return lines;
}

static double cost_of(const Timeline *timeline, size_t commit, const CostLine *line) {
  const Observation *const observation = &timeline->observations[commit];
  if (observation->kind != OBSERVED_MEASURED) {
    return 0;
  }
  if (line->check == CHECK_TIME) {
    return relative_time(timeline, commit, line->input);
  }
  return (double)(line->check == CHECK_MEMORY ? observation->peak_kib
                                              : observation_instructions(observation));
}

static Point point_at(const History *history, size_t commit, double y, const char *value) {
  return (Point){.x = (double)commit + 1,
                 .y = {.value = y, .low = y, .high = y},
                 .place =
                     format("commit %zu, %.7s", commit + 1, history->commits.items[commit].hash),
                 .value = value};
}

static void add_line(Plot *plot, const History *history, const Timeline *timeline,
                     const CostLine *line) {
  double first = 0;
  for (size_t commit = 0; commit < history->commits.count; commit++) {
    const double cost = cost_of(timeline, commit, line);
    if (cost <= 0) {
      continue;
    }
    first = first > 0 ? first : cost;
    const char *value = format("%s× the first", show_number(cost / first));
    if (line->check != CHECK_TIME) {
      value = format("%s, %s",
                     (line->check == CHECK_MEMORY ? show_kib : show_count)((uint64_t)cost), value);
    }
    plot_point(plot, line->series, point_at(history, commit, cost / first, value));
  }
}

// The commits without a cost, in a row under the lines.
static void add_marks(Plot *plot, const History *history, const Timeline *timeline) {
  static const Series marks[] = {[OBSERVED_GAP] = {.name = "gap", .style = 7},
                                 [OBSERVED_WRONG] = {.name = "wrong", .style = 0},
                                 [OBSERVED_STOPPED] = {.name = "stopped", .style = 6}};
  const double height = fmin(0.7, plot->y.min / pow(plot->y.max / plot->y.min, 0.1) / 1.1);
  extent_include(&plot->y, height);
  for (ObservationKind kind = OBSERVED_GAP; kind < OBSERVED_MEASURED; kind++) {
    for (size_t commit = 0; commit < history->commits.count; commit++) {
      if (timeline->observations[commit].kind == kind) {
        Point point = point_at(history, commit, height, "no cost");
        point.extra[0] = 1;
        plot_point(plot, marks[kind], point);
      }
    }
  }
}

static const char *timeline_figure(Page *page, const History *history, const Timeline *timeline) {
  Plot plot =
      plot_begin(format("%s: when did its cost change?", timeline->name),
                 "Each cost against its first value. Lower is better. Time moves only "
                 "where a race showed a clear step.",
                 format("A point is a commit that was built. Instructions are counted on %s.",
                        join(history->inputs, ", ")));
  FOR_EACH(line, lines_of(timeline)) {
    add_line(&plot, history, timeline, line);
  }
  if (plot.data.count == 0) {
    return NULL;
  }
  add_marks(&plot, history, timeline);
  label_steps(&plot, history, timeline);
  plot_number(&plot, "commits", (double)history->commits.count);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "y", "times the first", plot.y);
  return page_figure(page, timeline->name, &plot, "history");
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
    add_block(&blocks, page_list(history_findings(history)));
    APPEND(blocks, markdown_escape(history_heading(history)));
    add_block(&blocks, page_table(totals_table(history)));
    add_block(&blocks, page_list(history_notes(history)));
    FOR_EACH(timeline, history->timelines) {
      add_timeline(&blocks, &page, history, timeline);
    }
  }
  page_finish(&page, "HISTORY.md", join(blocks, "\n\n"));
}
