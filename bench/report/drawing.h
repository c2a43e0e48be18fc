// Figures, and the pages that hold them. The scripts in plots/ say how a figure looks; they get its
// text as quoted variables and its numbers as a data block, so that no name passes for a command.
#ifndef HEADROOM_DRAWING_H
#define HEADROOM_DRAWING_H

#include "report/markup.h"
#include "report/report.h"

// The columns of $data, after the series' number.
typedef struct Point {
  double x;
  Estimate y;
  double extra[3];
  const char *note; // note[row], counted from 1
  // On a line plot, what a reader who asks for this point is told: "N = 100", and its value.
  const char *place;
  const char *value;
} Point;

// Those two, of the series with this index.
typedef struct PointValue {
  size_t series;
  double x;
  const char *place;
  const char *value;
} PointValue;

typedef LIST_OF(PointValue) PointValues;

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
  const char *title;
  Words explanations; // each starts a line
  const char *footer;
  Words settings;
  LIST_OF(Series) series;
  Words data;
  Words notes;
  PointValues values;
  bool has_rough; // some point has no interval
  Extent x;       // these two grow with each point
  Extent y;
} Plot;

Plot plot_begin(const char *title, const char *subtitle, const char *footer);
void plot_number(Plot *plot, const char *variable, double value);
void plot_text(Plot *plot, const char *variable, const char *text);

// Each is cut down to `room` characters.
void plot_texts(Plot *plot, const char *array, Words texts, size_t room);
void extent_include(Extent *extent, double value);

// A series exists from its first point on. Its points must come together, and on a line plot by
// rising x.
void plot_point(Plot *plot, Series series, Point point);

// A logarithmic "x" or "y" axis that holds the extent with a margin, with round ticks.
void plot_log_axis(Plot *plot, const char *axis, const char *label, Extent extent);

// The SVG from plots/SCRIPT.gp, or NULL for a plot without points.
const char *plot_draw(Plot *plot, const char *script);

typedef struct Picture {
  const char *path;
  const char *description;
  const char *svg;
  Words series; // these two only of a line plot
  PointValues values;
} Picture;

// What the document and the page say in different ways.
typedef struct PagePart {
  const char *markdown;
  const char *html;
} PagePart;

typedef struct Page {
  Output *output;
  LIST_OF(Picture) pictures;
  LIST_OF(PagePart) parts;
  PageLinks links;
  Words scripts;   // by their names in templates/
  Reasons reasons; // whose lines are marked in its listings
} Page;

// As output_claim: for the file `name`, index.html and these figures; and for the files of impl/.
void claim_page(const char *folder, const char *name, Words figure_names);
void claim_sources(const char *folder);

// Each gives Markdown: NULL for a plot without points, for a table with only its heading, and for
// no sentences. The first draws as plot_draw does, into plots/, under a safe form of `name`.
const char *page_figure(Page *page, const char *name, Plot *plot, const char *script);
const char *page_table(Table table);
const char *page_list(Words sentences);

// Markdown for what its tests catch, and then for the grid itself.
const char *page_grid(const RunGrid *grid);

// Unless it is NULL.
void add_block(Words *blocks, const char *markdown);

// A paragraph of its own, which becomes `markdown` in the document and `html` in the page. The
// first may be empty.
const char *page_part(Page *page, const char *markdown, const char *html);

// A new id for an element. Wherever the page says `text`, that links to it.
const char *page_anchor(Page *page, const char *text);

// Before linking to a file of impl/.
void page_source(Page *page, const char *path);

// The file of an implementation or a reader in that folder of impl/, or NULL if headroom has none.
const char *rung_source(const char *folder, const char *name);

// The implementations of a problem, for KIND_KERNEL, or the readers, each with its source.
const char *describe_rungs(Page *page, View view, Kind kind);

// Markdown that stays hidden until its summary is clicked. The summary is plain text.
const char *page_fold(const char *summary, const char *markdown);

// Writes the file `name` and index.html.
void page_finish(const Page *page, const char *name, const char *markdown);

// The study's figures. An implementation keeps its colour and marker in all of them.
typedef struct Figure {
  const char *name;     // of its script, and of its file
  const char *question; // that it answers
  bool per_problem;
  void (*fill)(Plot *plot, View view);
  const char *how_to_read;
  const char *script; // if that has another name
} Figure;

typedef LIST_OF(const Figure) Gallery;
extern const Gallery figures;

// Two of those: what each step removed, of the kernels or solutions, and of the readers.
void fill_causes(Plot *plot, View view);
void fill_reader_causes(Plot *plot, View view);

const char *figure_name(const Figure *figure, const Outline *outline);

// NULL when the results hold nothing for it. A `tag`, if any, follows its name and its title.
const char *figure_on_page(Page *page, const Figure *figure, View view, const char *tag);

// For other figures of the cost for each value against N: one kernel's curve, one point, and then
// the axes with the outline's marks.
void add_growth_curve(Plot *plot, View view, const char *impl, Series series);
void plot_cost_at(Plot *plot, Series series, uint32_t length, Estimate ms);
void finish_growth_plot(Plot *plot, const Outline *outline);

#endif
