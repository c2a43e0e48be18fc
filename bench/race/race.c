// First every input is surveyed, to find each racer's worst. A final on just those then decides.
// Its samples are new, so the luck that chose an input cannot also choose the winner.
#include "race/race.h"

#include <math.h>

#include "measure/suite.h"
#include "measure/workload.h"
#include "problem/probe.h"

enum { MOST_INPUTS = 8, SURVEY_ROUNDS = 24, FIRST_LOOK = 2 * INTERVAL_SAMPLES };

static const double USUAL_SECONDS = 7;
static const double SURVEY_SHARE = 0.35;
static const double RUN_OVERHEAD_MS = 1;
static const double LEAST_STOP_MS = 2000;
static const double LEVEL_FACTOR = 1.03; // inputs as close as this are equally a racer's worst
static const double CLEAR_LEAD = 1.25; // a lead that needs no second look

double ms_per_input(const Subject *subject) {
  return subject_ms(subject) /
         (subject->program->part != PART_WHOLE ? workload_repeats(subject->test) : 1);
}

const Subject *runs_on(const Racer *racer, size_t input) {
  const Subject *const subject = racer->subjects.items[input];
  const Subject *const final =
      FIND(each, racer->finals, subject != NULL && each->test == subject->test);
  return final != NULL && final->record.ms.count >= subject->record.ms.count ? final : subject;
}

const Subject *worst_runs(const Racer *racer) {
  const bool in_final = racer->finals.count > 0 && racer->finals.items[0]->record.ms.count > 0;
  return racer->stopped != NULL
             ? racer->stopped
             : BEST(subject, in_final ? racer->finals : racer->subjects, ms_per_input(subject));
}

// In each round of the final that it has finished, its longest time.
static Samples worst_of_each_round(const Racer *racer) {
  Samples worst = {0};
  for (size_t round = 0; racer->finals.count > 0; round++) {
    double longest = 0;
    FOR_EVERY(final, racer->finals) {
      if (round >= final->record.ms.count) {
        return worst;
      }
      const double repeats = final->program->part != PART_WHOLE ? workload_repeats(final->test) : 1;
      longest = fmax(longest, final->record.ms.items[round] / repeats);
    }
    APPEND(worst, longest);
  }
  return worst;
}

static Samples worst_case_ratios(const Racer *first, const Racer *second) {
  const Samples sides[] = {worst_of_each_round(first), worst_of_each_round(second)};
  Samples ratios = {0};
  for (size_t round = 0; round < SMALLER(sides[0].count, sides[1].count); round++) {
    APPEND(ratios, sides[0].items[round] / sides[1].items[round]);
  }
  return ratios;
}

Estimate worst_case_ratio(const Racer *first, const Racer *second) {
  const Samples ratios = worst_case_ratios(first, second);
  if (ratios.count > 0) {
    return sequential_estimate(ratios);
  }
  const double value = ms_per_input(worst_runs(first)) / ms_per_input(worst_runs(second));
  return (Estimate){value, second->stopped != NULL ? 0 : value,
                    first->stopped != NULL ? INFINITY : value, true};
}

Estimate ratio_on(const Racer *first, const Racer *second, size_t input) {
  const bool both_final = first->finals.count > 0 && second->finals.count > 0;
  const Subject *const subjects[] = {
      both_final ? runs_on(first, input) : first->subjects.items[input],
      both_final ? runs_on(second, input) : second->subjects.items[input]};
  const Samples ratios = subjects[0] != NULL && subjects[1] != NULL
                             ? paired_ratios(&subjects[0]->record, &subjects[1]->record)
                             : (Samples){0};
  return ratios.count == 0                             ? (Estimate){NAN, NAN, NAN, true}
         : subjects[0] != first->subjects.items[input] ? sequential_estimate(ratios)
                                                       : exact_estimate(ratios);
}

// Two equal programs would too often pass the margin six times running.
static bool is_beaten(const Racer *racer, const Racer *leader) {
  const size_t rounds = worst_case_ratios(racer, leader).count;
  const Estimate ratio = worst_case_ratio(racer, leader);
  return (racer->stopped != NULL || !ratio.rough) &&
         ratio.low > (rounds < FIRST_LOOK ? CLEAR_LEAD : WINNING_MARGIN);
}

