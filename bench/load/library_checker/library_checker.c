// A problem of Library Checker (yosupo06/library-checker-problems), as its generate.py reads it.
#include <inttypes.h>
#include <string.h>

#include "load/library_checker/library_checker.h"
#include "load/library_checker/toml.h"
#include "process/cache.h"

#define INFO "info.toml"
#define HASHES "hash.json"
#define PARAMS "params.h"

enum { MEMORY_MIB = 1024, MOST_PER_GENERATOR = 1000 };

bool is_library_checker(const char *folder) {
  return is_file(path_join(folder, INFO)) &&
         (is_file(path_join(folder, HASHES)) || is_file(path_join(folder, JUDGES_SOLUTION)));
}

static const Setting *required(const Setting *table, const char *key, enum TomlType type) {
  const Setting *const setting = toml_at(table, key, type);
  return setting != NULL ? setting : refuse_setting(table, "'%s' is missing", key);
}

static const char *string_at(const Setting *table, const char *key, const char *otherwise) {
  return setting_text(toml_at(table, key, TOML_TYPE_STRING), otherwise);
}

// The [[tables]] of this name.
static Settings tables_at(const Setting *info, const char *key) {
  const Setting *const list = setting_given(info, key);
  if (list == NULL) {
    return (Settings){0};
  }
  if (list->type != TOML_TYPE_ARRAY || ANY(item, list->items, !item.is_map)) {
    refuse_setting(list, "each of the %s must follow a line [[%s]]", key, key);
    return (Settings){0};
  }
  return list->items;
}

// Gives the path. `place` is the setting that asks for the file.
static const char *require_file(const Contents *contents, const char *path, const Setting *place) {
  if (!is_file(inside(contents, path))) {
    refuse_setting(place, "%s is missing", path);
  }
  return path;
}

// Letter for letter as generate.py writes it, to which a boolean is an integer.
static const char *macro_value(const Setting *param) {
  switch (param->type) {
  case TOML_TYPE_INTEGER:
    return format("(long long)%s", param->text);
  case TOML_TYPE_BOOLEAN:
    return same_text(param->text, "true") ? "(long long)True" : "(long long)False";
  case TOML_TYPE_FLOAT:
    return param->text;
  case TOML_TYPE_STRING:
    return format("\"%s\"", param->text);
  default:
    refuse_setting(param, "the parameter %s must be a number or a string, not %s", param->key,
                   toml_type_name(param->type));
    return "";
  }
}

static const char *params_text(const Setting *info) {
  Words lines = {0};
  FOR_EACH(param, setting_items(toml_at(info, "params", TOML_TYPE_TABLE))) {
    APPEND(lines, format("#define %s %s\n", param->key, macro_value(param)));
  }
  return join(lines, "");
}

// In the cache if it can be: only at a path that lasts can a compiler's list of headers be
// remembered.
static const char *params_folder(const char *text) {
  const uint64_t key = digest_text(0, text);
  const char *kept = cache_find("params", key);
  if (kept != NULL) {
    return kept;
  }
  const char *const folder = scratch_path("params");
  make_folders(path_join(folder, "gen"));
  write_file(path_join(folder, PARAMS), text);
  cache_keep("params", key, folder);
  kept = cache_find("params", key);
  return kept != NULL ? kept : folder;
}

// It is written outside the problem. Gives the folders in which both "params.h" and a generator's
// "../params.h" find it.
static Words write_params(const Contents *contents, const Setting *info) {
  const char *const text = params_text(info);
  const char *const own = inside(contents, PARAMS);
  if (is_file(own) && check_readable(own, contents->task.error) &&
      !same_text(replace_all(read_text(own), "\r", ""), text)) {
    set_error(contents->task.error, "%s differs from the params of " INFO ": delete it",
              shown_path(contents, PARAMS));
  }
  const char *const folder = params_folder(text);
  return WORDS(folder, path_join(folder, "gen"));
}

// The repository's shared headers. None for a problem that was taken out of it.
static Words find_common(Contents *contents) {
  for (const char *folder = contents->task.folder; !same_text(folder, "/");) {
    folder = parent_folder(folder);
    const char *const common = path_join(folder, "common");
    if (ANY(name, WORDS("random.h", "testlib.h"), is_file(path_join(common, name)))) {
      return WORDS(common);
    }
  }
  APPEND(contents->task.outline.notes,
         "No folder above it holds common/, with Library Checker's random.h and testlib.h.");
  return (Words){0};
}

