// Source code in a page: numbered lines, with a note under those that cost the most.
#ifndef HEADROOM_LISTING_H
#define HEADROOM_LISTING_H

#include "report/drawing.h"

typedef struct ListedLine {
  size_t number;
  const char *text;
  const char *note;   // or NULL
  const char *anchor; // for links to it; or NULL
} ListedLine;

typedef LIST_OF(ListedLine) ListedLines;

// HTML. All that it takes is plain text.
const char *html_listing(const char *title, ListedLines lines);

// "dp.c:11", with the folders if a hot line in another file would have the same name.
const char *place_of_line(Reasons all, const BlamedLine *line);

// Markdown that links to these files of impl/. In the page they are listed, in a fold.
const char *page_sources(Page *page, Words paths);

// Only for the page: a fold with those of these reasons' hot lines that no listing has shown yet.
const char *page_other_hot_lines(Page *page, Reasons reasons);

#endif
