// From names on the command line to programs. Any name may end in @REF, for a git commit.
#include <string.h>
#include <unistd.h>

#include "commands/cli/invocation.h"
#include "load/builtin/builtin.h"
#include "load/version/checkout.h"

typedef struct Spelling {
  const char *name;
  const char *ref; // or NULL
  bool is_file;
} Spelling;

// A library's test is built as its library says, and so goes by its own name. NULL for any other
// file.
static const char *name_of_test(const Task *task, const char *path) {
  if (task->library == NULL || !is_file(path)) {
    return NULL;
  }
  FOR_EVERY(program, task->programs) {
    if (same_text(program->source.main_file, absolute_path(path))) {
      return program->name;
    }
  }
  return NULL;
}

// A kernel may be named with its folder.
static const char *own_name(const Task *task, const char *name) {
  const bool has_folder = task->outline.of_kernels && starts_with(name, "kernels/");
  return has_folder ? name + strlen("kernels/") : name;
}

static bool names_only_kernel(const Task *task, const char *text) {
  const char *const name = copy_text(text, strcspn(text, "@"));
  if (is_readable_file(name)) {
    return strstr(read_text(name), "headroom_kernel") != NULL;
  }
  return find_program_in(task->programs, name) == NULL &&
         find_program_in(task->kernels->programs, own_name(task->kernels, name)) != NULL;
}

Task *select_solutions_or_kernels(const Invocation *invocation) {
  Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  const bool is_asked = option_given(invocation, "kernel");
  if (is_asked && kernels_of(task) == NULL && task->parts.count == 0) {
    fail(EXIT_TROUBLE,
         "--kernel needs kernels, and %s has none: expected C or C++ files in kernels/. "
         "'headroom init --kernels DIR' writes an example",
         task->outline.name);
  }
  if (task->kernels == NULL) {
    return task;
  }
  return is_asked || ANY(name, solution_names(invocation), names_only_kernel(task, name))
             ? task->kernels
             : task;
}

// A file wins over a solution's name, but unless files come first, not over a pair's.
static Spelling spelling_of(const Task *task, const char *text, Naming naming) {
  if (naming == NAMING_NO_FILES) {
    return (Spelling){.name = text};
  }
  const char *const at = strchr(text + (*text != '\0'), '@');
  const bool whole =
      at == NULL || access(text, F_OK) == 0 || find_program_in(task->programs, text) != NULL;
  const char *const name = whole ? text : copy_text(text, (size_t)(at - text));
  if (name_of_test(task, name) != NULL) {
    return (Spelling){.name = name_of_test(task, name), .ref = whole ? NULL : at + 1};
  }
  const bool names_pair =
      find_named(NAMED(task->readers), name) != NULL ||
      (task->default_reader != NULL && task_program(task, name, task->default_reader) != NULL);
  return (Spelling){.name = name,
                    .ref = whole ? NULL : at + 1,
                    .is_file =
                        access(name, F_OK) == 0 && (naming == NAMING_FILES_FIRST || !names_pair)};
}

// A solution at the top of its problem is named as its file is.
static bool is_own_file(const Task *task, const char *name) {
  const Program *const own = find_program_in(task->programs, name);
  return own != NULL &&
         same_text(own->source.home != NULL ? own->source.home : own->source.main_file,
                   absolute_path(name));
}

static const Task *task_at(const Task *task, Project *project, const char *ref) {
  const char *const title = ref != NULL ? format("the commit %s", ref) : "the working tree";
  const char *const commit =
      ref != NULL ? checkout_commit(project->root, ref, project->error) : NULL;
  progress_stage(format("loading %s", printable(title)));
  const Tasks tasks = tasks_at(project, commit, title);
  exit_on_error(project->error);
  if (tasks.count == 0) {
    fail(EXIT_TROUBLE, "%s has no %s in %s", task->outline.name,
         project->of_kernels ? "kernels" : "solutions", title);
  }
  return require_named(NAMED(tasks), "problem", task->outline.name);
}

// What a name leaves out is the default of `task`, so that two versions differ only in their code.
static const Program *own_program(const Task *task, const Task *version, const char *name,
                                  bool kernel) {
  if (task->library != NULL && same_text(name, JUDGES_SOLUTION)) {
    return task->library->baseline != NULL
               ? task->library->baseline
               : set_error(task->error, "%s has no reference solution here; name a second program",
                           task->outline.name);
  }
  const char *const plus = strchr(name, '+');
  const Program *program = find_program_in(version->programs, own_name(version, name));
  program = program != NULL ? program : task_program(version, name, task->default_reader);
  program = program != NULL ? program : task_program(version, task->outline.default_impl, name);
  if (program == NULL && version->readers.count > 0 && same_text(name, DEFAULT_PROGRAM)) {
    program = version->usual;
  }
  if (program == NULL && plus != NULL &&
      task_program(version, copy_text(name, (size_t)(plus - name)), task->default_reader) != NULL) {
    require_named(NAMED(version->readers), "reader", plus + 1);
  }
  if (program == NULL) {
    require_named(NAMED(version->outline.impls), "solution or file", name);
    require_named(NAMED(version->readers), "reader", task->default_reader);
  }
  return kernel ? find_program_in(version->parts, name) : program;
}

