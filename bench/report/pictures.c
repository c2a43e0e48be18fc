#include "report/pictures.h"

#include <string.h>

// gnuplot writes these again and again, though they are SVG's defaults.
static const char *without_defaults(const char *tag) {
  FOR_EVERY(idle, WORDS(" stroke-linecap=\"butt\"", " stroke-linejoin=\"miter\"",
                        " stroke-width=\"1.00\"", " text-anchor=\"start\"")) {
    tag = replace_all(tag, idle, "");
  }
  return tag;
}

// Tags and the texts between them, in order. In a text, gnuplot has escaped every '<'.
static Words pieces_of(const char *svg) {
  Words pieces = {0};
  for (const char *rest = strstr(svg, "<svg"); rest != NULL && *rest != '\0';) {
    const size_t length = *rest == '<' ? strcspn(rest, ">") + 1 : strcspn(rest, "<");
    const char *const piece = copy_text(rest, strnlen(rest, length));
    APPEND(pieces, piece);
    rest += strlen(piece);
  }
  return pieces;
}

// It draws the same in far fewer bytes. The titles go too: a browser would show them on hover.
static Words lean_pieces(const char *svg) {
  Words lean = WORDS(""); // so that there is always a last one
  bool in_title = false;
  FOR_EVERY(piece, pieces_of(svg)) {
    if (in_title || same_text(piece, "<title>")) {
      in_title = !same_text(piece, "</title>");
    } else if (same_text(piece, "</g>") && starts_with(lean.items[lean.count - 1], "<g fill=")) {
      lean.count--; // an empty group
    } else if (*piece == '<') {
      APPEND(lean, without_defaults(piece));
    } else if (*trim(piece) != '\0') {
      APPEND(lean, piece);
    }
  }
  return lean;
}

const char *picture_address(const Picture *picture) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const char *const svg = join(lean_pieces(picture->svg), "");
  const size_t size = strlen(svg);
  FILE *const stream = text_begin();
  fputs("data:image/svg+xml;base64,", stream);
  for (size_t start = 0; start < size; start += 3) {
    uint32_t bits = 0;
    for (size_t i = start; i < start + 3; i++) {
      bits = bits << 8 | (i < size ? (uint8_t)svg[i] : 0U);
    }
    for (size_t i = 0; i < 4; i++) {
      fputc(start + i <= size ? alphabet[bits >> (18 - 6 * i) & 63] : '=', stream);
    }
  }
  return text_end(stream);
}

// gnuplot numbers what it draws, and a line plot draws all its series in each round.
static const char *inline_tag(const char *tag, const Picture *picture, size_t number) {
  const char *const drawn = "<g id=\"gnuplot_plot_";
  if (starts_with(tag, drawn)) {
    const size_t place = strtoul(tag + strlen(drawn), NULL, 10) - 1;
    return format("<g data-series=\"%zu\">", place % picture->series.count);
  }
  if (starts_with(tag, "<svg")) {
    return format("<svg role=\"group\" aria-label=\"%s\"%s", escape_html(picture->description),
                  tag + strlen("<svg"));
  }
  FOR_EVERY(lead, WORDS(" id='", " id=\"", "href='#", "url(#")) {
    tag = replace_all(tag, lead, format("%sfigure%zu-", lead, number));
  }
  return tag;
}

static const char *value_at(PointValues values, size_t series, double x) {
  FOR_EACH(each, values) {
    if (each->series == series && each->x == x) {
      return each->value;
    }
  }
  return "";
}

// A column for each series, and a row for each place on the x axis.
static Words value_rows(const Picture *picture) {
  const Words names = MAP(Words, name, picture->series, format("<th>%s", escape_html(name)));
  Words rows = WORDS(format("<tr><td>%s", join(names, "")));
  const PointValues by_x = MAP(PointValues, each, picture->values, each);
  SORT_BY(each, by_x, each.x);
  FOR_EACH(each, by_x) {
    if (each > by_x.items && each[-1].x == each->x) {
      continue;
    }
    Words cells = WORDS(format("<tr><th>%s", escape_html(each->place)));
    for (size_t series = 0; series < picture->series.count; series++) {
      APPEND(cells, format("<td>%s", escape_html(value_at(by_x, series, each->x))));
    }
    APPEND(rows, join(cells, ""));
  }
  return rows;
}

const char *html_line_plot(const Picture *picture, size_t number) {
  const Words pieces = lean_pieces(picture->svg);
  FOR_EACH(piece, pieces) {
    *piece = **piece == '<' ? inline_tag(*piece, picture, number) : *piece;
  }
  return format("<figure class=\"lines\">%s\n<details><summary>Its values, as a table</summary>"
                "%s</details></figure>",
                join(pieces, ""), scrolling_table(picture->description, "", value_rows(picture)));
}
