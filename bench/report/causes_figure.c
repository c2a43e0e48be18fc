// The figure of time by cause: a bar for each step, which is the time of its slower side.
#include <math.h>

#include "report/drawing.h"
#include "report/prose.h"

// A smaller part of a bar would not be seen, and its cause need not be in the key.
static const double LEAST_PART = 0.004;

static const char *const REMAINS = "what remains";

// The parts of the bar that each cause takes, and then what the faster side still needs.
static void divide_bar(const Reason *reason, double ratio, double parts[CAUSES + 1]) {
  parts[CAUSES] = 1 / fmax(ratio, 1);
  parts[CAUSE_UNCLEAR] = 1 - parts[CAUSES];
  for (Cause cause = 0; cause < CAUSE_UNCLEAR; cause++) {
    parts[cause] = reason->shares[cause] * (1 - parts[CAUSES]);
    parts[CAUSE_UNCLEAR] -= parts[cause];
  }
}

// A step that goes the other way at a larger N would teach the wrong lesson.
static bool is_overturned(View view, const Row *slower, const Row *faster) {
  const Contest larger = at_largest_length(view, (Contest){slower, faster});
  return !view.outline->of_kernels && clearly_faster(larger.baseline, larger.challenger);
}

static const char *time_and_length(View view, const Row *row) {
  const char *const time = show_row_time(view.outline, row);
  return row->key.length > 0 && row->key.length != view.outline->length
             ? format("N = %s: %s", show_count(row->key.length), time)
             : time;
}

static void add_steps(Plot *plot, View view, Reasons reasons) {
  bool drawn[CAUSES + 1] = {0};
  Words times = {0};
  FOR_EACH(reason, reasons) {
    const Row *const slower = find_timed(view.results, reason->slower);
    const Row *const faster = find_timed(view.results, reason->faster);
    if (slower == NULL || faster == NULL || is_overturned(view, slower, faster)) {
      continue;
    }
    double parts[CAUSES + 1];
    divide_bar(reason, row_ratio(slower, faster).value, parts);
    const Series series = {.name = format("%s → %s", basename_of(key_name(slower->key)),
                                          basename_of(key_name(faster->key)))};
    APPEND(times, time_and_length(view, slower));
    double end = 100;
    for (size_t part = 0; part <= CAUSES; part++) {
      const double start = part < CAUSES ? end - 100 * parts[part] : 0;
      if (parts[part] >= LEAST_PART) {
        plot_point(plot, series, (Point){.extra = {start, end, (double)part + 1}});
        drawn[part] = true;
        end = start;
      }
    }
  }
  Words key = {0};
  for (size_t part = 0; part <= CAUSES; part++) {
    const char *const label = part < CAUSES ? cause_labels[part] : REMAINS;
    APPEND(key, drawn[part] ? label : "");
  }
  plot_texts(plot, "cause", key, SIZE_MAX);
  plot_texts(plot, "total", times, SIZE_MAX);
}

void fill_causes(Plot *plot, View view) { add_steps(plot, view, reasons_in(view, false)); }

void fill_reader_causes(Plot *plot, View view) {
  view.outline = view.results->outlines.items;
  add_steps(plot, view, reasons_in(view, true));
}
