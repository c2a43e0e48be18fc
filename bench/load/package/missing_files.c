// The tests that a package leaves out. Their files are made once, and kept in the cache.
#include <inttypes.h>
#include <string.h>

#include "load/package/hashes.h"
#include "load/package/made_files.h"
#include "model/identity.h"
#include "process/file_facts.h"
#include "process/pool.h"

Command generator_command(const Program *program, Words arguments) {
  const Command command = {.words = words_joined(program->words, arguments),
                           .folder = scratch_path("generating"),
                           .output = scratch_path("input"),
                           .environment = program->environment};
  make_folders(command.folder);
  return command;
}

static Words arguments_of(const TestSpec *spec, uint32_t attempt) {
  const char *const seed = format("%" PRIu32, (spec->seed + attempt) & INT32_MAX);
  if (spec->tries == 0) {
    return spec->arguments;
  }
  return MAP(Words, word, spec->arguments, replace_all(word, "{seed}", seed));
}

// The error, if the generator did `what`.
static void *blame_generator(const Contents *contents, const TestSpec *spec, const char *what) {
  const Words line = words_joined(WORDS(spec->generator->name), arguments_of(spec, 0));
  return set_error(contents->task.error, "%s: the generator of test %s, '%s', %s", contents->shown,
                   spec->test.name, printable(shell_command(line)), what);
}

// A generator that writes several tests pads their numbers as it pleases.
static const char *file_written(const char *folder, const char *name) {
  FOR_EVERY(each, list_folder(folder)) {
    if (same_text(each + strspn(each, "0"), name + strspn(name, "0"))) {
      return path_join(folder, each);
    }
  }
  return NULL;
}

static const char *written_beside(const TestSpec *spec, const Command *run, const char *extension) {
  return spec->stem != NULL ? file_written(run->folder, format("%s%s", spec->stem, extension))
                            : NULL;
}

// Of a generator that has ended well, but wrote no file for the test. NULL if its output will do.
static const char *why_no_input(const TestSpec *spec, const Command *run) {
  if (spec->from_file != NULL) {
    return format("wrote no file %s", printable(spec->from_file));
  }
  return spec->stem != NULL && file_size(run->output) == 0 ? "printed nothing" : NULL;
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
    if (succeeded(&completion) && path != NULL) {
      return path;
    }
    failure = succeeded(&completion) ? why_no_input(spec, last) : describe_ending(&completion);
    if (failure == NULL) {
      return last->output;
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
  const Words facts =
      WORDS_AND(arguments_of(spec, 0), spec->from_file != NULL ? spec->from_file : "",
                spec->stem != NULL ? spec->stem : "");
  const uint64_t key =
      digest_number(digest_words(digest_code(0, spec->generator), facts), spec->tries);
  TestParts made = recall_files(key);
  if (made.input != NULL) {
    return made;
  }
  // For the later tests of a shared generator no program runs, so none would list its files.
  if (spec->from_file == NULL) {
    begin_files(key);
  }
  made.input = run_generator(contents, spec, last);
  if (made.input != NULL) {
    made.answer = written_beside(spec, last, ".ans");
    made.settings = written_beside(spec, last, ".yaml");
  }
  return keep_files(key, spec->generator, made);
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

static bool has_hash(const char *path, const char *stated) {
  return path != NULL && is_readable_file(path) &&
         same_text(file_fact(path, "SHA-256", sha256_of_file), stated);
}

void take_earlier_files(Contents *contents) {
  FOR_EACH(spec, contents->specs) {
    if (spec->test.answer == NULL && has_hash(spec->earlier.input, spec->input_sha256) &&
        has_hash(spec->earlier.answer, spec->answer_sha256)) {
      spec->generator = NULL;
      spec->test.path = spec->earlier.input;
      spec->test.answer = spec->earlier.answer;
    }
  }
}

static void check_hash(const Contents *contents, const Case *test, const char *stated,
                       const char *path) {
  if (stated == NULL || has_error(contents->task.error) ||
      !check_readable(path, contents->task.error) || has_hash(path, stated)) {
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
    const bool is_made =
        spec->generator != NULL || spec->solution != NULL || spec->answer_sha256 != NULL;
    give_answer(contents, spec->solution, test,
                is_made || contents->task.screening == SCREEN_OR_RECALL);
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

static void complete_test(Contents *contents, size_t index, Command *last) {
  const TestSpec *const spec = &contents->specs.items[index];
  if (has_error(contents->task.error)) {
    return;
  }
  Case *const test = NEW(Case, *contents->task.tests.items[index]);
  if (needs_generator(spec)) {
    const char *const input = generate_files(contents, spec, last).input;
    test->path = input != NULL ? input : test->path;
  }
  complete(contents, spec, test);
  contents->task.tests.items[index] = test;
}

// A generator that writes several tests runs once for them all.
static bool shares_generator(const TestSpec *spec) { return spec->from_file != NULL; }

typedef struct TestMaking {
  const Contents *contents;
  size_t first_failed; // or SIZE_MAX
  Error error;         // of that test
} TestMaking;

// Each job has an error of its own, so that the one that is shown does not depend on which is
// quicker.
static void complete_unshared_test(void *context, size_t index) {
  TestMaking *const making = context;
  if (making->first_failed < index || has_error(making->contents->task.error) ||
      shares_generator(&making->contents->specs.items[index])) {
    return;
  }
  Error error = {0};
  Contents own = *making->contents;
  own.task.error = &error;
  complete_test(&own, index, &(Command){0});
  if (has_error(&error) && index < making->first_failed) {
    making->first_failed = index;
    making->error = error;
  }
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
  for (size_t i = 0; i < contents->specs.count; i++) {
    if (shares_generator(&contents->specs.items[i])) {
      complete_test(contents, i, &last);
    }
  }
  TestMaking making = {.contents = contents, .first_failed = SIZE_MAX};
  pool_run((Jobs){.job = complete_unshared_test,
                  .context = &making,
                  .count = contents->specs.count,
                  .memory_kib = contents->task.outline.limits.memory_kib,
                  .shows_progress = lacking > 0});
  if (has_error(&making.error)) {
    set_error(contents->task.error, "%s", making.error.message);
  }
}
