// How far a comparison can be trusted, in sentences.
#include <string.h>

#include "commands/compare/comparison.h"
#include "report/prose.h"

// Each problem, and each of its implementations, readers and shapes that has a verdict.
static Words contents_of(const Results *results, bool with_shapes) {
  Words names = {0};
  FOR_EACH(outline, results->outlines) {
    APPEND(names, outline->name);
    FOR_EACH(overall, overall_results_of((View){results, outline})) {
      const Key key = overall->key;
      words_add_once(&names, format("%s %s", outline->name, key.impl));
      if (key.reader != NULL) {
        words_add_once(&names, format("the reader %s", key.reader));
      }
      if (with_shapes) {
        FOR_EVERY(row, overall->rows) {
          words_add_once(&names, format("%s input %s", outline->name, row->key.shape));
        }
      }
    }
  }
  return names;
}

static void note_unmatched(Words *caveats, const Results *run, const Results *other,
                           const char *which) {
  const Words contents = contents_of(run, !run->quick && !other->quick);
  const Words matched = contents_of(other, true);
  Words names = {0};
  FOR_EVERY(name, contents) {
    if (!words_contain(matched, name) && !words_contain(names, name) &&
        !words_contain(names, copy_text(name, strcspn(name, " ")))) {
      APPEND(names, name);
    }
  }
  add_list(caveats, format("Only in the %s run", which), names);
}

static bool have_same_limits(const Outline *before, const Outline *now) {
  FOR_EACH(impl, now->impls) {
    if (find_named(NAMED(before->impls), impl->name) != NULL &&
        impl_time_factor(before, impl->name) != impl_time_factor(now, impl->name)) {
      return false;
    }
  }
  return before->limits.cpu_ms == now->limits.cpu_ms &&
         before->limits.memory_kib == now->limits.memory_kib;
}

static void note_differences(Words *caveats, const Changes *changes) {
  if (changes->relative) {
    APPEND(*caveats, "The machines differ. The baseline is the reference implementation for "
                     "kernels, the plainest reader for readers, and both for whole programs.");
  }
  if (changes->settings.count > 0) {
    APPEND(*caveats,
           format("Settings that affect the results differ: %s.", join(changes->settings, "; ")));
  }
  if (changes->old_run->facts[FACT_HUGE_PAGES] == NULL ||
      changes->new_run->facts[FACT_HUGE_PAGES] == NULL) {
    APPEND(*caveats, "Not both runs recorded the machine's settings, such as its huge-page mode.");
  }
  FOR_EACH(outline, changes->new_run->outlines) {
    const Outline *const before = find_named(NAMED(changes->old_run->outlines), outline->name);
    if (before != NULL && !have_same_limits(before, outline)) {
      APPEND(*caveats,
             format("The runs of %s were judged against different limits.", outline->name));
    }
  }
  note_unmatched(caveats, changes->old_run, changes->new_run, "old");
  note_unmatched(caveats, changes->new_run, changes->old_run, "new");
}

static void note_drift(Words *caveats, const Changes *changes) {
  const Drift *const drift = &changes->drift;
  APPEND(*caveats,
         format("These two runs can show a change of %s× in a typical row, and of %s× in nine rows "
                "of ten. For a finer one, 'headroom regress' and 'headroom race' time two versions "
                "side by side.",
                show_number(resolution_quantile(changes, 0.5)),
                show_number(resolution_quantile(changes, 0.9))));
  APPEND(*caveats, drift->controls > 0
                       ? format("Intervals include the drift between the runs, measured on %s rows "
                                "of unchanged code.",
                                show_count(drift->controls))
                       : format("Too few rows are known to be unchanged to measure the drift "
                                "between the runs, so intervals assume %s×.",
                                show_number(drift->factor)));
  if (!drift->in_rounds) {
    APPEND(*caveats, format("One run took all of a row's samples together, perhaps in one slow "
                            "period. So a change below %s× does not count.",
                            show_number(drift->factor)));
  }
}

Words caveats_of(const Changes *changes) {
  Words caveats = {0};
  note_differences(&caveats, changes);
  if (changes->times.count > 0) {
    note_drift(&caveats, changes);
  }
  if (changes->too_few > 0) {
    APPEND(caveats,
           format("Rows with under %d samples in a run, of which only verdicts are compared: %s.",
                  LEAST_SAMPLES, show_count(changes->too_few)));
  }
  if (changes->old_run->quick || changes->new_run->quick) {
    APPEND(caveats, "A quick run takes its verdicts on one shape, from three samples.");
  }
  const bool rough = ANY(change, changes->times, change.ratio.rough);
  if (rough) {
    APPEND(caveats, ROUGH_MARK " marks a ratio from fewer than six samples: its brackets come from "
                               "their whole range, and are not a 95% interval.");
  }
  return caveats;
}
