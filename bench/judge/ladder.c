#include "judge/ladder.h"

#include <math.h>
#include <stdlib.h>

#include "base/progress.h"

enum { LADDER_ROUNDS = 3 };

// For trying plainer readers, once an implementation is known to pass with the fastest.
static const double PLAINER_READER_SECONDS = 1.5;

static int compare_rungs(const void *first, const void *second) {
  const double difference =
      ((const Rung *)first)->result.trial.cpu_ms - ((const Rung *)second)->result.trial.cpu_ms;
  return (difference > 0) - (difference < 0);
}

static void add_rung(Ladder *ladder, Pair pair, const Test *test) {
  if (pair_available(pair) && impl_serves(pair.impl, test->input.length)) {
    APPEND(*ladder, (Rung){solution_of_pair(pair), {.test = test}});
  }
}

Ladder measure_ladder(const Solution *solution, const Result *result, Rules rules) {
  const Kit *const kit = solution->kit;
  const Test *const test = result->test;
  Ladder ladder = {0};
  APPEND(ladder, (Rung){*solution, {.test = test}});
  add_rung(&ladder, (Pair){kit, impl_reference(kit->problem, test->input.length), &readers[0]},
           test);
  for (size_t i = 0; i < kit->problem->impl_count; i++) {
    add_rung(&ladder, (Pair){kit, &kit->problem->impls[i], default_pair(kit).reader}, test);
  }
  // A rung far behind the solution needs no exact figure.
  const Limits near_solution = {result->trial.cpu_ms, rules.limits.memory_kib};
  rules.stop_ms = fmax(rules_of(near_solution, rules.slowdown).stop_ms,
                       fmin(rules.stop_ms, 1.1 * rules.limits.cpu_ms));
  for (size_t round = 0; round < LADDER_ROUNDS; round++) {
    FOR_EACH(rung, ladder) {
      if (!was_stopped(&rung->result)) {
        result_add_run(&rung->result, &rung->solution, rules);
      }
    }
    progress_step(round + 1, LADDER_ROUNDS);
  }
  qsort(ladder.items, ladder.count, sizeof *ladder.items, compare_rungs);
  return ladder;
}

// Raises the remedy's figures to this test's, and says whether it passed.
static bool passes(Remedy *remedy, const Test *test, Rules rules) {
  const Solution solution = solution_of_pair(remedy->pair);
  const Trial trial = trial_run(&solution, &test->input, rules);
  remedy->cpu_ms = fmax(remedy->cpu_ms, trial.cpu_ms);
  remedy->peak_kib = trial.run.peak_kib > remedy->peak_kib ? trial.run.peak_kib : remedy->peak_kib;
  return trial.verdict == VERDICT_AC;
}

static Remedy try_pair(Pair pair, const Suite *suite, const Test *failed, Rules rules) {
  Remedy remedy = {.pair = pair};
  bool passing = pair_available(pair) && passes(&remedy, failed, rules);
  FOR_EACH(test, suite->tests) {
    if (passing && test->group == GROUP_LARGEST && test != failed) {
      passing = passes(&remedy, test, rules);
    }
  }
  return passing ? remedy : (Remedy){0};
}

Remedy simplest_passing(const Suite *suite, const Test *failed, Rules rules) {
  const Kit *const kit = suite->kit;
  const Problem *const problem = kit->problem;
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    // What fails with the fastest reader is not tried with the others.
    const Remedy at_best =
        impl_checked_length(problem, impl) < problem->length.statement.max
            ? (Remedy){0}
            : try_pair((Pair){kit, impl, default_pair(kit).reader}, suite, failed, rules);
    if (at_best.pair.impl == NULL) {
      continue;
    }
    const double deadline = seconds_now() + PLAINER_READER_SECONDS;
    for (const Reader *reader = readers; reader < at_best.pair.reader && seconds_now() < deadline;
         reader++) {
      const Remedy remedy = try_pair((Pair){kit, impl, reader}, suite, failed, rules);
      if (remedy.pair.impl != NULL) {
        return remedy;
      }
    }
    return at_best;
  }
  return (Remedy){0};
}
