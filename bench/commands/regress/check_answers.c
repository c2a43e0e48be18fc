// Answers: against the base's reference at full length, and against brute force on tiny inputs.
#include <math.h>
#include <signal.h>

#include "commands/regress/checks.h"
#include "load/version/checkout.h"
#include "model/probe.h"

static const double PATIENCE_MS = 30000;
static const double LEAST_PATIENCE_MS = 1000;
enum { SMALL_SEEDS = 3 };

void check_undisturbed(const GateRow *row, const Trial *trial) {
  if (killed_from_outside(trial)) {
    set_error(row->tasks[TREE]->error,
              "a measured program %s\nNothing was decided: run the gate again.", trial->complaint);
  }
}

bool note_fault(GateRow *row, Side side, const Cell *cell) {
  const Trial *const trial = &cell->last;
  if (trial->status == STATUS_OK) {
    return false;
  }
  check_undisturbed(row, trial);
  const char *const fault =
      format("on %s %s %s%s", cell->test->name,
             cell->program->part == PART_WHOLE ? "the whole program" : "it", trial->complaint,
             trial->stop == STOP_CPU
                 ? format(": stopped after %s of CPU time", show_duration(cell->rules.stop_ms))
                 : "");
  if (side == BASE) {
    const Task *const base = row->tasks[BASE];
    set_error(base->error, "%s cannot be measured in %s: %s\n" BASE_REMEDY, row->name,
              base->version, fault);
  }
  row_fault(row, (Finding){.check = CHECK_ANSWER, .text = fault});
  return true;
}

static const Cell *attempt(const GateRow *row, Side side, const char *shape, uint32_t length,
                           double stop_ms) {
  const Case *const work = workload_for(row->tasks[TREE], row->programs[side], shape, length, 1, 1);
  Cell *const cell = row_cell(row, side, work);
  cell->rules.stop_ms = stop_ms;
  check_undisturbed(row, &sampled(cell)->last);
  return cell;
}

Trial run_brute_force(const Program *program) {
  const Completion completion =
      process_run(&(Command){.words = program->self_check, .seconds = 60});
  if (succeeded(&completion)) {
    return (Trial){.status = STATUS_OK};
  }
  return (Trial){.status = completion.timed_out ? STATUS_STOPPED : STATUS_CRASHED,
                 .signal = completion.signal,
                 .complaint =
                     completion.status == 1 ? trim(completion.err) : describe_ending(&completion)};
}

// The one opinion that still holds when a wrong reference has become part of the base.
static void check_against_brute_force(GateRow *row) {
  const Trial trial = run_brute_force(row->programs[TREE]);
  if (trial.status != STATUS_OK) {
    check_undisturbed(row, &trial);
    row_fault(row, (Finding){.check = CHECK_ANSWER,
                             .text = format("against the brute force it %s", trial.complaint)});
  }
}

// A part takes all the seeds in one run.
static void check_small_case(GateRow *row, const char *shape, uint32_t length) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  const bool whole = program->part == PART_WHOLE;
  for (uint32_t i = 0; i < (whole ? SMALL_SEEDS : 1) && !row_has_fault(row, CHECK_ANSWER); i++) {
    Cell *const cell = row_cell(row, TREE,
                                whole ? task_case(task, shape, length, FIRST_SEED + i)
                                      : workload_for(task, program, shape, length, SMALL_SEEDS, 1));
    cell->rules.stop_ms = LEAST_PATIENCE_MS + cell->rules.limits.cpu_ms;
    cell->confirms_stop = true;
    if (program_takes(task, program, cell->test)) {
      note_fault(row, TREE, sampled(cell));
    }
  }
}

// What has no brute force of its own is held to the reference, which has.
void check_small_answers(GateRow *row) {
  if (row->shapes.count == 0) {
    return;
  }
  const Task *const task = row->tasks[TREE];
  if (row->programs[TREE]->self_check.count > 0) {
    check_against_brute_force(row);
  } else if (!row->unchanged && task->outline.length > 0) {
    for (uint32_t n = task->length.statement.min; n <= SMALLER(SMALL_LENGTH, row->length); n++) {
      FOR_EACH(shape, task->outline.shapes) {
        check_small_case(row, shape->name, n);
      }
    }
  }
}

