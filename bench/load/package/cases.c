// A package's loader, and the cases that its generators make for any N and seed.
#include <inttypes.h>
#include <string.h>

#include "load/package/made_files.h"
#include "model/identity.h"
#include "process/pool.h"
#include "process/store.h"

enum { SMALL_SEEDS = 3 };

static const double SMALL_CASES_SECONDS = 3;

static uint64_t digest_generator(uint64_t digest, const Contents *contents,
                                 const Generator *generator) {
  digest = digest_words(digest_code(digest, generator->program), generator->arguments);
  if (generator->in_build_folder) {
    digest = digest_with_scratch(digest, WORDS(contents->build_folder.copy));
  }
  return digest;
}

// With the reference, which answers what they make.
static uint64_t digest_generators(uint64_t digest, const Task *task) {
  const Contents *const contents = task->source;
  FOR_EACH(generator, contents->generators) {
    if (program_available(generator->program)) {
      digest = digest_generator(digest_text(digest, generator->name), contents, generator);
    }
  }
  if (task->reference != NULL) {
    build_program(task, task->reference);
    digest = digest_code(digest, task->reference);
  }
  return digest_number(digest, task->outline.length);
}

static uint64_t digest_validators(uint64_t digest, const Task *task) {
  const Contents *const contents = task->source;
  build_programs(task, MAP(Programs, validator, contents->validators, validator.program));
  for (size_t i = 0; i < contents->validators.count; i++) {
    digest = digest_program(digest, contents->validators.items[i].program);
    if (contents->validator_arguments != NULL) {
      digest = digest_words(digest, contents->validator_arguments[i]);
    }
    FOR_EVERY(test, task->tests) {
      if (test->validator_arguments != NULL) {
        digest = digest_words(digest, test->validator_arguments[i]);
      }
    }
  }
  return digest;
}

// 0 unless the command remembers its runs.
static uint64_t key_of(const Contents *contents, const Generator *generator, const Case *test) {
  if (contents->task.screening != SCREEN_OR_RECALL) {
    return 0;
  }
  const uint64_t key = digest_generator(0, contents, generator);
  return digest_number(digest_number(key, test->length), test->seed);
}

// Gives the file that it printed, or NULL. To refuse a small N is an error only if it is `needed`.
static const char *run_generator(const Contents *contents, const Case *test, bool needed) {
  const Generator *const generator = find_named(NAMED(contents->generators), test->shape);
  if (!build_helper(contents, "the generator", generator->program)) {
    return NULL;
  }
  Command command = generator_command(generator->program, generator->arguments);
  const char *const own_folder = command.folder;
  command.folder = generator->in_build_folder ? contents->build_folder.copy : command.folder;
  FOR_EACH(word, command.words) {
    *word = replace_all(replace_all(*word, "{n}", format("%" PRIu32, test->length)), "{seed}",
                        format("%" PRIu64, test->seed));
  }
  const uint64_t key = key_of(contents, generator, test);
  const bool may_refuse =
      !needed && test->length < SMALLER(LEAST_SURE_LENGTH, contents->task.outline.length);
  const char *path = recall_files(key).input;
  if (path != NULL && (file_size(path) > 0 || may_refuse)) {
    remove_tree(own_folder);
    return file_size(path) > 0 ? path : NULL;
  }
  begin_files(key);
  const Completion completion = run_helper(&command);
  path = clean_copy(command.output);
  remove_tree(own_folder);
  if (path != command.output) {
    remove_tree(command.output);
  }
  const bool is_made = succeeded(&completion) && file_size(path) > 0;
  // A refusal is kept as an empty input.
  const bool is_refused = !is_made && may_refuse && !completion.timed_out &&
                          !is_outside_kill(completion.signal, completion.status);
  if (is_refused) {
    write_file(path, "");
  }
  path =
      keep_files(key, generator->program, (TestParts){.input = is_made || is_refused ? path : NULL})
          .input;
  if (is_made || may_refuse) {
    return is_made ? path : NULL;
  }
  return set_error(contents->task.error,
                   "%s: the generator %s (%s), with N = %" PRIu32 " and seed %" PRIu64 ", %s",
                   contents->shown, test->shape, generator->program->name, test->length, test->seed,
                   succeeded(&completion)
                       ? "printed nothing; if it is a module, start its name with _"
                       : describe_ending(&completion));
}

