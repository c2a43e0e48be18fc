// A Polygon package's programs: their source types, the resources linked to them, and their tags.
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "load/polygon/descriptor.h"

// The first row that starts a type is its language. `usual` stands for a file that has no type.
static const struct SourceType {
  const char *start;
  const char *language;
  const char *usual;
} source_types[] = {
    {"cpp.", "cpp", "cpp.g++17"},
    {"c.", "c", "c.gcc"},
    {"python.2", "python2", "python.2"},
    {"python.pypy2", "python2", NULL},
    {"python.pypy", "pypy", NULL},
    {"python.3", "python3", "python.3"},
    {"javascript", "javascript", "javascript.node"},
    {"js", "javascript", NULL},
    {"node", "javascript", NULL},
    {"java", "java", "java21"},
    {"kotlin", "kotlin", "kotlin19"},
    {"rust", "rust", "rust.2021"},
    {"go", "go", "go"},
    {"pas", "pascal", "pas.fpc"},
    {"csharp", "csharp", "csharp.mono"},
};

static const char *language_of_type(const char *type) {
  for (size_t i = 0; i < COUNT_OF(source_types); i++) {
    if (starts_with(type, source_types[i].start)) {
      return source_types[i].language;
    }
  }
  return NULL;
}

// As in cpp.g++17 and cpp.gcc14-64-msys2-g++23.
static const char *standard_of_type(const char *type) {
  const char *const mark = starts_with(type, "cpp.") ? strstr(type, "g++") : NULL;
  return mark != NULL && strlen(mark) == strlen("g++17") && isdigit((uint8_t)mark[3])
             ? format("-std=gnu++%s", mark + 3)
             : NULL;
}

// java.* takes java8 too.
static bool mask_takes(const char *mask, const char *type) {
  const int letters = (int)strspn(type, "abcdefghijklmnopqrstuvwxyz");
  return fnmatch(mask, type, 0) == 0 || same_text(mask, format("%.*s.*", letters, type));
}

// The resources that go with an asset of this type, such as a solution's grader; or NULL.
static Inclusion *inclusion_of(const Descriptor *xml, const char *asset, const char *type) {
  Inclusion *inclusion = NULL;
  FOR_EVERY(file, xml_elements(xml, xml->problem,
                               format("files/resources/file[assets/asset/@name='%s']", asset))) {
    const Words masks = split(xml_value(xml, file, "@for-types | @for-type")->text, ";, ");
    const Setting *const setting = xml_value(xml, file, "@path");
    const char *const path = inside(xml->contents, polygon_path(setting));
    const char *const name = basename_of(path);
    if (masks.count > 0 && !ANY(mask, masks, mask_takes(mask, type))) {
      continue;
    }
    if (!is_file(path) || !check_readable(path, xml->contents->task.error)) {
      return refuse_setting(setting, "the resource %s is missing", setting->text);
    }
    if (inclusion == NULL) {
      inclusion = NEW(Inclusion, {.folder = scratch_path("resources")});
    }
    make_folders(inclusion->folder);
    copy_file(path, path_join(inclusion->folder, name));
    if (same_text(xml_value(xml, file, "@main")->text, "true") ||
        strcasecmp(stem_of(name), "main") == 0 || strcasecmp(stem_of(name), "grader") == 0) {
      APPEND(inclusion->mains, name);
      if (ends_with(name, ".py") && starts_with(type, "python")) {
        inclusion->own_name = "solution.py";
      }
    }
  }
  return inclusion;
}

Origin polygon_origin(const Descriptor *xml, xmlNode *owner, const char *asset) {
  const Setting *const setting = xml_value(xml, owner, "source/@path");
  const char *const type = xml_value(xml, owner, "source/@type")->text;
  if (!is_file(inside(xml->contents, polygon_path(setting)))) {
    refuse_setting(setting, "the source %s is missing", setting->text);
  }
  return (Origin){.root = xml->contents->root,
                  .path = polygon_path(setting),
                  .language = language_of_type(type),
                  .includes = xml->includes,
                  .from_a_contest = true,
                  .standard = standard_of_type(type),
                  .inclusion = inclusion_of(xml, asset, type)};
}

static bool lacks_pypy(const Descriptor *xml, Origin origin) {
  const Toolchain *const toolchain = xml->contents->task.toolchain;
  return same_text(origin.language, "pypy") &&
         language_tool(find_named(NAMED(toolchain->languages), "pypy"), toolchain).path == NULL;
}

// Its time does not count, so any Python will do.
Program *polygon_helper(const Descriptor *xml, xmlNode *owner, const char *asset) {
  Origin origin = polygon_origin(xml, owner, asset);
  origin.helper = true;
  origin.language = lacks_pypy(xml, origin) ? "python3" : origin.language;
  return program_of_origin(plain_name(origin.path), origin, xml->contents->helpers,
                           xml->contents->task.error);
}

