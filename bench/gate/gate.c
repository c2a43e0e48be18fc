#include "gate/gate.h"

#include "gate/history.h"

bool gate_times(const Gate *gate, const GateRow *row) {
  return gate->timed || (gate->times_uncounted && row->needs_timing);
}

static void check_row(const Gate *gate, GateRow *row, RowCheck *check) {
  if (has_error(gate->project.error) || (check == check_time && !gate_times(gate, row))) {
    return;
  }
  FOR_EACH(figures, row->shapes) {
    check(row, figures);
  }
  if (check == check_answers && !row_has_fault(row, CHECK_ANSWER)) {
    check_small_answers(row);
  }
}

static void check_all(Gate *gate) {
  Pairing *const pairing = &gate->pairing;
  for (size_t i = 0; i < COUNT_OF(stages) - !(gate->timed || gate->times_uncounted); i++) {
    progress_stage(stages[i].name);
    for (size_t done = 0; done < pairing->rows.count; done++) {
      progress_step(done, pairing->rows.count);
      check_row(gate, &pairing->rows.items[done], stages[i].check);
    }
  }
  progress_stage("checking the limits");
  FOR_EACH(row, pairing->rows) {
    if (row->programs[TREE] != NULL && row->programs[TREE]->part == PART_WHOLE) {
      const LimitCheck checked = check_limits(row);
      if (row->programs[TREE] == row->tasks[TREE]->usual) {
        APPEND(gate->limit_checks, checked);
      }
    }
  }
}

// Withdraws the excuse of a row that has lost still more since the commit that accepted it.
static void recheck(Gate *gate, const char *commit, GateRow *row) {
  progress_stage(format("comparing %s with the commit that accepted it", printable(row->name)));
  Pairing *const later = NEW(Pairing, {{gate_base_at(gate, commit), gate->pairing.sides[TREE]},
                                       .problem = gate->pairing.problem});
  plan_rows(later);
  GateRow *const again = find_named(NAMED(later->rows), row->name);
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    check_row(gate, again, stages[i].check);
  }
  FOR_EACH(finding, again->findings) {
    row->excuse = NULL;
    APPEND(row->findings,
           (Finding){finding->check, .text = format("since it was accepted, %s", finding->text)});
  }
}

// An acceptance that is committed covers what that commit cost, and nothing that came after it.
static void excuse_rows(Gate *gate) {
  FOR_EACH(row, gate->pairing.rows) {
    const Acceptance *const acceptance = acceptance_for(gate->acceptances, row->name);
    if (acceptance != NULL && row_is_excusable(row)) {
      row->excuse = acceptance->reason;
      const char *const commit =
          history_acceptance(gate->project.root, row->name, gate->project.error);
      if (commit != NULL && !has_error(gate->project.error)) {
        recheck(gate, commit, row);
      }
    }
  }
}

void gate_run(Gate *gate) {
  check_all(gate);
  excuse_rows(gate);
  progress_clear();
  if (gate_count(gate, RESULT_NEW) + gate_count(gate, RESULT_REMOVED) +
          gate_count(gate, RESULT_SKIPPED) ==
      gate->pairing.rows.count) {
    set_error(
        gate->project.error,
        "nothing to compare: the base and the working tree share no program%s that runs here\n"
        "A program that is new or renamed is compared once the base holds it. " BASE_REMEDY,
        gate->pairing.problem != NULL ? format(" of %s", gate->pairing.problem) : "");
  }
  sort_worst_first(gate->pairing.rows);
}

size_t gate_count(const Gate *gate, RowResult result) {
  return COUNT(row, gate->pairing.rows, row_result(&row) == result);
}
