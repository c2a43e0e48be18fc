// The safe time limits, from the first run on every input and the later samples of some.
#include "study/measurement.h"

static Subject *best_measured(const Study *study, Subject *first) {
  FOR_EVERY(measurement, study->measurements) {
    const Subject *const later = &measurement->subject;
    if (measurement->row.key.kind == KIND_PROGRAM && later->program == first->program &&
        same_text(later->input, first->test->name) && later->length == first->test->length &&
        record_is_timed(&later->record)) {
      Subject *const both = NEW(Subject, *first);
      both->record = later->record;
      return both;
    }
  }
  return first;
}

static Subjects best_results(const Study *study, const SuiteResult *suite) {
  return MAP(Subjects, first, suite->results, best_measured(study, first));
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
    if (missed_margins(&best) != NULL) {
      Entry *const impl = find_named(NAMED(outline->impls), suite->program->impl.name);
      impl->as_expected = AGREEMENT_NO;
    }
  }
}

const SafeLimits *study_safe_limits(const Study *study, const Task *task) {
  SafeLimits limits = {0};
  FOR_EACH(suite, study->complete_suites) {
    if (suite->decisive == NULL || suite->decisive->task != task ||
        !depends_on_limit(suite->program->impl.expected)) {
      continue;
    }
    const Subjects results = best_results(study, suite);
    const SafeLimits own = safe_limits_of(suite->program, results, suite->tests, margins_of(task));
    narrow_limits(&limits, &own);
  }
  // With a filter, a solution that was left out might narrow them.
  const bool is_known = limits.lower.solution != NULL || limits.unfit != NULL;
  return is_known && study->results->filter == NULL ? NEW(SafeLimits, limits) : NULL;
}
