#include "report/figures.h"

#include <math.h>
#include <stdlib.h>

#include "base/units.h"
#include "report/findings.h"

static Series series_of(Entries entries, const Entry *entry) {
  return (Series){entry->name, .style = (size_t)(entry - entries.items)};
}

// A stopped row is drawn at the time where it was stopped. False if the row has no place.
static bool time_to_draw(const Results *results, const Row *row, Estimate *time) {
  const double stop = STOP_FACTOR * results->limits.cpu_ms;
  if (row == NULL || !(row_is_timed(row) || row->status == STATUS_STOPPED)) {
    return false;
  }
  *time = row_is_timed(row) ? median_estimate(row->ms) : (Estimate){stop, stop, stop};
  return true;
}

static void set_time_limit(Plot *plot, const Results *results) {
  plot_number(plot, "time_limit", results->limits.cpu_ms);
  plot_text(plot, "time_limit_label", format("limit %g s", results->limits.cpu_ms / 1000));
  extent_include(&plot->y, results->limits.cpu_ms);
}

static void add_pairs_of(Plot *plot, const Results *results, const Subject *subject,
                         const Entry *impl, Words *blamed) {
  const Standing usual = standing_of(results, subject, impl->name, results->default_reader);
  FOR_EACH(reader, results->readers) {
    const Standing standing = standing_of(results, subject, impl->name, reader->name);
    const bool is_default = same_text(reader->name, results->default_reader);
    Point point = {(double)standing.peak_kib, .extra = {is_default}};
    if (!time_to_draw(results, standing.worst, &point.y) || standing.peak_kib == 0) {
      continue;
    }
    // A reader that alone puts a pair over a limit is named, once.
    if (usual.verdict == VERDICT_AC && standing.verdict > VERDICT_BORDERLINE &&
        !words_contain(*blamed, reader->name)) {
      APPEND(*blamed, reader->name);
      point.note = reader->name;
    } else if (is_default && standing.worst->status == STATUS_STOPPED) {
      point.note = "stopped here";
    }
    plot_point(plot, series_of(subject->impls, impl), point);
  }
}

static void fill_limits(Plot *plot, const Results *results, const Subject *subject) {
  Words blamed = {0};
  FOR_EACH(impl, subject->impls) {
    add_pairs_of(plot, results, subject, impl, &blamed);
  }
  set_time_limit(plot, results);
  plot_number(plot, "memory_limit", (double)results->limits.memory_kib);
  plot_text(plot, "box_label",
            format("inside the limits: %g s × %s", results->limits.cpu_ms / 1000,
                   show_kib(results->limits.memory_kib)));
  extent_include(&plot->x, 1.2 * (double)results->limits.memory_kib);
  extent_include(&plot->y, 1.5 * results->limits.cpu_ms);
  plot->y.min /= 1.3; // room for the box's label
  plot_log_axis(plot, "x", "peak memory (KiB)", plot->x);
  plot_log_axis(plot, "y", "CPU time (ms)", plot->y);
}

typedef struct Rung {
  Series series;
  Point point;
} Rung;

static int slowest_first(const void *left, const void *right) {
  const double first = ((const Rung *)left)->point.y.value;
  const double second = ((const Rung *)right)->point.y.value;
  return (first < second) - (first > second);
}

static void fill_ladder(Plot *plot, const Results *results, const Subject *subject) {
  LIST_OF(Rung) rungs = {0};
  FOR_EACH(impl, subject->impls) {
    const Row *const row =
        find_row(results, subject_key(subject, KIND_PROGRAM, impl->name, results->default_reader));
    Rung rung = {series_of(subject->impls, impl), {.note = show_row_time(results, row)}};
    if (time_to_draw(results, row, &rung.point.y)) {
      APPEND(rungs, rung);
    }
  }
  if (rungs.count > 1) {
    qsort(rungs.items, rungs.count, sizeof(Rung), slowest_first);
  }
  FOR_EACH(rung, rungs) {
    plot_point(plot, rung->series, rung->point);
  }
  const Row *const floor = find_timed(results, subject_key(subject, KIND_FLOOR, FLOOR_READ, NULL));
  const double floor_ms = floor != NULL ? median(floor->ms) : 0;
  plot_number(plot, "floor_time", floor_ms);
  plot_text(plot, "floor_label", format("floor %s", show_duration(floor_ms)));
  extent_include(&plot->y, floor_ms);
  set_time_limit(plot, results);
  plot_log_axis(plot, "x",
                format("CPU time of the whole program (ms), reader %s, shape %s",
                       results->default_reader, subject->timing_shape),
                plot->y);
}

void add_growth_curve(Plot *plot, const Results *results, const Subject *subject, const char *impl,
                      Series series) {
  const Rows rows = rows_by_length(results, subject, KIND_KERNEL, impl);
  for (size_t i = 0; i < rows.count && rows.count > 1; i++) {
    plot_point(plot, series,
               (Point){rows.items[i]->key.length, .y = median_estimate(rows.items[i]->ms)});
  }
}

