// The study's figures.
#include <math.h>
#include <string.h>

#include "report/drawing.h"
#include "report/prose.h"

static Series series_of(Entries entries, const Entry *entry) {
  return (Series){.name = entry->name, .style = (size_t)(entry - entries.items)};
}

static Estimate scaled(Estimate time, double scale) {
  return (Estimate){.value = scale * time.value,
                    .low = scale * time.low,
                    .high = scale * time.high,
                    .rough = time.rough};
}

// A stopped row is drawn at the time where it was stopped. False if the row has no place.
static bool time_to_draw(View view, const Row *row, Estimate *time) {
  if (row == NULL || row->record.out_of_memory ||
      !(record_is_timed(&row->record) || row->record.status == STATUS_STOPPED)) {
    return false;
  }
  *time = record_is_timed(&row->record)
              ? record_time(&row->record)
              : (Estimate){.value = stopping_ms(limits_on(view.outline, row->key)), .rough = true};
  return true;
}

// The name of whichever part the two sides of a comparison differ in.
static const char *telling_name(Contender own, Contender other) {
  return same_text(own.impl, other.impl) ? own.reader : own.impl;
}

// The very rows that the findings quote. False if either was not timed.
static bool add_headline(Plot *plot, View view, const Comparison *comparison, size_t group) {
  const Contender sides[] = {comparison->baseline, comparison->challenger};
  const Row *const rows[] = {
      find_timed(view.results, contender_key(view.outline, comparison, sides[0])),
      find_timed(view.results, contender_key(view.outline, comparison, sides[1]))};
  for (size_t side = 0; side < 2 && rows[0] != NULL && rows[1] != NULL; side++) {
    Estimate time = record_time(&rows[side]->record);
    time.low = time.high = time.value; // no interval is drawn, so none may stretch the axis
    plot_point(
        plot, (Series){.name = telling_name(sides[side], sides[!side])},
        (Point){.x = 2.6 * (double)group + (double)side + 1,
                .y = time,
                .extra = {(double)side},
                .note = format("%s%s", show_number(time.value), time.rough ? ROUGH_MARK : "")});
  }
  return rows[0] != NULL && rows[1] != NULL;
}

static void fill_headlines(Plot *plot, View view) {
  Words groups = {0};
  Words timed = {0};
  FOR_EACH(outline, view.results->outlines) {
    FOR_EACH(comparison, outline->comparisons) {
      if (comparison->headline != NULL &&
          add_headline(plot, (View){view.results, outline}, comparison, groups.count)) {
        APPEND(groups, outline->name);
        APPEND(timed, what_is_timed(contender_key(outline, comparison, comparison->baseline)));
      }
    }
  }
  plot_texts(plot, "timed", timed, 16);
  const double limit_ms = view.results->outlines.items->limits.cpu_ms;
  plot_texts(plot, "group", groups, 14);
  plot_number(plot, "time_limit", limit_ms);
  plot_text(plot, "time_limit_label", format("the limit, %g ms", limit_ms));
  plot_number(plot, "most", fmax(plot->y.max, limit_ms));
}

// False if the pair was not measured.
static bool add_against_limits(Plot *plot, View view, const char *impl, const char *reader) {
  const OverallResult overall = overall_result_of(view, impl, reader);
  Estimate time;
  if (!time_to_draw(view, overall.worst, &time) || overall.peak_kib == 0) {
    return false;
  }
  const Limits limits = limits_on(view.outline, overall.worst->key);
  const double scale = 100 / limits.cpu_ms;
  const char *const shown = in_short(show_row_time(view.outline, overall.worst));
  plot_point(
      plot, (Series){.name = key_name(overall.key)},
      (Point){.x = 100 * (double)overall.peak_kib / (double)limits.memory_kib,
              .y = scaled(time, scale),
              .note = format("%s, %s", verdict_name(overall.verdict),
                             overall.verdict == VERDICT_MLE ? show_kib(overall.peak_kib) : shown)});
  return true;
}

