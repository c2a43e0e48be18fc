// A package with BAPCtools' generators.yaml. Its data/ is laid out in a scratch folder as `bt
// generate` would leave it, and read from there. An input that needs a generator is left empty
// until the task is prepared.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "package/bapctools.h"

typedef struct Mirror {
  const Icpc *icpc;
  const char *original; // the package, absolute
  const char *root;     // of links to its entries, and a data/ of its own
  Programs generators;
} Mirror;

// Whatever lies at `path` may be a link into the package, and must not be written through.
static const char *cleared(const char *path) {
  make_folders(parent_folder(path));
  unlink(path);
  return path;
}

static void link_to(const Mirror *mirror, const char *target, const char *path) {
  if (symlink(target, cleared(path)) != 0) {
    set_error(mirror->icpc->contents->task.error, "cannot write %s: %s", path, strerror(errno));
  }
}

static void link_package(const Mirror *mirror) {
  const char *const data = path_join(mirror->original, "data");
  make_folders(path_join(mirror->root, "data"));
  FOR_EVERY(name, list_folder(mirror->original)) {
    if (!same_text(name, "data")) {
      link_to(mirror, path_join(mirror->original, name), path_join(mirror->root, name));
    }
  }
  FOR_EVERY(file, is_folder(data)
                      ? files_below(data, (Words){0}, mirror->icpc->contents->task.error)
                      : (Words){0}) {
    link_to(mirror, path_join(data, file), format("%s/data/%s", mirror->root, file));
  }
}

static const char *file_of(const Mirror *mirror, const TestRule *rule, const char *ending) {
  return format("%s/data/%s%s", mirror->root, rule->path, ending);
}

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

// A map is written as JSON, which is also YAML. Text gets its last line end.
static void write_value(const Setting *value, const char *path) {
  enum { SETTINGS_DEPTH = 4 };
  if (value != NULL) {
    const char *const text =
        value->is_map ? json_finish(as_json(value, SETTINGS_DEPTH)) : setting_text(value, "");
    write_file(cleared(path), *text == '\0' || ends_with(text, "\n") ? text : format("%s\n", text));
  }
}

// What the rule copies or spells out. The later wins.
static void write_given_files(const Mirror *mirror, const TestRule *rule) {
  const char *const copy = setting_text(setting_at(rule->entry, "copy"), NULL);
  FOR_EVERY(key, WORDS("in", "ans", "yaml")) {
    const char *const path = file_of(mirror, rule, format(".%s", key));
    const char *const source =
        copy != NULL ? format("%s/generators/%s.%s", mirror->original, copy, key) : "";
    if (is_file(source)) {
      link_to(mirror, source, path);
    }
    write_value(find_named(NAMED(rule->entry->items), key), path);
  }
}

static bool is_judged(const TestRule *rule) {
  return starts_with(rule->path, "sample/") || starts_with(rule->path, "secret/");
}

// A test that lies in data/ is taken as it is. Only a rule that is to generate keeps its command.
static void lay_out_test(const Mirror *mirror, TestRule *rule, Words *passed_over) {
  const char *const input = file_of(mirror, rule, ".in");
  const Words command = rule->command;
  rule->command = (Words){0};
  if (!is_judged(rule) && !starts_with(rule->path, "invalid_input")) {
    return;
  }
  if (is_file(input)) {
    write_value(setting_at(rule->entry, "yaml"), file_of(mirror, rule, ".yaml"));
    return;
  }
  write_given_files(mirror, rule);
  if (is_file(input) || setting_at(rule->entry, "in.statement") != NULL) {
    return;
  }
  if (command.count == 0) {
    refuse_setting(rule->entry,
                   "the test %s has no input: no 'generate' or 'in', and no file to copy",
                   rule->path);
  } else if (is_judged(rule)) {
    rule->command = command;
    write_file(cleared(input), "");
  } else {
    APPEND(*passed_over, rule->path);
  }
}

static void lay_out_data(const Mirror *mirror, Rulebook book) {
  Words passed_over = {0};
  link_package(mirror);
  FOR_EACH(group, book.groups) {
    FOR_EVERY(name, WORDS("test_group.yaml", "testdata.yaml")) {
      write_value(setting_at(group->entry, name), file_of(mirror, group, format("/%s", name)));
    }
  }
  FOR_EACH(rule, book.tests) {
    lay_out_test(mirror, rule, &passed_over);
  }
  add_note(mirror->icpc->contents, "These invalid inputs are not generated", passed_over);
}

