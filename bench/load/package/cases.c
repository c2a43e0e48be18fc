// A package's loader, and the cases that its generators make for any N and seed.
#include <inttypes.h>
#include <string.h>

#include "load/package/made_files.h"
#include "model/identity.h"
#include "process/dependencies.h"
#include "process/pool.h"

enum { SMALL_SEEDS = 3, SEARCH_SEEDS = 8, SEARCH_EVERY_LENGTH = 12 };

static const double SMALL_CASES_SECONDS = 3;

// 0 unless the command remembers its runs.
static uint64_t key_of(const Contents *contents, const Generator *generator, const Case *test) {
  if (contents->task.screening != SCREEN_OR_RECALL) {
    return 0;
  }
  uint64_t key = digest_words(digest_code(0, generator->program), generator->arguments);
  if (generator->in_build_folder) {
    key = digest_with_scratch(key, WORDS(contents->build_folder.copy));
  }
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
  const char *path = recall_files(key).input;
  if (path != NULL) {
    remove_tree(own_folder);
    return path;
  }
  begin_files(key);
  const Completion completion = run_helper(&command);
  path = clean_copy(command.output);
  remove_tree(own_folder);
  if (path != command.output) {
    remove_tree(command.output);
  }
  const bool is_made = succeeded(&completion) && file_size(path) > 0;
  path = keep_files(key, generator->program, (TestParts){.input = is_made ? path : NULL}).input;
  if (is_made) {
    return path;
  }
  if (!needed && test->length < SMALLER(LEAST_SURE_LENGTH, contents->task.outline.length)) {
    return NULL;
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
  test->invalid = path == NULL || test->length > task->outline.length;
  test->path = path != NULL ? path : scratch_path("refused");
  if (!test->invalid) {
    give_answer(contents, NULL, test, task->screening == SCREEN_OR_RECALL);
  }
}

static Programs helpers_of(const Contents *contents) {
  Programs helpers = {0};
  APPEND_ALL(helpers, contents->checkers);
  APPEND_ALL(helpers, MAP(Programs, generator, contents->generators, generator.program));
  APPEND_ALL(helpers,
             MAP_IF(Programs, spec, contents->specs, spec.generator != NULL, spec.generator));
  return helpers;
}

// Whatever a format reads is in the folder, or in a file of settings.
static uint64_t cases_footprint(const Task *task) {
  const Contents *const contents = task->source;
  Error unreadable = {0};
  Words paths = MAP(Words, file, files_below(contents->root, contents->unrelated, &unreadable),
                    inside(contents, file));
  APPEND_ALL(paths, MAP_IF(Words, file, contents->settings, file.settings != NULL,
                           path_join(file.folder, OWN_SETTINGS)));
  uint64_t digest =
      FOLD(uint64_t, all, 1, path, paths, digest_file(digest_text(all, basename_of(path)), path));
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

static void prepare(Task *task, Programs programs, const Program *suspect) {
  Contents *const contents = (Contents *)task->source;
  // The tests of a commit are never run, so they need not be there.
  if (!is_of_a_commit(task->toolchain->snapshot) && !check_all_downloaded(task)) {
    return;
  }
  Programs all = helpers_of(contents);
  APPEND_ALL(all, programs);
  APPEND_ALL(all, start_validator_build(task));
  build_programs(task, all);
  FOR_EVERY(checker, contents->checkers) {
    build_helper(contents, "the checker", checker);
  }
  vet_reference(contents, suspect);
  complete_tests(contents);
  // A build may have shown what a solution's language or state really is.
  task->outline.impls = MAP(Entries, program, task->programs, program->impl);
}

static const Case *small_case(const Task *task, const char *shape, uint32_t length, uint64_t seed) {
  Case *const test = NEW(Case, *task_case(task, shape, length, seed));
  test->group = GROUP_RANDOM;
  return test->invalid ? NULL : test;
}

// A slow generator or reference gets fewer seeds.
static Cases small_cases(const Task *task) {
  Cases cases = {0};
  static const uint32_t lengths[] = {1, 2, 3, 4, 5, 6, 8, 12, 20, 40};
  const double deadline = seconds_now() + SMALL_CASES_SECONDS;
  for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SMALL_SEEDS && seconds_now() < deadline;
       seed++) {
    for (size_t i = 0; i < COUNT_OF(lengths) && lengths[i] <= task->outline.length; i++) {
      FOR_EACH(shape, task->outline.shapes) {
        const Case *const test = small_case(task, shape->name, lengths[i], seed);
        if (test != NULL) {
          APPEND(cases, test);
        }
      }
    }
  }
  return cases;
}

static Case adopt(const Task *task, Case *given) {
  const Contents *const contents = task->source;
  given->checker = contents->checker;
  given->criteria = contents->criteria;
  complete_case(contents, given);
  return *given;
}

// The generators are asked for ever longer inputs.
static const Case *find_smaller(const Task *task, const Case *test, Oracle oracle) {
  const Case *smallest = test;
  const uint32_t longest = test->length > 0 ? test->length : task->outline.length;
  bool outgrown = false;
  for (uint64_t length = 1; length <= longest && smallest == test && !outgrown;
       length += length < SEARCH_EVERY_LENGTH ? 1 : length / 2) {
    outgrown = length >= LEAST_SURE_LENGTH;
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SEARCH_SEEDS; seed++) {
      FOR_EACH(shape, task->outline.shapes) {
        if (seconds_now() > oracle.deadline) {
          return smallest;
        }
        const Case *const other = small_case(task, shape->name, (uint32_t)length, seed);
        const bool smaller = other != NULL && file_size(other->path) < file_size(smallest->path);
        outgrown = outgrown && !smaller;
        smallest = smaller && oracle.fails(oracle.context, other) ? other : smallest;
      }
    }
  }
  return task->outline.shapes.count > 0 ? smallest : NULL;
}

// Only with a validator can that one be cut down further.
static const Case *shrink(const Task *task, const Case *test, Oracle oracle) {
  const Case *const generated = test->checker != NULL ? find_smaller(task, test, oracle) : NULL;
  const Case *const cut = cut_test_down(task->source, generated != NULL ? generated : test, oracle);
  return cut != NULL ? cut : generated;
}

const Loader package_loader = {.prepare = prepare,
                               .small_cases = small_cases,
                               .generate = generate,
                               .print_input = print_input,
                               .adopt = adopt,
                               .shrink = shrink,
                               .validate = run_validators,
                               .cases_footprint = cases_footprint,
                               .digest_checker = digest_checker};
