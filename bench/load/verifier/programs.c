// A library's test as a program, built as its own tools build it.
#include <math.h>

#include "load/verifier/library.h"

// verification-helper allows a minute, and neither tool limits memory.
static const Limits TOOLS_LIMITS = {.cpu_ms = 60000, .memory_kib = UINT64_C(1) << 20};

// What the tests of one problem are built with.
typedef struct Builder {
  const LibraryProblem *problem;
  const Toolchain *options; // of the command line, and of headroom.yaml
  LIST_OF(Toolchain *) made;
  Error *error;
} Builder;

// Tests share one, so that a command can change it for all. `environment` may be NULL.
static Toolchain *toolchain_for(Builder *builder, const Environment *environment) {
  const char *const root = builder->problem->library->root;
  Toolchain own = *builder->options;
  own.includes = words_joined(WORDS(root), own.includes);
  own.is_of_library = true;
  if (environment != NULL) {
    own.compiler = environment->compiler;
    own.flags = NEW(Words, snapshot_redirect_all(own.snapshot, environment->flags));
  }
  const char *const flags = own.flags != NULL ? shell_command(*own.flags) : NULL;
  FOR_EVERY(known, builder->made) {
    if (same_text(known->compiler, own.compiler) &&
        same_text(known->flags != NULL ? shell_command(*known->flags) : NULL, flags)) {
      return known;
    }
  }
  APPEND(builder->made, NEW(Toolchain, own));
  return builder->made.items[builder->made.count - 1];
}

// 0 if it is not given. A macro of that name may be the program's own, and then is no number.
static double number_of(const Builder *builder, const TestProgram *test, const char *name) {
  const char *const text = attribute_of(&test->attributes, name);
  double value = 0;
  if (text == NULL || (parse_decimal(text, &value) && value >= 0 && value < 1e6)) {
    return value;
  }
  if (test->attributes.in_comments) {
    set_error(builder->error, "%s: %s is '%s', expected a number such as %s",
              plain_name(test->path), name, printable(text),
              same_text(name, "ERROR") ? "1e-6" : "10");
  }
  return 0;
}

static Program *program_in(Builder *builder, const TestProgram *test,
                           const Environment *environment) {
  const Library *const library = builder->problem->library;
  Origin origin = {
      .root = library->root, .path = test->path, .standard = environment != NULL ? "" : NULL};
  if (ends_with(test->path, ".py")) {
    origin.language = library->settings.uses_pypy ? "pypy" : "python3";
  }
  Program *const program = program_of_origin(plain_name(test->path), origin,
                                             toolchain_for(builder, environment), builder->error);
  program->impl.expected = *plain_expectation("AC");
  // Both tools run a test at the top. These kinds may well open a file from there.
  if (program->build.interpreted || builder->problem->source == CASES_NONE) {
    program->source.surroundings = library->root;
  }
  program->tolerance = number_of(builder, test, "ERROR");
  return program;
}

// With what the command line replaces. Each stands once.
static Environments chosen_environments(const Builder *builder, const TestProgram *test) {
  const Toolchain *const options = builder->options;
  Environments chosen = {0};
  Words seen = {0};
  FOR_EVERY(each, environments_of(&builder->problem->library->settings, &test->attributes)) {
    each.compiler = options->compiler != NULL ? options->compiler : each.compiler;
    each.flags = options->flags != NULL ? *options->flags : each.flags;
    const char *const command = shell_command(words_joined(WORDS(each.compiler), each.flags));
    if (!words_contain(seen, command)) {
      APPEND(seen, command);
      APPEND(chosen, each);
    }
  }
  return chosen;
}

