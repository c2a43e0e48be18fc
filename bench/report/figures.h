// The study's figures. An implementation keeps its colour and marker in all of them.
#ifndef HEADROOM_FIGURES_H
#define HEADROOM_FIGURES_H

#include "report/plot.h"
#include "results/results.h"

typedef struct Figure {
  const char *name;     // of its script, and of its file
  const char *question; // that it answers
  bool per_problem;
  void (*fill)(Plot *plot, const Results *results, const Outline *outline);
  const char *how_to_read;
} Figure;

typedef LIST_OF(const Figure) Gallery;
extern const Gallery figures;

// The SVG, or NULL when the results hold nothing for it. `outline` is NULL unless it is per
// problem. A `tag` that is not NULL follows the title in brackets.
const char *figure_draw(const Figure *figure, const Results *results, const Outline *outline,
                        const char *tag);
const char *figure_name(const Figure *figure, const Outline *outline);
const char *figure_title(const Figure *figure, const Outline *outline);

// For a figure that overlays two runs: one kernel's times against N, and then the axes.
void add_growth_curve(Plot *plot, const Results *results, const Outline *outline, const char *impl,
                      Series series);
void finish_growth_plot(Plot *plot, const Outline *outline);

#endif
