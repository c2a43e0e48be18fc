#include "load/verifier/environments.h"

#include <string.h>

#include "load/library_checker/toml.h"

#define SETTINGS_FILE "config.toml"
#define USUAL_FLAGS "-std=c++17 -O2 -Wall"

// Debugging information changes no code. It takes half as long again to build, and is added where
// lines are needed.
static Words without_debugging(Words flags) {
  return FILTER(Words, flag, flags, !starts_with(flag, "-g"));
}

static Environment read_environment(const Setting *table) {
  const Setting *const flags = table->is_map ? toml_at(table, "CXXFLAGS", TOML_TYPE_ARRAY) : NULL;
  const char *const compiler =
      table->is_map ? setting_text(toml_at(table, "CXX", TOML_TYPE_STRING), NULL) : NULL;
  if (compiler == NULL) {
    refuse_setting(table, "an environment must name its compiler, as in CXX = \"g++\"");
  }
  return (Environment){.compiler = compiler != NULL ? compiler : "g++",
                       .flags = flags != NULL ? without_debugging(setting_names(flags))
                                              : split_blanks(USUAL_FLAGS)};
}

// A config.toml at the top may be another tool's, such as that of a web site.
static const char *settings_path(const char *top) {
  FOR_EVERY(folder, WORDS(VERIFY_HELPER_FOLDER, COMPETITIVE_VERIFIER_FOLDER)) {
    if (is_file(path_join(top, path_join(folder, SETTINGS_FILE)))) {
      return path_join(folder, SETTINGS_FILE);
    }
  }
  const char *const path = path_join(top, SETTINGS_FILE);
  return is_readable_file(path) && strstr(read_text(path), "languages.cpp") != NULL ? SETTINGS_FILE
                                                                                    : NULL;
}

static void read_language(VerifierSettings *settings, const Setting *language) {
  const char *const suffix =
      setting_text(toml_at(language, "verification_file_suffix", TOML_TYPE_STRING), NULL);
  if (suffix != NULL) {
    APPEND(settings->test_suffixes, suffix);
  }
  const Setting *const command = setting_at(language, "execute");
  if (same_text(language->key, "python") && command != NULL && command->text != NULL) {
    settings->uses_pypy = strstr(command->text, "pypy") != NULL;
  }
  if (!same_text(language->key, "cpp")) {
    return;
  }
  settings->reads_macros =
      !same_text(setting_text(toml_at(language, "read_macros", TOML_TYPE_BOOLEAN), NULL), "false");
  const Setting *const environments = toml_at(language, "environments", TOML_TYPE_ARRAY);
  if (environments != NULL) {
    settings->environments =
        MAP(Environments, table, environments->items, read_environment(&table));
  }
}

VerifierSettings read_verifier_settings(const char *top, Error *error) {
  const char *const path = settings_path(top);
  const Setting *const file = path != NULL ? toml_read(path_join(top, path), path, error) : NULL;
  VerifierSettings settings = {.reads_macros = true};
  FOR_EACH(language, setting_items(toml_at(file, "languages", TOML_TYPE_TABLE))) {
    if (language->is_map) {
      read_language(&settings, language);
    }
  }
  if (settings.environments.count == 0) {
    // Both tools also use clang++, if they find it. It is needed only in the place of g++.
    if (find_program("clang++") != NULL) {
      APPEND(settings.spares,
             (Environment){.compiler = "clang++", .flags = split_blanks(USUAL_FLAGS)});
    }
    APPEND(settings.environments,
           (Environment){.compiler = "g++", .flags = split_blanks(USUAL_FLAGS)});
  }
  return settings;
}

const char *ignoring_attribute(const Environment *environment) {
  return strstr(basename_of(environment->compiler), "clang") != NULL ? "IGNORE_IF_CLANG"
                                                                     : "IGNORE_IF_GCC";
}

static bool is_ignored_in(const Environment *environment, const Attributes *attributes) {
  return attribute_of(attributes, "IGNORE") != NULL ||
         attribute_of(attributes, ignoring_attribute(environment)) != NULL;
}

Environments environments_of(const VerifierSettings *settings, const Attributes *attributes) {
  const Environments own =
      FILTER(Environments, each, settings->environments, !is_ignored_in(&each, attributes));
  return own.count > 0
             ? own
             : FILTER(Environments, each, settings->spares, !is_ignored_in(&each, attributes));
}

static bool is_a_check(const char *flag) {
  const Words starts =
      WORDS("-fsanitize", "-fno-sanitize", "-D_GLIBCXX_DEBUG", "-D_GLIBCXX_ASSERTIONS");
  return ANY(start, starts, starts_with(flag, start));
}

bool has_sanitizers(const Environment *environment) {
  return ANY(flag, environment->flags, is_a_check(flag));
}

Environment without_sanitizers(Environment environment) {
  environment.flags = FILTER(Words, flag, environment.flags,
                             !is_a_check(flag) && !words_contain(WORDS("-O0", "-O1", "-Og"), flag));
  if (!ANY(flag, environment.flags, starts_with(flag, "-O"))) {
    APPEND(environment.flags, "-O2");
  }
  return environment;
}
