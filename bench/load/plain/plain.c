// headroom's own layout, which needs no configuration.
#include <string.h>
#include <strings.h>

#include "load/plain/plain.h"

// NOLINTNEXTLINE(misc-no-recursion): `depth` deep at most.
static bool mentions(const Setting *setting, const char *path, size_t depth) {
  if (setting == NULL) {
    return false;
  }
  Words words = {0};
  shell_split(setting->text != NULL ? setting->text : "", &words);
  if (words_contain(words, path) || words_contain(words, path_join(".", path))) {
    return true;
  }
  return depth > 0 && ANY(item, setting->items, mentions(&item, path, depth - 1));
}

// A file that headroom.yaml gives a role has no other.
static bool has_role(const Setting *settings, const char *path) {
  return mentions(setting_at(settings, "generators"), path, 1) ||
         mentions(setting_at(settings, "checker"), path, 1) ||
         mentions(setting_at(settings, "interactor"), path, 1) ||
         mentions(setting_at(settings, "validator"), path, 1) ||
         mentions(setting_at(settings, "solutions"), path, 2);
}

static void add_generator(Contents *contents, const char *path) {
  const char *const stem = plain_name(stem_of(path));
  const bool taken = find_named(NAMED(contents->generators), stem) != NULL;
  APPEND(contents->generators, (Generator){.name = taken ? plain_name(basename_of(path)) : stem,
                                           .program = helper_at(contents, path, WORDS(".")),
                                           .arguments = WORDS("{n}", "{seed}")});
}

static void add_plain_solution(Contents *contents, const char *folder, const char *name,
                               const Expectation *expected) {
  const Origin origin = {.root = contents->root,
                         .path = *folder != '\0' ? path_join(folder, name) : name,
                         .includes = WORDS(".")};
  add_solution(contents, name, origin, expected != NULL ? *expected : (Expectation){0});
}

static void read_solutions(Contents *contents, const Setting *settings) {
  const Words verdict_folders = WORDS("accepted", "wrong_answer", "time_limit_exceeded",
                                      "memory_limit_exceeded", "run_time_error");
  FOR_EVERY(entry, program_entries(contents, "solutions")) {
    const char *const folder = path_join("solutions", entry);
    const bool groups = is_folder(inside(contents, folder));
    const char *const meant = groups ? nearest_word(entry, verdict_folders) : NULL;
    if (meant != NULL && !same_text(meant, entry) && strlen(entry) > strlen(meant) / 2) {
      set_error(contents->task.error, "%s is not the name of a verdict; did you mean %s?",
                shown_path(contents, folder), meant);
    }
    const Expectation *const expected = groups ? plain_expectation(entry) : NULL;
    const Words names = expected != NULL ? program_entries(contents, folder) : WORDS(entry);
    FOR_EVERY(name, names) {
      const char *const path = expected != NULL ? path_join(entry, name) : name;
      if (!has_role(settings, path_join("solutions", path))) {
        add_plain_solution(contents, "solutions", path, expected);
      }
    }
  }
}

static void set_plain_interactor(Contents *contents, const char *name) {
  if (contents->task.referee != NULL) {
    set_error(contents->task.error,
              "%s holds two interactors, %s and %s; name one as 'interactor' in headroom.yaml",
              contents->shown, contents->task.referee->interactor->name, name);
  }
  set_testlib_referee(contents, helper_at(contents, name, WORDS(".")), 1, 1);
}

static void read_top(Contents *contents, const Setting *settings) {
  const bool holds_solutions = !is_folder(inside(contents, "solutions"));
  Words idle = {0};
  FOR_EVERY(name, program_entries(contents, "")) {
    const bool runs = is_source(name, contents->task.toolchain) || ends_with(name, ".sh");
    const bool checks =
        same_text(stem_of(name), "checker") && setting_at(settings, "checker") == NULL;
    const bool validates =
        same_text(stem_of(name), "validator") && setting_at(settings, "validator") == NULL;
    if (has_role(settings, name) ||
        (!checks && !validates && (!runs || !is_file(inside(contents, name))))) {
      continue;
    }
    if (checks && contents->checkers.count > 0) {
      set_error(contents->task.error,
                "%s holds two checkers, %s and %s; name one as 'checker' in headroom.yaml",
                contents->shown, contents->checkers.items[0]->name, name);
    }
    if (checks) {
      set_checker_program(contents, helper_at(contents, name, WORDS(".")), CONVENTION_TESTLIB);
    } else if (validates) {
      add_plain_validator(contents, name);
    } else if (same_text(stem_of(name), "interactor")) {
      set_plain_interactor(contents, name);
    } else if (!holds_solutions ||
               words_contain(WORDS("check", "checker", "validator", "validate"), stem_of(name))) {
      APPEND(idle, name);
    } else if (strncasecmp(name, "gen", strlen("gen")) == 0) {
      add_generator(contents, name);
    } else {
      add_plain_solution(contents, "", name, NULL);
    }
  }
  add_note(contents, "Ignored, because they are not solutions, generators, checkers or validators",
           idle);
}

static void note_tests_outside(Contents *contents) {
  const Words folders = split_blanks("test Tests data sample samples secret examples in input");
  Words strays = {0};
  FOR_EVERY(name, list_folder(contents->root)) {
    if (is_folder(inside(contents, name)) ? words_contain(folders, name)
                                          : *name != '.' && is_named_as_input(name)) {
      APPEND(strays, name);
    }
  }
  add_note(contents, "Ignored, because they are outside tests/", strays);
}

static void read_tests(Contents *contents) {
  const bool own_folder = is_folder(inside(contents, "tests"));
  const Cases tests = find_tests(
      inside(contents, own_folder ? "tests" : ""),
      own_folder ? (Words){0} : WORDS("solutions", KERNELS_FOLDER, "generators", "headroom-*"),
      &contents->task.outline.notes, contents->task.error);
  FOR_EVERY(test, tests) {
    APPEND(contents->specs, (TestSpec){.test = *test});
  }
  if (own_folder) {
    note_tests_outside(contents);
  }
}

void read_plain(Contents *contents, const Setting *settings) {
  contents->task.outline.summary = "a plain folder";
  read_tests(contents);
  read_solutions(contents, settings);
  FOR_EVERY(name, program_entries(contents, "generators")) {
    // One that starts so is a module for the others.
    if (*name != '_' && !has_role(settings, path_join("generators", name))) {
      add_generator(contents, path_join("generators", name));
    }
  }
  read_top(contents, settings);
}