// One that the judge's rules stop at full size may still finish a shorter input of that shape.
static const Cell *attempt_base(const GateRow *row, Costs *costs) {
  enum { SHRINKING = 4, LEAST_LENGTH = 10 };
  const bool awaited = program_finishes(row->programs[BASE], row->length);
  const double patience_ms = awaited ? PATIENCE_MS : judge_rules(row_limits(row, costs), 1).stop_ms;
  const Cell *base = attempt(row, BASE, costs->shape, costs->length, patience_ms);
  while (!awaited && base->record.status == STATUS_STOPPED && base->test->shape != NULL &&
         costs->length / SHRINKING >= LEAST_LENGTH) {
    costs->length /= SHRINKING;
    base = attempt(row, BASE, costs->shape, costs->length, patience_ms);
  }
  return base;
}

void compare_answers(GateRow *row, Costs *costs) {
  const Cell *const base = attempt_base(row, costs);
  // What a wrong answer cost is no result, but it is still the most that the mended code may cost.
  const bool base_ran = base->record.status == STATUS_OK ||
                        (base->record.status == STATUS_WRONG && !base->last.flooded);
  const bool base_stopped = base->record.status == STATUS_STOPPED;
  double allowed_ms = base_stopped ? base->rules.stop_ms : PATIENCE_MS;
  if (base_ran) { // far beyond any noise, yet soon enough for code that has turned quadratic
    allowed_ms = fmin(20 * base->last.ms + LEAST_PATIENCE_MS, PATIENCE_MS);
  }
  const Cell *const tree = attempt(row, TREE, costs->shape, costs->length, allowed_ms);
  costs->longest_ms = fmax(base->last.ms, tree->last.ms);
  if (base_stopped && !record_failed(&tree->record)) {
    costs->outran = tree->record.status == STATUS_OK;
    costs->obstacle = costs->outran ? NULL : "both versions exceed a limit";
    if (costs->outran) {
      row_gain(row, (Finding){
                        .check = CHECK_LIMIT,
                        .text = format("it finishes %s, where the base is stopped", costs->shape)});
    }
  } else if (note_fault(row, TREE, tree)) {
    // Code that is too slow to finish can still show its growth on a shorter input.
    const uint32_t shorter = 4 * row_small_length(row);
    if (tree->last.stop == STOP_CPU && base_ran && shorter < costs->length &&
        attempt(row, TREE, costs->shape, shorter, allowed_ms)->record.status == STATUS_OK) {
      costs->count_length = shorter;
      costs->longest_ms = allowed_ms;
    }
  } else if (base_ran) {
    row->base_is_wrong |= base->record.status == STATUS_WRONG;
    costs->comparable = true;
    costs->count_length = costs->length;
    costs->base_ms = base->last.ms;
  } else {
    costs->base_failed = true;
    costs->obstacle = format("the base %s%s", base->last.complaint,
                             describe_lacking(row->programs[BASE]->source.snapshot));
  }
}

// An input may go uncompared only if another shows as much, or if neither side can run it.
static void check_coverage(GateRow *row) {
  const CostsList compared = FILTER(CostsList, each, row->shapes, each.comparable);
  const double covered_ms = HIGHEST(double, each, compared, each.longest_ms);
  const bool some = ANY(each, row->shapes, each.comparable || each.outran);
  FOR_EACH(costs, row->shapes) {
    if (costs->obstacle != NULL &&
        (!some || (costs->base_failed && costs->longest_ms > 2 * covered_ms))) {
      row_fault(row, (Finding){.check = CHECK_UNMEASURED,
                               .text = format("on %s %s", costs->shape, costs->obstacle)});
    }
  }
}

void check_answers(GateRow *row) {
  FOR_EACH(costs, row->shapes) {
    if (!row->unchanged) {
      compare_answers(row, costs);
    } else if (is_solver_part(row->programs[TREE])) { // check_limits runs the others
      note_fault(row, TREE, attempt(row, TREE, costs->shape, row->length, PATIENCE_MS));
    }
  }
  if (!row_has_fault(row, CHECK_ANSWER)) {
    check_coverage(row);
  }
  rank_inputs(row);
}