static void print_input(const Task *task, const Case *test, FILE *stream) {
  const char *const path = run_generator(task->source, test, true);
  if (path != NULL) {
    print_file(path, stream);
    remove_tree(path);
  }
}

static void generate(const Task *task, Case *test) {
  const Contents *const contents = task->source;
  const char *const path = run_generator(contents, test, false);
  test->checker = contents->checker;
  test->criteria = contents->criteria;
  test->referee = task->referee;
  test->invalid =
      path == NULL || (test->length > task->outline.length && !task->outline.of_kernels);
  test->path = path != NULL ? path : scratch_path("refused");
  if (!test->invalid) {
    give_answer(contents, NULL, test, task->screening == SCREEN_OR_RECALL);
  }
}

static const Program *interactor_of(const Task *task) {
  return task->referee != NULL ? task->referee->interactor : NULL;
}

static Programs helpers_of(const Contents *contents) {
  Programs helpers = {0};
  APPEND_ALL(helpers, contents->checkers);
  if (interactor_of(&contents->task) != NULL) {
    APPEND(helpers, interactor_of(&contents->task));
  }
  FOR_EACH(generator, contents->generators) {
    APPEND(helpers, generator->program);
  }
  FOR_EACH(spec, contents->specs) {
    if (spec->generator != NULL) {
      APPEND(helpers, spec->generator);
    }
  }
  return helpers;
}

// Whatever a format reads is in the folder, or in a file of settings.
static uint64_t cases_footprint(const Task *task) {
  const Contents *const contents = task->source;
  Error unreadable = {0};
  const Words files = files_below(contents->root, contents->unrelated, &unreadable);
  Words paths = MAP(Words, file, files, inside(contents, file));
  FOR_EACH(file, contents->settings) {
    if (file->settings != NULL) {
      APPEND(paths, path_join(file->folder, OWN_SETTINGS));
    }
  }
  uint64_t digest = 1;
  FOR_EVERY(path, paths) {
    digest = digest_file(digest_text(digest, basename_of(path)), path);
  }
  build_programs(task, helpers_of(contents));
  FOR_EVERY(helper, helpers_of(contents)) {
    digest = digest_number(digest, helper->build.footprint);
  }
  return has_error(&unreadable) ? 0 : digest;
}

static bool check_all_downloaded(const Task *task) {
  FOR_EVERY(test, task->tests) {
    check_downloaded(test, task->error);
  }
  FOR_EVERY(test, task->invalid_inputs) {
    check_downloaded(test, task->error);
  }
  return !has_error(task->error);
}

static void build_one(void *context, size_t index) {
  (void)index;
  build_all((TaskPrograms){.items = context, .count = 1});
}

// A validator can take longer to build than all the solutions, and is needed last. So the largest
// is built in the background. Gives the others.
static Programs start_validator_build(const Task *task) {
  const Contents *const contents = task->source;
  const Programs validators = MAP(Programs, validator, contents->validators, validator.program);
  if (!task->will_validate || validators.count == 0) {
    return (Programs){0};
  }
  SORT_BY(program, validators, program->source.size);
  pool_start_background(
      build_one,
      NEW(TaskProgram, {.task = task, .program = validators.items[validators.count - 1]}));
  return (Programs){.items = validators.items, .count = validators.count - 1};
}

static bool has_stated_hashes(const TestSpec *spec) {
  return spec->input_sha256 != NULL && *spec->input_sha256 != '\0' && *spec->answer_sha256 != '\0';
}

// False if the contents of some test cannot be known without making it.
static bool defer_tests(Contents *contents) {
  if (!contents->task.defers_tests || ANY(spec, contents->specs, !has_stated_hashes(&spec))) {
    return false;
  }
  FOR_EACH(spec, contents->specs) {
    spec->test.stated_digest = digest_text(digest_text(0, spec->input_sha256), spec->answer_sha256);
  }
  return true;
}

// Cells already point to the tests, so those are filled in where they lie.
static void make_deferred_tests(const Task *task) {
  Contents *const contents = task->source;
  take_earlier_files(contents);
  Programs helpers = helpers_of(contents);
  if (ANY(spec, contents->specs, spec.test.answer == NULL)) {
    APPEND(helpers, task->reference);
  }
  build_programs(task, helpers);
  complete_tests(contents);
  for (size_t i = 0; i < contents->specs.count; i++) {
    contents->specs.items[i].test = *task->tests.items[i];
  }
  progress_stage(format("running the tests of %s", task->outline.name));
}