static void rank(Race *race) {
  race->leader = race->racers.items;
  FOR_EACH(racer, race->racers) {
    race->leader = worst_case_ratio(racer, race->leader).value < 1 ? racer : race->leader;
  }
  race->decided = true;
  race->runner_up = race->racers.items + (race->leader == race->racers.items);
  FOR_EACH(racer, race->racers) {
    if (racer != race->leader) {
      race->decided = race->decided && is_beaten(racer, race->leader);
      race->runner_up =
          worst_case_ratio(racer, race->runner_up).value < 1 ? racer : race->runner_up;
    }
  }
}

// The subject's context is the race.
static size_t until_decided(const Subject *subject) {
  Race race = *(const Race *)subject->context;
  const size_t rounds = subject->record.ms.count;
  if (ANY(peer, *subject->peers, peer->record.status != STATUS_OK)) {
    return 0;
  }
  if (rounds == 0 || rounds % INTERVAL_SAMPLES != 0) {
    return rounds + 1;
  }
  rank(&race);
  const bool level =
      rounds >= FIRST_LOOK && worst_case_ratio(race.runner_up, race.leader).high <= WINNING_MARGIN;
  return race.decided || level || rounds >= LAST_LOOK ? 0 : rounds + 1;
}

// False after a wrong answer. A racer that was stopped takes no further part.
static bool note_failures(Race *race, Racer *racer, Subjects runs) {
  FOR_EVERY(run, runs) {
    if (run != NULL && record_failed(&run->record) &&
        (race->wrong == NULL || file_size(run->test->path) < file_size(race->wrong->test->path))) {
      race->wrong = run;
      race->at_fault = racer;
    }
    racer->stopped = run != NULL && run->record.status == STATUS_STOPPED ? run : racer->stopped;
  }
  return race->wrong == NULL;
}

void race_final(Race *race, double seconds, uint64_t seed) {
  Subjects *const all = NEW(Subjects, {0});
  FOR_EACH(racer, race->racers) {
    FOR_EVERY(final, racer->finals) {
      final->question = until_decided;
      final->peers = all;
      final->context = race;
      APPEND(*all, final);
    }
  }
  sample(*all, (Plan){.seconds = seconds, .seed = seed});
  FOR_EACH(racer, race->racers) {
    note_failures(race, racer, racer->finals);
  }
  if (race->wrong == NULL) {
    rank(race);
  }
}

// No limit decides a race. These only end a run that is hopeless.
static Rules racing_rules(const Race *race, const Program *program) {
  const Limits own = race->task->outline.limits;
  Rules rules = judge_rules((Limits){1e9, LARGER(own.memory_kib, UINT64_C(4) << 20)}, 1);
  rules.stop_ms = fmax(LEAST_STOP_MS, own.cpu_ms > 0 ? 2 * own.cpu_ms : 10000);
  rules.manner = program->part == PART_WHOLE ? RUN_AS_JUDGE : RUN_TRUSTED;
  rules.stack_kib = LARGER(own.memory_kib, 1U << 18);
  return rules;
}

static bool check_answers(Race *race, Racer *racer) {
  const Program *const program = racer->program;
  const Rules rules = racing_rules(race, program);
  progress_stage(format("checking %s", printable(racer->name)));
  if (race->checks.count > 0 &&
      !note_failures(race, racer, run_suite(race->task, program, race->checks, rules, NULL))) {
    return false;
  }
  FOR_EVERY(test, race->inputs) {
    Subject *const subject = subject_on(race->task, program, test, rules);
    APPEND(racer->subjects,
           racer->stopped == NULL && race->wrong == NULL ? sampled(subject) : NULL);
    note_failures(race, racer, (Subjects){&racer->subjects.items[racer->subjects.count - 1], 1});
  }
  return race->wrong == NULL;
}

static double weight_of(const Race *race, size_t input) {
  double weight = 0;
  FOR_EACH(racer, race->racers) {
    const Subject *const subject = racer->subjects.items[input];
    weight = subject != NULL ? fmax(weight, ms_per_input(subject) / ms_per_input(worst_runs(racer)))
                             : weight;
  }
  return weight;
}

// Of a package's many tests, those nearest to being some racer's worst.
static void keep_heaviest(Race *race) {
  Samples weights = {0};
  for (size_t i = 0; i < race->inputs.count; i++) {
    APPEND(weights, weight_of(race, i));
  }
  const double least =
      quantile(weights, 1 - ((double)MOST_INPUTS - 1) / (double)(weights.count - 1));
  size_t kept = 0;
  for (size_t i = 0; i < weights.count; i++) {
    race->inputs.items[kept] = race->inputs.items[i];
    FOR_EACH(racer, race->racers) {
      racer->subjects.items[kept] = racer->subjects.items[i];
    }
    kept += weights.items[i] >= least || race->inputs.items[kept]->shape != NULL;
  }
  race->inputs.count = kept;
  FOR_EACH(racer, race->racers) {
    racer->subjects.count = kept;
  }
}

