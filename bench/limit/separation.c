#include "limit/separation.h"

#include <math.h>

#include "base/progress.h"
#include "measure/growth.h"

enum {
  ROUNDS = 7,
  ACCEPTED_STOP_MS = 10000,
  REJECTED_STOP_MS = 1000, // or more, where that would not leave a wide range
};

static const double ROUNDS_SECONDS = 5;
static const double CONTENDING = 0.7; // a test this close to the worst may yet prove the worst

static double worst_ms(const Entrant *entrant) { return entrant->worst->trial.cpu_ms; }

static bool has_failed(const Result *result) {
  return is_faulty(result->trial.verdict) || was_stopped(result);
}

// Here the only limit on time is the stop.
static Rules patient_rules(Rules rules, double stop_ms) {
  rules.limits.cpu_ms = rules.stop_ms = stop_ms;
  return rules;
}

static void find_worst(Entrant *entrant) {
  const Judgement judgement = judgement_of(entrant->results);
  entrant->worst = judgement.culprit;
  if (is_faulty(judgement.verdict)) {
    return;
  }
  entrant->worst = &entrant->results.items[entrant->results.count - 1];
  FOR_EACH(result, entrant->results) {
    if (!was_stopped(entrant->worst) && result->test->group == GROUP_LARGEST &&
        (was_stopped(result) || result->trial.cpu_ms > worst_ms(entrant))) {
      entrant->worst = result;
    }
  }
}

// Unlike a judge it goes on past the memory limit, since the time is still wanted.
static void screen(Entrant *entrant, const Suite *suite, Rules rules) {
  FOR_EACH(test, suite->tests) {
    Result result = {.test = test};
    result_add_run(&result, &entrant->solution, rules);
    APPEND(entrant->results, result);
    progress_step(entrant->results.count, suite->tests.count);
    if (has_failed(&result)) {
      break;
    }
  }
  find_worst(entrant);
}

static void run_round(Entrant *entrant, Rules rules) {
  if (has_failed(entrant->worst)) {
    return;
  }
  FOR_EACH(result, entrant->results) {
    if (result->test->group == GROUP_LARGEST &&
        result->trial.cpu_ms >= CONTENDING * worst_ms(entrant)) {
      result_add_run(result, &entrant->solution, rules);
    }
  }
  find_worst(entrant);
}

static void measure(const Separation *separation, const Suite *suite) {
  const double slowdown = separation->rules.slowdown;
  const Rules for_accepted = patient_rules(separation->rules, ACCEPTED_STOP_MS * slowdown);
  Rules for_rejected = patient_rules(separation->rules, REJECTED_STOP_MS * slowdown);
  FOR_EACH(entrant, separation->entrants) {
    progress_stage(format("timing %s", entrant->solution.name), 1);
    screen(entrant, suite, entrant->wanted ? for_accepted : for_rejected);
    if (entrant->wanted && !has_failed(entrant->worst)) {
      const double enough_ms =
          2 * separation->margins.accept * separation->margins.reject * worst_ms(entrant);
      for_rejected = patient_rules(for_rejected, fmax(for_rejected.stop_ms, enough_ms));
    }
  }
  progress_stage("alternating them on their worst shapes", 1);
  const double deadline = seconds_now() + ROUNDS_SECONDS;
  for (size_t round = 1; round < ROUNDS && seconds_now() < deadline; round++) {
    FOR_EACH(entrant, separation->entrants) {
      run_round(entrant, entrant->wanted ? for_accepted : for_rejected);
    }
    progress_step(round, ROUNDS);
  }
}

// A run that is wrong, sleeps for ever or eats memory without end puts no bound on the limit.
static bool fails_any_limit(const Trial *trial, Rules rules) {
  return is_faulty(trial->verdict) || trial_stalled(trial, rules) || trial->run.stop == STOP_MEMORY;
}

static void find_bounds(Separation *separation) {
  separation->most_ms = INFINITY;
  FOR_EACH(entrant, separation->entrants) {
    if (entrant->wanted) {
      const Judgement judgement = judgement_of(entrant->results);
      if (judgement.verdict > VERDICT_BORDERLINE) {
        entrant->worst = judgement.culprit;
        separation->unfit = entrant;
      } else if (worst_ms(entrant) * separation->margins.accept > separation->least_ms) {
        separation->slowest_accepted = entrant;
        separation->least_ms = worst_ms(entrant) * separation->margins.accept;
      }
    } else if (!fails_any_limit(&entrant->worst->trial, separation->rules) &&
               worst_ms(entrant) / separation->margins.reject < separation->most_ms) {
      separation->fastest_rejected = entrant;
      separation->most_ms = worst_ms(entrant) / separation->margins.reject;
    }
  }
}

// Our own pairs are measured past the statement's length, as far as they serve and are quick.
static Growth growth_of(const Entrant *entrant, Rules rules) {
  const Solution *const solution = &entrant->solution;
  const Field *const field = &solution->kit->problem->length;
  uint32_t longest = field->statement.max;
  while (solution->impl != NULL && longest <= field->accepted.max / 16 &&
         impl_serves(solution->impl, 2 * longest)) {
    longest *= 2;
  }
  const Shape *const shape = entrant->worst->test->shape;
  if (shape == NULL || is_faulty(entrant->worst->trial.verdict)) {
    return (Growth){0};
  }
  return measure_growth(solution, shape, longest, RESOURCE_TIME, rules);
}

static bool is_open_at(const Separation *separation, const Growth *growths, uint32_t length) {
  double least_ms = 0;
  double most_ms = INFINITY;
  for (size_t i = 0; i < separation->entrants.count; i++) {
    const bool known = growth_reach(&growths[i]) > 0;
    const double cpu_ms = known ? growth_cost_at(&growths[i], length) : INFINITY;
    if (separation->entrants.items[i].wanted) {
      least_ms = fmax(least_ms, cpu_ms * separation->margins.accept);
    } else {
      most_ms = fmin(most_ms, cpu_ms / separation->margins.reject);
    }
  }
  return least_ms < most_ms;
}

// A range that opens and shuts again is noise, so it must still be open at twice the length.
static void find_opening(Separation *separation, const Field *field) {
  progress_stage("measuring their growth", 1);
  Growth *const growths = allocate(separation->entrants.count, sizeof *growths);
  uint32_t all_measured = UINT32_MAX;
  for (size_t i = 0; i < separation->entrants.count; i++) {
    growths[i] = growth_of(&separation->entrants.items[i], separation->rules);
    const uint32_t reach = growth_reach(&growths[i]);
    all_measured = reach > 0 && reach < all_measured ? reach : all_measured;
    progress_step(i + 1, separation->entrants.count);
  }
  for (uint32_t length = next_round_length(field->statement.max); length <= field->accepted.max;
       length = next_round_length(length)) {
    if (is_open_at(separation, growths, length) && is_open_at(separation, growths, 2 * length)) {
      separation->opening_length = length;
      separation->opening_extrapolated = length > all_measured;
      return;
    }
  }
}

Separation separate(Entrants entrants, const Suite *suite, Margins margins, Rules rules) {
  Separation separation = {entrants, margins, .rules = rules};
  progress_begin((double)entrants.count + 2);
  measure(&separation, suite);
  find_bounds(&separation);
  if (separation.unfit == NULL && !has_safe_limit(&separation)) {
    find_opening(&separation, &suite->kit->problem->length);
  }
  progress_clear();
  return separation;
}
