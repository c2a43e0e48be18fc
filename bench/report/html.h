// A document's Markdown as one self-contained page.
#ifndef HEADROOM_HTML_H
#define HEADROOM_HTML_H

#include "report/drawing.h"

// A line that starts so stands for the PagePart whose number follows. No text of a user's can:
// there a '<' is always escaped.
#define PART_LEAD "<part "

// The part that a line stands for, or NULL.
const PagePart *part_of_line(const Page *page, const char *line);

// `markdown` ends in a line end.
const char *render_page(const Page *page, const char *markdown);

#endif
