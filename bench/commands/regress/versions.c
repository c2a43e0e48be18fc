// The versions that the gate compares: finding the base, and making each side ready.
#include "commands/regress/base_history.h"
#include "commands/regress/gate.h"
#include "commands/regress/passes.h"
#include "load/language/reach.h"
#include "load/version/checkout.h"
#include "measure/time_limit.h"
#include "process/tool.h"

void gate_locate_as(Gate *gate, const Gate *other) {
  gate->base = other->base;
  gate->same_as_base = other->same_as_base;
  gate->acceptances = other->acceptances;
}

void gate_locate(Gate *gate, const char *ref) {
  const char *const root = gate->project.root;
  Error *const error = gate->project.error;
  checkout_git_folder(root, error);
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
  const Programs all = programs_to_run(task);
  if (task->outline.limits.cpu_ms == 0) {
    return all;
  }
  return FILTER(Programs, program, all,
                row_is_wanted(&gate->pairing, task, program) &&
                    !words_contain(gate->pairing.unreached, program->name));
}

static Tasks load_base(Gate *gate, const char *commit) {
  const bool had_error = has_error(gate->project.error);
  const Tasks tasks =
      tasks_at(&gate->project, commit,
               commit != NULL ? format("the base %.12s", commit) : "the working tree");
  Error *const error = gate->project.error;
  if (has_error(error) && !had_error) {
    snprintf(error->message, sizeof error->message, "%s",
             format("%s\n" BASE_REMEDY, error->message));
  }
  return tasks;
}

// Its own tests are not run, so only its programs are built, under the working tree's limits.
Tasks gate_base_at(Gate *gate, const char *commit) {
  const Tasks tasks = load_base(gate, commit);
  FOR_EACH(task, tasks) {
    const Task *const current = find_named(NAMED(gate->pairing.sides[TREE]), task->outline.name);
    if (current != NULL) {
      task->outline.limits = current->outline.limits;
      APPEND_ALL(gate->pairing.renames, renames_between(task, current));
    }
    build_programs(task, programs_to_build(gate, task));
  }
  return tasks;
}

static void build_tree(const Gate *gate, Task *task) {
  build_programs(task, programs_to_build(gate, task));
  FOR_EVERY(program, task->programs) {
    if (program->build.error != NULL && task->library == NULL) {
      check_built(format("%s in %s", program->name, task->version), program, task->error);
    }
  }
}

// Marks the task's rows that need not run. True if that is all of them.
static bool recall_passes(const Gate *gate, const Task *task, uint64_t digest) {
  bool all = true;
  FOR_EACH(row, gate->pairing.rows) {
    if (row->tasks[TREE] == task && row_is_run(row) &&
        !is_meant_to_fail(row->programs[TREE]->impl.expected) &&
        program_skipped(row->programs[TREE]) == NULL) {
      row->passes_digest = digest;
      row->passed_before = row->unchanged && recall_pass(row);
      all = all && row->passed_before;
    }
  }
  return all;
}

// The base's reference gives the answers, so that no edit can change what is right. Tests are made
// only if some program will run on them, and their sizes may then change the plan.
static void prepare_tree(Gate *gate, Task *task) {
  gate->limits = task->outline.limits;
  if (task->library != NULL &&
      !ANY(row, gate->pairing.rows,
           row.tasks[TREE] == task && row_is_run(&row) && row.findings.count == 0)) {
    return;
  }
  task->authority = find_named(NAMED(gate->pairing.sides[BASE]), task->outline.name);
  const uint64_t digest =
      gate->base != NULL && task->library == NULL ? passes_digest(task, task->authority) : 0;
  if (recall_passes(gate, task, digest)) {
    FOR_EACH(row, gate->pairing.rows) {
      if (row->tasks[TREE] == task && row->passed_before) { // the limit may have been derived
        task->outline.limits.cpu_ms = row->limit_check.limit_ms;
      }
    }
  } else if (task_prepare(task, programs_to_build(gate, task), NULL)) {
    settle_time_limit(task);
    FOR_EACH(row, gate->pairing.rows) {
      if (row->tasks[TREE] == task && row->shapes.count > 0) {
        plan_inputs(row);
      }
    }
  }
  gate->limits = task->outline.limits;
}

// A library has too many tests to build them all. Gives the base's programs that must be.
static TaskPrograms find_unreached(Gate *gate, const Task *tree) {
  TaskPrograms programs = {0};
  if (!project_exists_at(&gate->project, gate->base)) {
    return programs;
  }
  FOR_EACH(base, load_base(gate, gate->base)) {
    const Task *const tasks[SIDES] = {[BASE] = base, [TREE] = tree};
    FOR_EVERY(now, tree->programs) {
      const Program *const sides[SIDES] = {
          [BASE] = find_program_in(base->programs, now->name), [TREE] = now};
      if (sides[BASE] != NULL && has_same_conditions(tasks, sides) &&
          digest_sources(sides[BASE]) == digest_sources(now)) {
        APPEND(gate->pairing.unreached, now->name);
      }
    }
    add_programs(&programs, base, programs_to_build(gate, base));
  }
  return programs;
}

TaskPrograms gate_load(Gate *gate) {
  static const char *valgrind;
  Pairing *const pairing = &gate->pairing;
  Error *const error = gate->project.error;
  if (valgrind == NULL) {
    valgrind = tool_version("valgrind", "valgrind", error);
  }
  gate->valgrind = valgrind;
  pairing->sides[TREE] = tasks_at(&gate->project, NULL, "the working tree");
  TaskPrograms programs = {0};
  FOR_EACH(task, pairing->sides[TREE]) {
    task_replace_limits(task, gate->limits);
    task->screening = SCREEN_IN_POOL;
    if (task->library != NULL && gate->base != NULL) {
      APPEND_ALL(programs, find_unreached(gate, task));
    }
    add_programs(&programs, task, programs_to_build(gate, task));
  }
  return programs;
}

void gate_build(Gate *gate) {
  Pairing *const pairing = &gate->pairing;
  Error *const error = gate->project.error;
  FOR_EACH(task, pairing->sides[TREE]) {
    build_tree(gate, task);
  }
  // The valid names are the working tree's, which may be newer than this program.
  if (has_error(error) ||
      (pairing->problem != NULL &&
       lookup_named(NAMED(pairing->sides[TREE]), "problem", pairing->problem, error) == NULL)) {
    return;
  }
  if (!gate->among_many || project_exists_at(&gate->project, gate->base)) {
    pairing->sides[BASE] = gate_base_at(gate, gate->base);
  }
  if (!has_error(error)) {
    plan_rows(pairing);
  }
  for (size_t i = 0; i < pairing->sides[TREE].count && !has_error(error); i++) {
    prepare_tree(gate, &pairing->sides[TREE].items[i]);
  }
}
