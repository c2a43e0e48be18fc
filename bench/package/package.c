#include "package/contents.h"

#include <string.h>
#include <strings.h>

#define OWN_SETTINGS "headroom.yaml"

enum { UNSTATED_LENGTH = 1000, EXTRAPOLATION = 100 };

static void describe_shapes(Contents *contents) {
  Task *const task = &contents->task;
  Outline *const outline = &task->outline;
  FOR_EACH(generator, contents->generators) {
    const Program *const program = generator->program;
    if (program->impl.unavailable) {
      add_note(contents, format("The generator %s is skipped", generator->name),
               WORDS(program->impl.needs));
    } else {
      APPEND(outline->shapes,
             (Entry){generator->name, .summary = format("made by %s", program->name)});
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
  const uint64_t farthest = (uint64_t)outline->length * EXTRAPOLATION;
  task->length = (Field){"N",
                         {1, outline->length},
                         {1, (uint32_t)LARGER(SMALLER(farthest, INT32_MAX / 2), outline->length)}};
}

static void list_solutions(Task *task) {
  task->outline.impls = (Entries){0};
  FOR_EVERY(program, task->programs) {
    APPEND(task->outline.impls, program->impl);
  }
}

static void finish_task(Contents *contents) {
  Task *const task = &contents->task;
  Outline *const outline = &task->outline;
  describe_shapes(contents);
  if (contents->specs.count + outline->shapes.count == 0) {
    fail(EXIT_TROUBLE, "%s holds no tests and no generator that runs here%s%s", contents->shown,
         outline->notes.count > 0 ? "\n" : ": expected files such as tests/1.in and tests/1.ans",
         join(outline->notes, "\n"));
  }
  choose_reference(contents);
  FOR_EVERY(solution, contents->solutions) {
    APPEND(task->programs, solution);
  }
  list_solutions(task);
  task->usual = contents->reference != NULL ? contents->reference
                : task->programs.count > 0  ? task->programs.items[0]
                                            : NULL;
  outline->reference = outline->default_impl = task->usual != NULL ? task->usual->name : NULL;
  outline->timing_shape =
      outline->shapes.count > 0 ? outline->shapes.items->name : contents->specs.items->test.name;
}

static void check_settings_name(const Contents *contents) {
  const Words names = list_folder(contents->root);
  if (names.count == 0) {
    fail(EXIT_TROUBLE, "%s is an empty folder; 'headroom init %s' writes a problem to start from",
         contents->shown, shell_quote(contents->shown));
  }
  FOR_EVERY(name, names) {
    if (!words_contain(names, OWN_SETTINGS) && strncasecmp(name, "headroom.y", 10) == 0) {
      fail(EXIT_TROUBLE, "%s is not read: name it " OWN_SETTINGS, shown_path(contents, name));
    }
  }
}

static bool is_icpc(const Contents *contents) {
  return is_file(inside(contents, "problem.yaml"))
             ? is_folder(inside(contents, "data")) || !is_folder(inside(contents, "tests"))
             : is_folder(inside(contents, "data")) && is_folder(inside(contents, "submissions"));
}

Task *package_load(const char *path, Toolchain *toolchain) {
  const char *const root = is_folder(path) ? path : unpack_archive(path);
  const char *const whole = absolute_path(root);
  const bool wrapped = is_folder(path) || !same_text(parent_folder(whole), scratch_folder());
  Contents *const contents =
      NEW(Contents, {.root = root,
                     .shown = path,
                     .toolchain = toolchain,
                     .build_folder = {root, .left_out = WORDS(".git", "tests", "data")},
                     .tests = NEW(Cases, {0}),
                     .checker = check_tokens});
  contents->task = (Task){{plain_name(wrapped ? basename_of(whole) : stem_of(path)),
                           .limits = {2000, UINT64_C(256) * 1024}},
                          .loader = &package_loader,
                          .source = contents,
                          .generated = NEW(Cases, {0}),
                          .folder = whole};
  check_settings_name(contents);
  const Setting *const settings =
      settings_read(inside(contents, OWN_SETTINGS), shown_path(contents, OWN_SETTINGS));
  read_languages(contents, settings);
  contents->helpers = usual_toolchain();
  contents->helpers->languages = toolchain->languages;
  if (is_file(inside(contents, "problem.xml"))) {
    read_polygon(contents);
  } else if (is_icpc(contents)) {
    read_icpc(contents);
  } else {
    read_plain(contents, settings);
  }
  read_own_settings(contents, settings);
  finish_task(contents);
  return &contents->task;
}

Words package_test_names(const Task *task) {
  return names_of(NAMED(((const Contents *)task->source)->specs));
}

void package_prepare(Task *task, Programs programs, const Program *suspect) {
  Contents *const contents = (Contents *)task->source;
  Programs all = {0};
  FOR_EVERY(checker, contents->checkers) {
    APPEND(all, checker);
  }
  FOR_EVERY(program, programs) {
    APPEND(all, program);
  }
  FOR_EACH(generator, contents->generators) {
    APPEND(all, generator->program);
  }
  build_programs(all);
  FOR_EVERY(checker, contents->checkers) {
    require_helper(contents, "the checker", checker);
  }
  vet_reference(contents, suspect);
  complete_tests(contents);
  list_solutions(task);
}

void package_defer_to(const Task *task, const Task *authority) {
  const Contents *const other = authority->source;
  ((Contents *)task->source)->authority = other->reference != NULL ? other : NULL;
}
