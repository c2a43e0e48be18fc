// First every input is surveyed, to find each competitor's worst. A final on just those then
// decides. Its samples are new, so the luck that chose an input cannot also choose the winner.
#include "commands/race/race.h"

#include <math.h>

#include "measure/heaviest.h"
#include "measure/suite.h"
#include "measure/workload.h"

enum { MOST_INPUTS = 8, SURVEY_ROUNDS = 24, FIRST_LOOK = 2 * INTERVAL_SAMPLES };

static const double USUAL_SECONDS = 7;
static const double KERNEL_SECONDS = 3;
static const double SURVEY_SHARE = 0.35;
static const double RUN_OVERHEAD_MS = 1;
static const double LEAST_STOP_MS = 2000;
static const double SLOW_MS = 100;
static const double FAR_BEHIND = 10;
static const double CLEAR_LEAD = 1.25; // a lead that needs no second look

// Inputs as close as this are equally a competitor's worst. To be spared its very worst is an
// advantage, so this stays below WINNING_MARGIN.
static const double LEVEL_FACTOR = 1.01;

const Cell *runs_on(const Competitor *competitor, size_t input) {
  const Cell *const cell = competitor->cells.items[input];
  if (cell == NULL) {
    return NULL;
  }
  FOR_EVERY(final, competitor->finals) {
    if (final->test == cell->test && final->record.ms.count >= cell->record.ms.count) {
      return final;
    }
  }
  return cell;
}

const Cell *worst_runs(const Competitor *competitor) {
  const bool in_final =
      competitor->finals.count > 0 && competitor->finals.items[0]->record.ms.count > 0;
  if (competitor->stopped != NULL) {
    return competitor->stopped;
  }
  return longest_running(in_final ? competitor->finals : competitor->cells);
}

// In each round of the final that it has finished, its longest time.
static Samples worst_of_each_round(const Competitor *competitor) {
  Samples worst = {0};
  for (size_t round = 0; competitor->finals.count > 0; round++) {
    double longest = 0;
    FOR_EVERY(final, competitor->finals) {
      if (round >= final->record.ms.count) {
        return worst;
      }
      longest = fmax(longest, final->record.ms.items[round]);
    }
    APPEND(worst, longest);
  }
  return worst;
}

static Samples worst_case_ratios(const Competitor *first, const Competitor *second) {
  const Samples sides[] = {worst_of_each_round(first), worst_of_each_round(second)};
  Samples ratios = {0};
  for (size_t round = 0; round < SMALLER(sides[0].count, sides[1].count); round++) {
    APPEND(ratios, sides[0].items[round] / sides[1].items[round]);
  }
  return ratios;
}

Estimate worst_case_ratio(const Competitor *first, const Competitor *second) {
  const Samples ratios = worst_case_ratios(first, second);
  if (ratios.count > 0) {
    return sequential_estimate(ratios);
  }
  const double value = cell_ms(worst_runs(first)) / cell_ms(worst_runs(second));
  return (Estimate){.value = value,
                    .low = was_cut_off(second) ? 0 : value,
                    .high = was_cut_off(first) ? INFINITY : value,
                    .rough = true};
}

Estimate ratio_on(const Competitor *first, const Competitor *second, size_t input) {
  const bool both_final = first->finals.count > 0 && second->finals.count > 0;
  const Cell *const cells[] = {both_final ? runs_on(first, input) : first->cells.items[input],
                               both_final ? runs_on(second, input) : second->cells.items[input]};
  const Samples ratios = cells[0] != NULL && cells[1] != NULL
                             ? paired_ratios(&cells[0]->record, &cells[1]->record)
                             : (Samples){0};
  if (ratios.count == 0) {
    return (Estimate){.value = NAN, .low = NAN, .high = NAN, .rough = true};
  }
  return cells[0] != first->cells.items[input] ? sequential_estimate(ratios)
                                               : exact_estimate(ratios);
}

// Two equal programs would too often pass the margin six times running.
static bool is_beaten(const Competitor *competitor, const Competitor *leader) {
  const size_t rounds = worst_case_ratios(competitor, leader).count;
  const Estimate ratio = worst_case_ratio(competitor, leader);
  return (competitor->stopped != NULL || !ratio.rough) &&
         ratio.low > (rounds < FIRST_LOOK ? CLEAR_LEAD : WINNING_MARGIN);
}

static void rank(Race *race) {
  race->leader = race->competitors.items;
  FOR_EACH(competitor, race->competitors) {
    if (worst_case_ratio(competitor, race->leader).value < 1) {
      race->leader = competitor;
    }
  }
  race->decided = true;
  race->runner_up = race->competitors.items + (race->leader == race->competitors.items);
  FOR_EACH(competitor, race->competitors) {
    if (competitor != race->leader) {
      race->decided = race->decided && is_beaten(competitor, race->leader);
      if (worst_case_ratio(competitor, race->runner_up).value < 1) {
        race->runner_up = competitor;
      }
    }
  }
}

