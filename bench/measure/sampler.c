#include "measure/sampler.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#include "measure/cell.h"
#include "process/pool.h"
#include "random.h"

// A subject's place in a round.
typedef struct Turn {
  Subject *subject;
  uint64_t keys[3]; // of its block, its batch and itself
} Turn;

typedef LIST_OF(Turn) Turns;

static int compare_turns(const void *left, const void *right) {
  const uint64_t *const first = ((const Turn *)left)->keys;
  const uint64_t *const second = ((const Turn *)right)->keys;
  const size_t level = first[0] != second[0] ? 0 : first[1] != second[1] ? 1 : 2;
  return ORDER_OF(first[level], second[level]);
}

static size_t samples_wanted(const Subject *subject) {
  if (subject->record.status != STATUS_OK) {
    return 0;
  }
  const void *const mark = memory_mark();
  const size_t asked = subject->question != NULL ? subject->question(subject) : 0;
  memory_release(mark);
  return LARGER(asked, subject->quota);
}

static void start_again(Subject *subject) {
  if (subject->last.stop == STOP_CPU) {
    subject->confirms_stop = false; // that was the first of the two
  }
  subject->was_stopped |= subject->record.status == STATUS_STOPPED;
  subject->record = (Record){0};
  subject->sharers = 0;
  subject->is_remembered = false;
}

typedef struct Outstanding {
  size_t samples;
  double seconds; // that they will take, if each is like its subject's last
} Outstanding;

// Fills `turns` with those that are due.
static Outstanding plan_round(Turns *turns, Subjects subjects, Plan plan, uint32_t round,
                              Random *random) {
  const uint64_t shuffle = random_next(random);
  Outstanding outstanding = {0};
  turns->count = 0;
  FOR_EVERY(subject, subjects) {
    const size_t wanted = samples_wanted(subject);
    if (wanted > subject->record.ms.count && (subject->sharers > 0 || subject->is_remembered)) {
      start_again(subject);
    }
    const size_t taken = subject->record.ms.count;
    const size_t left = wanted > taken ? wanted - taken : 0;
    outstanding.samples += left;
    outstanding.seconds += (double)left * subject->seconds;
    if (wanted > taken && taken * plan.rounds <= wanted * round) {
      turns->items[turns->count++] =
          (Turn){subject,
                 {random_next(&(Random){shuffle + subject->block}),
                  random_next(&(Random){~shuffle + subject->batch}), random_next(random)}};
    }
  }
  SORT(*turns, compare_turns);
  return outstanding;
}

static Trial run_once(const Subject *subject) {
  return subject->instrument != NULL
             ? subject->instrument(subject)
             : trial_run(subject->task, subject->program, subject->test, subject->rules);
}

// A wrong answer gets no time, so it loses those that it had. A stack as large as the memory limit
// overflows just past that limit, and is still a crash.
static Record record_of_fault(const Subject *subject) {
  const Trial *const trial = &subject->last;
  const bool failed = trial->status >= STATUS_WRONG;
  const bool too_large =
      failed && trial->signal != SIGSEGV && trial->peak_kib > subject->rules.limits.memory_kib;
  return (Record){trial->status, .out_of_memory = trial->stop == STOP_MEMORY || too_large,
                  .failed_ms = failed ? trial->ms : 0,
                  .detail = subject->test == NULL
                                ? format("%s", trial->complaint)
                                : format("on %s: %s", subject->test->name, trial->complaint)};
}

static void record_last(Subject *subject, uint32_t round, uint32_t pass) {
  const Trial *const trial = &subject->last;
  Record *const record = &subject->record;
  if (trial->status != STATUS_OK) {
    *record = record_of_fault(subject);
  } else {
    APPEND(record->ms, trial->ms);
    APPEND(record->rounds, round);
    APPEND(record->passes, pass);
  }
  if (trial->status == STATUS_OK && trial->usage.page_faults > 0) {
    APPEND(record->user_ms, trial->usage.user_ms);
    APPEND(record->system_ms, trial->usage.system_ms);
    APPEND(record->page_faults, (double)trial->usage.page_faults);
  }
  const bool passed_before = record_peak_kib(record) > subject->rules.limits.memory_kib;
  if (trial->passed_memory &&
      (!passed_before || trial->within_memory_ms < record->within_memory_ms)) {
    record->within_memory_ms = trial->within_memory_ms;
  }
  if (trial->peak_kib > 0) {
    APPEND(record->peak_kib, (double)trial->peak_kib);
  }
  if (subject->first_ms == 0) {
    subject->first_ms = trial->ms;
  }
}

static void take_sample(Subject *subject, uint32_t round, uint32_t pass) {
  const Trial *const trial = &subject->last;
  const double started = seconds_now();
  subject->last = run_once(subject);
  subject->seconds = seconds_now() - started;
  const bool failed_late =
      trial->status >= STATUS_WRONG && trial->ms > subject->rules.limits.cpu_ms;
  // One stall must not turn MLE into TLE either.
  if (trial->stop == STOP_CPU && (subject->confirms_stop || trial->passed_memory)) {
    subject->last = run_once(subject);
  } else if (failed_late) { // one stall must not turn WA into TLE
    const double again_ms = run_once(subject).ms;
    subject->last.ms = fmin(trial->ms, again_ms);
  }
  record_last(subject, round, pass);
}

static bool recall(Subject *subject) {
  KeptRuns runs;
  if (!cell_recall(subject, &runs)) {
    return false;
  }
  subject->last = runs.last;
  subject->record = runs.last.status != STATUS_OK ? record_of_fault(subject) : (Record){0};
  for (size_t i = 0; i < runs.count; i++) {
    APPEND(subject->record.ms, runs.ms[i]);
  }
  if (runs.peak_kib > 0) {
    APPEND(subject->record.peak_kib, (double)runs.peak_kib);
  }
  subject->record.within_memory_ms = runs.within_memory_ms;
  subject->first_ms = runs.first_ms;
  subject->sharers = runs.sharers;
  subject->is_remembered = true;
  return true;
}

