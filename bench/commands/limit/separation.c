#include "commands/limit/separation.h"

#include <math.h>

#include "measure/growth.h"
#include "measure/score.h"
#include "measure/time_limit.h"

static const double ACCEPTED_STOP_MS = 10000;
static const double REJECTED_STOP_MS = 1000; // or more, where that would not leave a wide range

static const double ROUNDS_SECONDS = 5;
static const double CONTENDING = 0.7; // a test this close to the worst may yet prove the worst

// A solution that is named as rejected may fail in any way, but only its time tells of the limit.
static const Expectation REJECTED = {
    .name = "rejected", .permitted = SOME_ANY, .required = SOME_TLE | SOME_WA | SOME_RE};
static const Expectation ACCEPTED = {.name = "AC", .permitted = SOME_AC};

static bool is_named(const Solution *solution) {
  return solution->role == ROLE_ACCEPT || solution->role == ROLE_REJECT;
}

static void take_role(const Task *task, Solution *solution) {
  if (is_named(solution)) {
    Program *const named = NEW(Program, *solution->program);
    named->impl.expected = solution->role == ROLE_ACCEPT ? ACCEPTED : REJECTED;
    solution->program = named;
  }
  if (!is_named(solution) && !must_pass(solution->program->impl.expected)) {
    solution->tests = task_full_tests(task, NULL);
    return;
  }
  solution->tests = task_tests(task);
  FOR_EVERY(test, task->tests) {
    if (is_ignored(test->subtask)) { // a rule may still name it
      APPEND(solution->tests, test);
    }
  }
}

// Its time counts though it is over the memory limit. If it was stopped for that, it fails anyway.
static Cell *without_memory_limit(const Cell *result) {
  Cell *const copy = NEW(Cell, *result);
  copy->rules.limits.memory_kib = UINT32_MAX;
  if (result->record.out_of_memory) {
    copy->record = (Record){.status = STATUS_CRASHED};
  }
  copy->record.failed_ms = 0;
  copy->record.within_memory_ms = 0;
  return copy;
}

static const Cell *original_of(const Solution *solution, const Cell *run) {
  FOR_EVERY(result, solution->results) {
    if (run != NULL && result->test == run->test) {
      return result;
    }
  }
  return NULL;
}

static const Cell *run_to_show(const Solution *solution) {
  const SafeLimits *const limits = &solution->limits;
  if (limits->unfit != NULL) {
    return limits->unfit_run;
  }
  if (limits->upper.run != NULL) {
    return limits->upper.run;
  }
  return limits->lower.run != NULL ? limits->lower.run : deciding_test(solution->results);
}

static void find_own_limits(Solution *solution, Margins margins) {
  Cells judged = {0};
  FOR_EVERY(result, solution->results) {
    APPEND(judged, solution->role == ROLE_REJECT ? without_memory_limit(result) : result);
  }
  SafeLimits *const limits = &solution->limits;
  *limits = solution->role != ROLE_SCORED
                ? safe_limits_of(solution->program, judged, solution->tests, margins)
                : (SafeLimits){0};
  limits->upper.run = original_of(solution, limits->upper.run);
  solution->shown = run_to_show(solution);
  if (!must_pass(solution->program->impl.expected) && is_scored(solution->shown->task)) {
    solution->scores = score_steps_of(solution->results, solution->tests);
  }
}

// Here the only limit on time is the stop, which its language's factor multiplies too.
static SuiteRun suite_until_stopped(const Separation *separation, const Solution *solution,
                                    double stop_ms) {
  Rules rules = separation->rules;
  FOR_EVERY(test, solution->tests) {
    stop_ms = fmax(stop_ms, separation->margins.reject * test->limits.cpu_ms);
  }
  rules.limits.cpu_ms = rules.stop_ms =
      stop_ms * time_factor_of(separation->task, solution->program);
  return (SuiteRun){.task = separation->task,
                    .program = solution->program,
                    .tests = solution->tests,
                    .rules = rules,
                    .expected = &solution->program->impl.expected};
}

// Where it is stopped may be a bound of the range, so it has no neighbours.
static void run_alone(const Separation *separation, Solution *solution, double stop_ms) {
  progress_stage(format("timing %s", solution->program->name));
  SuiteRun run = suite_until_stopped(separation, solution, stop_ms);
  run_suites((SuiteRuns){.items = &run, .count = 1});
  solution->results = run.results;
  find_own_limits(solution, separation->margins);
}

