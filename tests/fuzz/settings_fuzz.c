// A libFuzzer target: whatever one file of a problem's settings holds, the problem loads or is
// refused with a message. The first line of an input names the file, and the rest is its text.
#include <errno.h>
#include <string.h>

#include "fuzz/target.h"
#include "load/load.h"
#include "process/process.h"

#define PLAIN_FILES "tests/1.in tests/1.ans solutions/accepted/a.c solutions/b.py gen.py checker.c"
#define ICPC_FILES                                                                                 \
  "problem.yaml data/sample/1.in data/sample/1.ans data/secret/a/2.in data/secret/a/2.ans "        \
  "data/secret/b/3.in data/secret/b/3.ans submissions/accepted/a.c submissions/wrong_answer/b.py " \
  "input_validators/v.c output_validators/o.c generators/g.py"
#define CHECKER_FILES "sol/correct.cpp sol/a.cpp gen/g.cpp gen/e_00.in checker.cpp verifier.cpp"
#define POLYGON_FILES "tests/01 tests/01.a files/g.cpp files/check.cpp solutions/a.cpp"

typedef struct Layout {
  const char *file;
  const char *others;  // all empty
  const char *problem; // the text of its problem.yaml, or NULL
} Layout;

static const Layout layouts[] = {
    {"headroom.yaml", PLAIN_FILES, NULL},
    {"problem.yaml", ICPC_FILES, NULL},
    {"domjudge-problem.ini", ICPC_FILES, NULL},
    {"generators/generators.yaml", ICPC_FILES, "constants: {most: 9}"},
    {"data/secret/testdata.yaml", ICPC_FILES, "type: scoring"},
    {"data/secret/a/test_group.yaml", ICPC_FILES,
     "{problem_format_version: 2025-09, type: scoring}"},
    {"submissions/submissions.yaml", ICPC_FILES,
     "{problem_format_version: 2025-09, type: scoring}"},
    {"info.toml", CHECKER_FILES, NULL},
    {"problem.xml", POLYGON_FILES, NULL},
};

// Settings may hold commands, and none that a fuzzer makes up must ever run. The linker sends the
// calls of these two here.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
Tool __wrap_language_tool(const Language *language, const Toolchain *toolchain);
Completion __wrap_process_run(const Command *command);

Tool __wrap_language_tool(const Language *language, const Toolchain *toolchain) {
  (void)toolchain;
  return (Tool){.name = language->tool, .path = language->tool, .version = "1"};
}

Completion __wrap_process_run(const Command *command) {
  (void)command;
  return (Completion){.start_error = ENOENT, .out = "", .err = ""};
}
// NOLINTEND(clang-diagnostic-reserved-identifier)

static const char *problems_folder(void) { return path_join(scratch_folder(), "problems"); }

static const char *folder_of(const Layout *layout) {
  return format("%s/%td", problems_folder(), layout - layouts);
}

static void put_file(const Layout *layout, const char *name, const char *text) {
  const char *const path = path_join(folder_of(layout), name);
  make_folders(parent_folder(path));
  write_file(path, text);
}

// With .git above them no other headroom.yaml counts, and with no home nothing is cached.
static void lay_out_problems(void) {
  unsetenv("HOME");
  unsetenv("XDG_CACHE_HOME");
  make_folders(path_join(problems_folder(), ".git"));
  for (const Layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
    FOR_EVERY(name, split_blanks(layout->others)) {
      put_file(layout, name, "");
    }
    if (layout->problem != NULL) {
      put_file(layout, "problem.yaml", layout->problem);
    }
  }
}

static void load_with(const Layout *layout, const char *text) {
  put_file(layout, layout->file, text);
  Error error = {0};
  if ((package_load((ProblemPlace){.path = folder_of(layout)}, NULL, &error) == NULL) !=
      has_error(&error)) {
    fprintf(stderr, "it must give either a task or a message, and gave '%s'\n", error.message);
    abort();
  }
  FOR_EVERY(name, list_folder(scratch_folder())) {
    const char *const path = path_join(scratch_folder(), name);
    if (!same_text(path, problems_folder())) {
      remove_tree(path);
    }
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static bool is_laid_out;
  if (!is_laid_out) {
    lay_out_problems();
    is_laid_out = true;
  }
  Arena temporary;
  arena_begin(&temporary);
  const char *const text = copy_text((const char *)data, size);
  const size_t length = strcspn(text, "\n");
  const Layout *const layout = find_named(NAMED_ARRAY(layouts), copy_text(text, length));
  if (layout != NULL) {
    load_with(layout, text + length);
  }
  arena_end(&temporary);
  return 0;
}
