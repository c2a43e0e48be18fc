#include "report/results/migrate.h"

#include <string.h>

#define ROWS_ONLY_NOTE                                                                          \
  "These results hold neither the package's own margins nor its other rules, so the safe time " \
  "limits come from the usual margins. 'headroom limit' applies both."

// A run that was stopped gives the time at which that happened.
static Bound bound_of(View view, const OverallResult *overall, double margin) {
  const Record *const record = &overall->worst->record;
  const bool stopped = !record_is_timed(record);
  return (Bound){.solution = overall->key.impl,
                 .run_ms = stopped ? stopping_ms(view.outline->limits) : median(record->ms),
                 .margin = margin,
                 .time_factor = 1,
                 .stopped = stopped,
                 .accepted = true};
}

// NULL if there is no accepted solution.
static const SafeLimits *safe_limits_from_rows(View view) {
  SafeLimits limits = {0};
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

static void migrate_problem(const Results *results, Outline *outline, const json_t *problem,
                            Limits limits) {
  outline->limits = override_limits(limits, outline->limits);
  if (json_object_get(problem, "safe_limits") == NULL) {
    outline->safe_limits = safe_limits_from_rows((View){results, outline});
    if (outline->safe_limits != NULL) {
      APPEND(outline->notes, ROWS_ONLY_NOTE);
    }
  }
}

// Before there were rounds, each row was timed in one stretch.
static void migrate_rows(Results *results) {
  FOR_EACH(row, results->rows) {
    const Record *const record = &(*row)->record;
    if (record->ms.count > 0 && record->rounds.count == 0) {
      Row *const migrated = NEW(Row, **row);
      migrated->sampling = SAMPLED_APART;
      *row = migrated;
    }
  }
}

// For a reader alone, a library's parsing once counted as reading, and the reader's own did not.
// The two rows' times hold both.
static void migrate_reasons(Results *results) {
  FOR_EACH(reason, results->reasons) {
    const Row *const slower = find_timed(results, reason->slower);
    const Row *const faster = find_timed(results, reason->faster);
    if (reason->slower.kind == KIND_READER && slower != NULL && faster != NULL &&
        strstr(reason->evidence, "reading its input") != NULL) {
      reason->evidence = format(
          "it parses through the C library, and takes %s to read and parse the file, against %s",
          show_duration(median(slower->record.ms)), show_duration(median(faster->record.ms)));
    }
  }
}

void migrate_results(Results *results, const json_t *file, Limits limits) {
  migrate_rows(results);
  migrate_reasons(results);
  const json_t *const problems = json_object_get(file, "problems");
  for (size_t i = 0; i < results->outlines.count; i++) {
    migrate_problem(results, &results->outlines.items[i], json_array_get(problems, i), limits);
  }
}
