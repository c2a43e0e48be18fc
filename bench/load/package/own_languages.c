// The languages that a headroom.yaml adds or changes.
#include "load/package/contents.h"

static const double LEAST_TIME_FACTOR = 0.1;
static const double MOST_TIME_FACTOR = 100;

// Each with its dot.
static const char *read_extensions(const Setting *setting) {
  Words extensions = {0};
  FOR_EVERY(word, setting_words(setting)) {
    APPEND(extensions, *word == '.' ? word : format(".%s", word));
  }
  return join(extensions, " ");
}

static double read_time_factor(const Setting *row, double otherwise) {
  const Setting *const setting = setting_given(row, "time_factor");
  if (setting == NULL) {
    return otherwise;
  }
  const char *const text = setting_value(setting, "");
  double factor;
  if (!parse_decimal(text, &factor) || factor < LEAST_TIME_FACTOR || factor > MOST_TIME_FACTOR) {
    refuse_setting(
        setting, "the time_factor of %s is '%s', expected a number from %g to %g, such as 3 or 1.5",
        row->key, text, LEAST_TIME_FACTOR, MOST_TIME_FACTOR);
    return otherwise;
  }
  return factor;
}

static Language read_language(const Setting *row, Language language) {
  check_keys(row, "extensions build run package version time_factor", NULL);
  language.time_factor = read_time_factor(row, language.time_factor);
  const Setting *const extensions = setting_at(row, "extensions");
  if (extensions != NULL) {
    language.extensions = read_extensions(extensions);
  }
  // What another build line reads is unknown, so its builds are never cached.
  if (setting_at(row, "build") != NULL) {
    language.build = setting_command(setting_at(row, "build"), NULL);
    language.list_inputs = NULL;
    // It may write beside the sources, so only those that must lie in place stay there.
    language.in_place &= language.interpreted || language.empty_source != NULL;
    language.self_contained = false;
  }
  language.run = setting_command(setting_at(row, "run"), language.run);
  if (language.run == NULL && language.build != NULL) {
    language.run = "{program}";
  }
  language.package = setting_text(setting_at(row, "package"), language.package);
  if (language.extensions == NULL || language.run == NULL) {
    refuse_setting(row, "the language %s needs 'extensions', and 'build' or 'run'", row->key);
    return language;
  }
  Words words;
  shell_split(language.build != NULL ? language.build : language.run, &words);
  // With a tool of its own, it no longer shares what is known of the usual one.
  if (*words.items[0] != '{') {
    language.tool = words.items[0];
    language.version = language.newest = language.empty_source = NULL;
  }
  language.version = setting_command(setting_at(row, "version"), language.version);
  if (language.tool == NULL) {
    refuse_setting(row, "the command of %s must start with a program's name", row->key);
  }
  return language;
}

// A new language goes first, and so can take over an extension.
void read_languages(Contents *contents, const Setting *settings) {
  check_keys(settings,
             "time_limit memory_limit n reference files tolerance checker generators solutions "
             "languages include flags validator interactor passes",
             NULL);
  const Settings rows = setting_items(setting_at(settings, "languages"));
  const Languages usual = contents->task.toolchain->languages;
  Languages languages = {0};
  FOR_EACH(row, rows) {
    Language *const known = find_named(NAMED(usual), row->key);
    if (known != NULL) {
      *known = read_language(row, *known);
    } else if (row->items.count == 1 && setting_given(row, "time_factor") != NULL) {
      refuse_setting(row, "there is no language '%s'; choose from %s", row->key,
                     join(names_of(NAMED(usual)), ", "));
    } else {
      APPEND(languages,
             read_language(row, (Language){.name = row->key, .title = plain_name(row->key)}));
    }
  }
  APPEND_ALL(languages, usual);
  contents->task.toolchain->languages = languages;
}

// Which Python runs a file depends on the machine, so PyPy has CPython's unless it has its own.
static double given_factor(Languages languages, const Language *language) {
  const Language *const python = find_named(NAMED(languages), "python3");
  return language->time_factor == 0 && same_text(language->name, "pypy") ? python->time_factor
                                                                         : language->time_factor;
}

void take_time_factors(Task *task) {
  const Languages languages = task->toolchain->languages;
  Words clauses = {0};
  FOR_EACH(language, languages) {
    const double factor = given_factor(languages, language);
    if (factor != 0 && factor != 1) {
      APPEND(task->outline.time_factors,
             (TimeFactor){.language = language->name, .factor = factor});
      APPEND(clauses, format("by %g for %s", factor, language->title));
    }
  }
  if (clauses.count > 0) {
    const char *const last = clauses.items[--clauses.count];
    APPEND(task->outline.notes, format("The time limit is multiplied %s%s%s.", join(clauses, ", "),
                                       clauses.count > 0 ? " and " : "", last));
  }
}
