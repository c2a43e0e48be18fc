// Makes the tests of generators.yaml. As for BAPCtools, the rules decide and data/ is only what
// they last made. Its files are used where a rule cannot be carried out here.
#include "load/icpc/bapctools.h"

typedef struct Making {
  const Rulebook *book;
  Contents *contents;
  Words outdated; // files of data/
  Words failures; // for which data/ stood in
} Making;

// A copy that reports to `failure`, if data/ can make up for one.
static Contents on_trial(const Making *making, bool has_stand_in, Error *failure) {
  Contents trial = *making->contents;
  trial.task.error = has_stand_in ? failure : trial.task.error;
  return trial;
}

static TestParts generate(Making *making, const TestRule *rule) {
  if (rule->spec->generator == NULL) {
    return (TestParts){0};
  }
  Error failure = {0};
  const Contents trial = on_trial(making, is_stored(rule), &failure);
  const TestParts files = generate_files(&trial, rule->spec, &(Command){0});
  if (!has_error(&failure)) {
    return files;
  }
  words_add_once(&making->failures, rule->spec->generator->name);
  const bool fits =
      rule->given.input == NULL || is_same_test_file(rule->given.input, rule->stored.input);
  return fits ? rule->stored : (TestParts){0};
}

// For a test whose rule and generator give no answer. NULL leaves it to the reference.
static const char *solve(Making *making, const TestRule *rule, const char *input) {
  const Program *const solution = rule->spec->solution;
  const char *const stored =
      is_same_test_file(input, rule->stored.input) ? rule->stored.answer : NULL;
  if (!needs_answers(making->contents)) {
    return stored;
  }
  if (solution == NULL) {
    if (stored == NULL && rule->solution != NULL && setting_is_empty(rule->solution)) {
      refuse_setting(rule->entry, "the test %s has no answer: no 'ans', and 'solution' is empty",
                     rule->path);
    }
    return stored;
  }
  Error failure = {0};
  const Contents trial = on_trial(making, stored != NULL, &failure);
  Case test = rule->spec->test;
  test.path = clean_copy(input);
  give_answer(&trial, solution, &test, true);
  if (has_error(&failure)) {
    words_add_once(&making->failures, solution->name);
    return stored;
  }
  rule->spec->test.answered_by = test.answered_by;
  return test.answer;
}

// Its arguments could not be known until its generator had written them.
static void apply_settings(const Making *making, const TestRule *rule, const char *settings) {
  Contents *const contents = making->contents;
  const char *const root = contents->root;
  stage_file(making->book, format("data/%s.yaml", rule->path), settings);
  contents->root = making->book->staging;
  reread_icpc_test(&making->book->icpc, &rule->spec->test);
  contents->root = root;
}

static void note_if_outdated(Making *making, const TestRule *rule, TestParts files) {
  if (rule->stored.input != NULL && !is_same_test_file(files.input, rule->stored.input)) {
    APPEND(making->outdated, format("%s.in", rule->path));
  } else if (is_stored(rule) && files.answer != NULL &&
             !is_same_test_file(files.answer, rule->stored.answer)) {
    APPEND(making->outdated, format("%s.ans", rule->path));
  }
}

// The task has its own copy of an invalid input.
static void update_invalid_input(Task *task, const Case *test) {
  FOR_EACH(each, task->invalid_inputs) {
    if (same_text((*each)->name, test->name)) {
      *each = test;
    }
  }
}

static void make_test(Making *making, const TestRule *rule) {
  Task *const task = &making->contents->task;
  Case *const test = &rule->spec->test;
  TestParts files = test_parts_or(rule->given, generate(making, rule));
  if (has_error(task->error) || !check_readable(files.input, task->error)) {
    return;
  }
  if (files.settings != rule->given.settings) {
    apply_settings(making, rule, files.settings);
  }
  if (test->invalid) {
    update_invalid_input(task, test);
  } else if (files.answer == NULL) {
    files.answer = solve(making, rule, absolute_path(files.input));
  }
  if (!has_error(task->error) && same_text(rule->path, rule->home)) {
    note_if_outdated(making, rule, files);
  }
  test->path = absolute_path(files.input);
  test->answer = files.answer;
  rule->spec->is_made = true;
}

void make_tests_by_rules(Contents *contents) {
  Making making = {.book = contents->rules, .contents = contents};
  const TestRules rules = making.book->tests;
  progress_stage("making the tests of generators.yaml");
  for (size_t i = 0; i < rules.count && !has_error(contents->task.error); i++) {
    make_test(&making, &rules.items[i]);
    progress_step(i + 1, rules.count);
  }
  add_note(contents, "Not used, because " BAPCTOOLS_RULES " now makes other files than data/ holds",
           making.outdated);
  add_note(contents, "Their tests are taken from data/, because these fail or cannot run here",
           making.failures);
}