static bool may_time_out(const Solution *solution) {
  return permits(solution->program->impl.expected, VERDICT_TLE);
}

// These runs only check the answers, and show which tests are worth timing.
static void screen_those_that_finish(const Separation *separation, double stop_ms) {
  SuiteRuns runs = {0};
  FOR_EACH(solution, separation->solutions) {
    if (!may_time_out(solution)) {
      SuiteRun run = suite_until_stopped(separation, solution, stop_ms);
      run.rules.screening = separation->task->screening;
      APPEND(runs, run);
    }
  }
  progress_stage("running the solutions that should finish");
  run_suites(runs);
  FOR_EACH(solution, separation->solutions) {
    FOR_EACH(run, runs) {
      if (run->program == solution->program) {
        solution->results = run->results;
        find_own_limits(solution, separation->margins);
      }
    }
  }
}

// The task's own; or where it states none, the one that `verify` would derive from the runs so far.
static double own_limit_ms(const Separation *separation) {
  if (separation->task->outline.limits.cpu_ms > 0) {
    return separation->task->outline.limits.cpu_ms;
  }
  double slowest_ms = 0;
  FOR_EACH(solution, separation->solutions) {
    FOR_EVERY(result, solution->results) {
      if (record_is_timed(&result->record) && result->test->group >= GROUP_LARGEST &&
          is_lower_bound(solution->program->impl.expected, result->test->name)) {
        slowest_ms = fmax(slowest_ms, cell_base_ms(result));
      }
    }
  }
  return derived_limit_ms(separation->task, slowest_ms);
}

// Far enough to leave a wide range, and to say whether the task's own limit is safe.
static double short_stop_ms(const Separation *separation) {
  const double margin = separation->margins.reject;
  double stop_ms =
      fmax(REJECTED_STOP_MS * separation->rules.slowdown, margin * own_limit_ms(separation));
  FOR_EACH(solution, separation->solutions) {
    if (!may_time_out(solution)) {
      stop_ms = fmax(stop_ms, 2 * margin * least_safe_ms(&solution->limits));
    }
  }
  return stop_ms;
}

// Those that may not time out go first, since they say how long the others are worth waiting for.
static void run_all_once(const Separation *separation) {
  const double long_ms =
      fmax(ACCEPTED_STOP_MS * separation->rules.slowdown, own_limit_ms(separation));
  screen_those_that_finish(separation, long_ms);
  const double short_ms = short_stop_ms(separation);
  FOR_EACH(solution, separation->solutions) {
    if (!may_time_out(solution)) {
      continue;
    }
    run_alone(separation, solution, short_ms);
    const bool was_stopped = ANY(result, solution->results, result->last.stop == STOP_CPU);
    // It may need longer for what it should pass.
    if (solution->limits.unfit != NULL && was_stopped && long_ms > short_ms) {
      run_alone(separation, solution, long_ms);
    }
  }
}

static bool is_only_screened(const Cell *result) {
  return is_screened(result) && record_is_timed(&result->record);
}

static bool contends_with(const Cell *result, Bound bound) {
  const double ratio = cell_ms(result) / bound.run_ms;
  return bound.run != NULL &&
         (result == bound.run ||
          (result->test->group >= GROUP_LARGEST && ratio >= CONTENDING && ratio <= 1 / CONTENDING));
}

static bool is_printed(const Solution *solution, const Cell *result) {
  return result == solution->shown || result == solution->limits.lower.run ||
         ANY(step, solution->scores.rising, step.run == result);
}

// A solution that is meant to fail is timed again only where it might set a bound of the range.
static Cells find_contenders(const Separation *separation) {
  const SafeLimits *const common = &separation->limits;
  Cells contenders = {0};
  FOR_EACH(solution, separation->solutions) {
    const SafeLimits *const own = &solution->limits;
    const bool matters_below =
        own->lower.accepted || least_safe_ms(own) >= CONTENDING * least_safe_ms(common);
    FOR_EVERY(result, solution->results) {
      if ((matters_below && contends_with(result, own->lower)) ||
          contends_with(result, own->upper)) {
        result->quota = INTERVAL_SAMPLES;
        APPEND(contenders, result);
      } else if (is_printed(solution, result) && is_only_screened(result)) {
        result->quota = 2; // more than its screening, which then does not count
        APPEND(contenders, result);
      }
    }
  }
  return contenders;
}

