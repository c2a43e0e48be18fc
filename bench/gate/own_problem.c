// The two sides of a user's own problem: its folder as it is, and as a commit holds it.
#include <string.h>

#include "gate/gate.h"
#include "measure/suite.h"
#include "version/checkout.h"

static const char *problem_at(const Gate *gate, const Build *build) {
  const char *const path =
      build->commit != NULL ? checkout_path_at(gate->package, build->commit) : gate->package;
  if (path == NULL) {
    fail(EXIT_TROUBLE, "%s does not hold %s\n%s", build->title, gate->package, build->remedy);
  }
  return path;
}

void build_package(const Gate *gate, Build *build) {
  Toolchain *const toolchain = NEW(Toolchain, *gate->toolchain);
  toolchain->languages = usual_toolchain()->languages;
  Task *const task = package_load(problem_at(gate, build), toolchain);
  const Build *const tree = gate->pairing.builds[TREE];
  Limits *const limits = &task->outline.limits;
  if (build != tree) { // its own tests are not run
    task->outline.name = tree->tasks.items->outline.name;
    *limits = tree->tasks.items->outline.limits;
  }
  limits->cpu_ms = gate->limits.cpu_ms > 0 ? gate->limits.cpu_ms : limits->cpu_ms;
  limits->memory_kib = gate->limits.memory_kib > 0 ? gate->limits.memory_kib : limits->memory_kib;
  toolchain->memory_kib = limits->memory_kib;
  task->build = build;
  build->tasks = (Tasks){task, 1};
}

// Solutions that are meant to fail are not built, unless the time limit depends on them.
static Programs entrants_of(const Gate *gate, const Task *task) {
  Programs entrants = {0};
  FOR_EVERY(program, task->programs) {
    const char *const row = format("%s/%s", task->outline.name, program->name);
    const bool wanted = gate->pairing.filter == NULL || strstr(row, gate->pairing.filter) != NULL;
    if ((wanted && !is_meant_to_fail(program->impl.expected)) || sets_time_limit(task, program)) {
      APPEND(entrants, program);
    }
  }
  return entrants;
}

void build_solutions(const Gate *gate, const Build *build) {
  build_programs(entrants_of(gate, build->tasks.items));
}

// The base's reference gives the answers, so that no edit can bring its own idea of the truth.
void build_both_packages(const Gate *gate) {
  Build *const *const builds = gate->pairing.builds;
  build_package(gate, builds[TREE]);
  build_package(gate, builds[BASE]);
  Task *const task = builds[TREE]->tasks.items;
  package_defer_to(task, builds[BASE]->tasks.items);
  build_solutions(gate, builds[BASE]);
  package_prepare(task, entrants_of(gate, task), NULL);
  FOR_EVERY(program, task->programs) {
    if (program->build_error != NULL) {
      fail(EXIT_TROUBLE, "%s does not build in %s:\n%s\n%s", program->name, builds[TREE]->title,
           program->build_error, builds[TREE]->remedy);
    }
  }
  settle_time_limit(task);
}
