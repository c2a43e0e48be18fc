// The versions that the gate compares: finding the base, and making each side ready.
#include "gate/gate.h"
#include "gate/history.h"
#include "measure/time_limit.h"
#include "process/tool.h"
#include "version/checkout.h"

void gate_locate(Gate *gate, const char *ref) {
  const char *const root = gate->project.root;
  Error *const error = gate->project.error;
  checkout_check_history(root, error);
  gate->base = ref != NULL ? checkout_commit(root, ref, error) : history_base(root, error);
  if (has_error(error)) {
    return;
  }
  gate->same_as_base = checkout_equals(root, gate->base);
  const Acceptances now = acceptances_parse(checkout_base_file(root, NULL, error));
  if (now.bad_line != 0) {
    set_error(error, BASE_FILE ": line %zu: expected 'accept ROW, ROW: REASON'", now.bad_line);
  }
  gate->acceptances =
      acceptances_since(now, acceptances_parse(checkout_base_file(root, gate->base, error)));
}

// A time limit that is still to be derived may depend on any.
static Programs programs_to_build(const Gate *gate, const Task *task) {
  return FILTER(Programs, program, programs_to_run(task),
                row_is_wanted(&gate->pairing, task, program) || task->outline.limits.cpu_ms == 0);
}

// Its own tests are not run, so only its programs are built, under the working tree's limits.
Tasks gate_base_at(Gate *gate, const char *commit) {
  const Tasks tasks =
      tasks_at(&gate->project, commit,
               commit != NULL ? format("the base %.12s", commit) : "the working tree");
  Error *const error = gate->project.error;
  if (has_error(error)) {
    snprintf(error->message, sizeof error->message, "%s",
             format("%s\n" BASE_REMEDY, error->message));
  }
  FOR_EACH(task, tasks) {
    const Task *const current = find_named(NAMED(gate->pairing.sides[TREE]), task->outline.name);
    task->outline.limits = current != NULL ? current->outline.limits : task->outline.limits;
    build_programs(task, programs_to_build(gate, task));
  }
  return tasks;
}

// The base's reference gives the answers, so that no edit can change what is right.
static void prepare_tree(const Gate *gate, Task *task) {
  task->authority = find_named(NAMED(gate->pairing.sides[BASE]), task->outline.name);
  task_prepare(task, programs_to_build(gate, task), NULL);
  FOR_EVERY(program, task->programs) {
    if (program->build_error != NULL) {
      check_built(format("%s in %s", program->name, task->version), program, task->error);
    }
  }
  if (!has_error(task->error)) {
    settle_time_limit(task, task_full_tests);
  }
}

void gate_build(Gate *gate) {
  Pairing *const pairing = &gate->pairing;
  Error *const error = gate->project.error;
  gate->valgrind = tool_version("valgrind", "valgrind", error);
  progress_stage("building both versions");
  pairing->sides[TREE] = tasks_at(&gate->project, NULL, "the working tree");
  FOR_EACH(task, pairing->sides[TREE]) {
    task->outline.limits = override_limits(task->outline.limits, gate->limits);
  }
  // The valid names are the working tree's, which may be newer than this program.
  if (has_error(error) ||
      (pairing->problem != NULL &&
       lookup_named(NAMED(pairing->sides[TREE]), "problem", pairing->problem, error) == NULL)) {
    return;
  }
  pairing->sides[BASE] = gate_base_at(gate, gate->base);
  FOR_EACH(task, pairing->sides[TREE]) {
    prepare_tree(gate, task);
    gate->limits = task->outline.limits;
  }
  if (has_error(error)) {
    return;
  }
  plan_rows(pairing);
  if (pairing->filter != NULL && pairing->rows.count == 0) {
    set_error(error,
              "--filter '%s' occurs in no row. A row is named PROBLEM/SOLUTION, "
              "PROBLEM/read/READER or PROBLEM/default; see 'headroom list'",
              pairing->filter);
  }
}