static void find_limits(Separation *separation) {
  separation->limits = (SafeLimits){0};
  FOR_EACH(solution, separation->solutions) {
    find_own_limits(solution, separation->margins);
    narrow_limits(&separation->limits, &solution->limits);
  }
}

// A neighbour may have made a test look the worst. Once it is timed alone, others may contend.
static void time_contenders(Separation *separation) {
  progress_stage("timing them on their slowest inputs");
  Cells contenders = find_contenders(separation);
  while (contenders.count > 0) {
    sample(contenders, (Plan){.seconds = ROUNDS_SECONDS, .shows_progress = true});
    find_limits(separation);
    contenders = FILTER(Cells, each, find_contenders(separation), is_only_screened(each));
  }
}

// A program is measured past the statement's length, as far as it takes such inputs and is quick.
static Growth growth_of(Bound bound, Rules rules) {
  if (bound.run == NULL) {
    return (Growth){0};
  }
  Cell model = *bound.run;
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
  if (model.test->shape == NULL || record_failed(&model.record)) {
    return (Growth){0};
  }
  return measure_growth(&model, longest, RESOURCE_TIME);
}

// How the two bounds of one solution move with the length.
typedef struct BoundGrowth {
  const SafeLimits *limits;
  Growth lower;
  Growth upper;
} BoundGrowth;

typedef LIST_OF(BoundGrowth) BoundGrowths;

static double ms_at(const Growth *growth, uint32_t length) {
  return growth_reach(growth) > 0 ? growth_cost_at(growth, length) : INFINITY;
}

static bool is_open_at(BoundGrowths growths, uint32_t length) {
  SafeLimits common = {0};
  FOR_EACH(growth, growths) {
    SafeLimits own = *growth->limits;
    own.lower.run_ms = own.lower.run != NULL ? ms_at(&growth->lower, length) : 0;
    own.upper.run_ms = ms_at(&growth->upper, length);
    narrow_limits(&common, &own);
  }
  return least_safe_ms(&common) < most_safe_ms(&common);
}

static uint32_t shorter_reach(uint32_t length, const Growth *growth) {
  return growth_reach(growth) > 0 ? SMALLER(length, growth_reach(growth)) : length;
}

// A range that opens and shuts again is noise, so it must still be open at twice the length.
static void find_opening(Separation *separation, const Field *field) {
  progress_stage("measuring their growth");
  BoundGrowths growths = {0};
  uint32_t all_measured = UINT32_MAX;
  FOR_EACH(solution, separation->solutions) {
    const BoundGrowth growth = {.limits = &solution->limits,
                                .lower = growth_of(solution->limits.lower, separation->rules),
                                .upper = growth_of(solution->limits.upper, separation->rules)};
    APPEND(growths, growth);
    all_measured = shorter_reach(shorter_reach(all_measured, &growth.lower), &growth.upper);
    progress_step(growths.count, separation->solutions.count);
  }
  for (uint32_t length = next_round_length(field->statement.max); length <= field->accepted.max;
       length = next_round_length(length)) {
    if (is_open_at(growths, length) && is_open_at(growths, 2 * length)) {
      separation->opening_length = length;
      separation->opening_extrapolated = length > all_measured;
      return;
    }
  }
}

void separate(Separation *separation) {
  const Task *const task = separation->task;
  FOR_EACH(solution, separation->solutions) {
    take_role(task, solution);
  }
  run_all_once(separation);
  find_limits(separation);
  time_contenders(separation);
  separation->rules.limits.cpu_ms = own_limit_ms(separation);
  if (separation->limits.unfit == NULL && !has_safe_limit(&separation->limits) &&
      task->length.name != NULL) {
    find_opening(separation, &task->length);
  }
  progress_clear();
}

ExitCode separation_code(const Separation *separation) {
  if (!has_safe_limit(&separation->limits)) {
    return EXIT_CHECK_FAILED;
  }
  return separation->unchecked.count > 0 ? EXIT_TOO_CLOSE : EXIT_FINE;
}
