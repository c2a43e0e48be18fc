// A package's cases: its tests, what its generators make, and the reference's answers to them.
#include <inttypes.h>
#include <string.h>

#include "package/contents.h"

// A generator may refuse an N below this, such as a tree of one node.
enum { LEAST_SURE_LENGTH = 10, SMALL_SEEDS = 3, SEARCH_SEEDS = 8, SEARCH_EVERY_LENGTH = 12 };

static const double SMALL_CASES_SECONDS = 3;

static void build_helper(const Contents *contents, const char *role, const Program *program) {
  build_programs((Programs){&program, 1});
  require_helper(contents, role, program);
}

// Gives what went wrong, or NULL.
static const char *ask_reference(const Contents *contents, Case *test) {
  const Contents *const owner = contents->authority != NULL ? contents->authority : contents;
  if (owner->reference == NULL) {
    fail(EXIT_TROUBLE,
         "%s: %s has no answer, and there is no reference solution to give one: add an accepted "
         "solution that runs here",
         contents->shown, test->name);
  }
  build_helper(owner, "the reference solution", owner->reference);
  const char *const ending = run_reference(contents, owner->reference, test);
  return ending == NULL ? NULL
                        : format("%s: the reference solution %s gives no answer to %s: it %s",
                                 owner->shown, owner->reference->name, test->name, ending);
}

static void require_no_fault(const char *fault) {
  if (fault != NULL) {
    fail(EXIT_TROUBLE, "%s", fault);
  }
}

static Command generator_command(const Program *program, Words arguments) {
  const Command command = {words_joined(program->words, arguments), scratch_path("generating"),
                           .output = scratch_path("input")};
  make_folders(command.folder);
  return command;
}

// Sets `path`, and gives what went wrong or NULL.
static const char *run_generator(const Contents *contents, const char *shape, uint32_t length,
                                 uint64_t seed, const char **path) {
  const Generator *const generator = require_named(NAMED(contents->generators), "shape", shape);
  build_helper(contents, "the generator", generator->program);
  Command command = generator_command(generator->program, generator->arguments);
  command.folder = generator->in_build_folder ? contents->build_folder.copy : command.folder;
  FOR_EACH(word, command.words) {
    *word = replace_all(replace_all(*word, "{n}", format("%" PRIu32, length)), "{seed}",
                        format("%" PRIu64, seed));
  }
  const Completion completion = run_helper(&command);
  *path = clean_copy(command.output);
  return succeeded(&completion) && file_size(*path) > 0
             ? NULL
             : format("%s: the generator %s (%s), with N = %" PRIu32 " and seed %" PRIu64 ", %s",
                      contents->shown, shape, generator->program->name, length, seed,
                      succeeded(&completion)
                          ? "printed nothing; if it is a module, start its name with _"
                          : describe_ending(&completion));
}

const char *package_generate(const Task *task, const char *shape, uint32_t length, uint64_t seed) {
  const char *path;
  require_no_fault(run_generator(task->source, shape, length, seed, &path));
  return path;
}

static void generate(const Task *task, Case *test) {
  const Contents *const contents = task->source;
  test->checker = contents->checker;
  test->criteria = contents->criteria;
  const char *fault = run_generator(contents, test->shape, test->length, test->seed, &test->path);
  fault = fault != NULL ? fault : ask_reference(contents, test);
  test->invalid = fault != NULL && test->length < SMALLER(LEAST_SURE_LENGTH, task->outline.length);
  require_no_fault(test->invalid ? NULL : fault);
}

// A generator that writes several tests pads their numbers as it pleases.
static const char *file_written(const char *folder, const char *name) {
  const Words names = list_folder(folder);
  FOR_EVERY(each, names) {
    if (same_text(each + strspn(each, "0"), name + strspn(name, "0"))) {
      return path_join(folder, each);
    }
  }
  return NULL;
}