static const Program *file_program(const Task *task, Spelling spelling) {
  return spelling.ref != NULL
             ? program_at(spelling.name, spelling.ref, task->toolchain, task->error)
             : program_of_file(spelling.name, spelling.name, task->toolchain, task->error);
}

static void check_kind(const Task *task, const Program *program, const char *name,
                       bool of_solvers) {
  if (program == NULL || (of_solvers && program->part != PART_KERNEL)) {
    fail(EXIT_TROUBLE,
         "on a built-in problem, --kernel takes only built-in implementations, and %s is not one",
         name);
  }
  if (task->outline.of_kernels && !is_own_kernel(program)) {
    fail(EXIT_TROUBLE, "%s cannot be a kernel, which must be in C or C++", name);
  }
}

Programs find_solutions(const Invocation *invocation, const Task *task, Words names,
                        Naming naming) {
  typedef LIST_OF(Spelling) Spellings;
  Spellings spellings = {0};
  FOR_EVERY(name, names) {
    APPEND(spellings, spelling_of(task, name, naming));
  }
  if (ANY(each, spellings, each.ref != NULL)) { // then each version's own settings must apply
    FOR_EACH(spelling, spellings) {
      spelling->is_file = spelling->is_file && !is_own_file(task, spelling->name);
    }
  }
  task->toolchain->for_files_only = ANY(each, spellings, each.is_file);
  // Once one comes from a commit, the working tree's are built in the same way, to be fair to both.
  // Kernels too can be built with other options only there.
  const bool from_git = ANY(each, spellings, each.ref != NULL && !each.is_file) ||
                        (naming == NAMING_KERNELS && toolchain_changes_solvers(task->toolchain));
  // Each version has its own headroom.yaml, so only the command line's options are passed on.
  Toolchain *const options = option_toolchain(invocation);
  options->for_files_only = task->toolchain->for_files_only;
  options->keeps_lines = task->toolchain->keeps_lines;
  Project project = from_git
                        ? select_project(place_named(invocation, invocation->operands.items[0]),
                                         options, task->error)
                        : (Project){0};
  exit_on_error(task->error);
  project.of_kernels = task->outline.of_kernels;
  const Task *const current = from_git && ANY(each, spellings, !each.is_file && each.ref == NULL)
                                  ? task_at(task, &project, NULL)
                                  : task;
  Programs programs = {0};
  FOR_EACH(spelling, spellings) {
    const bool kernel = naming == NAMING_KERNELS;
    const Task *const version = spelling->ref != NULL && !spelling->is_file
                                    ? task_at(task, &project, spelling->ref)
                                    : current;
    const Program *const program = spelling->is_file
                                       ? file_program(task, *spelling)
                                       : own_program(task, version, spelling->name, kernel);
    exit_on_error(task->error);
    check_kind(task, program, spelling->name, kernel);
    APPEND(programs, kernel && !from_git ? with_google_benchmark(program) : program);
  }
  for (size_t i = 0; i < programs.count; i++) {
    const char *const ref = spellings.items[i].ref;
    if (ref != NULL && !ends_with(programs.items[i]->name, format("@%s", ref))) {
      programs.items[i] =
          renamed_program(programs.items[i], format("%s@%s", programs.items[i]->name, ref));
    }
  }
  return programs;
}

void build_solutions(Task *task, Programs programs) {
  task_prepare(task, programs, NULL);
  FOR_EVERY(program, programs) {
    check_built(program->name, program, task->error);
  }
}

void prepare_own_solutions(Task *task, Programs programs) {
  if (task->programs.count == 0) {
    set_error(
        task->error,
        "%s holds no solutions: expected sources in solutions/ or submissions/, or at its top",
        task->outline.name);
  }
  task_prepare(task, programs, NULL);
  Words reasons = {0};
  FOR_EVERY(own, task->programs) {
    if (program_skipped(own) != NULL) {
      APPEND(reasons, format("%s is skipped: %s", own->name, program_skipped(own)));
    }
  }
  if (reasons.count == task->programs.count) {
    set_error(task->error, "no solution of %s runs here\n%s", task->outline.name,
              join(reasons, "\n"));
  }
}
