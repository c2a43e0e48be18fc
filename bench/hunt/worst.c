// The slowest and the largest input of a search so far: confirming one, and reporting it.
#include <math.h>

#include "hunt/search.h"

enum { MOST_FINAL_PAIRS = 60, LEAST_GROWTH_KIB = 1024 };

// A step of a climb must be this much slower, or this much larger, than the worst so far.
static const double STEP = 1.03;
static const double MEMORY_STEP = 1.1;

// Runs shorter than this are noisy and cheap, so they get more pairs.
static const double SHORT_MS = 25;

static Subject *again(const Subject *subject, size_t quota) {
  Subject *const fresh = subject_on(subject->task, subject->program, subject->test, subject->rules);
  fresh->quota = quota;
  return fresh;
}

// Twice as much matters unless it is nothing beside the limit. Near the limit, less does too.
static bool matters(const Search *search, double found, double on_tests, double limit) {
  const double least = search->hunt->request.min_ratio;
  return least > 0 ? found >= least * on_tests
                   : (found >= 2 * on_tests && found - on_tests >= 0.05 * limit) ||
                         (found >= 1.15 * on_tests && found >= limit / 2);
}

static bool matters_for_memory(const Search *search) {
  return search->largest.subject != NULL &&
         matters(search, (double)record_peak_kib(&search->largest.subject->record),
                 (double)highest_peak_kib(search->result->on_tests.results),
                 (double)search->rules.limits.memory_kib);
}

static void report(Search *search, Find find, bool is_find) {
  HuntResult *const result = search->result;
  result->worst = find.subject;
  result->how = describe_candidate(&find.candidate);
  result->verdict = is_find ? LARGER(subject_verdict(find.subject), result->on_tests.verdict)
                            : result->on_tests.verdict;
  if (is_find) {
    save_find(search->hunt, result);
  } else {
    withdraw_find(result);
  }
}

// The slowest input is the one to show, unless only the largest matters.
static void report_worst(Search *search, bool is_slower) {
  const Subject *const slowest = search->slowest.subject;
  const bool slow_find =
      is_slower && (subject_verdict(slowest) > search->result->on_tests.verdict ||
                    matters(search, subject_ms(slowest), subject_ms(search->result->slowest_test),
                            search->rules.limits.cpu_ms));
  if (!slow_find && matters_for_memory(search)) {
    search->result->ratio = (Estimate){0};
    report(search, search->largest, true);
  } else if (is_slower) {
    report(search, search->slowest, slow_find);
  } else {
    withdraw_find(search->result);
    search->result->worst = NULL;
    search->result->verdict = search->result->on_tests.verdict;
  }
}

bool has_slower_input(const Search *search) {
  return search->slowest.subject->test->group == GROUP_USER;
}

// Its subject gets files of its own, in place of those of the find before.
static void keep(Find *find, CandidateInput candidate, Subject *subject) {
  const Case *const old = find->subject != NULL ? find->subject->test : NULL;
  if (old != NULL && old->group == GROUP_USER) {
    remove_tree(old->path);
    remove_tree(old->answer);
  }
  *find = (Find){candidate, .subject = NEW(Subject, *subject)};
  find->subject->test = keep_case(subject->test, describe_candidate(&candidate));
}

// It gives up as soon as the new input no longer looks slower.
static size_t until_step_settled(const Subject *subject) {
  Subject *const *const sides = subject->peers->items;
  const Samples ratios = paired_ratios(&sides[0]->record, &sides[1]->record);
  if (ratios.count == 0 || median(ratios) <= STEP || subject_verdict(sides[0]) >= VERDICT_TLE) {
    return 1;
  }
  return SMALLER(ratios.count + 1, subject_ms(sides[0]) < SHORT_MS ? 2 * INTERVAL_SAMPLES : 3);
}

static Subjects pair_of(Subject *first, Subject *second) {
  Subjects both = {0};
  APPEND(both, first);
  APPEND(both, second);
  return both;
}

void try_step(Search *search, CandidateInput candidate, const Subject *first_run) {
  const Subjects *const both =
      NEW(Subjects, pair_of(again(first_run, 1), again(search->slowest.subject, 1)));
  FOR_EVERY(subject, *both) {
    subject->question = until_step_settled;
    subject->peers = both;
  }
  sample(*both, (Plan){0});
  const Samples ratios = paired_ratios(&both->items[0]->record, &both->items[1]->record);
  if (!take_error(task_of(search)) && ratios.count > 1 && median(ratios) > STEP &&
      quantile(ratios, 0.25) > 1) {
    keep(&search->slowest, candidate, both->items[0]);
    report_worst(search, true);
    progress_rename(format("hunting %s: %s so far", first_run->program->name,
                           show_duration(subject_ms(both->items[0]))));
  }
}

bool is_larger(const Search *search, uint64_t peak_kib) {
  const Subject *const known = search->largest.subject;
  const uint64_t most = known != NULL ? record_peak_kib(&known->record)
                                      : highest_peak_kib(search->result->on_tests.results);
  return (double)peak_kib > MEMORY_STEP * (double)most && peak_kib > most + LEAST_GROWTH_KIB;
}

bool looks_slower(const Search *search, const Subject *run) {
  return run->last.ms > STEP * subject_ms(search->slowest.subject);
}

void keep_largest(Search *search, CandidateInput candidate, Subject *run) {
  keep(&search->largest, candidate, run);
  report_worst(search, has_slower_input(search));
}

void keep_breaking(Search *search, CandidateInput candidate, Subject *run) {
  Find find = {0};
  keep(&find, candidate, run);
  report(search, find, true);
}

// New runs, since those that chose this input may have been lucky.
void conclude_search(Search *search) {
  HuntResult *const result = search->result;
  const double pair_ms = subject_ms(search->slowest.subject) + subject_ms(result->slowest_test);
  const double affordable = 1000 * MEASURING_SHARE * search->hunt->request.seconds / (pair_ms + 2);
  const size_t pairs = (size_t)fmin(fmax(affordable, INTERVAL_SAMPLES), MOST_FINAL_PAIRS);
  const Subjects both =
      pair_of(again(search->slowest.subject, pairs), again(result->slowest_test, pairs));
  sample(both, (Plan){0});
  const bool timed = !take_error(task_of(search)) && record_is_timed(&both.items[0]->record) &&
                     record_is_timed(&both.items[1]->record);
  if (timed) {
    search->slowest.subject = both.items[0];
    result->slowest_test = both.items[1];
    result->ratio = record_ratio(&both.items[0]->record, &both.items[1]->record);
  }
  report_worst(search, timed && result->ratio.low > 1);
}

// One run each cannot tell which of the tests near the top is the slowest.
Subject *find_slowest_test(Subjects results, double seconds) {
  const double most = subject_ms(longest_running(results));
  const Subjects near = MAP_IF(Subjects, result, results, subject_ms(result) > 0.6 * most,
                               again(result, 2 * INTERVAL_SAMPLES));
  sample(near, (Plan){.seconds = seconds});
  Subject *const slowest = longest_running(near);
  return record_is_timed(&slowest->record) ? slowest : longest_running(results);
}
