// A results file without `safe_limits` gets them from its rows, with the usual margins.
#include "report/results/results.h"

// A run that was stopped gives the time at which that happened.
static Bound bound_of(View view, const OverallResult *overall, double margin) {
  const Record *const record = &overall->worst->record;
  const bool stopped = !record_is_timed(record);
  return (Bound){.solution = overall->key.impl,
                 .run_ms = stopped ? stopping_ms(view.outline->limits) : median(record->ms),
                 .margin = margin,
                 .stopped = stopped,
                 .accepted = true};
}

const SafeLimits *safe_limits_from_rows(View view) {
  SafeLimits limits = {.is_from_rows = true};
  FOR_EACH(impl, view.outline->impls) {
    const OverallResult overall = overall_result_of(view, impl->name, NULL);
    if (!overall.judged || overall.verdict > VERDICT_TLE) {
      continue;
    }
    SafeLimits own = {0};
    if (same_text(impl->expected.name, "AC")) {
      own.lower = bound_of(view, &overall, USUAL_MARGINS.accept);
      own.unfit = own.lower.stopped ? impl->name : NULL;
    } else if (same_text(impl->expected.name, "TLE")) {
      own.upper = bound_of(view, &overall, USUAL_MARGINS.reject);
    }
    narrow_limits(&limits, &own);
  }
  return limits.lower.solution != NULL ? NEW(SafeLimits, limits) : NULL;
}
