#include "gate/gate.h"

#include "gate/history.h"
#include "version/checkout.h"

static const struct {
  const char *name;
  DuelCheck *check;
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
  Build **const builds = gate->match.builds;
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
  match_plan(&gate->match, gate->problem);
  if (gate->match.filter != NULL && gate->match.duels.count == 0) {
    fail(EXIT_TROUBLE, "--filter '%s' occurs in no row. They are named %s; see 'headroom list'",
         gate->match.filter,
         gate->package != NULL ? "PROBLEM/SOLUTION"
                               : "PROBLEM/IMPL, PROBLEM/read/READER and PROBLEM/default");
  }
}

bool gate_times(const Gate *gate, const Duel *duel) {
  return gate->timed || (gate->times_uncounted && duel->eludes_valgrind);
}

static void check_duel(const Gate *gate, Duel *duel, DuelCheck *check) {
  if (check == check_time && !gate_times(gate, duel)) {
    return;
  }
  FOR_EACH(figures, duel->shapes) {
    check(duel, figures);
  }
  if (check == check_answers && !duel_has_fault(duel, CHECK_ANSWER)) {
    check_small_answers(duel);
  }
}

static void check_all(Gate *gate) {
  Match *const match = &gate->match;
  for (size_t i = 0; i < COUNT_OF(stages) - !(gate->timed || gate->times_uncounted); i++) {
    progress_stage(stages[i].name, gate->timed || i == 0 ? stages[i].share : 2 * stages[i].share);
    for (size_t done = 0; done < match->duels.count; done++) {
      progress_step(done, match->duels.count);
      check_duel(gate, &match->duels.items[done], stages[i].check);
    }
  }
  progress_stage("holding them to the limits", 1);
  FOR_EACH(duel, match->duels) {
    if (duel->programs[TREE] != NULL && !duel->programs[TREE]->ours) {
      check_solution(duel);
    } else if (duel->tasks[TREE] != NULL && duel->programs[TREE] == duel->tasks[TREE]->usual) {
      APPEND(gate->clearances, check_limits(duel));
    }
  }
}

// The working tree against a commit that accepted something.
typedef struct Rematch {
  const char *commit;
  Match *match;
} Rematch;

typedef LIST_OF(Rematch) Rematches;

static const Match *match_against(const Gate *gate, Rematches *known, const char *commit) {
  if (find_named(NAMED(*known), commit) == NULL) {
    progress_stage("comparing accepted rows with the commit that accepted them", 1);
    Match *const match =
        NEW(Match, {.builds = {build_of_commit(gate->root, commit), gate->match.builds[TREE]}});
    if (gate->package != NULL) {
      build_package(gate, match->builds[BASE]);
      build_solutions(gate, match->builds[BASE]);
    } else {
      build_all(match->builds, 1, gate->limits);
    }
    match_plan(match, gate->problem);
    APPEND(*known, (Rematch){commit, match});
  }
  return ((const Rematch *)find_named(NAMED(*known), commit))->match;
}

// Withdraws the excuse of a duel that has lost still more since the base of `later`.
static void recheck(const Gate *gate, const Match *later, Duel *duel) {
  Duel *const again = require_named(NAMED(later->duels), "row", duel->name);
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    check_duel(gate, again, stages[i].check);
  }
  FOR_EACH(finding, again->findings) {
    duel->excuse = NULL;
    APPEND(duel->findings,
           (Finding){finding->check, .text = format("since it was accepted, %s", finding->text)});
  }
}

// An acceptance that is committed covers what that commit cost, and nothing that came after it.
static void excuse_duels(Gate *gate) {
  Rematches rematches = {0};
  FOR_EACH(duel, gate->match.duels) {
    const Acceptance *const acceptance = acceptance_for(gate->acceptances, duel->name);
    if (acceptance != NULL && duel_is_excusable(duel)) {
      duel->excuse = acceptance->reason;
      const char *const commit = history_acceptance(gate->root, duel->name);
      if (commit != NULL) {
        recheck(gate, match_against(gate, &rematches, commit), duel);
      }
    }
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
         "nothing to compare: %s and the working tree share no %s%s that runs here\n%s",
         gate->match.builds[BASE]->title, gate->package != NULL ? "solution" : "kernel or reader",
         gate->problem ? format(" of %s", gate->problem) : "",
         gate->package != NULL
             ? "A solution that is new or renamed is compared once the base holds it."
             : gate->match.builds[BASE]->remedy);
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
