// The study's figures.
#include <math.h>

#include "report/drawing.h"
#include "report/prose.h"

static Series series_of(Entries entries, const Entry *entry) {
  return (Series){entry->name, .style = (size_t)(entry - entries.items)};
}

static const Row *timed_row(View view, Kind kind, const char *impl, const char *reader) {
  return find_timed(view.results, outline_key(view.outline, kind, impl, reader));
}

// A stopped row is drawn at the time where it was stopped. False if the row has no place.
static bool time_to_draw(View view, const Row *row, Estimate *time) {
  if (row == NULL || row->record.out_of_memory ||
      !(record_is_timed(&row->record) || row->record.status == STATUS_STOPPED)) {
    return false;
  }
  *time = record_is_timed(&row->record)
              ? record_time(&row->record)
              : (Estimate){stopping_ms(view.outline->limits), .rough = true};
  return true;
}

static void set_time_limit(Plot *plot, Limits limits) {
  plot_number(plot, "time_limit", limits.cpu_ms);
  plot_text(plot, "time_limit_label", format("limit %g s", limits.cpu_ms / 1000));
  extent_include(&plot->y, limits.cpu_ms);
}

static void fill_limits(Plot *plot, View view) {
  const Limits limits = view.outline->limits;
  const Standings standings = standings_of(view);
  Words blamed = {0};
  FOR_EACH(standing, standings) {
    const Key key = standing->key;
    const bool is_default = same_text(key.reader, view.results->default_reader);
    Point point = {(double)standing->peak_kib, .extra = {is_default}};
    if (!time_to_draw(view, standing->worst, &point.y) || standing->peak_kib == 0) {
      continue;
    }
    // A reader that alone puts a pair over a limit is named, once.
    if (standing->verdict > VERDICT_BORDERLINE && !words_contain(blamed, key.reader) &&
        standing_of(view, key.impl, view.results->default_reader).verdict == VERDICT_AC) {
      APPEND(blamed, key.reader);
      point.note = key.reader;
    } else if (is_default && standing->worst->record.status == STATUS_STOPPED) {
      point.note = "stopped here";
    }
    plot_point(plot,
               series_of(view.outline->impls, find_named(NAMED(view.outline->impls), key.impl)),
               point);
  }
  set_time_limit(plot, limits);
  plot_number(plot, "memory_limit", (double)limits.memory_kib);
  plot_text(
      plot, "box_label",
      format("inside the limits: %g s × %s", limits.cpu_ms / 1000, show_kib(limits.memory_kib)));
  extent_include(&plot->x, 1.2 * (double)limits.memory_kib);
  extent_include(&plot->y, 1.5 * limits.cpu_ms);
  plot->y.min /= 1.3; // room for the box's label
  plot_log_axis(plot, "x", "peak memory (KiB)", plot->x);
  plot_log_axis(plot, "y", "CPU time (ms)", plot->y);
}

typedef struct Rung {
  Series series;
  Point point;
} Rung;

static int slowest_first(const void *left, const void *right) {
  return ORDER_OF(((const Rung *)right)->point.y.value, ((const Rung *)left)->point.y.value);
}

static void fill_ladder(Plot *plot, View view) {
  const char *const reader = view.results->default_reader;
  LIST_OF(Rung) rungs = {0};
  FOR_EACH(impl, view.outline->impls) {
    const Row *const row =
        find_row(view.results, outline_key(view.outline, KIND_PROGRAM, impl->name, reader));
    Rung rung = {series_of(view.outline->impls, impl), {.note = show_row_time(view.outline, row)}};
    if (time_to_draw(view, row, &rung.point.y)) {
      APPEND(rungs, rung);
    }
  }
  SORT(rungs, slowest_first);
  FOR_EACH(rung, rungs) {
    plot_point(plot, rung->series, rung->point);
  }
  const Row *const floor = timed_row(view, KIND_FLOOR, FLOOR_READ, NULL);
  const double floor_ms = floor != NULL ? median(floor->record.ms) : 0;
  plot_number(plot, "floor_time", floor_ms);
  plot_text(plot, "floor_label", format("floor %s", show_duration(floor_ms)));
  extent_include(&plot->y, floor_ms);
  set_time_limit(plot, view.outline->limits);
  plot_log_axis(plot, "x",
                format("CPU time of the whole program (ms)%s, shape %s",
                       reader != NULL ? format(", reader %s", reader) : "",
                       view.outline->timing_shape),
                plot->y);
}

void add_growth_curve(Plot *plot, View view, const char *impl, Series series) {
  const Rows rows = rows_by_length(view, KIND_KERNEL, impl);
  for (size_t i = 0; i < rows.count && rows.count > 1; i++) {
    plot_point(plot, series,
               (Point){rows.items[i]->key.length, .y = record_time(&rows.items[i]->record)});
  }
}