// Every implementation with the default reader, and then the default with the plainest.
static void fill_limits(Plot *plot, View view) {
  const Words readers = reader_names(view.results);
  const char *const plainest = readers.items[0];
  FOR_EACH(impl, view.outline->impls) {
    bool drawn = add_against_limits(plot, view, impl->name, view.results->default_reader);
    for (size_t i = readers.count; !drawn && i-- > 1;) { // a filter may have left only others
      drawn = add_against_limits(plot, view, impl->name, readers.items[i]);
    }
  }
  if (!same_text(plainest, view.results->default_reader)) {
    add_against_limits(plot, view, view.outline->default_impl, plainest);
  }
  extent_include(&plot->y, plot->x.min);
  extent_include(&plot->y, fmax(plot->x.max, 160));
  plot_log_axis(plot, "x", "percent of the limit", plot->y);
}

typedef struct Rung {
  Series series;
  Point point;
} Rung;

static void fill_ladder(Plot *plot, View view) {
  const char *const reader = view.results->default_reader;
  LIST_OF(Rung) rungs = {0};
  FOR_EACH(impl, view.outline->impls) {
    const Row *const row = usual_row(view, KIND_PROGRAM, impl->name, reader);
    Rung rung = {.series = series_of(view.outline->impls, impl),
                 .point = {.note = show_row_time(view.outline, row)}};
    if (!time_to_draw(view, row, &rung.point.y)) {
      continue;
    }
    if (impl_time_factor(view.outline, impl->name) != 1) { // the line is not its limit
      rung.point.note = format("%s, limit %s", in_short(rung.point.note),
                               show_duration(limits_on(view.outline, row->key).cpu_ms));
    }
    const Verdict verdict = overall_result_of(view, impl->name, reader).verdict;
    if (verdict != VERDICT_AC) { // perhaps on another input
      rung.point.note = format("%s, %s", verdict_name(verdict), in_short(rung.point.note));
    }
    APPEND(rungs, rung);
  }
  SORT_BY(rung, rungs, -rung.point.y.value);
  FOR_EACH(rung, rungs) {
    plot_point(plot, rung->series, rung->point);
  }
  const Row *const floor = timed_row(view, KIND_FLOOR, FLOOR_READ, NULL);
  const double floor_ms = floor != NULL ? median(floor->record.ms) : 0;
  plot_number(plot, "floor_time", floor_ms);
  plot_number(plot, "time_limit", view.outline->limits.cpu_ms);
  extent_include(&plot->y, floor_ms);
  extent_include(&plot->y, view.outline->limits.cpu_ms);
  APPEND(plot->explanations,
         format("Input: %s. A verdict is that of the worst input.", view.outline->timing_shape));
  plot_log_axis(plot, "x",
                format("CPU time of the whole program (ms)%s",
                       reader != NULL ? format(", with %s", reader) : ""),
                plot->y);
}

// "1.23 ns (1.20 to 1.31)"
static const char *show_in(const char *unit, Estimate estimate) {
  return estimate.rough ? format("%s %s" ROUGH_MARK, show_number(estimate.value), unit)
                        : format("%s %s (%s to %s)", show_number(estimate.value), unit,
                                 show_number(estimate.low), show_number(estimate.high));
}

void plot_cost_at(Plot *plot, Series series, uint32_t length, Estimate ms) {
  const Estimate each = scaled(ms, 1e6 / length);
  plot_point(plot, series,
             (Point){.x = length,
                     .y = each,
                     .place = format("N = %s", show_count(length)),
                     .value = format("%s a value; %s in all", show_in("ns", each),
                                     show_duration(ms.value))});
}

void add_growth_curve(Plot *plot, View view, const char *impl, Series series) {
  const Rows rows = rows_by_length(view, KIND_KERNEL, impl);
  for (size_t i = 0; i < rows.count && rows.count > 1; i++) {
    plot_cost_at(plot, series, rows.items[i]->key.length, record_time(&rows.items[i]->record));
  }
}

// The axis is widened for one that lies just outside it.
static void mark_caches(Plot *plot, CacheMarks caches) {
  static const double NEAR = 4;
  const Extent measured = plot->x;
  Words sizes = {0};
  size_t drawn = 0;
  APPEND(plot->settings, format("array cache_name[%zu]; array cache_length[%zu]", caches.count + 1,
                                caches.count + 1));
  FOR_EACH(cache, caches) {
    const bool is_near =
        cache->length >= measured.min / NEAR && cache->length <= measured.max * NEAR;
    APPEND(sizes, format("%s (%s%s)", cache->name, show_limit(cache->kib),
                         is_near ? "" : ", off the axis"));
    if (is_near) {
      drawn++;
      plot_text(plot, format("cache_name[%zu]", drawn), cache->name);
      plot_number(plot, format("cache_length[%zu]", drawn), cache->length);
      extent_include(&plot->x, cache->length);
    }
  }
  plot_number(plot, "caches", (double)drawn);
  if (caches.count > 0) {
    APPEND(plot->explanations,
           format("Dashed lines mark where one input fills each cache: %s.", join(sizes, ", ")));
  }
}

