// The inputs and answers that a package leaves out. They are made once, and kept in the cache.
#include <inttypes.h>
#include <string.h>

#include "language/cache.h"
#include "package/contents.h"
#include "package/sha2.h"

#define CACHE_SECTION "tests"
#define INPUT_FILE "input"
#define ANSWER_FILE "answer"
#define SETTINGS_FILE "settings"

// 0 if they cannot all be read.
static uint64_t digest_folder(uint64_t digest, const char *folder, Words skipped) {
  Error unreadable = {0};
  FOR_EVERY(file, files_below(folder, WORDS_AND(skipped, "*__pycache__"), &unreadable)) {
    if (!same_text(basename_of(file), basename_of(BAPCTOOLS_RULES))) {
      digest = digest_file(digest_text(digest, file), path_join(folder, file));
    }
  }
  return has_error(&unreadable) ? 0 : digest;
}

// Of all that decides what a built program prints; 0 if that cannot be known. An executable stands
// for itself. Any other may load files of the package, those beside it, and shared code.
static uint64_t digest_program(const Contents *contents, const Program *program) {
  if (program->is_compiled && !program->impl.uncountable) {
    return program->footprint;
  }
  const Words facts = WORDS(program->name, program->impl.source_digest, program->tool_version);
  const Words skipped = WORDS_AND(contents->unrelated, "data", "tests");
  uint64_t digest = digest_folder(digest_text(0, join(facts, "\n")), contents->root, skipped);
  FOR_EVERY(folder,
            WORDS_AND(contents->helpers->includes,
                      program->main_file != NULL ? parent_folder(program->main_file) : NULL)) {
    digest = digest != 0 ? digest_folder(digest, folder, skipped) : 0;
  }
  return digest;
}

static const char *file_in(const char *folder, const char *name) {
  return is_file(path_join(folder, name)) ? path_join(folder, name) : NULL;
}

// The file `name` of the entry under `key`, or NULL.
static const char *kept_file(uint64_t key, const char *name) {
  const char *const folder = key != 0 ? cache_find(CACHE_SECTION, key) : NULL;
  return folder != NULL ? file_in(folder, name) : NULL;
}

static TestParts files_in(const char *folder) {
  return (TestParts){.input = file_in(folder, INPUT_FILE),
                     .answer = file_in(folder, ANSWER_FILE),
                     .settings = file_in(folder, SETTINGS_FILE)};
}

static void move_if_any(const char *file, const char *folder, const char *name) {
  if (file != NULL) {
    move_file(file, path_join(folder, name));
  }
}

// Moves the files, and gives where they then lie.
static TestParts keep_files(uint64_t key, TestParts files) {
  const char *const folder = scratch_path("made");
  make_folders(folder);
  move_if_any(files.input, folder, INPUT_FILE);
  move_if_any(files.answer, folder, ANSWER_FILE);
  move_if_any(files.settings, folder, SETTINGS_FILE);
  if (key != 0) {
    cache_keep(CACHE_SECTION, key, folder);
  }
  const char *const kept = kept_file(key, files.input != NULL ? INPUT_FILE : ANSWER_FILE);
  if (kept == NULL) {
    return files_in(folder);
  }
  remove_tree(folder);
  return files_in(parent_folder(kept));
}

static uint64_t answer_key(uint64_t reference, const Task *task, const Case *test) {
  const Words facts = WORDS(ANSWER_FILE, shell_command(test->arguments),
                            join(task->input_names, "/"), join(task->output_names, "/"));
  const uint64_t key = digest_file(digest_text(reference, join(facts, "\n")), test->path);
  return reference == 0             ? 0
         : test->companions != NULL ? digest_folder(key, test->companions, (Words){0})
                                    : key;
}

