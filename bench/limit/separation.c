#include "limit/separation.h"

#include <math.h>

#include "measure/growth.h"

static const double ACCEPTED_STOP_MS = 10000;
static const double REJECTED_STOP_MS = 1000; // or more, where that would not leave a wide range

static const double ROUNDS_SECONDS = 5;
static const double CONTENDING = 0.7; // a test this close to the worst may yet prove the worst

static size_t while_contending(const Subject *result) {
  const Subject *const worst = deciding_test(*result->peers);
  return result->test->group >= GROUP_LARGEST && record_is_timed(&worst->record) &&
                 subject_ms(result) >= CONTENDING * subject_ms(worst)
             ? INTERVAL_SAMPLES
             : 1;
}

// Here the only limit on time is the stop. Unlike a judge it goes on past the memory limit, since
// the time is still wanted.
static void screen(const Separation *separation, Solution *solution, Cases tests, double stop_ms) {
  Rules rules = separation->rules;
  rules.limits.cpu_ms = rules.stop_ms = stop_ms;
  progress_stage(format("timing %s", solution->program->name));
  FOR_EVERY(test, tests) {
    Subject *const result = sampled(subject_on(separation->task, solution->program, test, rules));
    result->question = while_contending;
    result->peers = &solution->results;
    APPEND(solution->results, result);
    progress_step(solution->results.count, tests.count);
    if (result->record.status != STATUS_OK) {
      break;
    }
  }
}

static void measure(const Separation *separation) {
  const Cases tests = task_tests(separation->task);
  const Margins margins = separation->margins;
  // Far enough to say whether the task's own limit is safe.
  const double own_ms = separation->rules.limits.cpu_ms;
  const double accepted_stop_ms = fmax(ACCEPTED_STOP_MS * separation->rules.slowdown, own_ms);
  double rejected_stop_ms =
      fmax(REJECTED_STOP_MS * separation->rules.slowdown, own_ms * margins.reject);
  Subjects all = {0};
  FOR_EACH(solution, separation->solutions) {
    screen(separation, solution, tests, solution->wanted ? accepted_stop_ms : rejected_stop_ms);
    const Subject *const worst = deciding_test(solution->results);
    if (solution->wanted && record_is_timed(&worst->record)) {
      rejected_stop_ms =
          fmax(rejected_stop_ms, 2 * margins.accept * margins.reject * subject_ms(worst));
    }
    APPEND_ALL(all, solution->results);
  }
  progress_stage("timing them on their slowest inputs");
  sample(all, (Plan){.seconds = ROUNDS_SECONDS, .shows_progress = true});
}

// A run that is wrong, sleeps for ever or eats memory without end puts no bound on the limit.
static bool fails_any_limit(const Subject *result) {
  return record_failed(&result->record) || trial_stalled(&result->last, result->rules) ||
         result->last.stop == STOP_MEMORY;
}

static void find_bounds(Separation *separation) {
  const Margins margins = separation->margins;
  separation->most_ms = INFINITY;
  FOR_EACH(solution, separation->solutions) {
    solution->worst = deciding_test(solution->results);
    const double worst_ms = subject_ms(solution->worst);
    if (solution->wanted && worst_verdict(solution->results) > VERDICT_BORDERLINE) {
      solution->worst = culprit_of(solution->results);
      separation->unfit = solution;
    } else if (solution->wanted && worst_ms * margins.accept > separation->least_ms) {
      separation->slowest_accepted = solution;
      separation->least_ms = worst_ms * margins.accept;
    } else if (!solution->wanted && !fails_any_limit(solution->worst) &&
               worst_ms / margins.reject < separation->most_ms) {
      separation->fastest_rejected = solution;
      separation->most_ms = worst_ms / margins.reject;
    }
  }
}

// A program is measured past the statement's length, as far as it takes such inputs and is quick.
static Growth growth_of(const Solution *solution, Rules rules) {
  Subject model = *solution->worst;
  const Field *const field = &model.task->length;
  uint32_t longest = field->statement.max;
  while (longest <= field->accepted.max / 16 &&
         2 * longest <= program_longest(model.task, model.program)) {
    longest *= 2;
  }
  model.rules = rules;
  // A given test has no N, so the first shape stands in for it.
  if (model.test->group == GROUP_GIVEN) {
    model.test = task_case(model.task, model.task->outline.shapes.items->name, longest, FIRST_SEED);
  }
  return model.test->shape == NULL || record_failed(&model.record)
             ? (Growth){0}
             : measure_growth(&model, longest, RESOURCE_TIME);
}

static bool is_open_at(const Separation *separation, const Growth *growths, uint32_t length) {
  double least_ms = 0;
  double most_ms = INFINITY;
  for (size_t i = 0; i < separation->solutions.count; i++) {
    const bool known = growth_reach(&growths[i]) > 0;
    const double cpu_ms = known ? growth_cost_at(&growths[i], length) : INFINITY;
    if (separation->solutions.items[i].wanted) {
      least_ms = fmax(least_ms, cpu_ms * separation->margins.accept);
    } else {
      most_ms = fmin(most_ms, cpu_ms / separation->margins.reject);
    }
  }
  return least_ms < most_ms;
}

// A range that opens and shuts again is noise, so it must still be open at twice the length.
static void find_opening(Separation *separation, const Field *field) {
  progress_stage("measuring their growth");
  Growth *const growths = allocate(separation->solutions.count, sizeof *growths);
  uint32_t all_measured = UINT32_MAX;
  for (size_t i = 0; i < separation->solutions.count; i++) {
    growths[i] = growth_of(&separation->solutions.items[i], separation->rules);
    const uint32_t reach = growth_reach(&growths[i]);
    all_measured = reach > 0 && reach < all_measured ? reach : all_measured;
    progress_step(i + 1, separation->solutions.count);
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

Separation separate(const Task *task, Solutions solutions, Margins margins, Rules rules) {
  Separation separation = {task, solutions, margins, .rules = rules};
  measure(&separation);
  find_bounds(&separation);
  if (rules.limits.cpu_ms == 0 && separation.slowest_accepted != NULL) {
    separation.rules =
        judge_rules((Limits){derived_limit_ms(task, subject_ms(separation.slowest_accepted->worst)),
                             rules.limits.memory_kib},
                    rules.slowdown);
  }
  if (separation.unfit == NULL && !has_safe_limit(&separation) && task->length.name != NULL) {
    find_opening(&separation, &task->length);
  }
  progress_clear();
  return separation;
}