void finish_growth_plot(Plot *plot, const Outline *outline) {
  plot_number(plot, "statement_length", outline->of_kernels ? 0 : outline->length);
  mark_caches(plot, outline->caches);
  plot_log_axis(plot, "x", "N", plot->x);
  plot_log_axis(plot, "y", "CPU time for each value (ns)", plot->y);
}

static void fill_growth(Plot *plot, View view) {
  FOR_EACH(impl, view.outline->impls) {
    if (!view.outline->of_kernels || is_right(view, impl->name)) {
      add_growth_curve(plot, view, impl->name, series_of(view.outline->impls, impl));
    }
  }
  finish_growth_plot(plot, view.outline);
}

static void fill_shapes(Plot *plot, View view) {
  const Named shapes = NAMED(view.outline->shapes);
  bool has_untried = false;
  FOR_EACH(impl, view.outline->impls) {
    FOR_EVERY(row, overall_result_of(view, impl->name, view.results->default_reader).rows) {
      Point point = {0};
      if (time_to_draw(view, row, &point.y)) {
        point.x = (double)require_index(shapes, "shape", row->key.shape) + 1;
        point.extra[0] = limits_on(view.outline, row->key).cpu_ms;
        const bool timed = record_is_timed(&row->record);
        point.note = format("%s%s%s", timed ? "" : ">", show_number(point.y.value),
                            timed && row->record.ms.count < INTERVAL_SAMPLES ? ROUGH_MARK : "");
        plot_point(plot, series_of(view.outline->impls, impl), point);
      }
      has_untried = has_untried || row->record.status == STATUS_NOT_RETRIED;
    }
  }
  if (has_untried) {
    APPEND(plot->explanations, "Empty cells were not run: that program is known to be too slow.");
  }
  if (view.results->default_reader != NULL) {
    APPEND(plot->explanations,
           format("Whole programs, with the reader %s.", view.results->default_reader));
  }
  plot_texts(plot, "shape", names_of(shapes), 16);
  plot_number(plot, "least", plot->y.min);
  plot_number(plot, "most", plot->y.max);
}

static void add_split(Plot *plot, View view, const char *impl, const char *reader) {
  const Row *const whole = timed_row(view, KIND_PROGRAM, impl, reader);
  const Row *const parts[] = {timed_row(view, KIND_FLOOR, FLOOR_START, NULL),
                              timed_row(view, KIND_READER, NULL, reader),
                              timed_row(view, KIND_KERNEL, impl, NULL)};
  if (whole == NULL || parts[0] == NULL || parts[1] == NULL || parts[2] == NULL) {
    return;
  }
  Point point = {.y = record_time(&whole->record)};
  point.note = show_row_time(view.outline, whole);
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    point.extra[i] = median(parts[i]->record.ms);
  }
  plot_point(plot, (Series){.name = key_name(whole->key)}, point);
}

static void fill_split(Plot *plot, View view) {
  FOR_EACH(impl, view.outline->impls) {
    if (!same_text(impl->name, view.outline->default_impl)) {
      add_split(plot, view, impl->name, view.results->default_reader);
    }
  }
  for (size_t i = view.results->readers.count; i-- > 0;) {
    add_split(plot, view, view.outline->default_impl, view.results->readers.items[i].name);
  }
}