// `last` is the command that ran before, which may have written this input too.
static const char *make_input(const Contents *contents, const TestSpec *spec, Command *last) {
  const char *const line =
      shell_command(words_joined(WORDS(spec->generator->name), spec->arguments));
  require_helper(contents, "the generator", spec->generator);
  const Command command = generator_command(spec->generator, spec->arguments);
  if (spec->from_file == NULL ||
      !same_text(shell_command(command.words), shell_command(last->words))) {
    const Completion completion = run_helper(&command);
    if (!succeeded(&completion)) {
      fail(EXIT_TROUBLE, "%s: the generator of test %s, '%s', %s", contents->shown, spec->test.name,
           line, describe_ending(&completion));
    }
    *last = command;
  }
  const char *const path =
      spec->from_file != NULL ? file_written(last->folder, spec->from_file) : last->output;
  if (path == NULL) {
    fail(EXIT_TROUBLE, "%s: the generator of test %s, '%s', wrote no file %s", contents->shown,
         spec->test.name, line, printable(spec->from_file));
  }
  return path;
}

static void complete(const Contents *contents, Case *test) {
  test->path = clean_copy(absolute_path(test->path));
  if (test->answer != NULL) {
    test->answer = clean_copy(absolute_path(test->answer));
  } else {
    require_no_fault(ask_reference(contents, test));
  }
}

void complete_tests(const Contents *contents) {
  Programs generators = {0};
  size_t lacking = 0;
  FOR_EACH(spec, contents->specs) {
    lacking += spec->generator != NULL || spec->test.answer == NULL;
    if (spec->generator != NULL) {
      APPEND(generators, spec->generator);
    }
  }
  build_programs(generators);
  if (lacking > 0 && contents->tests->count == 0) {
    progress_stage("making the inputs and answers that the tests lack", 0.1);
  }
  Command last = {0};
  while (contents->tests->count < contents->specs.count) {
    const TestSpec *const spec = &contents->specs.items[contents->tests->count];
    Case *const test = NEW(Case, spec->test);
    test->group = GROUP_GIVEN;
    test->path = spec->generator != NULL ? make_input(contents, spec, &last) : test->path;
    complete(contents, test);
    APPEND(*contents->tests, test);
    progress_step(contents->tests->count, lacking > 0 ? contents->specs.count : 0);
  }
}

static const Case *small_case(const Task *task, const char *shape, uint32_t length, uint64_t seed) {
  Case *const test = NEW(Case, *task_case(task, shape, length, seed));
  test->group = GROUP_RANDOM;
  return test->invalid ? NULL : test;
}

// A slow generator or reference gets fewer seeds.
static void add_small_cases(const Task *task, Cases *cases) {
  static const uint32_t lengths[] = {1, 2, 3, 4, 5, 6, 8, 12, 20, 40};
  const double deadline = seconds_now() + SMALL_CASES_SECONDS;
  for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + SMALL_SEEDS && seconds_now() < deadline;
       seed++) {
    for (size_t i = 0; i < COUNT_OF(lengths) && lengths[i] <= task->outline.length; i++) {
      FOR_EACH(shape, task->outline.shapes) {
        const Case *const test = small_case(task, shape->name, lengths[i], seed);
        if (test != NULL) {
          APPEND(*cases, test);
        }
      }
    }
  }
}

static Cases list_cases(const Task *task, bool thorough) {
  const Contents *const contents = task->source;
  if (!thorough) {
    return *contents->tests;
  }
  Cases cases = {0};
  FOR_EVERY(test, *contents->tests) {
    APPEND(cases, test);
  }
  add_small_cases(task, &cases);
  return cases;
}

static Case adopt(const Task *task, Case *given) {
  const Contents *const contents = task->source;
  given->checker = contents->checker;
  given->criteria = contents->criteria;
  complete(contents, given);
  return *given;
}

// Nothing is known of an input's form, so none is cut down: the generators are asked for ever
// longer ones instead.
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

const Loader package_loader = {list_cases, generate, adopt, find_smaller};
