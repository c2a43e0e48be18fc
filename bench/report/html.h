// A document's Markdown as one self-contained page.
#ifndef HEADROOM_HTML_H
#define HEADROOM_HTML_H

#include "report/drawing.h"

// A paragraph that starts so, and links to files of impl/, becomes those files, folded.
#define SOURCE_LEAD "Source: "

// `markdown` ends in a line end.
const char *render_page(const Page *page, const char *markdown);

// Fit for a file's name or an anchor.
const char *slug(const char *text);

#endif
