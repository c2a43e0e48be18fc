#include "load/package/settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void *refuse_setting(const Setting *setting, const char *pattern, ...) {
  char message[4096];
  va_list arguments;
  va_start(arguments, pattern);
  vsnprintf(message, sizeof message, pattern, arguments);
  va_end(arguments);
  return set_error(setting->error, "%s: line %zu: %s", setting->file, setting->line,
                   printable(shorten(message, sizeof message / 2)));
}

bool setting_is_empty(const Setting *setting) {
  return setting == NULL || same_text(setting->text, "");
}

static const char *name_of(const Setting *setting) {
  return setting->key != NULL ? setting->key : "an item";
}

Settings setting_items(const Setting *map) {
  if (!setting_is_empty(map) && !map->is_map) {
    refuse_setting(map, "%s must hold lines of the form 'key: value'", name_of(map));
  }
  return map != NULL && map->is_map ? map->items : (Settings){0};
}

const Setting *setting_given(const Setting *map, const char *key) {
  const Settings items = setting_items(map);
  return find_named(NAMED(items), key);
}

const Setting *setting_at(const Setting *map, const char *key) {
  const Setting *const found = setting_given(map, key);
  return setting_is_empty(found) ? NULL : found;
}

const char *setting_text(const Setting *setting, const char *otherwise) {
  if (setting != NULL && setting->text == NULL) {
    refuse_setting(setting, "%s must be one value, not a list or a map", name_of(setting));
  }
  return setting != NULL && setting->text != NULL ? setting->text : otherwise;
}

const char *setting_value(const Setting *setting, const char *otherwise) {
  const char *const text = setting_text(setting, otherwise);
  if (setting == NULL || !setting->is_plain || !isdigit((uint8_t)text[*text == '-'])) {
    return text;
  }
  const char *const digits = replace_all(text, "_", "");
  if (starts_with(digits, "0x") || starts_with(digits, "0o")) {
    char *end;
    const uint64_t whole = strtoull(digits + 2, &end, digits[1] == 'x' ? 16 : 8);
    if (*end == '\0') {
      return format("%" PRIu64, whole);
    }
  }
  return parse_decimal(digits, &(double){0}) ? digits : text;
}

double setting_number(const Setting *setting, double least, double otherwise) {
  double value = otherwise;
  const char *const text = setting_value(setting, NULL);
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
  const char *const text = setting_value(setting, NULL);
  if (text != NULL && !parse_ms(text, &ms)) {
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

Words setting_names(const Setting *setting) {
  return setting != NULL && setting->text != NULL ? WORDS(setting->text) : setting_words(setting);
}

const char *setting_command(const Setting *setting, const char *otherwise) {
  if (setting == NULL) {
    return otherwise;
  }
  if (setting_words(setting).count == 0) {
    refuse_setting(setting, "%s holds no command", setting->key);
  }
  if (has_error(setting->error)) {
    return "false"; // a line that can still be split
  }
  return setting->text != NULL ? trim(setting->text) : shell_command(setting_words(setting));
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
