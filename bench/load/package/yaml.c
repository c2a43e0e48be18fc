// From libyaml's events to a tree of settings.
#include <string.h>
#include <yaml.h>

#include "load/package/settings.h"
#include "model/finder.h"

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
  size_t merged; // keys, which aliases can multiply
  Words *repeats;
  Error *error;
} Parsing;

// Of an event, what is needed and needs no freeing.
typedef struct Step {
  yaml_event_type_t type;
  const char *text;
  const char *anchor;
  size_t line;
  bool is_plain; // without quotes, and not tagged as a string
} Step;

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
  Step step = {.type = event.type, .line = event.start_mark.line + 1};
  if (is_node) {
    step.anchor = copy_if_any(event.data.alias.anchor);
  }
  if (event.type == YAML_SCALAR_EVENT) {
    step.text = copy_if_any(event.data.scalar.value);
    step.is_plain = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                    !same_text((const char *)event.data.scalar.tag, YAML_STR_TAG);
  }
  yaml_event_delete(&event);
  return step;
}

// The map's own keys win, and then those that come first. libyaml leaves this to its caller, and
// Debian's libfyaml refuses a map that is merged where it is written.
static void merge_into(Parsing *parsing, Setting *map, Setting merged) {
  const bool is_list = !merged.is_map && merged.text == NULL;
  const Settings sources = is_list ? merged.items : (Settings){.items = &merged, .count = 1};
  FOR_EACH(source, sources) {
    parsing->merged += source->items.count;
    if (!source->is_map) {
      refuse_setting(&merged, "<< must be given a map, or a list of maps");
    } else if (parsing->merged > MOST_FILES) {
      refuse_setting(&merged, "more than %s keys are merged, which is the limit",
                     show_count(MOST_FILES));
    }
    if (has_error(parsing->error)) {
      return;
    }
    FOR_EVERY(item, source->items) {
      if (find_named(NAMED(map->items), item.key) == NULL) {
        APPEND(map->items, item);
      }
    }
  }
}

// YAML forbids a repeated key, but scripts append them and problemtools takes the last.
static void add_item(const Parsing *parsing, Setting *owner, Setting item) {
  Setting *const earlier = item.key != NULL ? find_named(NAMED(owner->items), item.key) : NULL;
  if (earlier == NULL) {
    APPEND(owner->items, item);
    return;
  }
  *earlier = item;
  words_add_once(parsing->repeats,
                 format("'%s' on line %zu of %s", item.key, item.line, parsing->file));
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static Setting read_setting(Parsing *parsing, Step step, size_t depth) {
  const bool is_null =
      step.is_plain && words_contain(WORDS("~", "null", "Null", "NULL"), step.text);
  Settings merges = {0};
  Setting setting = {.text = is_null ? "" : step.text,
                     .is_plain = step.is_plain,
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
    Setting first = read_setting(parsing, next, depth + 1);
    first.text = setting.is_map && next.text != NULL ? next.text : first.text;
    if (setting.is_map && first.text == NULL) {
      refuse_setting(&first, "a key must be plain text; put a value that starts with { in quotes");
    }
    Setting item = setting.is_map ? read_setting(parsing, next_step(parsing), depth + 1) : first;
    item.key = setting.is_map ? first.text : NULL;
    item.line = first.line;
    if (first.is_plain && same_text(item.key, "<<")) {
      APPEND(merges, item);
    } else {
      add_item(parsing, &setting, item);
    }
  }
  for (size_t i = merges.count; i-- > 0;) { // as with any repeated key, the last wins
    merge_into(parsing, &setting, merges.items[i]);
  }
  Anchor *const earlier = find_named(NAMED(parsing->anchors), step.anchor);
  if (earlier != NULL) {
    earlier->setting = setting;
  } else if (step.anchor != NULL) {
    APPEND(parsing->anchors, (Anchor){step.anchor, setting});
  }
  return setting;
}

const char *settings_text(const char *path, const char *shown, Error *error) {
  if (!is_file(path) || !check_readable(path, error)) {
    return NULL;
  }
  if (file_size(path) > MOST_BYTES) {
    return set_error(error, "%s is larger than %s, which is the limit", shown,
                     show_kib(MOST_BYTES / 1024));
  }
  return read_text(path);
}

const Setting *settings_read(const char *path, const char *shown, Words *repeats, Error *error) {
  const char *const text = settings_text(path, shown, error);
  return text != NULL ? settings_parse(text, shown, repeats, error) : NULL;
}

const Setting *settings_parse(const char *text, const char *shown, Words *repeats, Error *error) {
  Parsing *const parsing =
      NEW(Parsing, {.file = shown, .text = text, .repeats = repeats, .error = error});
  require_memory(yaml_parser_initialize(&parsing->parser) != 0 ? parsing : NULL);
  yaml_parser_set_input_string(&parsing->parser, (const yaml_char_t *)parsing->text,
                               strlen(parsing->text));
  Setting top = {.is_map = true, .file = shown, .line = 1, .error = error};
  for (Step step; (step = next_step(parsing)).type != YAML_STREAM_END_EVENT;) {
    if (step.type == YAML_DOCUMENT_START_EVENT) {
      const Setting document = read_setting(parsing, next_step(parsing), 0);
      if (!setting_is_empty(&document) && (!document.is_map || top.items.count > 0)) {
        refuse_setting(&document, "expected one set of lines of the form 'key: value'");
      }
      top = setting_is_empty(&document) ? top : document;
    }
  }
  yaml_parser_delete(&parsing->parser);
  return has_error(error) ? NULL : NEW(Setting, top);
}
