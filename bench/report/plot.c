// One figure by gnuplot.
#include <math.h>
#include <string.h>

#include "report/drawing.h"

// The one quoting that both gnuplot 5 and 6 read back as typed.
static const char *quote(const char *text) {
  text = replace_all(printable(text), "\\", "\\\\");
  return format("\"%s\"", replace_all(replace_all(text, "\"", "\\\""), "`", "\\140"));
}

void plot_number(Plot *plot, const char *variable, double value) {
  APPEND(plot->settings, format("%s = %.6e", variable, value));
}

void plot_text(Plot *plot, const char *variable, const char *text) {
  APPEND(plot->settings, format("%s = %s", variable, quote(text)));
}

// Also sets ARRAY_width, the length of the longest, for the margins.
void plot_texts(Plot *plot, const char *array, Words texts) {
  size_t width = 0;
  APPEND(plot->settings, format("array %s[%zu]", array, texts.count));
  for (size_t i = 0; i < texts.count; i++) {
    plot_text(plot, format("%s[%zu]", array, i + 1), texts.items[i]);
    width = strlen(texts.items[i]) > width ? strlen(texts.items[i]) : width;
  }
  plot_number(plot, format("%s_width", array), (double)width);
}

Plot plot_begin(const char *title, const char *subtitle, const char *footer) {
  Plot plot = {0};
  plot_text(&plot, "heading", title);
  plot_text(&plot, "subheading", subtitle);
  plot_text(&plot, "footer", footer);
  return plot;
}

void extent_include(Extent *extent, double value) {
  if (value > 0) {
    extent->min = extent->min > 0 ? fmin(extent->min, value) : value;
    extent->max = fmax(extent->max, value);
  }
}

void plot_point(Plot *plot, Series series, Point point) {
  const Series *const last =
      plot->series.count > 0 ? &plot->series.items[plot->series.count - 1] : NULL;
  if (last == NULL || !same_text(last->name, series.name) || last->dashed != series.dashed) {
    APPEND(plot->series, series);
  }
  if (point.y.rough) { // a bar stands for a 95% interval
    point.y.low = point.y.high = point.y.value;
  }
  APPEND(plot->data, format("%zu %.6g %.6g %.6g %.6g %.6g %.6g %.6g", plot->series.count, point.x,
                            point.y.value, point.y.low, point.y.high, point.extra[0],
                            point.extra[1], point.extra[2]));
  APPEND(plot->notes, point.note != NULL ? point.note : "");
  extent_include(&plot->x, point.x);
  extent_include(&plot->y, point.y.low);
  extent_include(&plot->y, point.y.high);
}

static const char *tick_label(double value) {
  return value >= 1000
             ? show_count((uint64_t)round(value))
             : format("%.*f",
                      (int)fmax(-floor(log10(value) + 1e-9), value < 2 && value > 1 ? 1 : 0),
                      value);
}

void plot_log_axis(Plot *plot, const char *axis, const char *label, Extent extent) {
  if (extent.max <= 0) {
    return;
  }
  const double decades = log10(extent.max / extent.min);
  const double margin = pow(10, 0.05 + 0.03 * decades);
  const double min = extent.min / margin;
  const double max = extent.max * margin;
  // Which leading digits get a tick, in tenths.
  const Words leading = split_blanks(decades < 1     ? "10 15 20 30 50 70"
                                     : decades < 3.5 ? "10 20 50"
                                                     : "10");
  Words ticks = {0};
  for (int32_t power = (int32_t)floor(log10(min)); power <= (int32_t)ceil(log10(max)); power++) {
    FOR_EVERY(digits, leading) {
      const double tenths = strtod(digits, NULL);
      const double tick = tenths * pow(10, power - 1);
      if (tick >= min && tick <= max && (tenths != 15 || power >= 0)) {
        APPEND(ticks, format("\"%s\" %g", tick_label(tick), tick));
      }
    }
  }
  APPEND(
      plot->settings,
      format("set logscale %s; set %srange [%g:%g]; set %slabel %s; set %stics nomirror out (%s)",
             axis, axis, min, max, axis, quote(label), axis, join(ticks, ", ")));
}

static const char *run_gnuplot(const char *script) {
  const char *const path = scratch_path("figure.gp");
  write_file(path, script);
  // -d keeps the user's own start-up file out. The script is named, since on stdin errors do not
  // stop it.
  const char *const svg = tool_run(
      &(Command){WORDS("gnuplot", "-d", strrchr(path, '/') + 1), .folder = scratch_folder(),
                 .environment = WORDS("LC_ALL=C.UTF-8"), .seconds = 30},
      "gnuplot-nox");
  if (!ends_with(trim(svg), "</svg>")) {
    tool_fail("gnuplot", "gnuplot-nox", "did not draw a whole SVG");
  }
  return svg;
}

const char *plot_draw(Plot *plot, const char *script) {
  if (plot->data.count == 0) {
    return NULL;
  }
  Words names = {0};
  Words styles = {0};
  Words dashes = {0};
  FOR_EACH(series, plot->series) {
    APPEND(names, series->name);
    APPEND(styles, format("%zu", series->style));
    APPEND(dashes, series->dashed ? "1" : "0");
  }
  plot_texts(plot, "name", names);
  plot_texts(plot, "note", plot->notes);
  return run_gnuplot(format("set encoding utf8\n%s\narray style[%zu] = [%s]\narray dashed[%zu] = "
                            "[%s]\n$data << END\n%s\nEND\n%s%s",
                            join(plot->settings, "\n"), styles.count, join(styles, ", "),
                            dashes.count, join(dashes, ", "), join(plot->data, "\n"),
                            asset_text("plots/style.gp"),
                            asset_text(format("plots/%s.gp", script))));
}

const char *gnuplot_version(void) {
  const char *const version = tool_version("gnuplot", "gnuplot-nox");
  run_gnuplot("set terminal svg\nplot x\n");
  return version;
}