// It is timed in the first environment that has no sanitizers. The others check its answers.
static Program *cpp_program(Builder *builder, const TestProgram *test) {
  Environments installed = {0};
  Words lacking = {0};
  const Environments all = chosen_environments(builder, test);
  FOR_EVERY(each, all) {
    if (find_program(each.compiler) != NULL || builder->options->compiler != NULL) {
      APPEND(installed, each);
    } else {
      words_add_once(&lacking, plain_name(each.compiler));
    }
  }
  if (installed.count == 0) {
    Program *const program = program_in(builder, test, all.items);
    program->impl.skipped =
        format("%s is not installed; --compiler names another", join(lacking, " or "));
    return program;
  }
  SORT_BY(each, installed, has_sanitizers(&each));
  const bool first_is_timed = !has_sanitizers(installed.items);
  const Environment timed =
      first_is_timed ? installed.items[0] : without_sanitizers(installed.items[0]);
  Program *const program = program_in(builder, test, &timed);
  for (size_t i = first_is_timed ? 1 : 0; i < installed.count; i++) {
    APPEND(program->other_builds, program_in(builder, test, &installed.items[i]));
  }
  FOR_EVERY(compiler, lacking) {
    APPEND(program->impl.expected.unapplied,
           format("the environment of %s, which is not installed", compiler));
  }
  return program;
}

// Such a file cannot be built alone.
static const char *build_system_of(const Library *library, const TestProgram *test) {
  static const struct {
    const char *extension;
    const char *manifest;
    const char *name;
  } systems[] = {{.extension = ".rs", .manifest = "Cargo.toml", .name = "Cargo"},
                 {.extension = ".go", .manifest = "go.mod", .name = "Go's modules"},
                 {.extension = ".java .kt", .manifest = "pom.xml", .name = "Maven"},
                 {.extension = ".java .kt", .manifest = "build.gradle", .name = "Gradle"},
                 {.extension = ".java .kt", .manifest = "build.gradle.kts", .name = "Gradle"}};
  const char *folder = path_join(library->root, test->path);
  while (!same_text(folder, library->root)) {
    folder = parent_folder(folder);
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
      if (has_extension(test->path, systems[i].extension) &&
          is_file(path_join(folder, systems[i].manifest))) {
        return systems[i].name;
      }
    }
  }
  return NULL;
}

// A judge's time limit is meant for compiled code.
static Limits limits_of(const Program *program, Limits judge_limits) {
  judge_limits.cpu_ms = program->build.interpreted ? 0 : judge_limits.cpu_ms;
  return override_limits(override_limits(TOOLS_LIMITS, judge_limits), program->stated_limits);
}

static Program *program_of_test(Builder *builder, const TestProgram *test) {
  Program *const program = has_extension(test->path, ".cpp .cc .cxx")
                               ? cpp_program(builder, test)
                               : program_in(builder, test, NULL);
  const char *const build_system = build_system_of(builder->problem->library, test);
  if (build_system != NULL) {
    program->impl.skipped = format("headroom cannot build with %s", build_system);
  }
  if (test->why_not_run != NULL) {
    program->impl.skipped = test->why_not_run;
  }
  program->stated_limits =
      (Limits){.cpu_ms = 1000 * number_of(builder, test, "TLE"),
               .memory_kib = (uint64_t)(1024 * number_of(builder, test, "MLE"))};
  return program;
}

void add_test_programs(Contents *contents, const LibraryProblem *problem, const Toolchain *options,
                       Limits judge_limits) {
  Task *const task = &contents->task;
  Builder builder = {.problem = problem, .options = options, .error = task->error};
  Limits least = {.cpu_ms = INFINITY, .memory_kib = UINT64_MAX};
  FOR_EACH(test, problem->tests) {
    Program *const program = program_of_test(&builder, test);
    const Limits own = program->impl.limits = limits_of(program, judge_limits);
    least = (Limits){.cpu_ms = fmin(least.cpu_ms, own.cpu_ms),
                     .memory_kib = SMALLER(least.memory_kib, own.memory_kib)};
    add_program(contents, program);
  }
  task->outline.limits = problem->tests.count > 0 ? least : TOOLS_LIMITS;
  task->toolchain = builder.made.count > 0 ? builder.made.items[0] : toolchain_for(&builder, NULL);
}
