// The tables and sentences of programs that form no grid.
#include "measure/safe_limits.h"
#include "report/prose.h"

const char *input_heading(const Results *results) {
  return results->quick ? "input timed" : "worst input";
}

static const char *verdict_word(const OverallResult *overall) {
  if (overall->judged) {
    return verdict_name(overall->verdict);
  }
  return same_text(overall->worst->record.detail, DOES_NOT_BUILD) ? verdict_name(VERDICT_CE)
                                                                  : "skipped";
}

// It names a limit that is not the problem's.
const char *show_share(const Outline *outline, const OverallResult *overall) {
  const Row *const row = overall->worst;
  const Limits limits = limits_on(outline, row->key);
  if (overall->verdict == VERDICT_MLE) {
    return overall->peak_kib > limits.memory_kib
               ? format("%s%% of memory",
                        show_number(100 * (double)overall->peak_kib / (double)limits.memory_kib))
               : "out of memory";
  }
  const bool is_usual = impl_time_factor(outline, row->key.impl) == 1;
  if (!record_is_timed(&row->record)) {
    return is_usual || row->record.out_of_memory ? ""
                                                 : format("over %s", show_duration(limits.cpu_ms));
  }
  return format("%s%%%s", show_number(100 * median(row->record.ms) / limits.cpu_ms),
                is_usual ? "" : format(" of %s", show_duration(limits.cpu_ms)));
}

// It ends early for a solution that did not run, or that failed.
static Words solution_row(const Outline *outline, const Entry *impl, const OverallResult *overall) {
  const Row *const worst = overall->worst;
  const char *const mark = impl->as_expected == AGREEMENT_NO ? UNEXPECTED_MARK : "";
  Words row = WORDS(impl->name, impl->expected.name != NULL ? impl->expected.name : "",
                    format("%s%s", verdict_word(overall), mark));
  if (!overall->judged) {
    return row;
  }
  APPEND(row, worst->key.shape);
  if (overall->verdict >= VERDICT_WA || (outline->of_kernels && record_failed(&worst->record))) {
    return row;
  }
  return WORDS_AND(row, show_row_estimate(outline, worst), show_share(outline, overall),
                   show_kib(overall->peak_kib));
}

void add_solutions(Table *table, View view) {
  TABLE_ROW(*table, view.outline->of_kernels ? "kernel" : "solution", "expected", "verdict",
            input_heading(view.results), ">CPU time", ">of the limit", ">peak memory");
  FOR_EACH(impl, view.outline->impls) {
    const OverallResult overall = overall_result_of(view, impl->name, NULL);
    if (overall.worst != NULL) {
      APPEND(*table, solution_row(view.outline, impl, &overall));
    }
  }
}

static Verdict verdict_of(View view, const Row *row) {
  return overall_result_of(view, row->key.impl, NULL).verdict;
}

// One that fails on another input may be the fastest on this one, and still must not lead.
void add_race(Table *table, View view) {
  Rows rows = {0};
  FOR_EACH(impl, view.outline->impls) {
    const Row *const row = timed_row(view, KIND_PROGRAM, impl->name, NULL);
    if (row != NULL) {
      APPEND(rows, row);
    }
  }
  SORT_BY(row, rows, record_rank(&row->record));
  SORT_BY(row, rows, verdict_of(view, row) > VERDICT_BORDERLINE);
  TABLE_ROW(*table, "solution", "expected", "verdict", "language", ">CPU time",
            ">against the first", ">wall time");
  FOR_EVERY(row, rows) {
    const Entry *const impl = find_named(NAMED(view.outline->impls), row->key.impl);
    const Row *const wall = usual_row(view, KIND_WALL, impl->name, NULL);
    const OverallResult overall = overall_result_of(view, impl->name, NULL);
    const bool fails_elsewhere =
        overall.verdict > VERDICT_BORDERLINE && overall.worst != row &&
        record_verdict(&row->record, limits_on(view.outline, row->key)) != overall.verdict;
    TABLE_ROW(
        *table, impl->name, impl->expected.name != NULL ? impl->expected.name : "",
        format("%s%s", verdict_name(overall.verdict), fails_elsewhere ? " on another input" : ""),
        impl->summary, show_row_estimate(view.outline, row),
        row == rows.items[0] ? "" : show_ratio(row_ratio(row, rows.items[0])),
        wall != NULL ? show_row_time(view.outline, wall) : "");
  }
}

