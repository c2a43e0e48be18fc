// gnuplot's figures inside a page.
#ifndef HEADROOM_PICTURES_H
#define HEADROOM_PICTURES_H

#include "report/drawing.h"

// For an <img>.
const char *picture_address(const Picture *picture);

// A line plot as markup that templates/plots.js can reach into, with the table of its values.
// `number` keeps its ids apart from those of the page's other figures.
const char *html_line_plot(const Picture *picture, size_t number);

#endif
