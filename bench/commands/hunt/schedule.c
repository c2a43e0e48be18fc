// Which input a search tries next. Each strategy has its own random numbers, and takes fixed turns.
#include <math.h>
#include <string.h>

#include "commands/hunt/parts.h"

enum {
  MOST_EDITS = 6,
  FIRST_EXTREMES = 12, // the turns before any large input
  OPENING_TURNS = 24,  // no cheap inputs come between these
  SMALL_PER_EXTREME = 7,
  LEAST_MIDDLE_COUNT = 2000,
  MOST_MIDDLE_COUNT = 20000,
  MOST_EXTREME_VALUES = 10 * MOST_MIDDLE_COUNT,
};

// Each base with the edits that suit it, and how many of those have been tried.
typedef struct Survey {
  const Base *base;
  Edits edits;
  size_t done; // the base itself comes first
} Survey;

typedef enum Strategy {
  STRATEGY_FIRST_BASE = 'f',
  STRATEGY_OTHER_BASES = 'o',
  STRATEGY_SMALL = 's',
  STRATEGY_GENERATOR = 'g',
  STRATEGY_MIXTURE = 'm',
  STRATEGY_CLIMB = 'c',
} Strategy;

// Until the first base is surveyed, or half of the time is gone; and after that.
static const char EARLY_TURNS[] = "fsfsfsofsfsg";
static const char LATE_TURNS[] = "csfsoscsmsoscsgs";

// Once an input is close to the time limit, one more edit is the likeliest way past it.
static const char CLOSE_TURNS[] = "ccfccfs";

struct Schedule {
  Inputs *inputs;
  Numbers moduli;
  uint64_t seed;
  double halfway;
  double deadline;
  bool is_close;
  size_t turn;
  size_t other; // the base whose turn it is
  Survey surveys[BASES];
  Survey common; // the first base, with only the edits that every solution gets
  Survey ahead;  // the first base again, for next_candidate_ahead
  Survey climbed;
  size_t cheap_turn;
  Random small;
  Random cheap;
  Random generator;
  Random mixture;
  Random climb;
};

Schedule *new_schedule(Inputs *inputs, const Program *program, uint64_t seed, double deadline) {
  Random seeds = {seed};
  const char *const source = program->source.bytes != NULL ? program->source.bytes : "";
  Schedule *const schedule = NEW(Schedule, {.inputs = inputs,
                                            .moduli = moduli_in(source),
                                            .seed = random_next(&seeds),
                                            .halfway = (seconds_now() + deadline) / 2,
                                            .deadline = deadline});
  Random *const streams[] = {&schedule->small, &schedule->generator, &schedule->mixture,
                             &schedule->climb, &schedule->cheap};
  for (size_t i = 0; i < COUNT_OF(streams); i++) {
    streams[i]->state = random_next(&seeds);
  }
  return schedule;
}

static Survey survey_of(const Schedule *schedule, const Base *base) {
  if (base == NULL) {
    return (Survey){0};
  }
  return (Survey){.base = base, .edits = all_edits(&base->input, schedule->moduli, schedule->seed)};
}

static Survey *survey_at(Schedule *schedule, size_t index) {
  Survey *const survey = &schedule->surveys[index];
  if (survey->base == NULL) {
    *survey = survey_of(schedule, base_at(schedule->inputs, index, schedule->deadline));
  }
  return survey;
}

static const Survey *common_survey(Schedule *schedule) {
  const Base *const base = survey_at(schedule, 0)->base;
  if (base != NULL && schedule->common.base == NULL) {
    schedule->common =
        (Survey){.base = base, .edits = all_edits(&base->input, (Numbers){0}, schedule->seed)};
  }
  return &schedule->common;
}

static bool next_of_survey(Survey *survey, CandidateInput *next) {
  if (survey->base == NULL || survey->done > survey->edits.count) {
    return false;
  }
  next->base = survey->base;
  if (survey->done++ > 0) {
    APPEND(next->edits, survey->edits.items[survey->done - 2]);
  }
  return true;
}