// A solution that is named as a file gets the headers too. The hashes hold for C++17.
static void set_up_builds(Contents *contents, const Setting *info) {
  const Words folders = words_joined(write_params(contents, info), find_common(contents));
  Toolchain *const toolchain = contents->task.toolchain;
  contents->helpers->includes = toolchain->includes = words_joined(toolchain->includes, folders);
  contents->helpers->flags = NEW(Words, split_blanks(JUDGE_FLAGS " -std=c++17"));
}

static json_t *read_hashes(const Contents *contents) {
  const char *const path = inside(contents, HASHES);
  if (!is_file(path) || !check_readable(path, contents->task.error)) {
    return NULL;
  }
  json_error_t fault;
  json_t *const hashes = json_loads(read_text(path), 0, &fault);
  if (hashes == NULL) {
    set_error(contents->task.error, "%s: line %d: this is not JSON: %s",
              shown_path(contents, HASHES), fault.line, printable(fault.text));
  }
  return hashes;
}

// It leaves `hashes`, so that what remains there belongs to no test.
static const char *take_hash(json_t *hashes, const char *test, const char *extension) {
  const char *const file = format("%s%s", test, extension);
  const char *const text = json_string_value(json_object_get(hashes, file));
  const char *const hash = printable(text != NULL ? text : "");
  json_object_del(hashes, file);
  return hash;
}

// X.cpp is run with each seed from 0. X.in stands for the stored X_00.in and onwards.
static void add_tests(Contents *contents, const Setting *table, json_t *hashes) {
  const char *const name = setting_text(required(table, "name", TOML_TYPE_STRING), "");
  const double number = setting_number(required(table, "number", TOML_TYPE_INTEGER), 0, 0);
  if (number > MOST_PER_GENERATOR) {
    refuse_setting(table, "number must be a whole number up to %d", MOST_PER_GENERATOR);
  }
  const bool stored = ends_with(name, ".in");
  Program *const generator =
      stored
          ? NULL
          : helper_at(contents, require_file(contents, path_join("gen", name), table), (Words){0});
  for (uint32_t seed = 0; seed < number && !has_error(table->error); seed++) {
    const char *const stem = format("%s_%02" PRIu32, stem_of(name), seed);
    const char *const file = format("gen/%s.in", stem);
    const Case test = {.name = plain_name(stem),
                       .path =
                           stored ? inside(contents, require_file(contents, file, table)) : NULL};
    APPEND(contents->specs,
           (TestSpec){.test = test,
                      .generator = generator,
                      .arguments = WORDS(format("%" PRIu32, seed)),
                      .earlier = {.input = inside(contents, format("in/%s.in", stem)),
                                  .answer = inside(contents, format("out/%s.out", stem))},
                      .input_sha256 = take_hash(hashes, stem, ".in"),
                      .answer_sha256 = take_hash(hashes, stem, ".out")});
  }
}

static void read_tests(Contents *contents, const Setting *info) {
  json_t *const hashes = read_hashes(contents);
  FOR_EACH(table, tables_at(info, "tests")) {
    add_tests(contents, table, hashes);
  }
  required(info, "tests", TOML_TYPE_ARRAY);
  Words strays = {0};
  for (void *at = json_object_iter(hashes); at != NULL; at = json_object_iter_next(hashes, at)) {
    APPEND(strays, plain_name(format("%s", json_object_iter_key(at))));
  }
  json_decref(hashes);
  add_note(contents, "In " HASHES ", but not among the tests of " INFO, strays);
}

static bool is_set(const Setting *table, const char *key) {
  return same_text(setting_text(toml_at(table, key, TOML_TYPE_BOOLEAN), NULL), "true");
}

// There is no verdict for memory: a solution that runs out of it crashes.
static Expectation listed_expectation(const Setting *table) {
  static const struct Failure {
    const char *name;
    const char *allowance;
    uint32_t verdicts;
  } failures[] = {{"WA", "allow_wa", SOME_WA},
                  {"TLE", "allow_tle", SOME_TLE},
                  {"RE", "allow_re", SOME_RE | SOME_MLE}};
  const Setting *const expect = toml_at(table, "expect", TOML_TYPE_STRING);
  const char *const wanted = setting_text(expect, "AC");
  Expectation expected = {.permitted = SOME_AC};
  Words allowed = {0};
  for (const struct Failure *each = failures; each < failures + COUNT_OF(failures); each++) {
    expected.required |= same_text(wanted, each->name) ? each->verdicts : 0;
    if (is_set(table, each->allowance)) {
      expected.permitted |= each->verdicts;
      APPEND(allowed, each->name);
    }
  }
  if (expected.required == 0 && !same_text(wanted, "AC")) {
    refuse_setting(expect, "expect is '%s', expected AC, WA, TLE or RE", wanted);
  }
  expected.permitted |= expected.required;
  expected.name = expected.required != 0 ? wanted : join(WORDS_AND(allowed, "AC"), " or ");
  return expected;
}

