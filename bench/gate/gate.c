#include "gate/gate.h"

#include "gate/history.h"
#include "version/checkout.h"

static const struct {
  const char *name;
  RowCheck *check;
  double share; // of the time that is left
} stages[] = {
    {"checking answers", check_answers, 0.1},
    {"counting instructions", check_counts, 0.4},
    {"weighing memory", check_memory, 0.1},
    {"timing", check_time, 0.9},
};

static Build *build_of_commit(const char *root, const char *commit) {
  return NEW(Build, {format("the base %.12s", commit),
                     "Name a sound commit with --base REF, or move the base by committing "
                     "a note in " BASE_FILE ".",
                     root, .commit = commit});
}

void gate_locate(Gate *gate, const char *ref) {
  gate->root = gate->package != NULL ? checkout_root_of(gate->package) : checkout_root();
  checkout_require_history(gate->root);
  gate->base = ref != NULL ? checkout_commit(gate->root, ref) : history_base(gate->root);
  gate->same_as_base = checkout_equals(gate->root, gate->base);
  const Acceptances now = acceptances_parse(checkout_base_file(gate->root, NULL));
  if (now.bad_line != 0) {
    fail(EXIT_TROUBLE, BASE_FILE ": line %zu: expected 'accept ROW, ROW: REASON'", now.bad_line);
  }
  gate->acceptances =
      acceptances_since(now, acceptances_parse(checkout_base_file(gate->root, gate->base)));
  gate->valgrind = tool_version("valgrind", "valgrind");
}

void gate_build(Gate *gate) {
  Build **const builds = gate->pairing.builds;
  progress_stage("building both sides", 1);
  builds[TREE] = NEW(Build, {"the working tree", "Mend that, then run the gate again.", gate->root,
                             .takes_plants = gate->base == NULL});
  builds[BASE] =
      gate->base != NULL ? build_of_commit(gate->root, gate->base) : NEW(Build, *builds[TREE]);
  builds[TREE]->authority = builds[BASE];
  if (gate->package != NULL) {
    build_both_packages(gate);
  } else {
    build_all(builds, SIDES, gate->limits);
  }
  // The valid names are the working tree's, which may be newer than this program.
  if (gate->problem != NULL) {
    require_named(NAMED(builds[TREE]->tasks), "problem", gate->problem);
  }
  plan_rows(&gate->pairing, gate->problem);
  if (gate->pairing.filter != NULL && gate->pairing.rows.count == 0) {
    fail(EXIT_TROUBLE, "--filter '%s' occurs in no row. They are named %s; see 'headroom list'",
         gate->pairing.filter,
         gate->package != NULL ? "PROBLEM/SOLUTION"
                               : "PROBLEM/IMPL, PROBLEM/read/READER and PROBLEM/default");
  }
}

bool gate_times(const Gate *gate, const GateRow *row) {
  return gate->timed || (gate->times_uncounted && row->needs_timing);
}

static void check_row(const Gate *gate, GateRow *row, RowCheck *check) {
  if (check == check_time && !gate_times(gate, row)) {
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
    progress_stage(stages[i].name, gate->timed || i == 0 ? stages[i].share : 2 * stages[i].share);
    for (size_t done = 0; done < pairing->rows.count; done++) {
      progress_step(done, pairing->rows.count);
      check_row(gate, &pairing->rows.items[done], stages[i].check);
    }
  }
  progress_stage("holding them to the limits", 1);
  FOR_EACH(row, pairing->rows) {
    if (row->programs[TREE] != NULL && !row->programs[TREE]->ours) {
      check_solution(row);
    } else if (row->tasks[TREE] != NULL && row->programs[TREE] == row->tasks[TREE]->usual) {
      APPEND(gate->limit_checks, check_limits(row));
    }
  }
}

// The working tree against a commit that accepted something.
typedef struct LaterPairing {
  const char *commit;
  Pairing *pairing;
} LaterPairing;

typedef LIST_OF(LaterPairing) LaterPairings;

static const Pairing *pairing_with(const Gate *gate, LaterPairings *known, const char *commit) {
  if (find_named(NAMED(*known), commit) == NULL) {
    progress_stage("comparing accepted rows with the commit that accepted them", 1);
    Pairing *const pairing =
        NEW(Pairing, {.builds = {build_of_commit(gate->root, commit), gate->pairing.builds[TREE]}});
    if (gate->package != NULL) {
      build_package(gate, pairing->builds[BASE]);
      build_solutions(gate, pairing->builds[BASE]);
    } else {
      build_all(pairing->builds, 1, gate->limits);
    }
    plan_rows(pairing, gate->problem);
    APPEND(*known, (LaterPairing){commit, pairing});
  }
  return ((const LaterPairing *)find_named(NAMED(*known), commit))->pairing;
}

// Withdraws the excuse of a row that has lost still more since the base of `later`.
static void recheck(const Gate *gate, const Pairing *later, GateRow *row) {
  GateRow *const again = require_named(NAMED(later->rows), "row", row->name);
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
  LaterPairings pairings = {0};
  FOR_EACH(row, gate->pairing.rows) {
    const Acceptance *const acceptance = acceptance_for(gate->acceptances, row->name);
    if (acceptance != NULL && row_is_excusable(row)) {
      row->excuse = acceptance->reason;
      const char *const commit = history_acceptance(gate->root, row->name);
      if (commit != NULL) {
        recheck(gate, pairing_with(gate, &pairings, commit), row);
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
    fail(EXIT_TROUBLE,
         "nothing to compare: %s and the working tree share no %s%s that runs here\n%s",
         gate->pairing.builds[BASE]->title, gate->package != NULL ? "solution" : "kernel or reader",
         gate->problem ? format(" of %s", gate->problem) : "",
         gate->package != NULL
             ? "A solution that is new or renamed is compared once the base holds it."
             : gate->pairing.builds[BASE]->remedy);
  }
  sort_worst_first(gate->pairing.rows);
}

size_t gate_count(const Gate *gate, RowResult result) {
  size_t count = 0;
  FOR_EACH(row, gate->pairing.rows) {
    count += row_result(row) == result;
  }
  return count;
}