// The floor first, and then from the fastest reader down. The first column is the mixed lengths.
static void fill_readers(Plot *plot, View view) {
  const Entries readers = view.results->readers;
  const Words columns = split_blanks("mixed 1 2 3 4 5 6 7 8 9");
  for (size_t i = readers.count + 1; i-- > 0;) {
    const bool is_floor = i == readers.count;
    const Series series = {.name = is_floor ? "floor: read only" : readers.items[i].name,
                           .style = i,
                           .dashed = is_floor};
    for (size_t column = 0; column < columns.count; column++) {
      const Row *const row = find_timed(
          view.results, digits_key(is_floor ? FLOOR_READER : series.name, columns.items[column]));
      if (row != NULL && row->bytes > 0) {
        const Estimate time = record_time(&row->record);
        const double megabytes = (double)row->bytes / 1e6;
        const Estimate speed = {.value = megabytes / time.value,
                                .low = megabytes / time.high,
                                .high = megabytes / time.low,
                                .rough = time.rough};
        plot_point(
            plot, series,
            (Point){.x = (double)column + 1,
                    .y = speed,
                    .extra = {column > 0},
                    .place = column > 0 ? format("%zu-digit numbers", column) : "mixed lengths",
                    .value = show_in("GB/s", speed)});
      }
    }
  }
  plot_texts(plot, "digits", columns, 5);
  plot_log_axis(plot, "y", "throughput (GB/s)", plot->y);
}

#define CAUSES_LEGEND                                                                             \
  "Each bar is the time of the slower one, given on the right. Its colours show what the faster " \
  "one saves, by cause."

static const Figure all_figures[] = {
    {.name = "headlines",
     .question = "What one choice gains, against the limit",
     .fill = fill_headlines,
     .how_to_read =
         "CPU time in ms on a random input of the largest size, before and after one change."},
    {.name = "limits",
     .question = "what fits the limits?",
     .per_problem = true,
     .fill = fill_limits,
     .how_to_read = "Each program on its slowest timed input, with the 95% interval of its time. "
                    "Left of the line "
                    "passes."},
    {.name = "ladder",
     .question = "how fast is each solution?",
     .per_problem = true,
     .fill = fill_ladder,
     .how_to_read =
         "Medians with 95% intervals; further left is better. The floor only starts and reads the "
         "file."},
    {.name = "growth",
     .question = "what does one value cost?",
     .per_problem = true,
     .fill = fill_growth,
     .how_to_read =
         "Each algorithm alone. A level line is linear time; one that rises as fast as N is "
         "quadratic."},
    {.name = "shapes",
     .question = "which input hurts whom?",
     .per_problem = true,
     .fill = fill_shapes,
     .how_to_read = "CPU time (ms). Darker is slower, dark red is over the limit, "
                    "and " ROUGH_MARK " is from under six runs."},
    {.name = "split",
     .question = "where does a whole run's time go?",
     .per_problem = true,
     .fill = fill_split,
     .how_to_read = "Each part is measured alone. On the right is the whole program's CPU time."},
    {.name = "readers",
     .question = "How fast does each reader read?",
     .fill = fill_readers,
     .how_to_read = "From a cached file, with all input checks on. Medians with 95% intervals; "
                    "higher is better."},
    {.name = "causes",
     .question = "what does each step remove?",
     .per_problem = true,
     .fill = fill_causes,
     .how_to_read = CAUSES_LEGEND},
    {.name = "reader-causes",
     .question = "What does each reader remove?",
     .fill = fill_reader_causes,
     .how_to_read = CAUSES_LEGEND,
     .script = "causes"},
};
const Gallery figures = {.items = all_figures, .count = COUNT_OF(all_figures)};

const char *figure_name(const Figure *figure, const Outline *outline) {
  return figure->per_problem ? format("%s-%s", outline->name, figure->name) : figure->name;
}

// It names the compiler if one built every program.
static const char *footer_of(const Results *results) {
  const char *const cpu = fact_text(results, FACT_CPU);
  const char *const compilers = results->facts[FACT_COMPILER];
  return compilers != NULL && strchr(compilers, ';') == NULL ? format("%s, %s", cpu, compilers)
                                                             : cpu;
}

const char *figure_on_page(Page *page, const Figure *figure, View view, const char *tag) {
  const char *name = figure_name(figure, view.outline);
  const char *title = figure->per_problem ? format("%s: %s", view.outline->name, figure->question)
                                          : figure->question;
  if (tag != NULL) {
    name = format("%s-%s", name, tag);
    title = format("%s (%s)", title, tag);
  }
  Plot plot = plot_begin(title, figure->how_to_read, footer_of(view.results));
  figure->fill(&plot, view);
  return page_figure(page, name, &plot, figure->script != NULL ? figure->script : figure->name);
}