void finish_growth_plot(Plot *plot, const Outline *outline) {
  set_time_limit(plot, outline->limits);
  plot_number(plot, "statement_length", outline->length);
  extent_include(&plot->y, 2 * outline->limits.cpu_ms);
  plot_log_axis(plot, "x", "N", plot->x);
  plot_log_axis(plot, "y", "CPU time of the kernel alone (ms)", plot->y);
}

static void fill_growth(Plot *plot, View view) {
  FOR_EACH(impl, view.outline->impls) {
    Series series = series_of(view.outline->impls, impl);
    const double exponent = fitted_exponent(view, impl->name);
    series.name = isnan(exponent) ? impl->name : format("%s: N^%.2f", impl->name, exponent);
    add_growth_curve(plot, view, impl->name, series);
  }
  finish_growth_plot(plot, view.outline);
}

static void fill_shapes(Plot *plot, View view) {
  const Named shapes = NAMED(view.outline->shapes);
  FOR_EACH(impl, view.outline->impls) {
    const Rows rows = standing_of(view, impl->name, view.results->default_reader).rows;
    FOR_EVERY(row, rows) {
      Point point = {.x = (double)require_index(shapes, "shape", row->key.shape) + 1};
      if (time_to_draw(view, row, &point.y)) {
        point.extra[0] = !point.y.rough;
        point.note =
            format("%s%s", record_is_timed(&row->record) ? "" : "> ", show_number(point.y.value));
        plot_point(plot, series_of(view.outline->impls, impl), point);
      }
    }
  }
  plot_texts(plot, "shape", names_of(shapes));
  plot_number(plot, "time_limit", view.outline->limits.cpu_ms);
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
  point.note = format("%s ms (%s to %s)%s", show_number(point.y.value), show_number(point.y.low),
                      show_number(point.y.high), point.y.rough ? ROUGH_MARK : "");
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
    const Series series = {is_floor ? "floor: read only" : readers.items[i].name, i, is_floor};
    for (size_t column = 0; column < columns.count; column++) {
      const Row *const row = find_timed(
          view.results, digits_key(is_floor ? FLOOR_READER : series.name, columns.items[column]));
      if (row != NULL && row->bytes > 0) {
        const Estimate time = record_time(&row->record);
        const double megabytes = (double)row->bytes / 1e6;
        plot_point(plot, series,
                   (Point){(double)column + 1,
                           {megabytes / time.value, megabytes / time.high, megabytes / time.low,
                            time.rough},
                           .extra = {column > 0}});
      }
    }
  }
  plot_texts(plot, "digits", columns);
  plot_log_axis(plot, "y", "throughput (GB/s)", plot->y);
}

static const Figure all_figures[] = {
    {"limits", "which pairs fit the limits?", true, fill_limits,
     "One marker for each reader, large for the default, on the pair's worst shape. Lower and "
     "further left is better."},
    {"ladder", "how much does each rung gain?", true, fill_ladder,
     "Medians with 95% intervals; further left is better. The floor starts, reads the file and "
     "exits."},
    {"growth", "how does time grow with N?", true, fill_growth,
     "Medians, with 95% intervals from six runs up; lower is better. Exponents are fitted over "
     "each curve's last two "
     "decades."},
    {"shapes", "which input hurts which implementation?", true, fill_shapes,
     "CPU time of the whole program with the default reader (ms), over its 95% interval. Darker is "
     "slower."},
    {"split", "where does a whole run's time go?", true, fill_split,
     "Each part is measured alone. On the right, the whole program's CPU time with its 95% "
     "interval."},
    {"readers", "How fast does each reader read?", false, fill_readers,
     "From a cached file, with all input checks on. Medians with 95% intervals; higher is better."},
};
const Gallery figures = {all_figures, COUNT_OF(all_figures)};

const char *figure_on_page(Page *page, const Figure *figure, View view, const char *tag) {
  const char *name =
      figure->per_problem ? format("%s-%s", view.outline->name, figure->name) : figure->name;
  const char *title = figure->per_problem ? format("%s: %s", view.outline->name, figure->question)
                                          : figure->question;
  name = tag != NULL ? format("%s-%s", name, tag) : name;
  title = tag != NULL ? format("%s (%s)", title, tag) : title;
  Plot plot = plot_begin(title, figure->how_to_read,
                         format("%s, %s, %s", fact_text(view.results, FACT_CPU),
                                fact_text(view.results, FACT_COMPILER),
                                fact_text(view.results, FACT_FLAGS)));
  figure->fill(&plot, view);
  return page_figure(page, name, title, plot_draw(&plot, figure->name));
}
