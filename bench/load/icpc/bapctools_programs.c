// The generators and solutions that the rules of generators.yaml name.
#include <unistd.h>

#include "load/icpc/bapctools.h"

static bool takes_detour(const char *path) {
  const Words steps = split(path, "/");
  return words_contain(steps, ".") || words_contain(steps, "..");
}

// A program of these files of generators/, of which the first is where it starts.
static Program *gathered_generator(const Rulebook *book, const char *folder, Words files) {
  const Contents *const contents = book->icpc.contents;
  FOR_EVERY(file, files) {
    const char *const source = format("%s/generators/%s", book->package, file);
    if (!is_file(source)) {
      return set_error(contents->task.error, "the generator's file generators/%s is missing", file);
    }
    stage_file(book, path_join(folder, basename_of(file)), source);
  }
  if (ANY(file, files, words_contain(WORDS("build", "run"), basename_of(file)))) {
    return icpc_validator_at(&book->icpc, folder);
  }
  Origin origin = icpc_origin(&book->icpc, folder);
  origin.helper = true;
  origin.main = basename_of(files.items[0]);
  return program_of_origin(folder, origin, contents->helpers, contents->task.error);
}

// A name under `generators` beats a file of that name. `folder` is free for its files.
static Program *find_generator(const Rulebook *book, const char *name, const char *folder) {
  const Words listed = setting_words(setting_at(setting_at(book->top, "generators"), name));
  const char *const path = path_join("generators", name);
  if (listed.count > 0) {
    return gathered_generator(book, folder, listed);
  }
  if (access(path_join(book->package, path), F_OK) != 0) {
    return set_error(book->icpc.contents->task.error, "the generator %s is missing", path);
  }
  if (takes_detour(name)) {
    const char *const link = path_join(folder, basename_of(name));
    stage_file(book, link, path_join(book->package, path));
    return icpc_validator_at(&book->icpc, link);
  }
  return icpc_validator_at(&book->icpc, path);
}

typedef LIST_OF(Program *) Generators;

// One that cannot be found is a skipped one, since data/ may hold its tests. `known` has those so
// far.
static Program *generator_named(const Rulebook *book, const char *name, Generators *known) {
  Task *const task = &book->icpc.contents->task;
  const char *const title = plain_name(path_join("generators", name));
  FOR_EVERY(earlier, *known) {
    if (same_text(earlier->name, title)) {
      return earlier;
    }
  }
  Error *const outer = task->error;
  Error *const own = task->error = allocate(1, sizeof(Error));
  Program *program = find_generator(book, name, format("gathered/%zu", known->count));
  task->error = outer;
  if (has_error(own)) {
    program = NEW(Program, {.impl = {.skipped = own->message}, .build.error = own->message});
  }
  program->name = title;
  APPEND(*known, program);
  return program;
}

void assign_generators(Rulebook *book) {
  Generators known = {0};
  FOR_EACH(rule, book->tests) {
    if (rule->command.count == 0) {
      continue;
    }
    Program *const generator = generator_named(book, rule->command.items[0], &known);
    if (generator->build.error != NULL && !is_stored(rule)) {
      refuse_setting(rule->entry, "%s", generator->build.error);
    }
    *rule->spec = (TestSpec){
        .test = rule->spec->test,
        .generator = generator,
        .arguments = {.items = rule->command.items + 1, .count = rule->command.count - 1},
        .stem = "testcase",
        .seed = rule->seed,
        .tries = rule->tries};
  }
}

// Its path starts at the top of the package.
static const char *solution_path(const Setting *setting) {
  return plain_name(join(split(setting_text(setting, ""), "/"), "/"));
}

static const Program *submission_at(const Contents *contents, const char *path) {
  FOR_EVERY(program, contents->task.programs) {
    if (same_text(path_join("submissions", program->name), path)) {
      return program;
    }
  }
  return NULL;
}

// NULL if it is missing. `others` are those so far that are no submissions.
static const Program *solution_at(const Icpc *icpc, const char *path, Programs *others) {
  const Program *const submission = submission_at(icpc->contents, path);
  if (submission != NULL || takes_detour(path) || access(inside(icpc->contents, path), F_OK) != 0) {
    return submission;
  }
  if (find_program_in(*others, path) == NULL) {
    APPEND(*others, icpc_validator_at(icpc, path));
  }
  return find_program_in(*others, path);
}

// One that cannot run here leaves its answers to data/ or to the reference.
void assign_solutions(Rulebook *book) {
  if (book == NULL) {
    return;
  }
  Contents *const contents = book->icpc.contents;
  contents->main_solution =
      submission_at(contents, solution_path(setting_at(book->top, "solution")));
  Programs others = {0};
  Words skipped = {0};
  FOR_EACH(rule, book->tests) {
    TestSpec *const spec = rule->spec;
    if (setting_is_empty(rule->solution) || rule->given.answer != NULL || spec->test.invalid ||
        has_error(contents->task.error)) {
      continue;
    }
    const char *const path = solution_path(rule->solution);
    const Program *const solution = solution_at(&book->icpc, path, &others);
    if (solution == NULL && spec->test.answer == NULL) {
      refuse_setting(rule->solution, "the solution %s is missing", path);
    } else if (solution == NULL || program_skipped(solution) != NULL) {
      words_add_once(&skipped, path);
    } else {
      spec->solution = solution;
    }
  }
  add_note(contents, "Answers come from data/ or the reference, because these cannot run here",
           skipped);
}