void finish_growth_plot(Plot *plot, const Results *results, const Subject *subject) {
  set_time_limit(plot, results);
  plot_number(plot, "statement_length", subject->length);
  extent_include(&plot->y, 2 * results->limits.cpu_ms);
  plot_log_axis(plot, "x", "N", plot->x);
  plot_log_axis(plot, "y", "CPU time of the kernel alone (ms)", plot->y);
}

static void fill_growth(Plot *plot, const Results *results, const Subject *subject) {
  FOR_EACH(impl, subject->impls) {
    Series series = series_of(subject->impls, impl);
    const double exponent = fitted_exponent(results, subject, impl->name);
    series.name = isnan(exponent) ? impl->name : format("%s: N^%.2f", impl->name, exponent);
    add_growth_curve(plot, results, subject, impl->name, series);
  }
  finish_growth_plot(plot, results, subject);
}

static void fill_shapes(Plot *plot, const Results *results, const Subject *subject) {
  Words columns = {0};
  FOR_EACH(shape, subject->shapes) {
    APPEND(columns, shape->name);
  }
  FOR_EACH(impl, subject->impls) {
    for (size_t column = 0; column < columns.count; column++) {
      Key key = subject_key(subject, KIND_PROGRAM, impl->name, results->default_reader);
      key.shape = columns.items[column];
      const Row *const row = find_row(results, key);
      Point point = {.x = (double)column + 1};
      if (time_to_draw(results, row, &point.y)) {
        point.extra[0] = row_is_timed(row);
        point.note = format("%s%s", row_is_timed(row) ? "" : "> ", show_number(point.y.value));
        plot_point(plot, series_of(subject->impls, impl), point);
      }
    }
  }
  plot_texts(plot, "shape", columns);
  plot_number(plot, "time_limit", results->limits.cpu_ms);
  plot_number(plot, "least", plot->y.min);
  plot_number(plot, "most", plot->y.max);
}

static void add_split(Plot *plot, const Results *results, const Subject *subject, const char *impl,
                      const char *reader) {
  const Row *const whole = find_timed(results, subject_key(subject, KIND_PROGRAM, impl, reader));
  const Row *const parts[] = {
      find_timed(results, subject_key(subject, KIND_FLOOR, FLOOR_START, NULL)),
      find_timed(results, subject_key(subject, KIND_READER, NULL, reader)),
      find_timed(results, subject_key(subject, KIND_KERNEL, impl, NULL))};
  if (whole == NULL || parts[0] == NULL || parts[1] == NULL || parts[2] == NULL) {
    return;
  }
  Point point = {.y = median_estimate(whole->ms)};
  point.note = format("%s ms (%s to %s)", show_number(point.y.value), show_number(point.y.low),
                      show_number(point.y.high));
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    point.extra[i] = median(parts[i]->ms);
  }
  plot_point(plot, (Series){.name = key_name(whole->key)}, point);
}

static void fill_split(Plot *plot, const Results *results, const Subject *subject) {
  FOR_EACH(impl, subject->impls) {
    if (!same_text(impl->name, subject->default_impl)) {
      add_split(plot, results, subject, impl->name, results->default_reader);
    }
  }
  for (size_t i = results->readers.count; i-- > 0;) {
    add_split(plot, results, subject, subject->default_impl, results->readers.items[i].name);
  }
}

static void add_throughputs(Plot *plot, const Results *results, Words *columns, Series series,
                            const char *reader) {
  FOR_EACH(each, results->rows) {
    const Row *const row = *each;
    if (row->key.kind != KIND_DIGITS || !same_text(row->key.reader, reader) || !row_is_timed(row) ||
        row->bytes == 0 || row->key.shape == NULL) {
      continue;
    }
    size_t column = 0;
    while (column < columns->count && !same_text(columns->items[column], row->key.shape)) {
      column++;
    }
    if (column == columns->count) {
      APPEND(*columns, row->key.shape);
    }
    const Estimate time = median_estimate(row->ms);
    const double megabytes = (double)row->bytes / 1e6;
    uint64_t digits;
    plot_point(plot, series,
               (Point){(double)column + 1,
                       {megabytes / time.value, megabytes / time.high, megabytes / time.low},
                       .extra = {parse_unsigned(row->key.shape, &digits)}});
  }
}

static void fill_readers(Plot *plot, const Results *results, const Subject *subject) {
  (void)subject;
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

const Figure figures[] = {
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
const size_t figure_count = COUNT_OF(figures);

const char *figure_name(const Figure *figure, const Subject *subject) {
  return subject != NULL ? format("%s-%s", subject->name, figure->name) : figure->name;
}

const char *figure_title(const Figure *figure, const Subject *subject) {
  return subject != NULL ? format("%s: %s", subject->name, figure->question) : figure->question;
}

const char *figure_draw(const Figure *figure, const Results *results, const Subject *subject,
                        const char *tag) {
  const char *const title = figure_title(figure, subject);
  Plot plot = plot_begin(tag != NULL ? format("%s (%s)", title, tag) : title, figure->how_to_read,
                         format("%s, %s, %s", fact_text(results, FACT_CPU),
                                fact_text(results, FACT_COMPILER), fact_text(results, FACT_FLAGS)));
  figure->fill(&plot, results, subject);
  return plot_draw(&plot, figure->name);
}