static bool next_of_other_bases(Schedule *schedule, CandidateInput *next) {
  for (size_t i = 1; i < BASES; i++) {
    schedule->other = schedule->other % (BASES - 1) + 1;
    if (next_of_survey(survey_at(schedule, schedule->other), next)) {
      return true;
    }
  }
  return false;
}

// The more promising ones are more likely.
static Edit random_edit(const Survey *survey, Random *random) {
  const uint32_t last = random_between(random, 0, 1) == 0
                            ? (uint32_t)survey->edits.count - 1
                            : random_between(random, 0, (uint32_t)survey->edits.count - 1);
  return vary_edit(&survey->base->input, survey->edits.items[random_between(random, 0, last)],
                   random);
}

static bool add_random_edits(const Survey *survey, uint32_t count, Random *random,
                             CandidateInput *next) {
  next->base = survey->base;
  for (uint32_t i = 0; i < count && survey->edits.count > 0; i++) {
    APPEND(next->edits, random_edit(survey, random));
  }
  return survey->base != NULL;
}

static uint32_t random_size(Random *random, uint32_t most) {
  return (uint32_t)pow(most + 1, (double)random_between(random, 0, 999) / 1000);
}

static uint32_t random_length(Random *random, uint32_t most, bool small) {
  const bool is_unusual = random_between(random, 0, 3) == 0;
  if (small) {
    return random_size(random, SMALLER(most, is_unusual ? 1000 : 20));
  }
  return is_unusual ? random_between(random, most / 2, most) : most;
}

static bool next_generated(Schedule *schedule, Random *random, bool small, CandidateInput *next) {
  const Task *const task = schedule->inputs->task;
  const Entries shapes = FILTER(Entries, shape, task->outline.shapes, !shape.breaks_promise);
  if (shapes.count == 0) {
    return false;
  }
  const uint32_t length = random_length(random, task->outline.length, small);
  const uint32_t place = random_between(random, 0, (uint32_t)shapes.count - 1);
  *next = (CandidateInput){.shape = shapes.items[place].name,
                           .length = LARGER(length, task->length.statement.min),
                           .seed = random_between(random, 2, INT32_MAX)};
  return true;
}

// Wrong answers show best on small inputs. Half the time each count has a size of its own.
static bool next_small(Schedule *schedule, Random *random, CandidateInput *next) {
  const Survey *const survey = common_survey(schedule);
  if ((random_between(random, 0, 3) == 0 || survey->base == NULL) &&
      next_generated(schedule, random, true, next)) {
    return true;
  }
  if (!add_random_edits(survey, random_between(random, 0, 3), random, next)) {
    return false;
  }
  const Structure *const input = &survey->base->input;
  const uint32_t most = random_between(random, 0, 3) == 0 ? 1000 : 20;
  const bool apart = random_between(random, 0, 1) == 0;
  next->seed = random_next(random);
  next->counts = counts_up_to(input, random_size(random, most));
  for (size_t i = 0; i < next->counts.count && apart; i++) {
    next->counts.items[i] = counts_up_to(input, random_size(random, most)).items[i];
  }
  fit_to_graphs(input, next->counts);
  return true;
}

// Sums overflow when many large values meet in few places. So some counts are tiny, the others are
// in the thousands, which is still cheap, and most columns are at an end of their range.
static bool next_extreme(Schedule *schedule, Random *random, CandidateInput *next) {
  const Survey *const survey = common_survey(schedule);
  if (survey->base == NULL) {
    return false;
  }
  const Structure *const input = &survey->base->input;
  const Numbers middle =
      counts_up_to(input, random_between(random, LEAST_MIDDLE_COUNT, MOST_MIDDLE_COUNT));
  const Numbers tiny = counts_up_to(input, random_between(random, 1, 3));
  next->base = survey->base;
  next->seed = random_next(random);
  next->edits = extreme_edits(survey->edits, random);
  for (size_t i = 0; i < middle.count; i++) {
    APPEND(next->counts, random_between(random, 0, 2) == 0 ? tiny.items[i] : middle.items[i]);
  }
  // The rows and the columns of a grid multiply.
  if (values_with(input, next->counts) > MOST_EXTREME_VALUES) {
    next->counts = counts_up_to(input, (int64_t)sqrt(MOST_MIDDLE_COUNT));
  }
  fit_to_graphs(input, next->counts);
  return true;
}