const char *describe_agreement(View view) {
  const Entries impls = view.outline->impls;
  const size_t agreeing = COUNT(impl, impls, impl.as_expected == AGREEMENT_YES);
  const Entries odd = FILTER(Entries, impl, impls, impl.as_expected == AGREEMENT_NO);
  if (odd.count > 0) {
    const Words names = MAP(Words, impl, odd, show_name(impl.name));
    return format("**Not as expected: %s.** As expected: %zu of %zu.", join(names, ", "), agreeing,
                  agreeing + odd.count);
  }
  if (agreeing == 0) {
    return "";
  }
  if (agreeing < impls.count) {
    return format("As expected: %zu of %zu. The others were not run, or have no expected verdict "
                  "that could be checked.",
                  agreeing, impls.count);
  }
  return agreeing == 1 ? "**The solution gets its expected verdict.**"
                       : format("**All %zu solutions are as expected.**", agreeing);
}

Words describe_wrong_answers(View view) {
  Words sentences = {0};
  FOR_EACH(overall, overall_results_of(view)) {
    const Record *const worst = &overall->worst->record;
    if (record_failed(worst) && worst->detail != NULL) {
      APPEND(sentences, format("%s is %s %s", overall->key.impl, verdict_name(overall->verdict),
                               worst->detail));
    }
  }
  return sentences;
}

static const char *describe_range(const SafeLimits *limits) {
  const Bound lower = limits->lower;
  const Bound upper = limits->upper;
  const char *const least = show_duration(least_safe_ms(limits));
  const char *const needed =
      lower.accepted ? format("%g times the time of the slowest accepted solution, %s",
                              lower.margin, show_name(lower.solution))
                     : format("%g times the time that %s needs to get its expected verdict",
                              lower.margin, show_name(lower.solution));
  const char *const below = format("%s%s", needed, mention_time_factor(lower));
  if (upper.solution == NULL) {
    return format(
        "**A safe time limit is %s or more.** That is %s. No solution that ran is expected to "
        "be too slow, so none sets an upper bound.",
        least, below);
  }
  const char *const most = show_duration(most_safe_ms(limits));
  const char *const above =
      format("the time %s %s, divided by %g%s", upper.stopped ? "at which the study stopped" : "of",
             show_name(upper.solution), upper.margin, mention_time_factor(upper));
  return has_safe_limit(limits)
             ? format("**A safe time limit is from %s to %s%s.** The lower bound is %s. The upper "
                      "bound is %s.",
                      least, upper.stopped ? "at least " : "", most, below, above)
             : format("**These runs show no safe time limit.** It would have to be at least %s, "
                      "which is %s. It would also have to be at most %s, which is %s.",
                      least, below, most, above);
}

static const char *describe_unjudged(View view) {
  Words names = {0};
  FOR_EACH(impl, view.outline->impls) {
    const OverallResult overall = overall_result_of(view, impl->name, NULL);
    if (impl->expected.name != NULL && overall.worst != NULL && !overall.judged) {
      APPEND(names, show_name(impl->name));
    }
  }
  if (names.count == 0) {
    return "";
  }
  return format(" **That is unconfirmed, because %s did not run.**", join(names, ", "));
}

const char *describe_safe_limits(View view) {
  const SafeLimits *const limits = view.outline->safe_limits;
  if (limits == NULL) {
    return "";
  }
  if (limits->unfit != NULL) {
    return format("**These runs show no safe time limit.** %s did not get its expected verdict in "
                  "the time that it was given. `headroom limit` waits longer.",
                  show_name(limits->unfit));
  }
  return format("%s%s", describe_range(limits), describe_unjudged(view));
}