// One that is only a function is linked with the grader.
static const Toolchain *toolchain_for(const Contents *contents, const Setting *table) {
  if (!is_set(table, "function")) {
    return contents->task.toolchain;
  }
  Toolchain *const own = NEW(Toolchain, *contents->task.toolchain);
  own->flags =
      NEW(Words, WORDS_AND(own->flags != NULL ? *own->flags : split_blanks(JUDGE_FLAGS),
                           require_file(contents, "grader/grader.cpp", table), "-Igrader"));
  return own;
}

static Program *listed_program(const Contents *contents, const char *path, const Setting *table) {
  const Origin origin = {.root = contents->root, .path = require_file(contents, path, table)};
  Program *const program = program_of_origin(plain_name(path), origin,
                                             toolchain_for(contents, table), contents->task.error);
  program->impl.expected = listed_expectation(table);
  return program;
}

static void read_solutions(Contents *contents, const Setting *info) {
  Words strays = {0};
  Program *const reference = listed_program(contents, JUDGES_SOLUTION, info);
  contents->named_reference = reference;
  add_program(contents, reference);
  FOR_EACH(table, tables_at(info, "solutions")) {
    const char *const path =
        path_join("sol", setting_text(required(table, "name", TOML_TYPE_STRING), ""));
    check_keys(table, "name expect allow_wa allow_tle allow_re function", &strays);
    if (find_program_in(contents->task.programs, path) == NULL) {
      add_program(contents, listed_program(contents, path, table));
    }
  }
  add_note(contents, "Ignored in " INFO, strays);
  Words unlisted = {0};
  FOR_EVERY(name, list_folder(inside(contents, "sol"))) {
    const char *const path = path_join("sol", name);
    if (is_source(name, contents->task.toolchain) &&
        find_program_in(contents->task.programs, path) == NULL) {
      APPEND(unlisted, path);
    }
  }
  add_note(contents, "Ignored, because " INFO " does not list them", unlisted);
}

// Its checkers may assert what they read, so an output on which one fails is wrong too.
static Opinion check_or_reject(const Case *test, const char *output, Error *error) {
  Error failure = {0};
  const Opinion opinion = check_by_program(test, output, &failure);
  if (has_error(&failure) && check_by_program(test, test->answer, error).verdict == VERDICT_AC) {
    return (Opinion){.verdict = VERDICT_WA, .message = opinion.message};
  }
  return opinion;
}

// One that asks the checker's program in its own way.
static void use_checker(Contents *contents, Checker *checker) {
  const Programs checkers = contents->checkers;
  set_checker(contents, checker, contents->criteria);
  contents->checkers = checkers;
}

static void read_checker(Contents *contents, const Setting *info) {
  const char *const path = string_at(info, "checker", "checker.cpp");
  set_checker_program(contents, helper_at(contents, require_file(contents, path, info), (Words){0}),
                      CONVENTION_TESTLIB);
  use_checker(contents, check_or_reject);
}

static const Program *verifier_at(const void *contents, const char *path) {
  return helper_at(contents, path, (Words){0});
}

// NULL after an error.
static const Setting *read_problem(Contents *contents) {
  Task *const task = &contents->task;
  const Setting *const info =
      toml_read(inside(contents, INFO), shown_path(contents, INFO), task->error);
  if (info == NULL) {
    return NULL;
  }
  task->outline.summary = "a Library Checker problem";
  task->outline.limits = (Limits){setting_ms(required(info, "timelimit", TOML_TYPE_FLOAT), 0),
                                  UINT64_C(1024) * MEMORY_MIB};
  contents->unrelated = WORDS("sol", "in", "out");
  set_up_builds(contents, info);
  read_tests(contents, info);
  read_checker(contents, info);
  add_validator(contents, verifier_at, contents, string_at(info, "verifier", "verifier.cpp"), 0);
  return info;
}

void read_library_checker(Contents *contents) {
  const Setting *const info = read_problem(contents);
  if (info != NULL) {
    read_solutions(contents, info);
  }
}

// Its checker takes as long as many a solution, and the reference's own output needs none.
static Opinion check_unless_same(const Case *test, const char *output, Error *error) {
  return same_contents(output, test->answer) ? (Opinion){.verdict = VERDICT_AC}
                                             : check_or_reject(test, output, error);
}

void read_library_checker_tests(Contents *contents) {
  const Setting *const info = read_problem(contents);
  if (info != NULL) {
    contents->named_reference = listed_program(contents, JUDGES_SOLUTION, info);
    use_checker(contents, check_unless_same);
  }
}
