// A race's contenders by their names, of which any may end in @REF.
#include "commands/contenders.h"

#include <string.h>
#include <unistd.h>

#include "version/build.h"
#include "version/checkout.h"

typedef struct Spelling {
  const char *name;
  const char *ref; // or NULL
} Spelling;

static Spelling spelling_of(const Task *task, const char *text) {
  const char *const at = strchr(text + (*text != '\0'), '@');
  const bool whole =
      at == NULL || access(text, F_OK) == 0 || find_named(NAMED(task->outline.impls), text) != NULL;
  return whole ? (Spelling){.name = text}
               : (Spelling){copy_text(text, (size_t)(at - text)), at + 1};
}

static bool is_built_in(const Task *task, const char *name) {
  return task->folder == NULL && (find_named(NAMED(task->outline.impls), name) != NULL ||
                                  find_named(NAMED(task->readers), name) != NULL ||
                                  (!is_file(name) && strpbrk(name, "./") == NULL));
}

typedef LIST_OF(Build *) BuildList;

static Build *build_for(BuildList *builds, const char *ref) {
  const char *const root = checkout_root();
  const char *const commit = ref != NULL ? checkout_commit(root, ref) : NULL;
  FOR_EVERY(build, *builds) {
    if (same_text(build->commit, commit)) {
      return build;
    }
  }
  APPEND(*builds, NEW(Build, {ref != NULL ? format("the commit %s", ref) : "the working tree",
                              "Mend that, or name another commit.", root, .commit = commit}));
  return builds->items[builds->count - 1];
}

// What is not named is this program's default, so that only the code differs.
static const Program *built_in_program(const Task *task, const Build *build, const char *name,
                                       bool kernel) {
  Task own = build != NULL
                 ? *(const Task *)require_named(NAMED(build->tasks), "problem", task->outline.name)
                 : *task;
  own.outline.default_impl = task->outline.default_impl;
  own.default_reader = task->default_reader;
  if (kernel && (strchr(name, '+') != NULL || find_named(NAMED(own.readers), name) != NULL)) {
    fail(EXIT_TROUBLE, "--kernel times implementations without a reader, and %s names one", name);
  }
  const Program *const program = named_program(&own, name, NULL);
  return kernel ? part_named(&own, program->impl.name) : program;
}

static const Program *other_program(const Task *task, const char *problem, Spelling spelling,
                                    const Toolchain *toolchain) {
  if (spelling.ref == NULL) {
    return named_program(task, spelling.name, toolchain);
  }
  if (task->folder == NULL || access(spelling.name, F_OK) == 0) {
    return program_of_file(checkout_version_of(spelling.name, spelling.ref), toolchain);
  }
  Toolchain *const earlier = NEW(Toolchain, *toolchain);
  earlier->languages = usual_toolchain()->languages;
  return named_program(package_load(checkout_version_of(problem, spelling.ref), earlier),
                       spelling.name, earlier);
}

// Once one comes from a commit, the working tree is built in the same way, to be fair to both.
static BuildList build_versions(const Task *task, Words names) {
  BuildList builds = {0};
  bool needed = false;
  FOR_EVERY(name, names) {
    const Spelling spelling = spelling_of(task, name);
    needed = needed || (spelling.ref != NULL && is_built_in(task, spelling.name));
  }
  for (size_t i = 0; i < names.count && needed; i++) {
    const Spelling spelling = spelling_of(task, names.items[i]);
    if (is_built_in(task, spelling.name)) {
      build_for(&builds, spelling.ref);
    }
  }
  if (needed) {
    progress_stage("building the versions", 0.4);
    build_all(builds.items, builds.count, task->outline.limits);
  }
  return builds;
}

Racers enter_racers(Task *task, const char *problem, Words names, const Toolchain *toolchain,
                    bool kernels) {
  FOR_EVERY(name, names) {
    if (kernels && !is_built_in(task, spelling_of(task, name).name)) {
      fail(EXIT_TROUBLE, "--kernel times only built-in implementations, and %s is none", name);
    }
  }
  BuildList builds = build_versions(task, names);
  Racers racers = {0};
  Programs programs = {0};
  FOR_EVERY(name, names) {
    const Spelling spelling = spelling_of(task, name);
    const Program *const program =
        is_built_in(task, spelling.name)
            ? built_in_program(task, builds.count > 0 ? build_for(&builds, spelling.ref) : NULL,
                               spelling.name, kernels)
            : other_program(task, problem, spelling, toolchain);
    APPEND(programs, program);
    APPEND(racers, (Racer){name, .program = program});
  }
  prepare_programs(task, programs, NULL);
  FOR_EACH(racer, racers) {
    require_built(racer->name, racer->program);
  }
  return racers;
}
