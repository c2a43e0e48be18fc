#include "package/settings.h"

#include <stdarg.h>
#include <string.h>
#include <yaml.h>

#include "problem/finder.h"

enum { MOST_BYTES = 1 << 18 };

typedef struct Anchor {
  const char *name;
  Setting setting;
} Anchor;

typedef struct Parsing {
  yaml_parser_t parser;
  const char *file;
  const char *text;
  LIST_OF(Anchor) anchors;
  Error *error;
} Parsing;

// Of an event, what is needed and needs no freeing.
typedef struct Step {
  yaml_event_type_t type;
  const char *text;
  const char *anchor;
  size_t line;
} Step;

void *refuse_setting(const Setting *setting, const char *pattern, ...) {
  char message[4096];
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(message, sizeof message, pattern, arguments);
  va_end(arguments);
  return set_error(setting->error, "%s: line %zu: %s", setting->file, setting->line,
                   printable(message));
}

static const char *copy_if_any(const yaml_char_t *text) {
  return text != NULL ? format("%s", (const char *)text) : NULL;
}

static void refuse_syntax(const Parsing *parsing) {
  const yaml_parser_t *const parser = &parsing->parser;
  Setting place = {
      .file = parsing->file, .line = parser->problem_mark.line + 1, .error = parsing->error};
  for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++) {
    place.line += parsing->text[i] == '\n';
  }
  const char *const problem =
      format("%s%s", parser->problem,
             parser->context != NULL && parser->context_mark.line + 1 != place.line
                 ? format(", %s from line %zu", parser->context, parser->context_mark.line + 1)
                 : "");
  refuse_setting(&place, "this is not YAML: %s", problem);
}

