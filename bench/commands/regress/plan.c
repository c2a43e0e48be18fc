#include "commands/regress/checks.h"

#include <string.h>

#include "load/builtin/builtin.h"
#include "load/version/checkout.h"

// A solution that was renamed goes by its name in the working tree.
static const char *row_name(const Pairing *pairing, const Task *task, const Program *program) {
  FOR_EACH(rename, pairing->renames) {
    if (rename->old == program) {
      return format("%s/%s", task->outline.name, rename->now->name);
    }
  }
  return format("%s/%s", task->outline.name, program->name);
}

static bool is_chosen(const Pairing *pairing, const Task *task, const Program *program) {
  return (pairing->problem == NULL || same_text(task->outline.name, pairing->problem)) &&
         (pairing->filter == NULL ||
          strstr(row_name(pairing, task, program), pairing->filter) != NULL);
}

// Those that get a row: a pair of parts does only as the default.
static Programs chosen_programs(const Pairing *pairing, const Task *task) {
  Programs all = {0};
  APPEND_ALL(all, task->parts);
  FOR_EVERY(program, task->programs) {
    if (program->reader.name == NULL) {
      APPEND(all, program);
    }
  }
  if (task->usual != NULL && find_program_in(all, task->usual->name) == NULL) {
    APPEND(all, task->usual);
  }
  return FILTER(Programs, program, all, is_chosen(pairing, task, program));
}

// The working tree's rows are dealt out in turn, whether or not this CPU can run them. One that
// only the base has goes by its name.
static bool is_in_own_shard(const Pairing *pairing, const char *problem, const char *name) {
  const Task *const tree = find_named(NAMED(pairing->sides[TREE]), problem);
  if (tree != NULL && pairing->shard.count > 0) {
    const Programs programs = chosen_programs(pairing, tree);
    for (size_t i = 0; i < programs.count; i++) {
      if (same_text(row_name(pairing, tree, programs.items[i]), name)) {
        return is_in_shard(pairing->shard, problem, i);
      }
    }
  }
  return is_in_shard(pairing->shard, name, 0);
}

bool row_is_wanted(const Pairing *pairing, const Task *task, const Program *program) {
  return is_chosen(pairing, task, program) &&
         is_in_own_shard(pairing, task->outline.name, row_name(pairing, task, program));
}

static void enter_task(Pairing *pairing, Side side, const Task *task) {
  FOR_EVERY(program, chosen_programs(pairing, task)) {
    const char *const name = row_name(pairing, task, program);
    GateRows *const rows =
        row_is_wanted(pairing, task, program) ? &pairing->rows : &pairing->other_rows;
    if (find_named(NAMED(*rows), name) == NULL) {
      APPEND(*rows, (GateRow){.name = name, .peers = &pairing->rows});
    }
    GateRow *const row = find_named(NAMED(*rows), name);
    row->tasks[side] = task;
    row->programs[side] = program;
  }
}

static bool runs_only_natively(const Program *program) {
  return program_available(program) && !program_countable(program);
}

// A solver picks its rungs by what the CPU has, and so picks others under valgrind.
static bool may_choose_uncountable(const Task *task, const Program *program) {
  return program == task->usual && ANY(part, task->parts, runs_only_natively(part));
}

static const char *why_unmeasured(const Program *idle) {
  if (idle->build.error == NULL) {
    return format("its code may have changed, but %s", program_skipped(idle));
  }
  return format("it does not build in the base%s: %s", describe_lacking(idle->source.snapshot),
                first_complaint(idle->build.error));
}

// A row that cannot be compared fails, unless it is known to be the same, or no version of it can
// run on this CPU.
static bool can_compare(GateRow *row) {
  const Program *const base = row->programs[BASE];
  const Program *const tree = row->programs[TREE];
  const Program *const idle = !program_available(tree) ? tree : base;
  if (is_meant_to_fail(tree->impl.expected) || is_meant_to_fail(base->impl.expected)) {
    row->skipped = "it is meant to fail";
  } else if (program_available(idle)) {
    return true;
  } else if (same_text(program_skipped(idle), CPU_LACKS_IT) && !program_available(base)) {
    row->skipped = CPU_LACKS_IT;
  } else if (program_skipped(idle) != NULL && row->unchanged) {
    row->skipped = program_skipped(idle);
  } else {
    row_fault(row, (Finding){.check = CHECK_UNMEASURED, .text = why_unmeasured(idle)});
  }
  return false;
}

