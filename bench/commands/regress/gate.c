#include "commands/regress/gate.h"

#include "commands/regress/base_history.h"
#include "commands/regress/passes.h"
#include "commands/regress/shared_code.h"

static double time_line_of(const Gate *gate, const GateRow *row) {
  const bool uncounted = !row->countable || row->partly_counted;
  return gate->timed || uncounted || (gate->times_uncounted && row->needs_timing) ? TIME_LINE : 0;
}

static void check_row(const Gate *gate, GateRow *row, RowCheck *check) {
  row->time_line = time_line_of(gate, row);
  if (has_error(gate->project.error) || !row_is_run(row)) {
    return;
  }
  check(row);
  if (check == check_answers && !row_has_fault(row, CHECK_ANSWER)) {
    check_small_answers(row);
  }
}

// Among many problems, each shows as one stage.
static void begin_stage(const Gate *gate, const char *name) {
  if (!gate->among_many) {
    progress_stage(name);
  }
}

static bool has_time_check(const Gate *gate, const GateRow *row) {
  return time_line_of(gate, row) > 0 && !row->unchanged;
}

static void check_all(Gate *gate) {
  const GateRows rows = gate->pairing.rows;
  begin_stage(gate, "running the tests");
  run_all_tests(rows);
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    if (stages[i].check != check_time || ANY(row, rows, has_time_check(gate, &row))) {
      begin_stage(gate, stages[i].name);
    }
    for (size_t done = 0; done < rows.count; done++) {
      progress_step(done, rows.count);
      check_row(gate, &rows.items[done], stages[i].check);
    }
  }
  begin_stage(gate, "checking the limits");
  FOR_EACH(row, rows) {
    row->quoted = row->programs[TREE] != NULL && row->programs[TREE] == row->tasks[TREE]->usual &&
                  !(gate->among_many && row->unchanged) && !row_is_of_library(row);
    check_row(gate, row, check_limits);
    check_row(gate, row, check_completeness);
    if (row_is_run(row) && !has_error(gate->project.error)) {
      remember_pass(row);
    }
  }
}

// Withdraws the excuse of a row that has lost still more since the commit that accepted it.
static void recheck(Gate *gate, const char *commit, GateRow *row) {
  progress_stage(format("comparing %s with the commit that accepted it", printable(row->name)));
  const Tasks accepted = gate_base_at(gate, commit);
  Pairing *const later =
      NEW(Pairing, {.sides = {[BASE] = accepted, [TREE] = gate->pairing.sides[TREE]},
                    .problem = gate->pairing.problem,
                    .unreached = gate->pairing.unreached,
                    .renames = gate->pairing.renames});
  plan_rows(later);
  GateRow *const again = find_named(NAMED(later->rows), row->name);
  if (has_error(gate->project.error)) {
    return;
  }
  run_all_tests((GateRows){.items = again, .count = 1});
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    check_row(gate, again, stages[i].check);
  }
  FOR_EACH(finding, again->findings) {
    row->excuse = NULL;
    APPEND(row->findings, (Finding){.check = finding->check,
                                    .text = format("since it was accepted, %s", finding->text)});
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
      if (commit != NULL && !row->unconfirmed && !has_error(gate->project.error)) {
        recheck(gate, commit, row);
      }
    }
  }
}

void gate_run(Gate *gate) {
  check_all(gate);
  excuse_rows(gate);
  FOR_EACH(row, gate->pairing.rows) {
    if (has_error(gate->project.error)) {
      break;
    }
    check_other_environments(row);
    if (row_result(row) == RESULT_FAIL &&
        !(row->base_fails_too && row_has_fault(row, CHECK_ANSWER))) {
      row->suspect = find_suspect(row);
    }
  }
  progress_clear();
  sort_worst_first(gate->pairing.rows);
}

static bool is_on_both_sides(const GateRow *row) {
  return row->programs[BASE] != NULL && row->programs[TREE] != NULL;
}

bool gate_has_rows(const Gate *gate) {
  return gate->pairing.rows.count + gate->pairing.other_rows.count > 0;
}

// One shard of several may well have nothing to compare.
static bool compares_something(const Gate *gate) {
  const size_t uncompared = gate_count(gate, RESULT_NEW) + gate_count(gate, RESULT_REMOVED) +
                            gate_count(gate, RESULT_SKIPPED);
  return uncompared < gate->pairing.rows.count ||
         ANY(row, gate->pairing.other_rows, is_on_both_sides(&row));
}

void gate_check_compared(const Gate *gate) {
  const Pairing *const pairing = &gate->pairing;
  if (pairing->filter != NULL && !gate_has_rows(gate)) {
    set_error(gate->project.error,
              "--filter '%s' occurs in no row. A row is named PROBLEM/SOLUTION, "
              "PROBLEM/read/READER or PROBLEM/default; see 'headroom list'",
              pairing->filter);
  } else if (!compares_something(gate)) {
    set_error(
        gate->project.error,
        "nothing to compare: the base and the working tree share no program%s that runs here\n"
        "A program that is new is compared once the base holds it. " BASE_REMEDY,
        pairing->problem != NULL ? format(" of %s", pairing->problem) : "");
  }
}

size_t gate_count(const Gate *gate, RowResult result) {
  return COUNT(row, gate->pairing.rows, row_result(&row) == result);
}

ExitCode gate_code(const Gate *gate) {
  if (gate_count(gate, RESULT_FAIL) > 0) {
    return EXIT_CHECK_FAILED;
  }
  return gate_count(gate, RESULT_UNCONFIRMED) > 0 ? EXIT_TOO_CLOSE : EXIT_FINE;
}

GateRows default_rows(const Gate *gate) {
  GateRows rows = {0};
  FOR_EACH(task, gate->pairing.sides[TREE]) {
    FOR_EACH(row, gate->pairing.rows) {
      if (task->library == NULL && row->programs[TREE] != NULL &&
          row->programs[TREE] == task->usual) {
        APPEND(rows, *row);
      }
    }
  }
  return rows;
}

void gate_merge(Gate *all, const Gate *one) {
  const bool first = all->base == NULL;
  all->same_as_base = one->same_as_base && (first || all->same_as_base);
  all->base = first || same_text(all->base, one->base) ? one->base : "their bases";
  APPEND_ALL(all->pairing.sides[TREE], one->pairing.sides[TREE]);
  APPEND_ALL(all->pairing.rows, one->pairing.rows);
  APPEND_ALL(all->pairing.other_rows, one->pairing.other_rows);
  APPEND_ALL(all->acceptances.all, acceptances_since(one->acceptances, all->acceptances).all);
}
