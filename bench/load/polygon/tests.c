// A Polygon package's test sets, with their groups and points.
#include <math.h>
#include <string.h>

#include "load/polygon/descriptor.h"

// The pattern is the package's text, and so is not given to printf.
static const char *numbered(const Setting *setting, size_t number) {
  const char *const pattern = polygon_path(setting);
  const char *const mark = pattern + strcspn(pattern, "%");
  const size_t digits = *mark != '\0' ? strspn(mark + 1, "0123456789") : 0;
  if (*mark == '\0' || mark[1 + digits] != 'd' || digits > 2) {
    refuse_setting(setting, "%s is '%s', expected a pattern such as tests/%%02d", setting->key,
                   pattern);
    return pattern;
  }
  return format("%.*s%0*zu%s", (int)(mark - pattern), pattern, (int)strtol(mark + 1, NULL, 10),
                number, mark + 2 + digits);
}

static Program *generator_named(const Descriptor *xml, const Setting *command) {
  const char *const name = setting_words(command).items[0];
  FOR_EACH(spec, xml->contents->specs) {
    if (spec->generator != NULL && same_text(stem_of(spec->generator->name), name)) {
      return spec->generator;
    }
  }
  const Elements executables = xml_elements(xml, xml->problem, "files/executables/executable");
  FOR_EVERY(executable, executables) {
    const char *const stem = stem_of(xml_value(xml, executable, "source/@path")->text);
    if (same_text(stem, name) || same_text(stem, stem_of(name))) {
      return polygon_helper(xml, executable, "generator");
    }
  }
  return refuse_setting(command, "the generator '%s' is not among the package's executables", name);
}

static const Words *validator_arguments(const Contents *contents, const char *set,
                                        const char *group) {
  Words *const lists = allocate(contents->validators.count + 1, sizeof(Words));
  for (size_t i = 0; i < contents->validators.count; i++) {
    lists[i] = WORDS("--testset", set, "--group", group);
  }
  return lists;
}

static double points_of(const Descriptor *xml, xmlNode *node, double otherwise) {
  const Setting *const points = xml_value(xml, node, "@points");
  return setting_number(setting_is_empty(points) ? NULL : points, 0, otherwise);
}

// Each test scores by itself, until the group's own element says otherwise.
static void join_group(Contents *contents, Case *test, const Subtask *set, const char *group) {
  const char *const name = polygon_subtask_name(set->name, group);
  Subtask *subtask = subtask_named(contents, name);
  if (subtask == NULL) {
    subtask = add_subtask(contents,
                          (Subtask){.name = name, .parent = set, .aggregation = set->aggregation});
  }
  subtask->points += test->points;
  test->subtask = subtask;
}

static void read_group(const Descriptor *xml, const char *set, xmlNode *group) {
  Subtask *const subtask =
      subtask_named(xml->contents, polygon_subtask_name(set, xml_value(xml, group, "@name")->text));
  if (subtask == NULL || subtask->aggregation == SCORE_NONE) {
    return;
  }
  if (same_text(xml_value(xml, group, "@points-policy")->text, "complete-group")) {
    subtask->aggregation = SCORE_ALL_OR_NOTHING;
    subtask->points = points_of(xml, group, subtask->points);
  }
  FOR_EVERY(dependency, xml_elements(xml, group, "dependencies/dependency")) {
    const Subtask *const needed = subtask_named(
        xml->contents, polygon_subtask_name(set, xml_value(xml, dependency, "@group")->text));
    if (needed != NULL) {
      add_dependency(subtask, needed);
    }
  }
}

static void read_tests(const Descriptor *xml, xmlNode *set, const Subtask *subtask) {
  Contents *const contents = xml->contents;

  const Elements tests = xml_elements(xml, set, "tests/test");
  const Setting *const stated = xml_value(xml, set, "test-count");
  const size_t count =
      LARGER(tests.count, *stated->text != '\0' ? (size_t)setting_number(stated, 0, 0) : 0);
  if (count > MOST_FILES) {
    refuse_setting(stated, "there are more than %s tests, which is the limit",
                   show_count(MOST_FILES));
  }
  const Setting *const patterns[] = {xml_value(xml, set, "input-path-pattern"),
                                     xml_value(xml, set, "answer-path-pattern")};
  for (size_t number = 1; number <= count && !has_error(contents->task.error); number++) {
    xmlNode *const test = number <= tests.count ? tests.items[number - 1] : set;
    const Setting *const command = xml_value(xml, test, "@cmd");
    const char *const group = xml_value(xml, test, "@group")->text;
    const char *const input = numbered(patterns[0], number);
    const char *const answer = inside(contents, numbered(patterns[1], number));
    TestSpec spec = {
        .test = {.name = plain_name(input + (starts_with(input, "tests/") ? strlen("tests/") : 0)),
                 .path = inside(contents, input),
                 .answer = is_file(answer) ? answer : NULL,
                 .checker = check_tokens,
                 .validator_arguments =
                     validator_arguments(contents, xml_value(xml, set, "@name")->text, group),
                 .points = points_of(xml, test, 0)}};
    if (subtask != NULL) {
      join_group(contents, &spec.test, subtask, group);
    }
    if (!is_file(spec.test.path)) {
      const Words words = setting_words(command);
      const char *const from_file = xml_value(xml, test, "@from-file")->text;
      if (words.count == 0) {
        refuse_setting(command, "the test %s is missing, and no generator makes it", input);
        return;
      }
      spec.generator = generator_named(xml, command);
      spec.arguments = (Words){.items = words.items + 1, .count = words.count - 1};
      spec.from_file = *from_file != '\0' ? from_file : NULL;
    }
    APPEND(contents->specs, spec);
  }
}

