#include "report/figures.h"

#include <math.h>

#include "base/units.h"
#include "measure/trial.h"
#include "report/findings.h"

static Series series_of(Entries entries, const Entry *entry) {
  return (Series){entry->name, .style = (size_t)(entry - entries.items)};
}

// A stopped row is drawn at the time where it was stopped. False if the row has no place.
static bool time_to_draw(const Outline *outline, const Row *row, Estimate *time) {
  const double stop = STOP_FACTOR * outline->limits.cpu_ms;
  if (row == NULL || !(row_is_timed(row) || row->record.status == STATUS_STOPPED)) {
    return false;
  }
  *time = row_is_timed(row) ? record_time(&row->record) : (Estimate){stop, stop, .high = stop};
  return true;
}

static void set_time_limit(Plot *plot, const Outline *outline) {
  plot_number(plot, "time_limit", outline->limits.cpu_ms);
  plot_text(plot, "time_limit_label", format("limit %g s", outline->limits.cpu_ms / 1000));
  extent_include(&plot->y, outline->limits.cpu_ms);
}

static void add_pairs_of(Plot *plot, const Results *results, const Outline *outline,
                         const Entry *impl, Words *blamed) {
  const Standing usual = standing_of(results, outline, impl->name, results->default_reader);
  const Words readers = reader_names(results);
  FOR_EVERY(reader, readers) {
    const Standing standing = standing_of(results, outline, impl->name, reader);
    const bool is_default = same_text(reader, results->default_reader);
    Point point = {(double)standing.peak_kib, .extra = {is_default}};
    if (!time_to_draw(outline, standing.worst, &point.y) || standing.peak_kib == 0) {
      continue;
    }
    // A reader that alone puts a pair over a limit is named, once.
    if (usual.verdict == VERDICT_AC && standing.verdict > VERDICT_BORDERLINE &&
        !words_contain(*blamed, reader)) {
      APPEND(*blamed, reader);
      point.note = reader;
    } else if (is_default && standing.worst->record.status == STATUS_STOPPED) {
      point.note = "stopped here";
    }
    plot_point(plot, series_of(outline->impls, impl), point);
  }
}

static void fill_limits(Plot *plot, const Results *results, const Outline *outline) {
  Words blamed = {0};
  FOR_EACH(impl, outline->impls) {
    add_pairs_of(plot, results, outline, impl, &blamed);
  }
  set_time_limit(plot, outline);
  plot_number(plot, "memory_limit", (double)outline->limits.memory_kib);
  plot_text(plot, "box_label",
            format("inside the limits: %g s × %s", outline->limits.cpu_ms / 1000,
                   show_kib(outline->limits.memory_kib)));
  extent_include(&plot->x, 1.2 * (double)outline->limits.memory_kib);
  extent_include(&plot->y, 1.5 * outline->limits.cpu_ms);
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

static void fill_ladder(Plot *plot, const Results *results, const Outline *outline) {
  LIST_OF(Rung) rungs = {0};
  FOR_EACH(impl, outline->impls) {
    const Row *const row =
        find_row(results, outline_key(outline, KIND_PROGRAM, impl->name, results->default_reader));
    Rung rung = {series_of(outline->impls, impl), {.note = show_row_time(outline, row)}};
    if (time_to_draw(outline, row, &rung.point.y)) {
      APPEND(rungs, rung);
    }
  }
  SORT(rungs, slowest_first);
  FOR_EACH(rung, rungs) {
    plot_point(plot, rung->series, rung->point);
  }
  const Row *const floor = find_timed(results, outline_key(outline, KIND_FLOOR, FLOOR_READ, NULL));
  const double floor_ms = floor != NULL ? median(floor->record.ms) : 0;
  plot_number(plot, "floor_time", floor_ms);
  plot_text(plot, "floor_label", format("floor %s", show_duration(floor_ms)));
  extent_include(&plot->y, floor_ms);
  set_time_limit(plot, outline);
  plot_log_axis(
      plot, "x",
      format("CPU time of the whole program (ms)%s, shape %s",
             results->default_reader != NULL ? format(", reader %s", results->default_reader) : "",
             outline->timing_shape),
      plot->y);
}

void add_growth_curve(Plot *plot, const Results *results, const Outline *outline, const char *impl,
                      Series series) {
  const Rows rows = rows_by_length(results, outline, KIND_KERNEL, impl);
  for (size_t i = 0; i < rows.count && rows.count > 1; i++) {
    plot_point(plot, series,
               (Point){rows.items[i]->key.length, .y = record_time(&rows.items[i]->record)});
  }
}

void finish_growth_plot(Plot *plot, const Outline *outline) {
  set_time_limit(plot, outline);
  plot_number(plot, "statement_length", outline->length);
  extent_include(&plot->y, 2 * outline->limits.cpu_ms);
  plot_log_axis(plot, "x", "N", plot->x);
  plot_log_axis(plot, "y", "CPU time of the kernel alone (ms)", plot->y);
}

static void fill_growth(Plot *plot, const Results *results, const Outline *outline) {
  FOR_EACH(impl, outline->impls) {
    Series series = series_of(outline->impls, impl);
    const double exponent = fitted_exponent(results, outline, impl->name);
    series.name = isnan(exponent) ? impl->name : format("%s: N^%.2f", impl->name, exponent);
    add_growth_curve(plot, results, outline, impl->name, series);
  }
  finish_growth_plot(plot, outline);
}

static void fill_shapes(Plot *plot, const Results *results, const Outline *outline) {
  const Words columns = names_of(NAMED(outline->shapes));
  FOR_EACH(impl, outline->impls) {
    for (size_t column = 0; column < columns.count; column++) {
      Key key = outline_key(outline, KIND_PROGRAM, impl->name, results->default_reader);
      key.shape = columns.items[column];
      const Row *const row = find_row(results, key);
      Point point = {.x = (double)column + 1};
      if (time_to_draw(outline, row, &point.y)) {
        point.extra[0] = row_is_timed(row);
        point.note = format("%s%s", row_is_timed(row) ? "" : "> ", show_number(point.y.value));
        plot_point(plot, series_of(outline->impls, impl), point);
      }
    }
  }
  plot_texts(plot, "shape", columns);
  plot_number(plot, "time_limit", outline->limits.cpu_ms);
  plot_number(plot, "least", plot->y.min);
  plot_number(plot, "most", plot->y.max);
}

static void add_split(Plot *plot, const Results *results, const Outline *outline, const char *impl,
                      const char *reader) {
  const Row *const whole = find_timed(results, outline_key(outline, KIND_PROGRAM, impl, reader));
  const Row *const parts[] = {
      find_timed(results, outline_key(outline, KIND_FLOOR, FLOOR_START, NULL)),
      find_timed(results, outline_key(outline, KIND_READER, NULL, reader)),
      find_timed(results, outline_key(outline, KIND_KERNEL, impl, NULL))};
  if (whole == NULL || parts[0] == NULL || parts[1] == NULL || parts[2] == NULL) {
    return;
  }
  Point point = {.y = record_time(&whole->record)};
  point.note = format("%s ms (%s to %s)", show_number(point.y.value), show_number(point.y.low),
                      show_number(point.y.high));
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    point.extra[i] = median(parts[i]->record.ms);
  }
  plot_point(plot, (Series){.name = key_name(whole->key)}, point);
}

