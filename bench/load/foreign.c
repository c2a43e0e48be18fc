// The signs of a problem that was laid out for another tool. Read as a plain folder, it would get
// the wrong limits, and its helpers would pass for solutions.
#include <string.h>

#include "load/foreign.h"

enum { MOST_BYTES = 1 << 20 };

// The folder holds all of `paths`.
static const struct ForeignLayout {
  const char *paths;
  const char *tool;
} layouts[] = {
    {"task.yaml gen/", "CMS"},
    {"task.yaml input/", "CMS"},
    {"gen/GEN", "CMS"},
    {"problem.json solutions.json", "TPS"},
    {"problem.rbx.yml", "rbx"},
    {"config.yml prog/", "Sinol"},
    {"init.yml", "DMOJ"},
    {"problem.conf", "UOJ"},
    {"testdata/config.yaml", "Hydro"},
    {"PROBLEM tests/TESTSET", "Rime"},
    {"spec.cpp", "tcframe"},
    {"doall.sh files/", "Polygon, but without problem.xml"},
    {"gen/ sol/", "Library Checker or CMS, but without info.toml or task.yaml"},
    {BAPCTOOLS_RULES, "BAPCtools, but without problem.yaml"},
};

static bool has_layout(const char *folder, const struct ForeignLayout *layout) {
  FOR_EVERY(name, split_blanks(layout->paths)) {
    const char *const path = path_join(folder, name);
    if (ends_with(name, "/") ? !is_folder(path) : !is_file(path)) {
      return false;
    }
  }
  return true;
}

// Whatever the tool, its file of settings has some such name, and says how long a solution may run.
static bool states_time_limit(const char *folder, const char *name) {
  const char *const path = path_join(folder, name);
  const Words stems = split_blanks("problem task info config conf meta metadata settings data "
                                   "limits grader package manifest domjudge-problem");
  const Words extensions = split_blanks(".toml .yaml .yml .json .xml .ini .conf .cfg .properties");
  if (!words_contain(stems, stem_of(name)) || !words_contain(extensions, extension_of(name)) ||
      !is_file(path) || file_size(path) > MOST_BYTES || !check_readable(path, &(Error){0})) {
    return false;
  }
  const char *const text = read_text(path);
  return ANY(key, WORDS("timelimit", "time_limit", "time-limit"), strcasestr(text, key) != NULL);
}

const char *foreign_sign(const char *folder) {
  for (const struct ForeignLayout *layout = layouts; layout < layouts + COUNT_OF(layouts);
       layout++) {
    if (has_layout(folder, layout)) {
      return format("it holds %s, as for %s", replace_all(layout->paths, " ", " and "),
                    layout->tool);
    }
  }
  FOR_EVERY(name, list_folder(folder)) {
    Arena temporary; // a folder of tests has thousands of files
    arena_begin(&temporary);
    const bool states_it = states_time_limit(folder, name);
    arena_end(&temporary);
    if (states_it) {
      return format("its %s states a time limit in an unknown format", name);
    }
  }
  return NULL;
}
