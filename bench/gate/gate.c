#include "gate/gate.h"

#include "base/progress.h"
#include "gate/checkout.h"
#include "kernel.h"

typedef struct Stage {
  const char *name;
  RowCheck *check;
  double weight; // its rough percentage of a timed run
} Stage;

static const Stage stages[] = {
    {"checking answers", check_answers, 5},
    {"counting instructions", check_counts, 35},
    {"weighing memory", check_memory, 5},
    {"timing", check_time, 50},
};
static const double LIMITS_WEIGHT = 5;

Build build_of_tree(const char *root) {
  return (Build){"the working tree", root, .remedy = "Mend that, then run the gate again."};
}

Build build_of_commit(const char *root, const char *commit) {
  return (Build){format("the base %.12s", commit), checkout_unpack(root, commit),
                 .remedy = "Name a sound commit with --base REF, or move the base by committing "
                           "an edit to " BASE_FILE "."};
}

Acceptances gate_acceptances(const char *root, const char *commit) {
  const Acceptances now = acceptances_parse(checkout_base_file(root, NULL));
  if (now.bad_line != 0) {
    fail(EXIT_TROUBLE, BASE_FILE ": line %zu: expected 'accept ROW, ROW: REASON'", now.bad_line);
  }
  return acceptances_since(now, acceptances_parse(checkout_base_file(root, commit)));
}

static size_t stage_count(const Gate *gate) { return COUNT_OF(stages) - (gate->timed ? 0 : 1); }

static void check_row(const Match *match, Row *row, RowCheck *check) {
  FOR_EACH(figures, row->shapes) {
    check(match, row, figures);
  }
}

static void check_all(Gate *gate) {
  Match *const match = &gate->match;
  double weight = LIMITS_WEIGHT;
  for (size_t i = 0; i < stage_count(gate); i++) {
    weight += stages[i].weight;
  }
  progress_begin(weight);
  for (size_t i = 0; i < stage_count(gate); i++) {
    progress_stage(stages[i].name, stages[i].weight);
    for (size_t done = 0; done < match->rows.count; done++) {
      progress_step(done, match->rows.count);
      check_row(match, &match->rows.items[done], stages[i].check);
    }
  }
  progress_stage("holding the defaults to the limits", LIMITS_WEIGHT);
  FOR_EACH(problem, match->builds[TREE].listing.problems) {
    if (gate->problem == NULL || same_text(problem->name, gate->problem)) {
      APPEND(gate->standings, check_limits(match, problem));
    }
  }
}

// Withdraws the excuse of a row that has lost still more since the base of `later`.
static void recheck(const Gate *gate, const Match *later, Row *row) {
  FOR_EACH(again, later->rows) {
    if (!same_text(again->subject.row, row->subject.row)) {
      continue;
    }
    for (size_t i = 0; i < stage_count(gate); i++) {
      check_row(later, again, stages[i].check);
    }
    FOR_EACH(finding, again->findings) {
      row->excuse = NULL;
      APPEND(row->findings,
             (Finding){finding->check, format("since it was accepted, %s", finding->text)});
    }
  }
}

// An acceptance that is committed covers what that commit cost, and nothing that came after it.
static void limit_committed_excuses(Gate *gate) {
  const char *const commit = checkout_last_move(gate->root);
  if (commit == NULL) {
    return;
  }
  const Acceptances uncommitted = acceptances_since(
      gate->acceptances, acceptances_parse(checkout_base_file(gate->root, commit)));
  Match later = {.builds = {[TREE] = gate->match.builds[TREE]}, .limits = gate->match.limits};
  FOR_EACH(row, gate->match.rows) {
    if (row->excuse == NULL || acceptance_for(uncommitted, row->subject.row) != NULL) {
      continue;
    }
    if (later.builds[BASE].folder == NULL) {
      progress_stage("comparing accepted rows with the commit that accepted them", 0);
      later.builds[BASE] = build_of_commit(gate->root, commit);
      build_all(&later.builds[BASE], 1);
      match_plan(&later, gate->problem);
    }
    recheck(gate, &later, row);
  }
}

static void excuse_rows(Gate *gate) {
  FOR_EACH(row, gate->match.rows) {
    const Acceptance *const acceptance = acceptance_for(gate->acceptances, row->subject.row);
    if (acceptance != NULL && row_is_excusable(row)) {
      row->excuse = acceptance->reason;
    }
  }
  limit_committed_excuses(gate);
}

// The rows on which both sides were measured.
static size_t gate_compared(const Gate *gate) {
  size_t count = 0;
  FOR_EACH(row, gate->match.rows) {
    count += row->shapes.count > 0 && row->skipped == NULL;
  }
  return count;
}

void gate_run(Gate *gate) {
  check_all(gate);
  excuse_rows(gate);
  progress_clear();
  if (gate_compared(gate) == 0 && gate_count(gate, STATUS_FAIL) == 0) {
    fail(EXIT_TROUBLE,
         "nothing to compare: %s and the working tree share no kernel or reader%s that runs "
         "here\n%s",
         gate->match.builds[BASE].title, gate->problem ? format(" of %s", gate->problem) : "",
         gate->match.builds[BASE].remedy);
  }
  sort_worst_first(gate->match.rows);
}

size_t gate_count(const Gate *gate, Status status) {
  size_t count = 0;
  FOR_EACH(row, gate->match.rows) {
    count += row_status(row) == status;
  }
  return count;
}
