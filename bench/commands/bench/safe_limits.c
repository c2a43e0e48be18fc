// The safe time limits, from the first run on every input and the later samples of some.
#include "commands/bench/measurement.h"

static Cell *best_measured(const Study *study, Cell *first) {
  FOR_EVERY(measurement, study->measurements) {
    const Cell *const later = &measurement->cell;
    if (measurement->row.key.kind == KIND_PROGRAM && later->program == first->program &&
        same_text(later->input, first->test->name) && later->length == first->test->length &&
        record_is_timed(&later->record)) {
      Cell *const both = NEW(Cell, *first);
      both->record = later->record;
      both->sharers = 0;
      return both;
    }
  }
  return first;
}

static Cells best_results(const Study *study, const SuiteResult *suite) {
  return MAP(Cells, first, suite->results, best_measured(study, first));
}

void check_margins(const Study *study, const Task *task, const Outline *outline) {
  if (!task->derivation.margins_bind) {
    return;
  }
  FOR_EACH(suite, study->complete_suites) {
    if (suite->decisive == NULL || suite->decisive->task != task) {
      continue;
    }
    SuiteResult best = *suite;
    best.results = best_results(study, suite);
    settle_margins(&best);
    if (missed_margins(&best) != NULL) {
      Entry *const impl = find_named(NAMED(outline->impls), suite->program->impl.name);
      impl->as_expected = AGREEMENT_NO;
    }
  }
}

// The study stops a run soon after the problem's limit, which may be far below a safe one.
static SafeLimits wait_longer(const Task *task, const SuiteResult *suite, double least_ms) {
  const Margins margins = margins_of(task);
  Rules rules = judge_rules(task->outline.limits, 1);
  rules.limits.cpu_ms = rules.stop_ms =
      2 * margins.reject * least_ms * time_factor_of(task, suite->program);
  const Program *const program = suite->program;
  const Cells results = run_suite(task, program, suite->tests, rules, &program->impl.expected);
  return safe_limits_of(program, results, suite->tests, margins);
}

// A solution whose stop leaves no room above `least_ms` is run again.
static SafeLimits common_limits(const Study *study, const Task *task, double least_ms) {
  SafeLimits limits = {0};
  FOR_EACH(suite, study->complete_suites) {
    if (suite->decisive == NULL || suite->decisive->task != task ||
        !depends_on_limit(suite->program->impl.expected)) {
      continue;
    }
    const Cells results = best_results(study, suite);
    SafeLimits own = safe_limits_of(suite->program, results, suite->tests, margins_of(task));
    if (own.upper.stopped && most_safe_ms(&own) < least_ms) {
      own = wait_longer(task, suite, least_ms);
    }
    narrow_limits(&limits, &own);
  }
  return limits;
}

// False if its time was not taken beside another run.
static bool measure_bound_alone(const Study *study, Bound bound) {
  FOR_EACH(suite, study->complete_suites) {
    FOR_EVERY(result, suite->results) {
      if (result == bound.run && had_neighbours(result)) {
        measure_alone(result);
        return true;
      }
    }
  }
  return false;
}

const SafeLimits *study_safe_limits(const Study *study, const Task *task) {
  if (study->results->filter != NULL) {
    return NULL; // a solution that was left out might narrow them
  }
  SafeLimits limits = common_limits(study, task, 0);
  while (measure_bound_alone(study, limits.lower) || measure_bound_alone(study, limits.upper)) {
    limits = common_limits(study, task, 0);
  }
  if (limits.unfit == NULL && limits.upper.stopped && !has_safe_limit(&limits)) {
    limits = common_limits(study, task, least_safe_ms(&limits));
  }
  return limits.lower.solution != NULL || limits.unfit != NULL ? NEW(SafeLimits, limits) : NULL;
}
