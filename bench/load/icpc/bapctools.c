// A package with BAPCtools' generators.yaml. Its data/ is laid out in a scratch folder as `bt
// generate` would leave it, and read from there. An input that needs a generator is left empty
// until the task is prepared.
#include "load/icpc/bapctools.h"

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static json_t *as_json(const Setting *setting, size_t depth) {
  if (setting->text != NULL || depth == 0) {
    return json_text(setting->text);
  }
  json_t *const all = setting->is_map ? json_object() : json_array();
  FOR_EACH(item, setting->items) {
    if (setting->is_map) {
      json_object_set_new(all, item->key, as_json(item, depth - 1));
    } else {
      json_array_append_new(all, as_json(item, depth - 1));
    }
  }
  return all;
}

// A file that holds the value, or NULL for a null. A map is written as JSON, which is also YAML.
// Text gets its last line end.
static const char *file_holding(const Setting *value) {
  enum { SETTINGS_DEPTH = 4 };
  if (value == NULL || (value->is_plain && setting_is_empty(value))) {
    return NULL;
  }
  const bool holds_settings = value->is_map && ends_with(value->key, "yaml");
  const char *const text =
      holds_settings ? json_finish(as_json(value, SETTINGS_DEPTH)) : setting_text(value, "");
  const char *const path = scratch_path("given");
  write_file(path, *text == '\0' || ends_with(text, "\n") ? text : format("%s\n", text));
  return path;
}

// NULL if there is none.
static const char *file_at(const char *stem, const char *extension) {
  const char *const path = format("%s.%s", stem, extension);
  return is_file(path) ? path : NULL;
}

// What is spelled out beats what is copied.
static const char *given_file(const Rulebook *book, const TestRule *rule, const char *extension) {
  const char *const copy = setting_text(setting_at(rule->entry, "copy"), NULL);
  const char *const literal = file_holding(setting_given(rule->entry, extension));
  if (literal != NULL || copy == NULL) {
    return literal;
  }
  return file_at(format("%s/generators/%s", book->package, copy), extension);
}

static TestParts stored_files(const Rulebook *book, const char *path) {
  const char *const stem = format("%s/data/%s", book->package, path);
  return (TestParts){.input = file_at(stem, "in"),
                     .answer = file_at(stem, "ans"),
                     .settings = file_at(stem, "yaml")};
}

static void find_files(const Rulebook *book, TestRule *rule) {
  rule->given = (TestParts){.input = given_file(book, rule, "in"),
                            .answer = given_file(book, rule, "ans"),
                            .settings = given_file(book, rule, "yaml")};
  rule->stored = stored_files(book, rule->path);
  if (rule->stored.input == NULL) {
    rule->stored = stored_files(book, rule->home);
  }
  // Older files only mention a test that is kept by hand in data/.
  if (rule->given.input == NULL && rule->command.count == 0) {
    rule->given = test_parts_or(rule->given, rule->stored);
  }
}

// A sample may be only for the statement, and is then not judged.
static bool is_only_shown(const Rulebook *book, const TestRule *rule) {
  return starts_with(rule->home, "sample/") && (given_file(book, rule, "in.statement") != NULL ||
                                                given_file(book, rule, "interaction") != NULL);
}

static bool is_invalid_input(const TestRule *rule) {
  return starts_with(rule->path, "invalid_input/") || starts_with(rule->path, "invalid_inputs/");
}

// False if no test comes of the rule. A stored answer stands in until the test is made.
static bool lay_out_test(const Rulebook *book, TestRule *rule) {
  find_files(book, rule);
  const char *const stem = path_join("data", rule->path);
  FOR_EVERY(extension, split_blanks("in ans out yaml interaction in.statement ans.statement "
                                    "in.download ans.download")) {
    stage_file(book, format("%s.%s", stem, extension), NULL);
  }
  if (rule->given.input == NULL && rule->command.count == 0) {
    if (!is_only_shown(book, rule)) {
      refuse_setting(rule->entry,
                     "the test %s has no input: no 'generate' or 'in', and no file to copy",
                     rule->path);
    }
    return false;
  }
  const char *const input = stage_file(book, format("%s.in", stem), rule->given.input);
  if (rule->given.input == NULL) {
    write_file(input, "");
  }
  const bool may_match =
      rule->given.input == NULL || is_same_test_file(rule->given.input, rule->stored.input);
  const char *const stand_in = is_stored(rule) && may_match ? rule->stored.answer : NULL;
  stage_file(book, format("%s.ans", stem),
             rule->given.answer != NULL ? rule->given.answer : stand_in);
  stage_file(book, format("%s.yaml", stem), rule->given.settings);
  return true;
}

// Only the rules from which a test comes are kept.
static void lay_out_data(Rulebook *book) {
  stage_package(book);
  FOR_EACH(group, book->groups) {
    FOR_EVERY(name, WORDS("test_group.yaml", "testdata.yaml")) {
      const Setting *const settings = setting_given(group->entry, name);
      if (settings != NULL) {
        stage_file(book, format("data/%s/%s", group->path, name), file_holding(settings));
      }
    }
  }
  TestRules tests = {0};
  Words unused = {0};
  FOR_EACH(rule, book->tests) {
    const char *const folder = split(rule->path, "/").items[0];
    if (!words_contain(WORDS("sample", "secret"), folder) && !is_invalid_input(rule)) {
      words_add_once(&unused, folder);
    } else if (lay_out_test(book, rule)) {
      APPEND(tests, *rule);
    }
  }
  book->tests = tests;
  add_note(book->icpc.contents, "These tests of " BAPCTOOLS_RULES " are not used", unused);
}

static TestSpec *spec_of(const Rulebook *book, const TestRule *rule) {
  const Contents *const contents = book->icpc.contents;
  const char *const name = format("%s.in", rule->path);
  FOR_EACH(spec, contents->specs) {
    if (same_text(spec->test.name, name)) {
      return spec;
    }
  }
  FOR_EVERY(test, contents->task.invalid_inputs) {
    if (same_text(test->name, name)) {
      return NEW(TestSpec, {.test = *test});
    }
  }
  return refuse_setting(rule->entry, "the format ignores a test that is named %s", rule->path);
}

// BAPCtools would delete a test that no rule makes. To judge it too is the safer way to differ.
static void find_specs(Rulebook *book) {
  Contents *const contents = book->icpc.contents;
  FOR_EACH(rule, book->tests) {
    rule->spec = spec_of(book, rule);
  }
  Words unlisted = {0};
  FOR_EACH(spec, contents->specs) {
    if (!ANY(rule, book->tests, rule.spec == spec)) {
      APPEND(unlisted, spec->test.name);
    }
  }
  add_note(contents, "In data/ and judged, though " BAPCTOOLS_RULES " does not list them",
           unlisted);
}

Rulebook *read_tests_by_rules(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  Rulebook *const book = read_rulebook(icpc);
  if (book == NULL) {
    read_icpc_tests(icpc);
    return NULL;
  }
  const char *const root = contents->root;
  book->package = contents->task.folder;
  book->staging = scratch_path("package");
  lay_out_data(book);
  contents->root = contents->task.folder = book->staging;
  read_icpc_tests(icpc);
  find_specs(book);
  if (!has_error(contents->task.error)) {
    assign_generators(book);
  }
  contents->root = root;
  contents->task.folder = book->package;
  contents->make_tests = make_tests_by_rules;
  contents->rules = book;
  return has_error(contents->task.error) ? NULL : book;
}