static void prepare(Task *task, Programs programs, const Program *suspect) {
  Contents *const contents = task->source;
  if (lacks_data(task)) {
    set_error(task->error, "%s", describe_missing_data(task->library, task->programs.count));
    return;
  }
  take_made_inputs(contents);
  // The tests of a commit are never run, so they need not be there.
  if (!is_of_a_commit(task->toolchain->snapshot) && !check_all_downloaded(task)) {
    return;
  }
  const bool defers = defer_tests(contents);
  if (!defers) {
    take_earlier_files(contents);
  }
  Programs all = defers ? contents->checkers : helpers_of(contents);
  APPEND_ALL(all, programs);
  APPEND_ALL(all, start_validator_build(task));
  build_programs(task, all);
  FOR_EVERY(checker, contents->checkers) {
    build_helper(contents, "the checker", checker);
  }
  if (interactor_of(task) != NULL) {
    build_helper(contents, "the interactor", interactor_of(task));
  }
  if (!defers) {
    vet_reference(contents, suspect);
    complete_tests(contents);
  }
  // A build may have shown what a solution's language or state really is.
  task->outline.impls = MAP(Entries, program, task->programs, program->impl);
}

static void add_small_cases(Cases *cases, const Task *task, uint64_t seed) {
  static const uint32_t lengths[] = {1, 2, 3, 4, 5, 6, 8, 12, 20, 40};
  for (size_t i = 0; i < COUNT_OF(lengths) && lengths[i] <= task->outline.length; i++) {
    FOR_EACH(shape, task->outline.shapes) {
      Case *const test = NEW(Case, *task_case(task, shape->name, lengths[i], seed));
      test->group = GROUP_RANDOM;
      if (!test->invalid) {
        APPEND(*cases, test);
      }
    }
  }
}

// A slow generator or reference gets fewer seeds. Their number is remembered with the inputs, or
// each later call would have time for more.
static Cases small_cases(const Task *task) {
  Cases cases = {0};
  if (task->outline.shapes.count == 0) {
    return cases;
  }
  const bool remembers = task->screening == SCREEN_OR_RECALL;
  const StoreKey key = {.table = remembers ? digest_generators(0, task) : 0};
  const char *const kept = remembers ? store_recall(key).bytes : NULL;
  const uint8_t most = kept != NULL ? (uint8_t)*kept : SMALL_SEEDS;
  const double deadline = seconds_now() + SMALL_CASES_SECONDS;
  uint8_t seeds = 0;
  for (; seeds < most && seconds_now() < deadline; seeds++) {
    add_small_cases(&cases, task, FIRST_SEED + seeds);
  }
  if (remembers && seeds != most && !has_error(task->error)) {
    store_keep(key, (Stored){.bytes = (const char *)&seeds,
                             .size = sizeof seeds,
                             .dependencies = DEPENDENCIES_NONE});
  }
  return cases;
}

static Case adopt(const Task *task, Case *given) {
  const Contents *const contents = task->source;
  given->checker = contents->checker;
  given->criteria = contents->criteria;
  given->referee = task->referee;
  if (task->outline.of_kernels) { // an answer file holds no digest
    given->answer = NULL;
  }
  complete_case(contents, given);
  return *given;
}

// A crash needs no answer, so a case without a checker may be one that the reference fails on.
static bool admit(const Task *task, Case *test) {
  const bool needs_answer = test->checker != NULL && needs_answers(task->source);
  test->referee = task->referee;
  if (needs_answer && (task->reference == NULL || !program_available(task->reference))) {
    return false;
  }
  const Validity validity = run_validators(task, test);
  if (!validity.checked || validity.failure != NULL || validity.unchecked.count > 0) {
    return false;
  }
  if (!needs_answer) {
    test->answer = test->checker != NULL ? empty_answer() : test->answer;
    return true;
  }
  if (task->screening == SCREEN_OR_RECALL) {
    dependencies_begin();
  }
  const char *const failure = run_reference(task->source, task->reference, test, HELPER_MS);
  dependencies_end();
  return failure == NULL;
}

const Loader package_loader = {.prepare = prepare,
                               .make_deferred_tests = make_deferred_tests,
                               .small_cases = small_cases,
                               .generate = generate,
                               .print_input = print_input,
                               .adopt = adopt,
                               .admit = admit,
                               .digest_generators = digest_generators,
                               .digest_validators = digest_validators,
                               .validate = run_validators,
                               .cases_footprint = cases_footprint,
                               .digest_checker = digest_checker};