// `generators` may make one of several files, of which the first is where it starts.
static const Program *listed_generator(const Mirror *mirror, const Setting *list) {
  const Contents *const contents = mirror->icpc->contents;
  const char *const folder = path_join("listed-generators", basename_of(list->key));
  const Words files = setting_words(list);
  FOR_EVERY(file, files) {
    link_to(mirror, format("%s/generators/%s", mirror->original, file),
            format("%s/%s/%s", mirror->root, folder, basename_of(file)));
  }
  if (files.count == 0 ||
      ANY(file, files, words_contain(WORDS("build", "run"), basename_of(file)))) {
    return icpc_validator_at(mirror->icpc, folder);
  }
  Origin origin = icpc_origin(mirror->icpc, folder);
  origin.helper = true;
  origin.main = basename_of(files.items[0]);
  return program_of_origin(list->key, origin, contents->helpers, contents->task.error);
}

static Program *generator_of(Mirror *mirror, const Setting *top, const TestRule *rule) {
  const char *const name = rule->command.items[0];
  const char *const path = plain_name(path_join("generators", name));
  const Setting *const list = setting_at(setting_at(top, "generators"), name);
  Program *program = (Program *)find_program_in(mirror->generators, path);
  if (program != NULL) {
    return program;
  }
  if (list == NULL && access(path_join(mirror->original, path), F_OK) != 0) {
    return refuse_setting(rule->entry, "the generator %s is missing", path);
  }
  program = (Program *)(list != NULL ? listed_generator(mirror, list)
                                     : icpc_validator_at(mirror->icpc, path));
  program->name = path;
  APPEND(mirror->generators, program);
  return program;
}

// Ties each rule to the test that was read from its files.
static void attach_generators(Mirror *mirror, Rulebook book) {
  Contents *const contents = mirror->icpc->contents;
  FOR_EACH(rule, book.tests) {
    const char *const input = file_of(mirror, rule, ".in");
    TestSpec *const spec = LOCATE(each, contents->specs, same_text(each->test.path, input));
    if (spec == NULL && rule->command.count > 0) {
      refuse_setting(rule->entry, "the format ignores a test that is named %s", rule->path);
    }
    if (spec == NULL) {
      continue;
    }
    rule->spec = (size_t)(spec - contents->specs.items) + 1;
    if (rule->command.count > 0) {
      *spec = (TestSpec){spec->test,
                         generator_of(mirror, book.top, rule),
                         {rule->command.items + 1, rule->command.count - 1},
                         .stem = "testcase",
                         .seed = rule->seed,
                         .tries = rule->tries};
    }
  }
}

Rulebook read_tests_by_rules(const Icpc *icpc) {
  Contents *const contents = icpc->contents;
  const Rulebook book = read_rulebook(icpc);
  if (book.top == NULL) {
    read_icpc_tests(icpc);
    return book;
  }
  const char *const root = contents->root;
  Mirror mirror = {icpc, contents->task.folder, .root = scratch_path("package")};
  lay_out_data(&mirror, book);
  contents->root = contents->task.folder = mirror.root;
  read_icpc_tests(icpc);
  attach_generators(&mirror, book);
  contents->root = root;
  contents->task.folder = mirror.original;
  const size_t present =
      COUNT(rule, book.tests,
            rule.spec > 0 && is_file(inside(contents, format("data/%s.in", rule.path))));
  APPEND(contents->task.outline.notes,
         format("Of the tests in " BAPCTOOLS_RULES ", headroom makes %zu, and takes %zu from data/ "
                "as they are.",
                COUNT(rule, book.tests, rule.spec > 0) - present, present));
  return book;
}

// Its path starts at the top of the package. `others` are those so far that are no submissions.
static const Program *solution_at(const Icpc *icpc, const Setting *setting, Programs *others) {
  const char *const given = setting_text(setting, "");
  const char *const path = plain_name(given + (*given == '/'));
  const Program *program = FIND(each, icpc->contents->task.programs,
                                same_text(path_join("submissions", each->name), path));
  program = program != NULL ? program : find_program_in(*others, path);
  if (program == NULL && access(inside(icpc->contents, path), F_OK) != 0) {
    return refuse_setting(setting, "the solution %s is missing", path);
  }
  if (program == NULL) {
    APPEND(*others, program = icpc_validator_at(icpc, path));
  }
  return program;
}

// One that cannot run here leaves its answers to the reference.
void assign_solutions(const Icpc *icpc, Rulebook book) {
  Contents *const contents = icpc->contents;
  const char *const usual = setting_text(setting_at(book.top, "solution"), "");
  contents->main_solution =
      FIND(each, contents->task.programs, same_text(path_join("/submissions", each->name), usual));
  Programs others = {0};
  Words skipped = {0};
  FOR_EACH(rule, book.tests) {
    TestSpec *const spec = rule->spec > 0 ? &contents->specs.items[rule->spec - 1] : NULL;
    const Program *const solution =
        spec != NULL && spec->test.answer == NULL && rule->solution != NULL
            ? solution_at(icpc, rule->solution, &others)
            : NULL;
    if (solution != NULL && program_skipped(solution) != NULL) {
      words_add_once(&skipped, solution->name);
    } else if (solution != NULL) {
      spec->solution = solution;
    }
  }
  add_note(contents, "The reference gives the answers, because these cannot run here", skipped);
}