// The cell's context is the race.
static size_t until_decided(const Cell *cell) {
  Race race = *(const Race *)cell->context;
  const size_t rounds = cell->record.ms.count;
  if (ANY(peer, *cell->peers, peer->record.status != STATUS_OK)) {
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

// False after a wrong answer. A competitor that was stopped takes no further part.
static bool note_failures(Race *race, Competitor *competitor, Cells runs) {
  FOR_EVERY(run, runs) {
    if (run != NULL && record_failed(&run->record) &&
        (race->wrong == NULL || file_size(run->test->path) < file_size(race->wrong->test->path))) {
      race->wrong = run;
      race->at_fault = competitor;
    }
    if (run != NULL && run->record.status == STATUS_STOPPED) {
      competitor->stopped = run;
    }
  }
  return race->wrong == NULL;
}

void race_final(Race *race, double seconds, uint64_t seed) {
  Cells *const all = NEW(Cells, {0});
  FOR_EACH(competitor, race->competitors) {
    FOR_EVERY(final, competitor->finals) {
      final->question = until_decided;
      final->peers = all;
      final->context = race;
      APPEND(*all, final);
    }
  }
  sample(*all, (Plan){.seconds = seconds, .seed = seed});
  FOR_EACH(competitor, race->competitors) {
    note_failures(race, competitor, competitor->finals);
  }
  if (race->wrong == NULL) {
    rank(race);
  }
}

// No limit decides a race. These only end a run that is hopeless.
static Rules racing_rules(const Race *race, const Program *program) {
  const Limits own = race->task->outline.limits;
  Rules rules = judge_rules((Limits){1e9, LARGER(own.memory_kib, UINT64_C(4) << 20)}, 1);
  rules.stop_ms = fmax(LEAST_STOP_MS, time_factor_of(race->task, program) *
                                          (own.cpu_ms > 0 ? 2 * own.cpu_ms : 10000));
  rules.manner = is_solver_part(program) ? RUN_TRUSTED : RUN_AS_JUDGE;
  rules.stack_kib = LARGER(own.memory_kib, 1U << 18);
  return rules;
}

static bool check_answers(Race *race, Competitor *competitor) {
  const Program *const program = competitor->program;
  const Rules rules = racing_rules(race, program);
  progress_stage(format("checking %s", printable(competitor->name)));
  if (race->checks.count > 0 &&
      !note_failures(race, competitor, run_suite(race->task, program, race->checks, rules, NULL))) {
    return false;
  }
  FOR_EVERY(test, race->inputs) {
    Cell *const cell = cell_on(race->task, program, test, rules);
    APPEND(competitor->cells,
           competitor->stopped == NULL && race->wrong == NULL ? sampled(cell) : NULL);
    note_failures(
        race, competitor,
        (Cells){.items = &competitor->cells.items[competitor->cells.count - 1], .count = 1});
  }
  return race->wrong == NULL;
}

// Of a package's many tests, those nearest to being some competitor's worst. They keep their order.
static void keep_heaviest(Race *race) {
  ProgramRuns runs = {0};
  FOR_EACH(competitor, race->competitors) {
    APPEND(runs, FILTER(Cells, cell, competitor->cells, cell != NULL));
  }
  const Cases heaviest = inputs_worth_timing(race->inputs, runs, MOST_INPUTS);
  size_t kept = 0;
  for (size_t i = 0; i < race->inputs.count; i++) {
    if (ANY(input, heaviest, input == race->inputs.items[i])) {
      race->inputs.items[kept] = race->inputs.items[i];
      FOR_EACH(competitor, race->competitors) {
        competitor->cells.items[kept] = competitor->cells.items[i];
      }
      kept++;
    }
  }
  race->inputs.count = kept;
  FOR_EACH(competitor, race->competitors) {
    competitor->cells.count = kept;
  }
}

// So far each kernel has made one cold call.
static void lengthen_work(Race *race, size_t input) {
  Cells running = {0};
  FOR_EACH(competitor, race->competitors) {
    if (competitor->stopped == NULL) {
      APPEND(running, competitor->cells.items[input]);
    }
  }
  FOR_EACH(competitor, race->competitors) {
    Cell **const cell = &competitor->cells.items[input];
    if (competitor->stopped == NULL && race->wrong == NULL) {
      *cell = sampled(
          cell_on(race->task, competitor->program, workload_among(*cell, running), (*cell)->rules));
      note_failures(race, competitor, (Cells){.items = cell, .count = 1});
    }
  }
}

// Its rounds would leave no time for the others, and cannot change who wins.
static void spare_slow(const Race *race) {
  double least_ms = INFINITY;
  FOR_EACH(competitor, race->competitors) {
    least_ms = fmin(least_ms, cell_ms(worst_runs(competitor)));
  }
  FOR_EACH(competitor, race->competitors) {
    const Cell *const worst = worst_runs(competitor);
    if (cell_ms(worst) > fmax(SLOW_MS, FAR_BEHIND * least_ms)) {
      competitor->stopped = worst;
    }
  }
}

static double round_seconds(Cells cells) {
  return SUM(double, cell, cells, cell->last.wall_ms + RUN_OVERHEAD_MS) / 1000;
}

// The first runs only checked answers, and were not taken in turn.
static void survey(Race *race, double seconds) {
  Cells cells = {0};
  FOR_EACH(competitor, race->competitors) {
    for (size_t i = 0; i < competitor->cells.count; i++) {
      Cell *const cell = competitor->cells.items[i];
      if (cell != NULL && record_is_timed(&cell->record) && competitor->stopped == NULL) {
        cell->batch = (uint32_t)i;
        APPEND(cells, cell);
      }
    }
  }
  const double affordable = seconds / fmax(round_seconds(cells), 1e-3);
  const size_t rounds = (size_t)fmin(
      affordable >= 3 ? fmax(affordable, INTERVAL_SAMPLES) : affordable, SURVEY_ROUNDS);
  FOR_EVERY(cell, cells) {
    if (rounds > 0) {
      cell->record = (Record){0};
    }
    cell->quota = rounds;
  }
  progress_stage("timing them on every input");
  sample(cells, (Plan){.shows_progress = true});
  FOR_EACH(competitor, race->competitors) {
    note_failures(race, competitor, competitor->cells);
  }
}

static size_t index_of(Cells cells, const Cell *cell) {
  size_t index = 0;
  while (cells.items[index] != cell) {
    index++;
  }
  return index;
}

// Gives the time that a round of the final will take.
static double choose_finals(const Race *race) {
  LIST_OF(size_t) chosen = {0};
  FOR_EACH(competitor, race->competitors) {
    if (competitor->stopped != NULL) {
      continue;
    }
    Cell *const *const cells = competitor->cells.items;
    const Cell *const worst = longest_running(competitor->cells);
    const double level_ms = cell_ms(worst) / LEVEL_FACTOR;
    if (!ANY(input, chosen, cell_ms(cells[input]) >= level_ms)) {
      APPEND(chosen, index_of(competitor->cells, worst));
    }
  }
  Cells models = {0};
  FOR_EACH(competitor, race->competitors) {
    for (size_t i = 0; i < chosen.count && competitor->stopped == NULL; i++) {
      Cell *const cell = competitor->cells.items[chosen.items[i]];
      APPEND(models, cell);
      APPEND(competitor->finals, cell_on(race->task, cell->program, cell->test, cell->rules));
    }
  }
  return round_seconds(models);
}

static void time_competitors(Race *race) {
  const bool of_kernels = race->competitors.items->program->part != PART_WHOLE;
  const double usual_seconds = of_kernels ? KERNEL_SECONDS : USUAL_SECONDS;
  const double wanted_seconds = race->usual_seconds > 0 ? race->usual_seconds : usual_seconds;
  const double seconds = race->seconds > 0 ? race->seconds : wanted_seconds;
  const double deadline = seconds_now() + seconds;
  if (race->inputs.count > 1 || race->competitors.count == 1) {
    survey(race, SURVEY_SHARE * seconds);
  }
  race->leader = race->competitors.items;
  if (race->wrong == NULL && race->competitors.count > 1) {
    // Slow programs get the rounds for an interval, unless the time was given.
    const double round = choose_finals(race);
    const double least_seconds = race->seconds > 0 ? 1e-3 : 1.5 * round * (double)FIRST_LOOK;
    progress_stage("timing them on their slowest inputs");
    race_final(race, fmax(deadline - seconds_now(), least_seconds), 0);
  }
}

void race_run(Race *race) {
  FOR_EACH(competitor, race->competitors) {
    if (!check_answers(race, competitor)) {
      progress_clear();
      return;
    }
  }
  if (race->inputs.count > MOST_INPUTS) {
    keep_heaviest(race);
  }
  if (race->competitors.items->program->part != PART_WHOLE) {
    progress_stage("making the inputs that take turns");
    for (size_t i = 0; i < race->inputs.count; i++) {
      lengthen_work(race, i);
    }
  }
  if (race->wrong == NULL && race->spares_slow) {
    spare_slow(race);
  }
  if (race->wrong == NULL) {
    time_competitors(race);
  }
  progress_clear();
}