bool has_same_conditions(const Task *const tasks[SIDES], const Program *const programs[SIDES]) {
  const Limits stated[SIDES] = {programs[BASE]->stated_limits, programs[TREE]->stated_limits};
  return tasks[BASE]->library->cases_digest == tasks[TREE]->library->cases_digest &&
         programs[BASE]->tolerance == programs[TREE]->tolerance &&
         programs[BASE]->other_builds.count == programs[TREE]->other_builds.count &&
         time_factor_of(tasks[BASE], programs[BASE]) ==
             time_factor_of(tasks[TREE], programs[TREE]) &&
         stated[BASE].cpu_ms == stated[TREE].cpu_ms &&
         stated[BASE].memory_kib == stated[TREE].memory_kib;
}

// One broken test of a library must not keep the others from being checked. False if it cannot run.
static bool plan_library_test(GateRow *row) {
  const Program *const base = row->programs[BASE];
  const Program *const tree = row->programs[TREE];
  if (program_skipped(tree) != NULL) {
    row_leave_unconfirmed(row, format("its code may have changed, but %s", program_skipped(tree)));
  } else if (tree->build.error != NULL && base != NULL && base->build.error != NULL) {
    row_leave_unconfirmed(
        row, format("it builds on neither side: %s", first_complaint(tree->build.error)));
  } else if (tree->build.error != NULL) {
    row_fault(row, (Finding){.check = CHECK_ANSWER,
                             .text = format("it does not build: %s",
                                            first_complaint(tree->build.error))});
  } else if (lacks_data(row->tasks[TREE])) {
    row_leave_unconfirmed(row, describe_missing_data(row->tasks[TREE]->library, 1));
  }
  return row->findings.count == 0;
}

static bool has_same_code(const GateRow *row) {
  return row->programs[TREE]->build.footprint != 0 &&
         row->programs[TREE]->build.footprint == row->programs[BASE]->build.footprint;
}

// An edit may show only under a macro or a sanitizer.
static bool has_same_other_builds(const GateRow *row) {
  const Programs builds[SIDES] = {builds_of(row->programs[BASE]), builds_of(row->programs[TREE])};
  build_programs(row->tasks[BASE], builds[BASE]);
  build_programs(row->tasks[TREE], builds[TREE]);
  for (size_t i = 0; i < builds[TREE].count; i++) {
    const uint64_t footprint = builds[TREE].items[i]->build.footprint;
    if (footprint == 0 || footprint != builds[BASE].items[i]->build.footprint) {
      return false;
    }
  }
  return true;
}

// An edit to a comment reaches a test's files, and still not its program.
static bool is_unreached(const Pairing *pairing, const GateRow *row) {
  if (row->programs[BASE] == NULL) {
    return false;
  }
  return words_contain(pairing->unreached, row->programs[TREE]->name) ||
         (has_same_code(row) && has_same_conditions(row->tasks, row->programs) &&
          has_same_other_builds(row));
}

static void plan(GateRow *row) {
  row->unchanged = has_same_code(row);
  if (!can_compare(row)) {
    row->unchanged = false; // nothing of it is run
    return;
  }
  row->length = UINT32_MAX;
  row->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = row->tasks[side];
    const Program *const program = row->programs[side];
    row->length = SMALLER(row->length, program_checked_length(row->tasks[TREE], program));
    row->countable = row->countable && program_countable(program);
    row->needs_timing |= !row->countable || may_choose_uncountable(task, program);
  }
  plan_inputs(row);
}

void plan_rows(Pairing *pairing) {
  pairing->rows = pairing->other_rows = (GateRows){0};
  for (size_t side = SIDES; side-- > 0;) { // in the tree's order
    FOR_EACH(task, pairing->sides[side]) {
      enter_task(pairing, (Side)side, task);
    }
  }
  FOR_EACH(row, pairing->rows) {
    bool can_run = true;
    if (row_is_of_library(row) && pairing->sides[BASE].count > 0) {
      row->unreached = row->unchanged = is_unreached(pairing, row);
      can_run = !row->unreached && plan_library_test(row);
    }
    if (can_run && row->programs[BASE] != NULL && row->programs[TREE] != NULL) {
      plan(row);
    }
  }
}

uint32_t row_small_length(const GateRow *row) {
  enum { FRACTION = 8, CEILING = 2000 };
  const uint32_t length = SMALLER(row->length / FRACTION, CEILING);
  return LARGER(length, row->tasks[TREE]->length.statement.min);
}
