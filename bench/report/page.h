// A Markdown document with figures, written both as it is and as one self-contained HTML page.
#ifndef HEADROOM_PAGE_H
#define HEADROOM_PAGE_H

#include "base/output.h"
#include "base/table.h"

typedef struct Picture {
  const char *path;
  const char *svg;
} Picture;

typedef struct Page {
  Output *output;
  LIST_OF(Picture) pictures;
} Page;

// Writes the figure into plots/, under a safe form of `name`, and gives its Markdown. NULL for
// NULL.
const char *page_figure(Page *page, const char *name, const char *description, const char *svg);

// The Markdown for a table, or NULL for one with only its heading.
const char *page_table(Table table);

// Writes the file `name` and index.html.
void page_finish(const Page *page, const char *name, const char *markdown);

#endif