// One edit more, or one in place of another.
static bool next_of_climb(Schedule *schedule, const CandidateInput *worst, CandidateInput *next) {
  Random *const random = &schedule->climb;
  Survey *const survey = &schedule->climbed;
  if (survey->base != worst->base) {
    *survey = survey_of(schedule, worst->base);
  }
  if (survey->edits.count == 0) {
    return false;
  }
  *next = *worst;
  next->edits = MAP(Edits, edit, worst->edits, edit);
  const uint32_t choice = random_between(random, next->edits.count >= MOST_EDITS ? 4 : 0, 5);
  if (choice < 4 || next->edits.count == 0) {
    APPEND(next->edits, random_edit(survey, random));
    return true;
  }
  Edit *const old = &next->edits.items[random_between(random, 0, (uint32_t)next->edits.count - 1)];
  *old = choice == 4 ? random_edit(survey, random) : vary_edit(&survey->base->input, *old, random);
  return true;
}

void hasten_climb(Schedule *schedule) { schedule->is_close = true; }

bool is_climbing(const Schedule *schedule) {
  const Survey *const first = &schedule->surveys[0];
  return schedule->is_close || first->done > first->edits.count ||
         seconds_now() > schedule->halfway;
}

static const char *turns_of(const Schedule *schedule) {
  if (schedule->is_close) {
    return CLOSE_TURNS;
  }
  return is_climbing(schedule) ? LATE_TURNS : EARLY_TURNS;
}

bool next_cheap_candidate(Schedule *schedule, CandidateInput *next) {
  *next = (CandidateInput){0};
  if (schedule->turn < OPENING_TURNS || schedule->is_close) {
    return false;
  }
  const bool is_extreme = schedule->cheap_turn++ % (SMALL_PER_EXTREME + 1) == 0;
  return (is_extreme && next_extreme(schedule, &schedule->cheap, next)) ||
         next_small(schedule, &schedule->cheap, next);
}

bool next_candidate_ahead(Schedule *schedule, CandidateInput *next) {
  const Survey *const first = &schedule->surveys[0];
  *next = (CandidateInput){0};
  if (schedule->ahead.done < first->done) {
    schedule->ahead = *first;
  }
  return next_of_survey(&schedule->ahead, next);
}

bool next_candidate(Schedule *schedule, const CandidateInput *worst, CandidateInput *next) {
  const char *const turns = turns_of(schedule);
  *next = (CandidateInput){0};
  const size_t turn = schedule->turn++;
  if (turn < FIRST_EXTREMES) {
    return next_extreme(schedule, &schedule->cheap, next);
  }
  switch ((Strategy)turns[(turn - FIRST_EXTREMES) % strlen(turns)]) {
  case STRATEGY_FIRST_BASE:
    return next_of_survey(survey_at(schedule, 0), next);
  case STRATEGY_OTHER_BASES:
    return next_of_other_bases(schedule, next);
  case STRATEGY_SMALL:
    return next_small(schedule, &schedule->small, next);
  case STRATEGY_GENERATOR:
    return next_generated(schedule, &schedule->generator, false, next);
  case STRATEGY_MIXTURE:
    return add_random_edits(survey_at(schedule, 0), random_between(&schedule->mixture, 2, 4),
                            &schedule->mixture, next);
  default:
    return next_of_climb(schedule, worst, next);
  }
}