static const struct Tag {
  const char *name;
  Expectation expected;
} tags[] = {
    {"main", {.name = "AC", .permitted = SOME_AC}},
    {"accepted", {.name = "AC", .permitted = SOME_AC}},
    {"wrong-answer", {.name = "WA", .permitted = SOME_WA, .required = SOME_WA}},
    {"presentation-error", {.name = "WA", .permitted = SOME_WA, .required = SOME_WA}},
    {"time-limit-exceeded", {.name = "TLE", .permitted = SOME_TLE, .required = SOME_TLE}},
    {"memory-limit-exceeded", {.name = "MLE", .permitted = SOME_MLE, .required = SOME_MLE}},
    {"time-limit-exceeded-or-accepted", {.name = "TLE or AC", .permitted = SOME_TLE}},
    {"time-limit-exceeded-or-memory-limit-exceeded",
     {.name = "TLE or MLE", .permitted = SOME_TLE | SOME_MLE, .required = SOME_TLE | SOME_MLE}},
    {"rejected", {.name = "rejected", .permitted = SOME_FAILURE, .required = SOME_FAILURE}},
};

// An extra tag replaces the solution's own in one test set, or in one group.
static Expectation tagged_expectation(const Descriptor *xml, xmlNode *solution, Expectation filed) {
  const Contents *const contents = xml->contents;
  Requirements rules = {0};
  Words others = MAP(Words, spec, contents->specs, spec.test.name);
  FOR_EVERY(extra, xml_elements(xml, solution, "extra-tags/extra-tag")) {
    const char *const set = xml_value(xml, extra, "@testset")->text;
    const char *const tag = xml_value(xml, extra, "@tag")->text;
    const char *const name =
        polygon_subtask_name(*set != '\0' ? set : "tests", xml_value(xml, extra, "@group")->text);
    const Subtask *const subtask = subtask_named(contents, name);
    const struct Tag *const known = find_named(NAMED_ARRAY(tags), tag);
    Requirement rule = known != NULL ? rule_of(known->expected) : (Requirement){0};
    rule.scope = name;
    FOR_EACH(spec, contents->specs) {
      if (subtask != NULL ? lies_in_subtask(spec->test.subtask, subtask)
                          : same_text(name, "tests")) {
        APPEND(rule.tests, spec->test.name);
      }
    }
    words_sort(rule.tests);
    others = FILTER(Words, test, others, !rule_covers(&rule, test));
    if (rule.tests.count == 0 || (known == NULL && !same_text(tag, "do-not-run"))) {
      APPEND(filed.unapplied, format("its tag '%s' for %s", tag, name));
    } else {
      APPEND(rules, rule);
    }
  }
  if (rules.count == 0) {
    return filed;
  }
  const Requirement own = rule_of(filed);
  words_sort(others);
  APPEND(rules, (Requirement){.scope = "the other tests",
                              .tests = others,
                              .forbidden = own.forbidden,
                              .lower_bound = own.lower_bound});
  APPEND(rules, (Requirement){.required = own.required, .upper_bound = own.upper_bound});
  return expectation_of(contents, filed, rules);
}

// For the solutions that a user brings.
static void offer_graders(const Descriptor *xml) {
  Inclusions inclusions = {0};
  for (size_t i = 0; i < COUNT_OF(source_types); i++) {
    const struct SourceType type = source_types[i];
    Inclusion *const inclusion =
        type.usual != NULL ? inclusion_of(xml, "solution", type.usual) : NULL;
    if (inclusion != NULL) {
      inclusion->language = type.language;
      APPEND(inclusions, *inclusion);
    }
  }
  xml->contents->task.toolchain->inclusions = inclusions;
}

void read_polygon_solutions(const Descriptor *xml) {
  Words not_run = {0};
  offer_graders(xml);
  FOR_EVERY(solution, xml_elements(xml, xml->problem, "assets/solutions/solution")) {
    const char *const tag = xml_value(xml, solution, "@tag")->text;
    const struct Tag *const known = find_named(NAMED_ARRAY(tags), tag);
    if (known == NULL) {
      APPEND(not_run, format("%s (%s)", xml_value(xml, solution, "source/@path")->text, tag));
      continue;
    }
    Origin origin = polygon_origin(xml, solution, "solution");
    Expectation expected = tagged_expectation(xml, solution, known->expected);
    if (same_text(tag, "main") && lacks_pypy(xml, origin)) { // the answers may depend on it
      origin.language = "python3";
      APPEND(expected.unapplied, "its source type, since PyPy is not installed");
    }
    const size_t skipped = starts_with(origin.path, "solutions/") ? strlen("solutions/") : 0;
    const Program *const program =
        add_solution(xml->contents, origin.path + skipped, origin, expected);
    if (same_text(tag, "main")) {
      xml->contents->main_solution = program;
    }
  }
  add_note(xml->contents, "Not run, because of their tags", not_run);
}
