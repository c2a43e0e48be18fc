#include "gate/gate.h"

#include "gate/checkout.h"

static const struct {
  const char *name;
  DuelCheck *check;
  double share; // of the time that is left
} stages[] = {
    {"checking answers", check_answers, 0.05},
    {"counting instructions", check_counts, 0.4},
    {"weighing memory", check_memory, 0.1},
    {"timing", check_time, 0.9},
};

static Build *build_of_commit(const char *root, const char *commit) {
  return NEW(Build, {format("the base %.12s", commit),
                     "Name a sound commit with --base REF, or move the base by committing "
                     "an edit to " BASE_FILE ".",
                     .source = checkout_unpack(root, commit)});
}

void gate_locate(Gate *gate, const char *ref) {
  gate->root = checkout_root();
  gate->base = checkout_base(gate->root, ref);
  const Acceptances now = acceptances_parse(checkout_base_file(gate->root, NULL));
  if (now.bad_line != 0) {
    fail(EXIT_TROUBLE, BASE_FILE ": line %zu: expected 'accept ROW, ROW: REASON'", now.bad_line);
  }
  gate->acceptances =
      acceptances_since(now, acceptances_parse(checkout_base_file(gate->root, gate->base)));
  gate->valgrind = tool_version("valgrind", "valgrind");
}

void gate_build(Gate *gate) {
  Build **const builds = gate->match.builds;
  progress_stage("building both sides", 1);
  builds[TREE] =
      NEW(Build, {"the working tree", "Mend that, then run the gate again.", .source = gate->root});
  builds[BASE] =
      gate->base != NULL ? build_of_commit(gate->root, gate->base) : NEW(Build, *builds[TREE]);
  builds[TREE]->authority = builds[BASE];
  build_all(builds, SIDES, gate->limits);
  // The valid names are the working tree's, which may be newer than this program.
  if (gate->problem != NULL) {
    require_named(NAMED(builds[TREE]->tasks), "problem", gate->problem);
  }
  match_plan(&gate->match, gate->problem);
}

static size_t stage_count(const Gate *gate) { return COUNT_OF(stages) - (gate->timed ? 0 : 1); }

static void check_duel(Duel *duel, DuelCheck *check) {
  FOR_EACH(figures, duel->shapes) {
    check(duel, figures);
  }
}

static void check_all(Gate *gate) {
  Match *const match = &gate->match;
  for (size_t i = 0; i < stage_count(gate); i++) {
    progress_stage(stages[i].name, gate->timed || i == 0 ? stages[i].share : 2 * stages[i].share);
    for (size_t done = 0; done < match->duels.count; done++) {
      progress_step(done, match->duels.count);
      check_duel(&match->duels.items[done], stages[i].check);
    }
  }
  progress_stage("holding the defaults to the limits", 1);
  FOR_EACH(task, match->builds[TREE]->tasks) {
    if (gate->problem == NULL || same_text(task->outline.name, gate->problem)) {
      APPEND(gate->clearances, check_limits(match, task));
    }
  }
}

// Withdraws the excuse of a duel that has lost still more since the base of `later`.
static void recheck(const Gate *gate, const Match *later, Duel *duel) {
  Duel *const again = require_named(NAMED(later->duels), "row", duel->name);
  for (size_t i = 0; i < stage_count(gate); i++) {
    check_duel(again, stages[i].check);
  }
  FOR_EACH(finding, again->findings) {
    duel->excuse = NULL;
    APPEND(duel->findings,
           (Finding){finding->check, format("since it was accepted, %s", finding->text)});
  }
}

// An acceptance that is committed covers what that commit cost, and nothing that came after it.
static void excuse_duels(Gate *gate) {
  Match later = {.builds[TREE] = gate->match.builds[TREE]};
  FOR_EACH(duel, gate->match.duels) {
    const Acceptance *const acceptance = acceptance_for(gate->acceptances, duel->name);
    if (acceptance == NULL || !duel_is_excusable(duel)) {
      continue;
    }
    duel->excuse = acceptance->reason;
    const char *const commit = checkout_last_move(gate->root);
    const Acceptances committed =
        acceptances_parse(commit != NULL ? checkout_base_file(gate->root, commit) : "");
    if (acceptance_for(acceptances_since(gate->acceptances, committed), duel->name) != NULL) {
      continue;
    }
    if (later.builds[BASE] == NULL) {
      progress_stage("comparing accepted rows with the commit that accepted them", 1);
      later.builds[BASE] = build_of_commit(gate->root, commit);
      build_all(later.builds, 1, gate->limits);
      match_plan(&later, gate->problem);
    }
    recheck(gate, &later, duel);
  }
}

void gate_run(Gate *gate) {
  check_all(gate);
  excuse_duels(gate);
  progress_clear();
  if (gate_count(gate, RULING_NEW) + gate_count(gate, RULING_REMOVED) +
          gate_count(gate, RULING_SKIPPED) ==
      gate->match.duels.count) {
    fail(EXIT_TROUBLE,
         "nothing to compare: %s and the working tree share no kernel or reader%s that runs "
         "here\n%s",
         gate->match.builds[BASE]->title, gate->problem ? format(" of %s", gate->problem) : "",
         gate->match.builds[BASE]->remedy);
  }
  sort_worst_first(gate->match.duels);
}

size_t gate_count(const Gate *gate, Ruling ruling) {
  size_t count = 0;
  FOR_EACH(duel, gate->match.duels) {
    count += duel_ruling(duel) == ruling;
  }
  return count;
}