// A neighbour can only make a run slower. With many of them, memory may be as many times as slow.
static double clearly_over_ms(const Subject *subject) {
  return fmax(CLEAR_FACTOR, (double)subject->sharers) * fmax(subject->rules.margin, 1) *
         subject->rules.limits.cpu_ms;
}

bool is_in_doubt(const Subject *subject) {
  const Trial *const trial = &subject->last;
  const Verdict verdict = subject->sharers > 0 ? subject_verdict(subject) : VERDICT_AC;
  if (verdict != VERDICT_TLE) {
    return verdict == VERDICT_BORDERLINE && trial->ms + CPU_ERROR_MS > subject->rules.limits.cpu_ms;
  }
  if (trial_stalled(trial, subject->rules)) {
    return subject->confirms_stop && subject->sharers > 1;
  }
  if (subject->confirms_stop || trial->passed_memory || record_failed(&subject->record)) {
    return true;
  }
  return trial->ms < clearly_over_ms(subject) && (subject->sharers > 1 || trial->stop != STOP_CPU);
}

void screen(Subject *subject) {
  const bool remembers = subject->rules.screening == SCREEN_OR_RECALL;
  if (remembers && recall(subject)) {
    return;
  }
  subject->sharers = pool_sharers();
  // Where a stop would settle the verdict, it must come late enough for that.
  Rules rules = subject->rules;
  if (subject->sharers == 2 && !subject->confirms_stop) {
    rules.stop_ms = fmax(rules.stop_ms, clearly_over_ms(subject));
  }
  if (remembers) {
    dependencies_begin();
  }
  subject->last = trial_run(subject->task, subject->program, subject->test, rules);
  subject->dependencies = dependencies_end();
  record_last(subject, 0, 0);
  if (!is_in_doubt(subject)) {
    cell_keep(subject);
  }
}

static void prepare_samples(Subjects subjects) {
  FOR_EVERY(subject, subjects) {
    if (subject->rules.screening == SCREEN_OR_RECALL && subject->first_ms == 0) {
      screen(subject);
    }
    if (is_in_doubt(subject)) {
      start_again(subject);
    }
  }
}

static void keep_samples(Subjects subjects) {
  FOR_EVERY(subject, subjects) {
    if (subject->sharers == 0 && !subject->is_remembered &&
        (!subject->was_stopped || subject->record.status == STATUS_STOPPED)) {
      cell_keep(subject);
    }
  }
}

// On one CPU: two cores of a shared machine are seldom equally fast. New inputs are made first, so
// that the making does not come between two runs that are compared.
static void run_batch(Turns batch, uint32_t round, uint32_t pass) {
  FOR_EACH(turn, batch) {
    Subject *const subject = turn->subject;
    if (subject->seeds > 0) {
      subject->test = task_case(subject->task, subject->input, subject->length,
                                FIRST_SEED + round % subject->seeds);
    }
  }
  const cpu_set_t allowed = batch.count > 1 ? stay_on_this_cpu() : (cpu_set_t){0};
  FOR_EACH(turn, batch) {
    take_sample(turn->subject, round, pass);
  }
  if (batch.count > 1) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

static void take_rounds(Subjects subjects, Plan plan) {
  const double started = seconds_now();
  Random random = {plan.seed != 0 ? plan.seed : (uint64_t)(started * 1e9)};
  Turns turns = {.items = allocate(subjects.count, sizeof(Turn))};
  size_t done = 0;
  for (uint32_t round = 0;
       round == 0 || plan.seconds == 0 || seconds_now() < started + plan.seconds; round++) {
    const Outstanding outstanding = plan_round(&turns, subjects, plan, round, &random);
    const size_t total = done + outstanding.samples;
    if (total == done) {
      return;
    }
    // By then every subject has run, and most have settled how many samples they need.
    if (plan.shows_progress && plan.rounds >= PASSES && round >= plan.rounds / PASSES) {
      progress_expect(outstanding.seconds);
    }
    // Rounds past the plan's, in which late questions catch up, belong to the last pass.
    const uint32_t pass =
        plan.rounds > 0 ? SMALLER(round * SMALLER(PASSES, plan.rounds) / plan.rounds, PASSES - 1)
                        : 0;
    for (size_t first = 0, end = 1; end <= turns.count; end++) {
      if (end == turns.count ||
          memcmp(turns.items[first].keys, turns.items[end].keys, 2 * sizeof(uint64_t)) != 0) {
        run_batch((Turns){turns.items + first, end - first}, round, pass);
        progress_step(done += end - first, plan.shows_progress ? total : 0);
        first = end;
      }
    }
  }
}

void sample(Subjects subjects, Plan plan) {
  prepare_samples(subjects);
  take_rounds(subjects, plan);
  keep_samples(subjects);
}

Subject *subject_on(const Task *task, const Program *program, const Case *test, Rules rules) {
  // Only alone can it be seen whether a commit's program opens a file of the working tree.
  if (program != NULL && is_of_a_commit(program->snapshot)) {
    rules.screening = MEASURE_ALONE;
  }
  return NEW(Subject, {.task = task,
                       .program = program,
                       .test = test,
                       .rules = test != NULL ? rules_within(task, rules, test->limits) : rules,
                       .quota = 1});
}

Subject *sampled(Subject *subject) {
  sample((Subjects){&subject, 1}, (Plan){0});
  return subject;
}