void give_answer(const Contents *contents, const Program *solution, Case *test, bool kept) {
  const Task *const authority = contents->task.authority;
  const bool is_judged =
      solution == NULL || find_program_in(contents->task.programs, solution->name) != NULL;
  const Contents *const owner =
      is_judged && authority != NULL && authority->reference != NULL ? authority->source : contents;
  const Program *const reference =
      solution != NULL && owner == contents && contents->named_reference == NULL
          ? solution
          : owner->task.reference;
  if (reference == NULL) {
    set_error(
        contents->task.error,
        "%s: %s has no answer, and there is no reference solution to give one: add an accepted "
        "solution that runs here",
        contents->shown, test->name);
    return;
  }
  if (!build_helper(owner, "the reference solution", reference)) {
    return;
  }
  const uint64_t key =
      kept ? answer_key(digest_program(owner, reference), &contents->task, test) : 0;
  test->answered_by = reference;
  test->answer = kept_file(key, ANSWER_FILE);
  if (test->answer != NULL) {
    return;
  }
  const char *const ending = run_reference(contents, reference, test);
  if (ending != NULL) {
    set_error(contents->task.error, "%s: the reference solution %s fails on %s: it %s%s",
              owner->shown, reference->name, test->name, ending,
              test->length > 0 && test->length < LEAST_SURE_LENGTH
                  ? "\nIf the statement does not allow this N, make the generator exit with "
                    "an error for it."
                  : "");
  } else if (key != 0) {
    test->answer = keep_files(key, (TestParts){.answer = test->answer}).answer;
  }
}

Command generator_command(const Program *program, Words arguments) {
  const Command command = {words_joined(program->words, arguments), scratch_path("generating"),
                           .output = scratch_path("input"), .environment = program->environment};
  make_folders(command.folder);
  return command;
}

static Words arguments_of(const TestSpec *spec, uint32_t attempt) {
  const char *const seed = format("%" PRIu32, (spec->seed + attempt) & INT32_MAX);
  return MAP(Words, word, spec->arguments,
             spec->tries > 0 ? replace_all(word, "{seed}", seed) : word);
}

// The error, if the generator did `what`.
static void *blame_generator(const Contents *contents, const TestSpec *spec, const char *what) {
  const Words line = words_joined(WORDS(spec->generator->name), arguments_of(spec, 0));
  return set_error(contents->task.error, "%s: the generator of test %s, '%s', %s", contents->shown,
                   spec->test.name, printable(shell_command(line)), what);
}

// A generator that writes several tests pads their numbers as it pleases.
static const char *file_written(const char *folder, const char *name) {
  const char *const found = FIND(each, list_folder(folder),
                                 same_text(each + strspn(each, "0"), name + strspn(name, "0")));
  return found != NULL ? path_join(folder, found) : NULL;
}

static const char *written_beside(const TestSpec *spec, const Command *run, const char *extension) {
  return spec->stem != NULL ? file_written(run->folder, format("%s%s", spec->stem, extension))
                            : NULL;
}

// Gives the input. `last` is the command that ran before, which may have written this one too.
static const char *run_generator(const Contents *contents, const TestSpec *spec, Command *last) {
  const char *failure = NULL;
  for (uint32_t attempt = 0; attempt < LARGER(spec->tries, 1); attempt++) {
    const Command command = generator_command(spec->generator, arguments_of(spec, attempt));
    Completion completion = {0};
    if (spec->from_file == NULL ||
        !same_text(shell_command(command.words), shell_command(last->words))) {
      completion = run_helper(&command);
      *last = command;
    }
    const char *const path = spec->from_file != NULL ? file_written(last->folder, spec->from_file)
                                                     : written_beside(spec, last, ".in");
    failure = !succeeded(&completion)   ? describe_ending(&completion)
              : path != NULL            ? NULL
              : spec->from_file != NULL ? format("wrote no file %s", printable(spec->from_file))
              : spec->stem != NULL && file_size(last->output) == 0 ? "printed nothing"
                                                                   : NULL;
    if (failure == NULL) {
      return path != NULL ? path : last->output;
    }
    if (completion.timed_out) {
      break;
    }
  }
  return blame_generator(contents, spec, failure);
}

