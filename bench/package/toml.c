// A TOML file as settings. Augeas parses it, being the one C library in Debian 12 that can.
#include <augeas.h>
#include <string.h>

#include "package/toml.h"

enum { MOST_BYTES = 1 << 16 };

typedef struct Document {
  augeas *parser;
  const char *text;
  Setting top;
} Document;

// It takes a while to compile its grammar, so all files share one.
static augeas *shared_parser(void) {
  static augeas *parser;
  if (parser == NULL) {
    parser = require_memory(aug_init(
        "/", NULL, AUG_NO_MODL_AUTOLOAD | AUG_NO_LOAD | AUG_ENABLE_SPAN | AUG_NO_ERR_CLOSE));
  }
  return parser;
}

// The grammar wants a last line end, and no comment after a table's name. It also looks for escapes
// in 'literal strings', where titles have TeX: so those lose their backslashes.
static const char *fit_for_grammar(const char *text) {
  FILE *const stream = text_begin();
  FOR_EVERY(line, split_lines(text)) {
    const bool is_title = line[strspn(line, " \t")] == '[';
    const size_t length = is_title ? strcspn(line, "#") : strlen(line);
    const char *const value = line + strcspn(line, "'\"");
    for (const char *at = line; at < line + length; at++) {
      if (*at != '\\' || *value != '\'') {
        fputc(*at, stream);
      }
    }
    fputc('\n', stream);
  }
  return text_end(stream);
}

static Words nodes_at(const Document *document, const char *pattern) {
  char **paths = NULL;
  const int count = aug_match(document->parser, pattern, &paths);
  Words nodes = {0};
  for (int i = 0; i < count; i++) {
    APPEND(nodes, format("%s", paths[i]));
    free(paths[i]);
  }
  free((void *)paths);
  return nodes;
}

static const char *value_of(const Document *document, const char *node) {
  const char *value = NULL;
  aug_get(document->parser, node, &value);
  return value != NULL ? format("%s", value) : NULL;
}

static bool is_labelled(const Document *document, const char *node, const char *start) {
  const char *label = NULL;
  aug_label(document->parser, node, &label);
  return label != NULL && starts_with(label, start);
}

// An empty one, named by the node.
static Setting setting_of_node(const Document *document, const char *node) {
  Setting setting = {.key = value_of(document, node),
                     .file = document->top.file,
                     .line = 1,
                     .error = document->top.error};
  unsigned start = 0;
  aug_span(document->parser, node, NULL, NULL, NULL, NULL, NULL, &start, NULL);
  for (size_t i = 0; i < start; i++) {
    setting.line += document->text[i] == '\n';
  }
  return setting;
}

static void add_once(Setting *map, Setting item) {
  if (find_named(NAMED(map->items), item.key) != NULL) {
    refuse_setting(&item, "'%s' is given twice", item.key);
  }
  APPEND(map->items, item);
}

static void add_entries(const Document *document, const char *table, Setting *map) {
  map->is_map = true;
  FOR_EVERY(node, nodes_at(document, format("%s/entry", table))) {
    const char *const value = format("%s/*[1]", node);
    Setting entry = setting_of_node(document, node);
    entry.text = value_of(document, value);
    entry.is_plain = !is_labelled(document, value, "string");
    add_once(map, entry);
  }
}

static void add_table(Document *document, const char *node) {
  Setting table = setting_of_node(document, node);
  Setting list = table;
  add_entries(document, node, &table);
  if (!is_labelled(document, node, "@table")) {
    add_once(&document->top, table);
    return;
  }
  if (LOCATE(item, document->top.items,
             same_text(item->key, list.key) && !item->is_map && item->text == NULL) == NULL) {
    add_once(&document->top, list);
  }
  APPEND(((Setting *)find_named(NAMED(document->top.items), list.key))->items, table);
}

const Setting *toml_read(const char *path, const char *shown, Error *error) {
  if (!check_readable(path, error)) {
    return NULL;
  }
  if (file_size(path) > MOST_BYTES) {
    return set_error(error, "%s is larger than %s, which is the limit", shown,
                     show_kib(MOST_BYTES / 1024));
  }
  Document document = {shared_parser(), fit_for_grammar(read_text(path)),
                       .top = {.file = shown, .line = 1, .error = error}};
  aug_rm(document.parser, "/toml");
  aug_rm(document.parser, "/augeas/text");
  aug_set(document.parser, "/text", document.text);
  if (aug_text_store(document.parser, "Toml.lns", "/text", "/toml") != 0) {
    const char *const line = value_of(&document, "/augeas/text/toml/error/line");
    return line != NULL ? set_error(error, "%s: line %s: this is not TOML that headroom can read",
                                    shown, line)
                        : set_error(error, "cannot read %s without Augeas's grammar of TOML: %s",
                                    shown, "apt-get install augeas-lenses");
  }
  add_entries(&document, "/toml", &document.top);
  FOR_EVERY(node, nodes_at(&document, "/toml/*[label() = 'table' or label() = '@table']")) {
    add_table(&document, node);
  }
  return has_error(error) ? NULL : NEW(Setting, document.top);
}
