// One solution's search: it tries candidates, and climbs from the worst that it has confirmed.
#include <math.h>

#include "hunt/parts.h"

enum { REMEMBERED = 1 << 18, MOST_FINAL_PAIRS = 60, LEAST_GROWTH_KIB = 1024, IDLE_TURNS = 2000 };

// A step of a climb must be this much slower, or this much larger, than the worst so far.
static const double STEP = 1.03;
static const double MEMORY_STEP = 1.1;

static const double CLOSE_SHARE = 0.6; // of the time limit

// Runs shorter than this are noisy and cheap, so they get more pairs.
static const double SHORT_MS = 25;

// Of the time, what may go to measuring the tests at the start, and the find at the end.
static const double MEASURING_SHARE = 0.05;

typedef struct Search {
  Hunt *hunt;
  Inputs *inputs;
  HuntResult *result;
  Rules rules;
  Find slowest; // at first the slowest test, which has no candidate yet
  Find largest; // in memory; without a subject until it is larger than every test
  uint64_t *seen;
} Search;

static const Task *task_of(const Search *search) { return search->inputs->task; }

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

static bool has_slower_input(const Search *search) {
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

static void try_step(Search *search, CandidateInput candidate, const Subject *first_run) {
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

static bool is_larger(const Search *search, uint64_t peak_kib) {
  const Subject *const known = search->largest.subject;
  const uint64_t most = known != NULL ? record_peak_kib(&known->record)
                                      : highest_peak_kib(search->result->on_tests.results);
  return (double)peak_kib > MEMORY_STEP * (double)most && peak_kib > most + LEAST_GROWTH_KIB;
}

// True if it breaks the solution.
static bool follow_up(Search *search, CandidateInput candidate, const Subject *first_run) {
  const Task *const task = task_of(search);
  const bool larger = is_larger(search, first_run->last.peak_kib);
  Subject *const confirmed = subject_verdict(first_run) >= VERDICT_TLE || larger
                                 ? confirm_verdict(task, first_run->program, first_run->test)
                                 : NULL;
  if (confirmed != NULL && subject_verdict(confirmed) >= VERDICT_TLE) {
    Find find = {0};
    keep(&find, candidate, confirmed);
    report(search, find, true);
    if (search->result->verdict >= VERDICT_WA) {
      examine_failure(search->inputs, search->result, candidate);
      save_find(search->hunt, search->result);
    }
    return true;
  }
  if (confirmed != NULL && is_larger(search, record_peak_kib(&confirmed->record))) {
    keep(&search->largest, candidate, confirmed);
    report_worst(search, has_slower_input(search));
  }
  if (first_run->last.ms > STEP * subject_ms(search->slowest.subject)) {
    try_step(search, candidate, first_run);
  }
  return false;
}

// True if it is valid, new, and has an answer unless the reference is too slow to give one.
static bool prepare_candidate(Search *search, const CandidateInput *candidate, Case *test) {
  const Task *const task = task_of(search);
  if (!write_candidate(search->inputs, candidate)) {
    return false;
  }
  const uint64_t digest = digest_file(0, test->path);
  if (search->seen[digest % REMEMBERED] == digest) {
    return false;
  }
  search->seen[digest % REMEMBERED] = digest;
  if (!is_valid(search->inputs, test, digest)) {
    search->result->refused++;
    return false;
  }
  if (search->result->program == task->reference) {
    test->checker = NULL;
    return true;
  }
  const Answering answering = ask_reference(task, test);
  search->result->unchecked += answering != ANSWER_GIVEN;
  return answering != ANSWER_FAILED;
}

// Most candidates lead nowhere, and those leave no memory behind.
static bool breaks_on(Search *search, CandidateInput candidate) {
  const Task *const task = task_of(search);
  const void *const mark = memory_mark();
  Case *const test = NEW(
      Case, candidate_case(search->inputs, candidate.base != NULL ? candidate.base->test : NULL));
  if (prepare_candidate(search, &candidate, test) &&
      program_takes(task, search->result->program, test)) {
    const Subject *const run =
        sampled(subject_on(task, search->result->program, test, search->rules));
    // Without an answer, nothing says how long the output may be.
    const bool checker_failed =
        take_error(task) || (test->checker == NULL && run->last.status == STATUS_WRONG);
    search->result->tried++;
    search->result->unchecked += checker_failed;
    if (!checker_failed &&
        (subject_verdict(run) > VERDICT_AC || is_larger(search, run->last.peak_kib) ||
         run->last.ms > STEP * subject_ms(search->slowest.subject))) {
      return follow_up(search, candidate, run);
    }
  }
  memory_release(mark);
  return false;
}

// A test or a generated input must be read before a climb can edit it.
static const CandidateInput *climb_start(Search *search, uint64_t turn, double deadline) {
  Find *const find =
      search->largest.subject != NULL && turn % 7 == 0 ? &search->largest : &search->slowest;
  if (find->start.base == NULL) {
    find->start =
        find->candidate.base != NULL
            ? find->candidate
            : (CandidateInput){.base = base_of_test(search->inputs, find->subject->test, deadline)};
  }
  return &find->start;
}

// New runs, since those that chose this input may have been lucky.
static void conclude(Search *search) {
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
static Subject *find_slowest_test(Subjects results, double seconds) {
  const double most = subject_ms(longest_running(results));
  const Subjects near = MAP_IF(Subjects, result, results, subject_ms(result) > 0.6 * most,
                               again(result, 2 * INTERVAL_SAMPLES));
  sample(near, (Plan){.seconds = seconds});
  Subject *const slowest = longest_running(near);
  return record_is_timed(&slowest->record) ? slowest : longest_running(results);
}

void search(Hunt *hunt, Inputs *inputs, HuntResult *result) {
  const double started = seconds_now();
  const double seconds = hunt->request.seconds;
  Subject *const slowest = find_slowest_test(result->on_tests.results, MEASURING_SHARE * seconds);
  Search search = {hunt,
                   inputs,
                   result,
                   slowest->rules,
                   {.subject = slowest},
                   .seen = allocate(REMEMBERED, sizeof(uint64_t))};
  result->slowest_test = slowest;
  const double deadline = started + (1 - MEASURING_SHARE) * seconds;
  Schedule *const schedule = new_schedule(inputs, result->program, hunt->request.seed, deadline);
  progress_stage(format("hunting %s", result->program->name));
  // A problem with few inputs runs out of new ones.
  for (uint64_t turn = 0, idle = 0; seconds_now() < deadline && idle < IDLE_TURNS; turn++) {
    const size_t before = result->tried + result->refused;
    CandidateInput candidate;
    if (next_candidate(schedule,
                       is_climbing(schedule) ? climb_start(&search, turn, deadline) : NULL,
                       &candidate) &&
        breaks_on(&search, candidate)) {
      return;
    }
    if (has_slower_input(&search) &&
        subject_ms(search.slowest.subject) > CLOSE_SHARE * search.rules.limits.cpu_ms) {
      hasten_climb(schedule);
    }
    idle = result->tried + result->refused > before ? 0 : idle + 1;
    progress_step((size_t)(1000 * fmin(seconds_now() - started, seconds)),
                  (size_t)(1000 * seconds));
  }
  if (has_slower_input(&search)) {
    conclude(&search);
  }
}
