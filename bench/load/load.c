#include "load/load.h"
#include "load/foreign.h"
#include "load/icpc/icpc.h"
#include "load/library_checker/library_checker.h"
#include "load/plain/plain.h"
#include "load/polygon/polygon.h"
#include "load/verifier/library.h"

#include <string.h>
#include <strings.h>

enum { UNSTATED_LENGTH = 1000, EXTRAPOLATION = 100 };

static void describe_shapes(Contents *contents) {
  Task *const task = &contents->task;
  Outline *const outline = &task->outline;
  FOR_EACH(generator, contents->generators) {
    const Program *const program = generator->program;
    if (program->impl.skipped != NULL) {
      add_note(contents, format("The generator %s is skipped", generator->name),
               WORDS(program->impl.skipped));
      APPEND(task->unchecked, outline->notes.items[outline->notes.count - 1]);
    } else {
      APPEND(outline->shapes,
             (Entry){.name = generator->name, .summary = format("made by %s", program->name)});
    }
  }
  if (outline->shapes.count == 0) {
    outline->length = 0;
    return;
  }
  if (outline->length == 0) {
    outline->length = UNSTATED_LENGTH;
    APPEND(outline->notes, format("Generators are given N up to %s; 'n' in " OWN_SETTINGS
                                  " sets the statement's own bound.",
                                  show_count(UNSTATED_LENGTH)));
  }
  const uint64_t farthest =
      outline->of_kernels ? LONGEST_INPUT : (uint64_t)outline->length * EXTRAPOLATION;
  task->length = (Field){"N",
                         {1, outline->length},
                         {1, (uint32_t)LARGER(SMALLER(farthest, LONGEST_INPUT), outline->length)}};
}

static void finish_task(Contents *contents) {
  Task *const task = &contents->task;
  Outline *const outline = &task->outline;
  describe_shapes(contents);
  const bool needs_tests =
      task->library == NULL || !(lacks_data(task) || is_of_a_commit(task->toolchain->snapshot));
  if (needs_tests && contents->specs.count + outline->shapes.count == 0) {
    set_error(contents->task.error, "%s holds no tests and no generator that runs here%s%s",
              contents->shown,
              outline->notes.count > 0 ? "\n"
                                       : ": expected files such as tests/1.in and tests/1.ans",
              join(outline->notes, "\n"));
  }
  choose_reference(contents);
  task->named_reference =
      contents->named_reference != NULL ? contents->named_reference : contents->main_solution;
  outline->impls = MAP(Entries, solution, task->programs, solution->impl);
  FOR_EACH(spec, contents->specs) {
    spec->test.group = GROUP_GIVEN;
    APPEND(task->tests, &spec->test);
  }
  task_replace_limits(task, contents->own_limits);
  task->usual = task->library == NULL ? task->reference : NULL;
  if (task->usual == NULL && task->programs.count > 0) {
    task->usual = task->programs.items[0];
  }
  outline->reference = outline->default_impl = task->usual != NULL ? task->usual->name : NULL;
}

// Gives that of its solutions or, if it has only kernels, theirs.
static Task *finish_tasks(Contents *contents) {
  if (contents->kernels.count == 0) {
    finish_task(contents);
    return &contents->task;
  }
  Contents *const kernels = kernel_contents(contents);
  finish_task(kernels);
  task_add_stand_ins(&kernels->task, kernels->task.programs);
  const bool makes_tests =
      contents->make_tests != NULL || ANY(spec, contents->specs, spec.generator != NULL);
  if (makes_tests || contents->task.programs.count > 0) {
    finish_task(contents);
  }
  kernels->test_maker = makes_tests ? &contents->task : NULL;
  contents->task.kernels = &kernels->task;
  return contents->task.programs.count > 0 ? &contents->task : &kernels->task;
}

static void check_settings_name(const Contents *contents) {
  const Words names = list_folder(contents->root);
  if (names.count == 0) {
    set_error(contents->task.error,
              "%s is an empty folder; 'headroom init %s' writes a problem to start from",
              contents->shown, shell_quote(contents->shown));
  }
  FOR_EVERY(name, names) {
    if (!words_contain(names, OWN_SETTINGS) && strncasecmp(name, "headroom.y", 10) == 0) {
      set_error(contents->task.error, "%s is not read: name it " OWN_SETTINGS,
                shown_path(contents, name));
    }
  }
}

static bool is_icpc(const Contents *contents) {
  const bool has_data =
      is_folder(inside(contents, "data")) || is_file(inside(contents, BAPCTOOLS_RULES));
  if (!is_file(inside(contents, "problem.yaml"))) {
    return has_data && is_folder(inside(contents, "submissions"));
  }
  return has_data ||
         (!is_folder(inside(contents, "tests")) && !is_folder(inside(contents, "testdata")));
}

