#include "load/library_checker/toml.h"

#include "model/finder.h"

enum { MOST_BYTES = 1 << 16 };

// A table or an array that is being filled.
typedef struct Container {
  Setting *setting;
  size_t depth;
} Container;

static const char *copy_if_any(const char *text) {
  return text != NULL ? format("%s", text) : NULL;
}

// An item is complete before the next one moves it.
static void *add_value(void *parent, const struct TomlValue *value) {
  const Container *const container = parent;
  Setting *const owner = container->setting;
  APPEND(owner->items, (Setting){.key = copy_if_any(value->key),
                                 .text = copy_if_any(value->text),
                                 .is_map = value->type == TOML_TYPE_TABLE,
                                 .file = owner->file,
                                 .line = value->line,
                                 .error = owner->error,
                                 .type = value->type});
  Setting *const added = &owner->items.items[owner->items.count - 1];
  if (container->depth == MOST_DEPTH) {
    return refuse_setting(added, "this is nested more than %d deep, which is the limit",
                          MOST_DEPTH);
  }
  return NEW(Container, {.setting = added, .depth = container->depth + 1});
}

static void refuse_syntax(void *top, size_t line, const char *reason) {
  Setting place = *((const Container *)top)->setting;
  place.line = line;
  refuse_setting(&place, "this is not TOML: %s", reason);
}

const Setting *toml_read(const char *path, const char *shown, Error *error) {
  if (!check_readable(path, error)) {
    return NULL;
  }
  if (file_size(path) > MOST_BYTES) {
    return set_error(error, "%s is larger than %s, which is the limit", shown,
                     show_kib(MOST_BYTES / 1024));
  }
  Setting *const top = NEW(Setting, {.is_map = true, .file = shown, .line = 1, .error = error});
  toml_walk(read_text(path), (struct TomlVisitor){.visit = add_value, .refuse = refuse_syntax},
            &(Container){.setting = top});
  return has_error(error) ? NULL : top;
}

const char *toml_type_name(enum TomlType type) {
  static const char *const names[] = {
      [TOML_TYPE_NONE] = "nothing",           [TOML_TYPE_TABLE] = "a table",
      [TOML_TYPE_ARRAY] = "an array",         [TOML_TYPE_STRING] = "a string",
      [TOML_TYPE_INTEGER] = "a whole number", [TOML_TYPE_FLOAT] = "a number with a fraction",
      [TOML_TYPE_BOOLEAN] = "true or false",  [TOML_TYPE_DATE] = "a date or a time"};
  return names[type];
}

const Setting *toml_at(const Setting *table, const char *key, enum TomlType type) {
  const Setting *const found = setting_given(table, key);
  if (found == NULL || found->type == type ||
      (found->type == TOML_TYPE_INTEGER && type == TOML_TYPE_FLOAT)) {
    return setting_at(table, key);
  }
  return refuse_setting(found, "%s must be %s, not %s", key,
                        type == TOML_TYPE_FLOAT ? "a number" : toml_type_name(type),
                        toml_type_name(found->type));
}
