// A Polygon package, full or standard, from its problem.xml.
#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <string.h>

#include "package/contents.h"

#define DESCRIPTOR "problem.xml"

typedef struct Descriptor {
  Contents *contents;
  xmlXPathContext *paths;
  Words includes;
} Descriptor;

typedef LIST_OF(xmlNode *) Elements;

static Elements elements(const Descriptor *xml, xmlNode *from, const char *path) {
  xmlXPathObject *const found = xmlXPathNodeEval(from, (const xmlChar *)path, xml->paths);
  Elements list = {0};
  for (int i = 0; found != NULL && i < xmlXPathNodeSetGetLength(found->nodesetval); i++) {
    APPEND(list, found->nodesetval->nodeTab[i]);
  }
  xmlXPathFreeObject(found);
  return list;
}

// "" where there is none. With its line, for a refusal.
static const Setting *value(const Descriptor *xml, xmlNode *from, const char *path) {
  const Elements found = elements(xml, from, path);
  xmlNode *const node = found.count > 0 ? found.items[0] : NULL;
  xmlChar *const text = xmlNodeGetContent(node);
  const Setting *const setting = NEW(
      Setting,
      {path, trim(text != NULL ? (const char *)text : ""),
       .file = shown_path(xml->contents, DESCRIPTOR),
       .line = (size_t)xmlGetLineNo(node != NULL && node->type == XML_ELEMENT_NODE ? node : from),
       .error = xml->contents->task.error});
  xmlFree(text);
  return setting;
}

static const char *path_value(const Setting *setting) {
  const char *const path = replace_all(setting->text, "\\", "/");
  if (*path == '\0' || *path == '/' || words_contain(split(path, "/"), "..")) {
    refuse_setting(setting, "%s is '%s', expected a path inside the package", setting->key, path);
    return "refused";
  }
  return path;
}

static Origin source_of(const Descriptor *xml, xmlNode *owner) {
  const Setting *const setting = value(xml, owner, "source/@path");
  const char *const type = value(xml, owner, "source/@type")->text;
  if (!is_file(inside(xml->contents, path_value(setting)))) {
    refuse_setting(setting, "the source %s is missing", setting->text);
  }
  const bool old_python = starts_with(type, "python.2") || starts_with(type, "python.pypy2");
  return (Origin){xml->contents->root, path_value(setting), old_python ? "python2" : NULL,
                  .includes = xml->includes, .from_a_contest = true};
}

static Program *helper_of(const Descriptor *xml, xmlNode *owner) {
  Origin origin = source_of(xml, owner);
  origin.helper = true;
  return program_of_origin(plain_name(origin.path), origin, xml->contents->helpers,
                           xml->contents->task.error);
}

