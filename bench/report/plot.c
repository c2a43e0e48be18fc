// One figure by gnuplot.
#include <math.h>
#include <string.h>

#include "process/tool.h"
#include "report/drawing.h"
#include "report/report.h"

#define RING_LEGEND "A ring marks a point with too few runs for an interval."

// What fits the width of plots/style.gp, in its three sizes of type and in a wide font.
enum { HEADING_ROOM = 43, LINE_ROOM = 56, FOOTER_ROOM = 60 };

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

static size_t bytes_of_characters(const char *text, size_t count) {
  size_t bytes = 0;
  for (; text[bytes] != '\0' && count > 0; count--) {
    while (((uint8_t)text[++bytes] & 0xC0) == 0x80) {
    }
  }
  return bytes;
}

#define DIGITS "0123456789"

// The end of a path says most. The end of a number would read as another, so it goes too.
static const char *cut_down(const char *text, size_t room) {
  const size_t length = count_characters(text);
  if (length <= room) {
    return text;
  }
  const char *const cut = text + bytes_of_characters(text, length - room + 1);
  const size_t split_digits = strchr(DIGITS, cut[-1]) != NULL ? strspn(cut, DIGITS) : 0;
  return format("…%s", cut[split_digits] != '\0' ? cut + split_digits : cut);
}

static Words wrapped(const char *text, size_t room) {
  const Words words = split_blanks(text);
  Words lines = WORDS("");
  FOR_EVERY(word, words) {
    const char **const last = &lines.items[lines.count - 1];
    const char *const longer = trim(format("%s %s", *last, word));
    if (**last == '\0' || count_characters(longer) <= room) {
      *last = longer;
    } else {
      APPEND(lines, word);
    }
  }
  return lines;
}

// Also sets ARRAY_width, the length of the longest, for the margins.
void plot_texts(Plot *plot, const char *array, Words texts, size_t room) {
  size_t width = 0;
  APPEND(plot->settings, format("array %s[%zu]", array, texts.count));
  for (size_t i = 0; i < texts.count; i++) {
    plot_text(plot, format("%s[%zu]", array, i + 1), cut_down(texts.items[i], room));
    width = LARGER(width, SMALLER(count_characters(texts.items[i]), room));
  }
  plot_number(plot, format("%s_width", array), (double)width);
}

Plot plot_begin(const char *title, const char *subtitle, const char *footer) {
  return (Plot){.title = title, .explanations = WORDS(subtitle), .footer = footer};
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
  APPEND(plot->data, format("%zu %.6g %.6g %.6g %.6g %.6g %.6g %.6g %d", plot->series.count,
                            point.x, point.y.value, point.y.low, point.y.high, point.extra[0],
                            point.extra[1], point.extra[2], point.y.rough));
  if (point.value != NULL) {
    APPEND(plot->values, (PointValue){.series = plot->series.count - 1,
                                      .x = point.x,
                                      .place = point.place,
                                      .value = point.value});
  }
  plot->has_rough = plot->has_rough || point.y.rough;
  APPEND(plot->notes, point.note != NULL ? point.note : "");
  extent_include(&plot->x, point.x);
  extent_include(&plot->y, point.y.low);
  extent_include(&plot->y, point.y.high);
}

static const char *tick_label(double value) {
  if (value >= 1e6) {
    return format("%gM", value / 1e6);
  }
  return value >= 1000 ? format("%gk", value / 1000) : format("%g", value);
}

// Which leading digits get a tick, in tenths.
static Words leading_digits(double decades) {
  if (decades < 1) {
    return WORDS("10", "15", "20", "30", "50", "70");
  }
  return decades < 2.9 ? WORDS("10", "20", "50") : WORDS("10");
}

void plot_log_axis(Plot *plot, const char *axis, const char *label, Extent extent) {
  if (extent.max <= 0) {
    return;
  }
  const double decades = log10(extent.max / extent.min);
  const double margin = pow(10, 0.05 + 0.03 * decades);
  const double min = extent.min / margin;
  const double max = extent.max * margin;
  const Words leading = leading_digits(decades);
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
  APPEND(plot->settings, format("set logscale %s; set %srange [%g:%g]; set %slabel %s offset %s; "
                                "set %stics nomirror out scale 0.5,0 (%s)",
                                axis, axis, min, max, axis, quote(label),
                                *axis == 'x' ? "0,0.9" : "1.3,0", axis, join(ticks, ", ")));
}

static const char *run_gnuplot(const char *script) {
  const char *const path = scratch_path("figure.gp");
  write_file(path, script);
  // -d keeps the user's own start-up file out. The script is named, since on stdin errors do not
  // stop it.
  Error error = {0};
  const char *const svg =
      tool_run(&(Command){.words = WORDS("gnuplot", "-d", strrchr(path, '/') + 1),
                          .folder = scratch_folder(),
                          .environment = WORDS("LC_ALL=C.UTF-8"),
                          .seconds = 30},
               "gnuplot-nox", &error);
  if (!ends_with(trim(svg), "</svg>")) {
    set_tool_error(&error, "gnuplot", "gnuplot-nox", "did not draw a whole SVG");
  }
  exit_on_error(&error);
  return svg;
}

const char *plot_draw(Plot *plot, const char *script) {
  if (plot->data.count == 0) {
    return NULL;
  }
  const Words names = names_of(NAMED(plot->series));
  const Words styles = MAP(Words, series, plot->series, format("%zu", series.style));
  const Words dashes = MAP(Words, series, plot->series, series.dashed ? "1" : "0");
  const char *const own = asset_text(format("plots/%s.gp", script));
  if (plot->has_rough && strstr(own, "rough(") != NULL) {
    APPEND(plot->explanations, RING_LEGEND);
  }
  Words explanation = {0};
  FOR_EVERY(text, plot->explanations) {
    APPEND_ALL(explanation, wrapped(text, LINE_ROOM));
  }
  const size_t longest_note = HIGHEST(size_t, note, plot->notes, count_characters(note));
  const size_t note_width = SMALLER(longest_note, LINE_ROOM / 2);
  plot_texts(plot, "heading", wrapped(plot->title, HEADING_ROOM), HEADING_ROOM);
  plot_texts(plot, "subheading", explanation, LINE_ROOM);
  plot_texts(plot, "footer", wrapped(plot->footer, FOOTER_ROOM), FOOTER_ROOM);
  plot_texts(plot, "name", names, LINE_ROOM - note_width - 2);
  plot_texts(plot, "note", plot->notes, LINE_ROOM / 2);
  return run_gnuplot(format("set encoding utf8\n%s\narray style[%zu] = [%s]\narray dashed[%zu] = "
                            "[%s]\n$data << END\n%s\nEND\n%s%s",
                            join(plot->settings, "\n"), styles.count, join(styles, ", "),
                            dashes.count, join(dashes, ", "), join(plot->data, "\n"),
                            asset_text("plots/style.gp"), own));
}

const char *gnuplot_version(void) {
  Error error = {0};
  const char *const version = tool_version("gnuplot", "gnuplot-nox", &error);
  exit_on_error(&error);
  run_gnuplot("set terminal svg\nplot x\n");
  return version;
}

Output open_for_figures(const char *folder, const char *json_name) {
  gnuplot_version();
  const Output output = output_open(folder);
  output_claim(folder, WORDS(json_name));
  return output;
}