// After an error, the text is at its end.
static Step next_step(Parsing *parsing) {
  yaml_event_t event;
  if (!has_error(parsing->error) && yaml_parser_parse(&parsing->parser, &event) == 0) {
    refuse_syntax(parsing);
  }
  if (has_error(parsing->error)) {
    return (Step){.type = YAML_STREAM_END_EVENT};
  }
  // Every kind of event that has an anchor has it first.
  const bool is_node = event.type == YAML_ALIAS_EVENT || event.type == YAML_SCALAR_EVENT ||
                       event.type == YAML_SEQUENCE_START_EVENT ||
                       event.type == YAML_MAPPING_START_EVENT;
  const Step step = {
      event.type, event.type == YAML_SCALAR_EVENT ? copy_if_any(event.data.scalar.value) : NULL,
      is_node ? copy_if_any(event.data.alias.anchor) : NULL, event.start_mark.line + 1};
  yaml_event_delete(&event);
  return step;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static Setting read_setting(Parsing *parsing, Step step, size_t depth) {
  Setting setting = {.text = step.text,
                     .is_map = step.type == YAML_MAPPING_START_EVENT,
                     .file = parsing->file,
                     .line = step.line,
                     .error = parsing->error};
  if (depth > MOST_DEPTH) {
    refuse_setting(&setting, "this is nested more than %d deep, which is the limit", MOST_DEPTH);
  }
  if (step.type == YAML_ALIAS_EVENT) {
    const Anchor *const anchor = find_named(NAMED(parsing->anchors), step.anchor);
    if (anchor == NULL) {
      refuse_setting(&setting, "*%s names no anchor; put a pattern in quotes", step.anchor);
    }
    return anchor != NULL ? anchor->setting : setting;
  }
  for (Step next; step.type != YAML_SCALAR_EVENT &&
                  (next = next_step(parsing)).type != YAML_MAPPING_END_EVENT &&
                  next.type != YAML_SEQUENCE_END_EVENT && next.type != YAML_STREAM_END_EVENT;) {
    const Setting first = read_setting(parsing, next, depth + 1);
    if (setting.is_map && (first.text == NULL || find_named(NAMED(setting.items), first.text))) {
      refuse_setting(
          &first, first.text == NULL ? "a key must be plain text%s" : "'%s' is given twice",
          first.text != NULL ? first.text : "; put a value that starts with { in quotes");
    }
    Setting item = setting.is_map ? read_setting(parsing, next_step(parsing), depth + 1) : first;
    item.key = setting.is_map ? first.text : NULL;
    item.line = first.line;
    APPEND(setting.items, item);
  }
  if (step.anchor != NULL) {
    APPEND(parsing->anchors, (Anchor){step.anchor, setting});
  }
  return setting;
}

static bool is_empty(const Setting *setting) {
  return setting == NULL || words_contain(WORDS("", "~", "null"), setting->text);
}

const Setting *settings_read(const char *path, const char *shown, Error *error) {
  if (!is_file(path) || !check_readable(path, error)) {
    return NULL;
  }
  if (file_size(path) > MOST_BYTES) {
    return set_error(error, "%s is larger than %s, which is the limit", shown,
                     show_kib(MOST_BYTES / 1024));
  }
  Parsing *const parsing = NEW(Parsing, {.file = shown, .text = read_text(path), .error = error});
  require_memory(yaml_parser_initialize(&parsing->parser) != 0 ? parsing : NULL);
  yaml_parser_set_input_string(&parsing->parser, (const yaml_char_t *)parsing->text,
                               strlen(parsing->text));
  Setting top = {.is_map = true, .file = shown, .line = 1, .error = error};
  for (Step step; (step = next_step(parsing)).type != YAML_STREAM_END_EVENT;) {
    if (step.type == YAML_DOCUMENT_START_EVENT) {
      const Setting document = read_setting(parsing, next_step(parsing), 0);
      if (!is_empty(&document) && (!document.is_map || top.items.count > 0)) {
        refuse_setting(&document, "expected one set of lines of the form 'key: value'");
      }
      top = is_empty(&document) ? top : document;
    }
  }
  yaml_parser_delete(&parsing->parser);
  return has_error(error) ? NULL : NEW(Setting, top);
}

Settings setting_items(const Setting *map) {
  if (map != NULL && !map->is_map) {
    refuse_setting(map, "%s must hold lines of the form 'key: value'", map->key);
  }
  return map != NULL && map->is_map ? map->items : (Settings){0};
}

const Setting *setting_at(const Setting *map, const char *key) {
  const Settings items = setting_items(map);
  const Setting *const found = find_named(NAMED(items), key);
  return is_empty(found) ? NULL : found;
}

const char *setting_text(const Setting *setting, const char *otherwise) {
  if (setting != NULL && setting->text == NULL) {
    refuse_setting(setting, "%s must be one value, not a list or a map",
                   setting->key != NULL ? setting->key : "an item");
  }
  return setting != NULL && setting->text != NULL ? setting->text : otherwise;
}

double setting_number(const Setting *setting, double least, double otherwise) {
  double value = otherwise;
  const char *const text = setting_text(setting, NULL);
  if (text != NULL &&
      (!parse_decimal(replace_all(text, "_", ""), &value) || value < least || value > UINT32_MAX)) {
    refuse_setting(setting, "%s is '%s', expected a number from %g to %s%s", setting->key, text,
                   least, show_count(UINT32_MAX),
                   strchr(text, ',') != NULL ? ", written without a comma" : "");
    return otherwise;
  }
  return value;
}

double setting_ms(const Setting *setting, double otherwise) {
  double ms = otherwise;
  if (setting != NULL && !parse_ms(setting_text(setting, ""), &ms)) {
    refuse_setting(setting,
                   "%s is '%s', expected seconds, such as 2 or 0.5, or a time such as 500 ms",
                   setting->key, setting->text);
  }
  return ms;
}

Words setting_words(const Setting *setting) {
  Words words = {0};
  if (setting != NULL && setting->text == NULL && !setting->is_map) {
    words = MAP(Words, item, setting->items, setting_text(&item, ""));
  } else if (setting != NULL && !shell_split(setting_text(setting, ""), &words)) {
    refuse_setting(setting, "%s has a quote that is never closed", setting->key);
  }
  return words;
}

void check_keys(const Setting *map, const char *known, Words *strays) {
  const Words keys = split_blanks(known);
  FOR_EACH(item, setting_items(map)) {
    const char *const nearest = nearest_word(item->key, keys);
    if (words_contain(keys, item->key)) {
      continue;
    }
    if (nearest != NULL) {
      refuse_setting(item, "unknown key '%s'; did you mean '%s'?", item->key, nearest);
    } else if (strays == NULL) {
      refuse_setting(item, "unknown key '%s'; choose from %s", item->key, join(keys, ", "));
    } else {
      APPEND(*strays, item->key);
    }
  }
}