// Every kernel gets the same work, sized for the slowest.
static void lengthen_work(const Race *race, size_t input) {
  const Subjects running =
      MAP_IF(Subjects, racer, race->racers, racer.stopped == NULL, racer.subjects.items[input]);
  const Subject *const slowest = BEST(each, running, subject_ms(each));
  if (slowest == NULL) {
    return;
  }
  const Case *const test = slowest->test;
  const Case *const work =
      timed_workload(race->task, slowest->program, test->shape, test->length, subject_ms(slowest));
  FOR_EACH(racer, race->racers) {
    Subject *const subject = racer->subjects.items[input];
    if (subject != NULL && record_is_timed(&subject->record)) {
      racer->subjects.items[input] =
          sampled(subject_on(race->task, subject->program, work, subject->rules));
    }
  }
}

static double round_seconds(Subjects subjects) {
  return SUM(double, subject, subjects, subject->last.wall_ms + RUN_OVERHEAD_MS) / 1000;
}

// The first runs only checked answers, and were not taken in turn.
static void survey(Race *race, double seconds) {
  Subjects subjects = {0};
  FOR_EACH(racer, race->racers) {
    for (size_t i = 0; i < racer->subjects.count; i++) {
      Subject *const subject = racer->subjects.items[i];
      if (subject != NULL && record_is_timed(&subject->record) && racer->stopped == NULL) {
        subject->batch = (uint32_t)i;
        APPEND(subjects, subject);
      }
    }
  }
  const double affordable = seconds / fmax(round_seconds(subjects), 1e-3);
  const size_t rounds = (size_t)fmin(
      affordable >= 3 ? fmax(affordable, INTERVAL_SAMPLES) : affordable, SURVEY_ROUNDS);
  FOR_EVERY(subject, subjects) {
    subject->record = rounds > 0 ? (Record){0} : subject->record;
    subject->quota = rounds;
  }
  progress_stage("timing them on every input");
  sample(subjects, (Plan){.shows_progress = true});
  FOR_EACH(racer, race->racers) {
    note_failures(race, racer, racer->subjects);
  }
}

// Gives the time that a round of the final will take.
static double choose_finals(const Race *race) {
  LIST_OF(size_t) chosen = {0};
  FOR_EACH(racer, race->racers) {
    Subject *const *const subjects = racer->subjects.items;
    size_t worst = 0;
    for (size_t i = 1; i < racer->subjects.count && racer->stopped == NULL; i++) {
      worst = ms_per_input(subjects[i]) > ms_per_input(subjects[worst]) ? i : worst;
    }
    if (racer->stopped == NULL &&
        !ANY(input, chosen,
             ms_per_input(subjects[input]) * LEVEL_FACTOR >= ms_per_input(subjects[worst]))) {
      APPEND(chosen, worst);
    }
  }
  Subjects models = {0};
  FOR_EACH(racer, race->racers) {
    for (size_t i = 0; i < chosen.count && racer->stopped == NULL; i++) {
      Subject *const subject = racer->subjects.items[chosen.items[i]];
      APPEND(models, subject);
      APPEND(racer->finals,
             subject_on(race->task, subject->program, subject->test, subject->rules));
    }
  }
  return round_seconds(models);
}

void race_run(Race *race) {
  FOR_EACH(racer, race->racers) {
    if (!check_answers(race, racer)) {
      progress_clear();
      return;
    }
  }
  if (race->inputs.count > MOST_INPUTS) {
    keep_heaviest(race);
  }
  for (size_t i = 0; i < race->inputs.count && race->racers.items->program->part != PART_WHOLE;
       i++) {
    lengthen_work(race, i);
  }
  const double seconds = race->seconds > 0         ? race->seconds
                         : race->usual_seconds > 0 ? race->usual_seconds
                                                   : USUAL_SECONDS;
  const double deadline = seconds_now() + seconds;
  survey(race, SURVEY_SHARE * seconds);
  if (race->wrong == NULL && race->racers.count > 1) {
    // Slow programs get the rounds for an interval, unless the time was given.
    const double round = choose_finals(race);
    progress_stage("timing them on their slowest inputs");
    race_final(
        race,
        fmax(deadline - seconds_now(), race->seconds > 0 ? 1e-3 : 1.5 * round * (double)FIRST_LOOK),
        0);
  }
  progress_clear();
}