// Unless its owner has shown that it is meant as a plain folder: by its own settings, by a time
// limit from above, or by filing solutions as only headroom does.
static void refuse_foreign(Contents *contents) {
  const char *const sign = foreign_sign(contents->root);
  if (sign == NULL || is_file(inside(contents, OWN_SETTINGS)) ||
      ANY(file, contents->settings, setting_at(file.settings, "time_limit") != NULL)) {
    return;
  }
  if (is_folder(inside(contents, "solutions/accepted"))) {
    APPEND(contents->task.outline.notes, format("It is read as a plain folder, though %s.", sign));
    return;
  }
  set_error(contents->task.error,
            "%s looks like another tool's problem, which headroom cannot read: %s\n"
            "To use it as a plain folder, add a " OWN_SETTINGS " that gives its limits.",
            contents->shown, sign);
}

static Contents *new_contents(const char *root, const char *shown, const char *name,
                              const Toolchain *options, Error *error) {
  Contents *const contents =
      NEW(Contents, {.root = root,
                     .shown = shown,
                     .helpers = new_toolchain(NULL),
                     .build_folder = {.original = root, .left_out = WORDS(".git", "tests", "data")},
                     .unrelated = WORDS("solutions", "submissions", KERNELS_FOLDER),
                     .checker = check_tokens});
  contents->task = (Task){.outline = {.name = name, .limits = {2000, UINT64_C(256) * 1024}},
                          .loader = &package_loader,
                          .source = contents,
                          .generated = NEW(Cases, {0}),
                          .toolchain = new_toolchain(options),
                          .folder = absolute_path(root),
                          .error = error};
  return contents;
}

// A commit's tests are never run, so only its programs are read.
static Task *load_from_library(LibraryProblem problem, const Toolchain *options, Error *error) {
  const bool of_a_commit = options != NULL && is_of_a_commit(options->snapshot);
  if (of_a_commit) {
    problem = problem_in_commit(&problem, options->snapshot);
  }
  if (has_error(&problem.library->error)) {
    return set_error(error, "%s", problem.library->error.message);
  }
  const char *const cases = of_a_commit ? NULL : cases_folder(&problem, error);
  if (has_error(error)) {
    return NULL;
  }
  const char *const root = cases != NULL ? cases : scratch_folder();
  Contents *const contents = new_contents(root, root, problem.name, options, error);
  const char *const path = path_join(problem.library->root, OWN_SETTINGS);
  SettingsFile own = {.folder = problem.library->root,
                      .settings =
                          settings_read(path, OWN_SETTINGS, &contents->repeated_keys, error)};
  read_build_settings(contents, (SettingsFiles){.items = &own, .count = 1});
  contents->helpers = new_toolchain(NULL);
  read_library_problem(contents, &problem, cases != NULL);
  if (contents->named_reference == NULL) { // its cases may lie anywhere in the library
    contents->task.folder = NULL;
  }
  finish_task(contents);
  return has_error(error) ? NULL : &contents->task;
}

static Task *load_folder(const char *path, const Toolchain *options, Error *error) {
  Words notes = {0};
  const char *const root = is_folder(path) ? path : unpack_archive(path, &notes, error);
  if (root == NULL || !check_readable(path_join(root, "."), error)) {
    return NULL;
  }
  const char *const whole = absolute_path(root);
  const bool wrapped = is_folder(path) || !same_text(parent_folder(whole), scratch_folder());
  Contents *const contents = new_contents(
      root, path, plain_name(wrapped ? basename_of(whole) : stem_of(path)), options, error);
  contents->task.outline.notes = notes;
  check_settings_name(contents);
  const Setting *settings =
      settings_read(inside(contents, OWN_SETTINGS), shown_path(contents, OWN_SETTINGS),
                    &contents->repeated_keys, error);
  APPEND(contents->settings, (SettingsFile){root, settings});
  APPEND_ALL(contents->settings, settings_above(path, &contents->repeated_keys, error));
  read_build_settings(contents, contents->settings);
  contents->build_folder.toolchain = contents->task.toolchain;
  if (has_error(error)) {
    return NULL;
  }
  if (is_file(inside(contents, "problem.xml"))) {
    read_polygon(contents);
  } else if (is_library_checker(root)) {
    read_library_checker(contents);
  } else if (is_icpc(contents)) {
    read_icpc(contents);
  } else {
    refuse_foreign(contents);
    read_plain(contents, settings);
    settings = with_defaults(contents, contents->settings);
  }
  find_kernels(contents);
  read_own_settings(contents, settings);
  finish_referee(contents);
  add_note(contents, "A repeated key keeps its last value", contents->repeated_keys);
  Task *const task = finish_tasks(contents);
  return has_error(error) ? NULL : task;
}

Task *package_load(ProblemPlace place, const Toolchain *options, Error *error) {
  return place.in_library != NULL ? load_from_library(*place.in_library, options, error)
                                  : load_folder(place.path, options, error);
}

bool has_kernels_too(ProblemPlace place) {
  const bool may_have = place.in_library == NULL &&
                        (is_file(place.path) || is_folder(path_join(place.path, KERNELS_FOLDER)));
  const Task *const task = may_have ? load_folder(place.path, NULL, NEW(Error, {{0}})) : NULL;
  return task != NULL && task->kernels != NULL;
}