// The pattern is the package's text, and so is not given to printf.
static const char *numbered(const Setting *setting, size_t number) {
  const char *const pattern = path_value(setting);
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

static Program *generator_named(const Descriptor *xml, xmlNode *problem, const Setting *command) {
  const char *const name = setting_words(command).items[0];
  FOR_EACH(spec, xml->contents->specs) {
    if (spec->generator != NULL && same_text(stem_of(spec->generator->name), name)) {
      return spec->generator;
    }
  }
  const Elements executables = elements(xml, problem, "files/executables/executable");
  FOR_EVERY(executable, executables) {
    const char *const stem = stem_of(value(xml, executable, "source/@path")->text);
    if (same_text(stem, name) || same_text(stem, stem_of(name))) {
      return helper_of(xml, executable);
    }
  }
  return refuse_setting(command, "the generator '%s' is not among the package's executables", name);
}

typedef struct Element {
  const Descriptor *xml;
  xmlNode *node;
} Element;

static const Program *validator_of(const void *element, const char *name) {
  (void)name;
  return helper_of(((const Element *)element)->xml, ((const Element *)element)->node);
}

static const Words *validator_arguments(const Contents *contents, const char *group) {
  Words *const lists = allocate(contents->validators.count + 1, sizeof(Words));
  for (size_t i = 0; i < contents->validators.count; i++) {
    lists[i] = WORDS("--testset", "tests", "--group", group);
  }
  return lists;
}

static void read_validators(const Descriptor *xml, xmlNode *problem) {
  FOR_EVERY(node, elements(xml, problem, "assets/validators/validator | assets/validator")) {
    add_validator(xml->contents, validator_of, &(Element){xml, node},
                  value(xml, node, "source/@path")->text, 0);
  }
  xml->contents->validator_arguments = validator_arguments(xml->contents, "");
}

static void read_tests(const Descriptor *xml, xmlNode *problem, xmlNode *set) {
  Contents *const contents = xml->contents;
  const Elements tests = elements(xml, set, "tests/test");
  const Setting *const stated = value(xml, set, "test-count");
  const size_t count =
      LARGER(tests.count, *stated->text != '\0' ? (size_t)setting_number(stated, 0, 0) : 0);
  if (count > MOST_FILES) {
    refuse_setting(stated, "there are more than %s tests, which is the limit",
                   show_count(MOST_FILES));
  }
  const Setting *const patterns[] = {value(xml, set, "input-path-pattern"),
                                     value(xml, set, "answer-path-pattern")};
  for (size_t number = 1; number <= count && !has_error(contents->task.error); number++) {
    xmlNode *const test = number <= tests.count ? tests.items[number - 1] : set;
    const Setting *const command = value(xml, test, "@cmd");
    const char *const input = numbered(patterns[0], number);
    const char *const answer = inside(contents, numbered(patterns[1], number));
    TestSpec spec = {
        .test = {plain_name(input + (starts_with(input, "tests/") ? strlen("tests/") : 0)),
                 inside(contents, input), is_file(answer) ? answer : NULL, .checker = check_tokens,
                 .validator_arguments =
                     validator_arguments(contents, value(xml, test, "@group")->text)}};
    if (!is_file(spec.test.path)) {
      const Words words = setting_words(command);
      const char *const from_file = value(xml, test, "@from-file")->text;
      if (words.count == 0) {
        refuse_setting(command, "the test %s is missing, and no generator makes it", input);
        return;
      }
      spec.generator = generator_named(xml, problem, command);
      spec.arguments = (Words){words.items + 1, words.count - 1};
      spec.from_file = *from_file != '\0' ? from_file : NULL;
    }
    APPEND(contents->specs, spec);
  }
}

// Whatever lies among the tests, and is not listed.
static void note_unlisted_tests(Contents *contents) {
  const Cases found =
      is_folder(inside(contents, "tests"))
          ? find_tests(inside(contents, "tests"), (Words){0}, &(Words){0}, contents->task.error)
          : (Cases){0};
  const Words unlisted =
      MAP_IF(Words, test, found, find_named(NAMED(contents->specs), test->name) == NULL,
             path_join("tests", test->name));
  add_note(contents, "Ignored, because " DESCRIPTOR " does not list them", unlisted);
}

static const struct Tag {
  const char *name;
  Expectation expected;
} tags[] = {
    {"main", {"AC", SOME_AC, 0}},
    {"accepted", {"AC", SOME_AC, 0}},
    {"wrong-answer", {"WA", SOME_WA, SOME_WA}},
    {"presentation-error", {"WA", SOME_WA, SOME_WA}},
    {"time-limit-exceeded", {"TLE", SOME_TLE, SOME_TLE}},
    {"memory-limit-exceeded", {"MLE", SOME_MLE, SOME_MLE}},
    {"time-limit-exceeded-or-accepted", {"TLE or AC", SOME_TLE, 0}},
    {"time-limit-exceeded-or-memory-limit-exceeded",
     {"TLE or MLE", SOME_TLE | SOME_MLE, SOME_TLE | SOME_MLE}},
    {"rejected", {"rejected", SOME_FAILURE, SOME_FAILURE}},
};

static void read_solutions(const Descriptor *xml, xmlNode *problem) {
  const Elements solutions = elements(xml, problem, "assets/solutions/solution");
  Words not_run = {0};
  FOR_EVERY(solution, solutions) {
    const char *const tag = value(xml, solution, "@tag")->text;
    const struct Tag *const known = find_named(NAMED_ARRAY(tags), tag);
    if (known == NULL) {
      APPEND(not_run, format("%s (%s)", value(xml, solution, "source/@path")->text, tag));
      continue;
    }
    const Origin origin = source_of(xml, solution);
    const size_t skipped = starts_with(origin.path, "solutions/") ? strlen("solutions/") : 0;
    const Program *const program =
        add_solution(xml->contents, origin.path + skipped, origin, known->expected);
    if (same_text(tag, "main")) {
      xml->contents->main_solution = program;
    }
  }
  add_note(xml->contents, "Not run, because of their tags", not_run);
}

static xmlNode *read_judging(const Descriptor *xml, xmlNode *problem) {
  Contents *const contents = xml->contents;
  if (elements(xml, problem, "assets/interactor").count > 0) {
    refuse_kind(contents, DESCRIPTOR, "interactive");
  }
  if (elements(xml, problem, "judging[@run-count > 1]").count > 0) {
    refuse_kind(contents, DESCRIPTOR, "multi-pass");
  }
  const Elements sets = elements(xml, problem, "judging/testset[@name='tests']");
  if (sets.count == 0) {
    return refuse_setting(value(xml, problem, "judging"),
                          "expected a testset named 'tests' in <judging>");
  }
  FOR_EVERY(other, elements(xml, problem, "judging/testset[@name!='tests']")) {
    add_note(contents, "Ignored, because only the test set 'tests' is used",
             WORDS(value(xml, other, "@name")->text));
  }
  const Setting *const memory = value(xml, sets.items[0], "memory-limit");
  uint64_t bytes;
  if (!parse_unsigned(memory->text, &bytes) || bytes < 1024 || bytes / 1024 > UINT32_MAX) {
    refuse_setting(memory, "memory-limit is '%s', expected a number of bytes", memory->text);
  }
  contents->task.outline.limits =
      (Limits){setting_number(value(xml, sets.items[0], "time-limit"), 1, 0), bytes / 1024};
  set_file_names(contents, value(xml, problem, "judging/@input-file")->text,
                 value(xml, problem, "judging/@output-file")->text, value(xml, problem, "judging"));
  return sets.items[0];
}

void read_polygon(Contents *contents) {
  if (!check_readable(inside(contents, DESCRIPTOR), contents->task.error)) {
    return;
  }
  size_t size;
  const char *const bytes = read_bytes(inside(contents, DESCRIPTOR), &size);
  xmlDoc *const document = xmlReadMemory(bytes, (int)size, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  const xmlError *const error = xmlGetLastError();
  if (document == NULL || document->intSubset != NULL) { // Polygon declares no entities
    refuse_setting(&(Setting){.file = shown_path(contents, DESCRIPTOR),
                              .line = error != NULL ? (size_t)error->line : 1,
                              .error = contents->task.error},
                   "this is not Polygon's XML: %s",
                   document != NULL ? "it has a DOCTYPE"
                   : error != NULL  ? trim(error->message)
                                    : "it is empty");
    xmlFreeDoc(document);
    return;
  }
  Descriptor *const xml =
      NEW(Descriptor, {contents, .paths = require_memory(xmlXPathNewContext(document))});
  xmlNode *const problem = xmlDocGetRootElement(document);
  contents->task.outline.summary = "a Polygon package";
  xmlNode *const set = read_judging(xml, problem);
  const Elements resources = elements(xml, problem, "files/resources/file");
  xml->includes = WORDS("files");
  FOR_EVERY(resource, resources) {
    words_add_once(&xml->includes, parent_folder(path_value(value(xml, resource, "@path"))));
  }
  read_validators(xml, problem);
  if (set != NULL) {
    read_tests(xml, problem, set);
  }
  note_unlisted_tests(contents);
  const Elements checkers = elements(xml, problem, "assets/checker");
  if (checkers.count > 0) {
    set_checker_program(contents, helper_of(xml, checkers.items[0]), CONVENTION_TESTLIB);
  }
  read_solutions(xml, problem);
  xmlXPathFreeContext(xml->paths);
  xmlFreeDoc(document);
}
