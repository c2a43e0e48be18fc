// One figure by gnuplot. The scripts in plots/ say how it looks; this hands them its text as quoted
// variables and its numbers as a data block, so that no name can be taken for a command.
#ifndef HEADROOM_PLOT_H
#define HEADROOM_PLOT_H

#include "base/words.h"
#include "stats/stats.h"

// The columns of $data, after the series' number.
typedef struct Point {
  double x;
  Estimate y;
  double extra[3];
  const char *note; // note[row], counted from 1
} Point;

typedef struct Series {
  const char *name;
  size_t style; // picks the colour and the marker
  bool dashed;
} Series;

// The least and the greatest positive value seen.
typedef struct Extent {
  double min;
  double max;
} Extent;

typedef struct Plot {
  Words settings;
  LIST_OF(Series) series;
  Words data;
  Words notes;
  Extent x; // these two grow with each point
  Extent y;
} Plot;

Plot plot_begin(const char *title, const char *subtitle, const char *footer);
void plot_number(Plot *plot, const char *variable, double value);
void plot_text(Plot *plot, const char *variable, const char *text);
void plot_texts(Plot *plot, const char *array, Words texts);

// A series exists from its first point on. Its points must come together.
void plot_point(Plot *plot, Series series, Point point);

void extent_include(Extent *extent, double value);

// A logarithmic "x" or "y" axis that holds the extent with a margin, with round ticks.
void plot_log_axis(Plot *plot, const char *axis, const char *label, Extent extent);

// The SVG from plots/SCRIPT.gp, or NULL for a plot without points.
const char *plot_draw(Plot *plot, const char *script);

// Draws a trivial figure first, and exits with the remedy if that does not work.
const char *gnuplot_version(void);

#endif
