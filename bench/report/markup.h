// Small pieces of HTML, and the ways in which users' text gets into them.
#ifndef HEADROOM_MARKUP_H
#define HEADROOM_MARKUP_H

#include "base/base.h"

// Fit for an element's text and for an attribute in double quotes.
const char *escape_html(const char *text);

// Fit for a file's name or an anchor.
const char *slug(const char *text);

// Of a file, by its path from the page's folder. It is fit for HTML and for Markdown.
const char *file_address(const char *path);

// Wherever this plain text stands in a page's prose or tables, it leads to the address.
typedef struct PageLink {
  const char *text;
  const char *address;
} PageLink;

typedef LIST_OF(PageLink) PageLinks;

// One line of HTML with those links. What is a link already stays as it is.
const char *with_links(const char *line, PageLinks links);

// Rows of HTML as a table that keeps its columns on any screen, and scrolls sideways.
const char *scrolling_table(const char *label, const char *attributes, Words rows);

#endif