static void fill_split(Plot *plot, const Results *results, const Outline *outline) {
  FOR_EACH(impl, outline->impls) {
    if (!same_text(impl->name, outline->default_impl)) {
      add_split(plot, results, outline, impl->name, results->default_reader);
    }
  }
  for (size_t i = results->readers.count; i-- > 0;) {
    add_split(plot, results, outline, outline->default_impl, results->readers.items[i].name);
  }
}

static void add_throughputs(Plot *plot, const Results *results, Words *columns, Series series,
                            const char *reader) {
  FOR_EVERY(row, results->rows) {
    if (row->key.kind != KIND_DIGITS || !same_text(row->key.reader, reader) || !row_is_timed(row) ||
        row->bytes == 0 || row->key.shape == NULL) {
      continue;
    }
    if (!words_contain(*columns, row->key.shape)) {
      APPEND(*columns, row->key.shape);
    }
    const ptrdiff_t column =
        (const char **)find_named(NAMED(*columns), row->key.shape) - columns->items;
    const Estimate time = record_time(&row->record);
    const double megabytes = (double)row->bytes / 1e6;
    uint64_t digits;
    plot_point(
        plot, series,
        (Point){(double)column + 1,
                {megabytes / time.value, megabytes / time.high, .high = megabytes / time.low},
                .extra = {parse_unsigned(row->key.shape, &digits)}});
  }
}

static void fill_readers(Plot *plot, const Results *results, const Outline *outline) {
  (void)outline;
  Words columns = {0};
  add_throughputs(plot, results, &columns,
                  (Series){"floor: read only", results->readers.count, true}, FLOOR_READER);
  for (size_t i = results->readers.count; i-- > 0;) {
    const Entry *const reader = &results->readers.items[i];
    add_throughputs(plot, results, &columns, series_of(results->readers, reader), reader->name);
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
     "Medians with 95% intervals; lower is better. Exponents are fitted over each curve's last two "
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

const char *figure_name(const Figure *figure, const Outline *outline) {
  return outline != NULL ? format("%s-%s", outline->name, figure->name) : figure->name;
}

const char *figure_title(const Figure *figure, const Outline *outline) {
  return outline != NULL ? format("%s: %s", outline->name, figure->question) : figure->question;
}

const char *figure_draw(const Figure *figure, const Results *results, const Outline *outline,
                        const char *tag) {
  const char *const title = figure_title(figure, outline);
  Plot plot = plot_begin(tag != NULL ? format("%s (%s)", title, tag) : title, figure->how_to_read,
                         format("%s, %s, %s", fact_text(results, FACT_CPU),
                                fact_text(results, FACT_COMPILER), fact_text(results, FACT_FLAGS)));
  figure->fill(&plot, results, outline);
  return plot_draw(&plot, figure->name);
}
