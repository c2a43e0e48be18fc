// A results file without `safe_limits` gets them from its rows, with the usual margins.
#include "results/results.h"

// A run that was stopped gives the time at which that happened.
static Bound bound_of(View view, const Standing *standing, double margin) {
  const Record *const record = &standing->worst->record;
  const bool stopped = !record_is_timed(record);
  return (Bound){.solution = standing->key.impl,
                 .run_ms = stopped ? stopping_ms(view.outline->limits) : median(record->ms),
                 .margin = margin,
                 .stopped = stopped,
                 .accepted = true};
}

const SafeLimits *safe_limits_from_rows(View view) {
  SafeLimits limits = {.is_from_rows = true};
  FOR_EACH(impl, view.outline->impls) {
    const Standing standing = standing_of(view, impl->name, NULL);
    if (!standing.judged || standing.verdict > VERDICT_TLE) {
      continue;
    }
    SafeLimits own = {0};
    if (same_text(impl->expected.name, "AC")) {
      own.lower = bound_of(view, &standing, USUAL_MARGINS.accept);
      own.unfit = own.lower.stopped ? impl->name : NULL;
    } else if (same_text(impl->expected.name, "TLE")) {
      own.upper = bound_of(view, &standing, USUAL_MARGINS.reject);
    }
    narrow_limits(&limits, &own);
  }
  return limits.lower.solution != NULL ? NEW(SafeLimits, limits) : NULL;
}
