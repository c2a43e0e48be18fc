// When the sampler's questions are settled.
#include "measure/sampler.h"

size_t until_verdict(const Subject *subject) {
  const Samples ms = subject->record.ms;
  const Limits limits = subject->rules.limits;
  if (ms.count == 0 || quantile(ms, 1) + CPU_ERROR_MS < limits.cpu_ms / CLEAR_FACTOR) {
    return 1;
  }
  const Subject *const slowest = slowest_of(*subject->peers);
  if (!record_is_timed(&slowest->record) || worst_verdict(*subject->peers) >= VERDICT_MLE) {
    return 1;
  }
  const Verdict own = time_verdict(ms, limits);
  if (own == VERDICT_TLE && subject->sharers > 0) { // it is not in doubt
    return 1;
  }
  if (subject != slowest && own <= time_verdict(slowest->record.ms, slowest->rules.limits)) {
    return 1;
  }
  if (own == VERDICT_BORDERLINE) {
    return 2 * INTERVAL_SAMPLES;
  }
  // A stall can make any one run slow, but nothing makes one fast.
  return quantile(ms, 0) > limits.cpu_ms * CLEAR_FACTOR ? 2 : INTERVAL_SAMPLES;
}

// A sequential test. An alarm needs the wider interval, which holds however often it is looked at.
// Stopping without an alarm cannot raise a false one, so there the narrower interval will do.
RatioTest test_ratio(Samples ratios, double line) {
  enum { MOST_UNLESS_SUSPECT = 60 };
  if (ratios.count == 0 || ratios.count % INTERVAL_SAMPLES != 0) {
    return RATIO_OPEN;
  }
  if (sequential_estimate(ratios).low > line) {
    return RATIO_ABOVE;
  }
  if (median_estimate(ratios).high <= line) {
    return RATIO_NOT_ABOVE;
  }
  return ratios.count < (median(ratios) > line ? LAST_LOOK : MOST_UNLESS_SUSPECT) ? RATIO_OPEN
                                                                                  : RATIO_UNCLEAR;
}

static size_t until_ratio_settled(const Subject *subject) {
  const Record *const sides[] = {&subject->peers->items[0]->record,
                                 &subject->peers->items[1]->record};
  const Samples ratios = paired_ratios(sides[0], sides[1]);
  const bool open = sides[0]->status == STATUS_OK && sides[1]->status == STATUS_OK &&
                    test_ratio(ratios, subject->line) == RATIO_OPEN;
  return open ? ratios.count + 1 : 0;
}

Samples sample_ratio(Subject *numerator, Subject *denominator, double line, uint64_t seed) {
  Subjects *const both = NEW(Subjects, {0});
  APPEND(*both, numerator);
  APPEND(*both, denominator);
  FOR_EVERY(subject, *both) {
    subject->question = until_ratio_settled;
    subject->peers = both;
    subject->line = line;
  }
  sample(*both, (Plan){.seed = seed});
  return paired_ratios(&numerator->record, &denominator->record);
}

Verdict subject_verdict(const Subject *subject) {
  return record_verdict(&subject->record, subject->rules.limits);
}

Verdict worst_verdict(Subjects subjects) {
  return HIGHEST(Verdict, subject, subjects,
                 record_rank(&subject->record) > 0 ? subject_verdict(subject) : VERDICT_AC);
}

bool took_longer(const Subject *first, const Subject *second) {
  const bool are_alike = (first->sharers > 0) == (second->sharers > 0) ||
                         subject_verdict(first) != subject_verdict(second);
  return are_alike ? subject_ms(first) > subject_ms(second) : first->first_ms > second->first_ms;
}

Subject *slowest_of(Subjects subjects) {
  Subject *slowest = NULL;
  FOR_EVERY(subject, subjects) {
    const bool both_timed =
        slowest != NULL && record_is_timed(&subject->record) && record_is_timed(&slowest->record);
    if (slowest == NULL ||
        (both_timed ? took_longer(subject, slowest)
                    : record_rank(&subject->record) > record_rank(&slowest->record))) {
      slowest = subject;
    }
  }
  return slowest;
}

Subject *deciding_test(Subjects subjects) {
  const Subjects large =
      FILTER(Subjects, subject, subjects,
             subject->test->group >= GROUP_LARGEST || subject->record.status != STATUS_OK);
  return slowest_of(large.count > 0 ? large : subjects);
}

const Subject *culprit_of(Subjects subjects) {
  const Subject *culprit = subjects.items[0];
  FOR_EVERY(subject, subjects) {
    const int order = ORDER_OF(subject_verdict(subject), subject_verdict(culprit));
    culprit = order > 0 || (order == 0 && subject->test->length < culprit->test->length) ? subject
                                                                                         : culprit;
  }
  return culprit;
}

Subject *longest_running(Subjects subjects) {
  Subject *longest = NULL;
  FOR_EVERY(subject, subjects) {
    if (longest == NULL || took_longer(subject, longest)) {
      longest = subject;
    }
  }
  return longest;
}

Subject *nearest_time_limit(Subjects subjects) {
  Subject *nearest = NULL;
  FOR_EVERY(subject, subjects) {
    const double limit_ms = subject->rules.limits.cpu_ms;
    if (nearest == NULL || (limit_ms == nearest->rules.limits.cpu_ms
                                ? took_longer(subject, nearest)
                                : subject_ms(subject) / limit_ms >
                                      subject_ms(nearest) / nearest->rules.limits.cpu_ms)) {
      nearest = subject;
    }
  }
  return nearest;
}

Subject *nearest_memory_limit(Subjects subjects) {
  return BEST(subject, subjects,
              (double)record_peak_kib(&subject->record) / (double)subject->rules.limits.memory_kib);
}

uint64_t highest_peak_kib(Subjects subjects) {
  return HIGHEST(uint64_t, subject, subjects, record_peak_kib(&subject->record));
}

static double mean(Samples samples) {
  return SUM(double, each, samples, each) / (double)samples.count;
}

Usage subject_usage(const Subject *subject) {
  const Record *const record = &subject->record;
  return record->user_ms.count > 0 ? (Usage){mean(record->user_ms), mean(record->system_ms),
                                             (uint64_t)mean(record->page_faults)}
                                   : subject->last.usage;
}

double subject_ms(const Subject *subject) {
  return record_is_timed(&subject->record) ? median(subject->record.ms) : subject->last.ms;
}