// Whatever lies among the tests, and is not listed.
static void note_unlisted_tests(Contents *contents) {
  const char *const folder = inside(contents, "tests");
  if (!is_folder(folder)) {
    return;
  }
  Words unlisted = {0};
  FOR_EVERY(test, find_tests(folder, (Words){0}, &(Words){0}, contents->task.error)) {
    if (find_named(NAMED(contents->specs), test->name) == NULL) {
      APPEND(unlisted, path_join("tests", test->name));
    }
  }
  add_note(contents, "Ignored, because " DESCRIPTOR " does not list them", unlisted);
}

static bool has_any(const Descriptor *xml, const char *path) {
  return xml_elements(xml, xml->problem, path).count > 0;
}

Limits polygon_limits(const Descriptor *xml, xmlNode *set, Limits usual) {
  const Setting *const time = xml_value(xml, set, "time-limit");
  const Setting *const memory = xml_value(xml, set, "memory-limit");
  Limits limits = usual;
  if (*memory->text != '\0' || usual.memory_kib == 0) {
    uint64_t bytes;
    if (!parse_unsigned(memory->text, &bytes) || bytes < 1024 || bytes / 1024 > UINT32_MAX) {
      refuse_setting(memory, "memory-limit is '%s', expected a number of bytes", memory->text);
    }
    limits.memory_kib = bytes / 1024;
  }
  if (*time->text != '\0' || usual.cpu_ms == 0) {
    limits.cpu_ms = setting_number(time, 1, 0);
  }
  return limits;
}

// To the tests from `first` on.
static void apply_own_limits(const Descriptor *xml, xmlNode *set, size_t first) {
  Contents *const contents = xml->contents;
  Outline *const outline = &contents->task.outline;
  const Limits all = polygon_limits(xml, set, outline->limits);
  const Limits own = {.cpu_ms = all.cpu_ms != outline->limits.cpu_ms ? all.cpu_ms : 0,
                      .memory_kib =
                          all.memory_kib != outline->limits.memory_kib ? all.memory_kib : 0};
  for (size_t i = first; i < contents->specs.count; i++) {
    contents->specs.items[i].test.limits = own;
  }
  if (own.cpu_ms > 0 || own.memory_kib > 0) {
    APPEND(outline->notes,
           plain_name(format("The package gives the test set %s its own limits: %s and %s.",
                             xml_value(xml, set, "@name")->text, show_duration(all.cpu_ms),
                             show_limit(all.memory_kib))));
  }
}

// Only the set `tests` counts towards the score, and its limits are the problem's.
static void read_test_set(const Descriptor *xml, xmlNode *set, Subtask *whole) {
  Contents *const contents = xml->contents;
  const char *const name = xml_value(xml, set, "@name")->text;
  const size_t before = contents->specs.count;
  if (whole == NULL) {
    read_tests(xml, set, NULL);
  } else {
    const bool scored = whole->aggregation != SCORE_NONE && same_text(name, "tests");
    const Subtask own = {.name = polygon_subtask_name(name, ""),
                         .parent = whole,
                         .aggregation = scored ? SCORE_SUM : SCORE_NONE};
    read_tests(xml, set, add_subtask(contents, own));
    FOR_EVERY(group, xml_elements(xml, set, "groups/group")) {
      read_group(xml, name, group);
    }
  }
  if (contents->specs.count > before) {
    apply_own_limits(xml, set, before);
  }
}

void read_polygon_tests(const Descriptor *xml) {
  Contents *const contents = xml->contents;
  const Elements sets = xml_elements(xml, xml->problem, "judging/testset");
  const bool scored = has_any(xml, "judging/testset[@name='tests']//*[@points > 0]");
  Subtask *whole = NULL;
  if (scored || sets.count > 1 || has_any(xml, "judging/testset/tests/test[@group != '']")) {
    whole = add_subtask(
        contents,
        (Subtask){.name = "", .aggregation = scored ? SCORE_SUM : SCORE_NONE, .points = INFINITY});
  }
  contents->validator_arguments = validator_arguments(contents, "tests", "");
  FOR_EVERY(set, sets) {
    read_test_set(xml, set, whole);
  }
  note_unlisted_tests(contents);
}