TestParts generate_files(const Contents *contents, const TestSpec *spec, Command *last) {
  if (!build_helper(contents, "the generator", spec->generator)) {
    return (TestParts){0};
  }
  const uint64_t generator = digest_program(contents, spec->generator);
  Words facts = WORDS(INPUT_FILE, shell_command(arguments_of(spec, 0)),
                      spec->from_file != NULL ? spec->from_file : "");
  if (spec->stem != NULL) {
    facts = WORDS_AND(facts, spec->stem, SETTINGS_FILE);
  }
  const uint64_t key =
      generator != 0 ? digest_number(digest_text(generator, join(facts, "\n")), spec->tries) : 0;
  const char *const kept = kept_file(key, INPUT_FILE);
  if (kept != NULL) {
    return files_in(parent_folder(kept));
  }
  const char *const input = run_generator(contents, spec, last);
  if (input == NULL) {
    return (TestParts){0};
  }
  return keep_files(key, (TestParts){.input = input,
                                     .answer = written_beside(spec, last, ".ans"),
                                     .settings = written_beside(spec, last, ".yaml")});
}

TestParts test_parts_or(TestParts first, TestParts second) {
  return (TestParts){.input = first.input != NULL ? first.input : second.input,
                     .answer = first.answer != NULL ? first.answer : second.answer,
                     .settings = first.settings != NULL ? first.settings : second.settings};
}

bool is_same_test_file(const char *first, const char *second) {
  Error unreadable = {0};
  return first != NULL && second != NULL && check_readable(first, &unreadable) &&
         check_readable(second, &unreadable) &&
         same_contents(clean_copy(first), clean_copy(second));
}

static void check_hash(const Contents *contents, const Case *test, const char *stated,
                       const char *path) {
  if (stated == NULL || has_error(contents->task.error) ||
      !check_readable(path, contents->task.error) || same_text(sha256_of_file(path), stated)) {
    return;
  }
  set_error(contents->task.error,
            "%s %s the %s of test %s, whose SHA-256 is %s\n"
            "If the tests were changed on purpose, 'generate.py --dev' writes the new hashes.",
            shown_path(contents, "hash.json"), *stated != '\0' ? "disagrees with" : "lacks",
            path == test->path ? "input" : "answer", test->name, sha256_of_file(path));
}

static void complete(const Contents *contents, const TestSpec *spec, Case *test) {
  Error *const error = contents->task.error;
  check_hash(contents, test, spec->input_sha256, test->path);
  if (has_error(error) || !check_readable(test->path, error)) {
    return;
  }
  test->path = clean_copy(absolute_path(test->path));
  if (test->answer == NULL) {
    give_answer(contents, spec->solution, test,
                spec->generator != NULL || spec->solution != NULL || spec->answer_sha256 != NULL);
    check_hash(contents, test, spec->answer_sha256, test->answer);
    test->answered_by = spec->answer_sha256 != NULL ? NULL : test->answered_by;
  } else if (check_readable(test->answer, error)) {
    test->answer = clean_copy(absolute_path(test->answer));
  }
}

void complete_case(const Contents *contents, Case *test) {
  complete(contents, &(TestSpec){0}, test);
}

static bool needs_generator(const TestSpec *spec) {
  return spec->generator != NULL && !spec->is_made;
}

void complete_tests(Contents *contents) {
  if (contents->make_tests != NULL) {
    contents->make_tests(contents);
    contents->make_tests = NULL;
  }
  const size_t lacking =
      COUNT(spec, contents->specs, needs_generator(&spec) || spec.test.answer == NULL);
  if (lacking > 0) {
    progress_stage("making the missing inputs and answers");
  }
  Command last = {0};
  for (size_t i = 0; i < contents->specs.count && !has_error(contents->task.error); i++) {
    const TestSpec *const spec = &contents->specs.items[i];
    Case *const test = NEW(Case, *contents->task.tests.items[i]);
    if (needs_generator(spec)) {
      const char *const input = generate_files(contents, spec, &last).input;
      test->path = input != NULL ? input : test->path;
    }
    complete(contents, spec, test);
    contents->task.tests.items[i] = test;
    progress_step(i + 1, lacking > 0 ? contents->specs.count : 0);
  }
}
