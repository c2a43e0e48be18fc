// Gathering the evidence on each program.
#include <math.h>

#include "commands/explain/explain.h"
#include "model/probe.h"
#include "process/pool.h"

static const double SAMPLING_SECONDS = 1.5;

// valgrind takes some twenty times as long. A slower program is simulated on a smaller N if there
// is a generator, and otherwise up to the second limit.
static const double SIMULATED_MS = 300;
static const double MOST_SIMULATED_MS = 1500;

// A runtime's start is taken as the time of a run with nothing to read, however that ends.
static double runtime_start_ms(const Cell *timed) {
  enum { RUNS = 3 };
  Case empty = *timed->test;
  empty.path = scratch_path("empty");
  empty.checker = NULL;
  empty.referee = NULL;
  write_file(empty.path, "");
  Rules rules = timed->rules;
  rules.stop_ms = cell_ms(timed) + 100;
  double least = NAN;
  for (size_t i = 0; i < RUNS; i++) {
    const Trial trial = trial_run(timed->task, timed->program, &empty, rules);
    if (trial.stop == STOP_NONE) {
      least = fmin(least, fmin(trial.ms, cell_ms(timed)));
    }
  }
  return least;
}

Evidence sample_runs(const char *name, const Cell *timed, double seconds) {
  Evidence evidence = {
      .name = name, .timed = timed, .usage = cell_usage(timed), .start_up_ms = NAN};
  if (can_be_sampled(timed->program)) {
    evidence.profile = profile_of(timed, seconds);
  } else {
    evidence.profile.left_out = "it runs in an interpreter or a virtual machine";
  }
  return evidence;
}

// A program that is much faster than the other adds little to their difference, and needs few
// samples.
static Evidence observe_runs(const char *name, const Cell *timed, double longest_ms) {
  progress_stage(format("sampling %s", printable(name)));
  Evidence evidence =
      sample_runs(name, timed, SAMPLING_SECONDS * fmin(2 * cell_ms(timed) / longest_ms, 1));
  if (evidence.profile.left_out != NULL) {
    APPEND(evidence.left_out, format("%s has no lines: %s.", name, evidence.profile.left_out));
  }
  if (!record_is_timed(&timed->record)) {
    APPEND(evidence.left_out,
           format("%s was stopped after %s, so its figures are of that part only.", name,
                  show_duration(timed->last.ms)));
  }
  if (timed->program->part != PART_WHOLE) { // its start and its system calls are the runner's
    return evidence;
  }
  // An executable that has work to sample may well do all of it without an input.
  if (evidence.profile.slices.count > 0) {
    evidence.start_up_ms = activity_ms(&evidence.profile, ACTIVITY_START_UP);
  } else if (!can_be_sampled(timed->program) || has_known_runtime(timed->program) ||
             (evidence.profile.runs > 0 && evidence.profile.samples == 0)) {
    evidence.start_up_ms = runtime_start_ms(timed);
  }
  evidence.system_calls = count_system_calls(timed);
  return evidence;
}

static bool all_finish_within(const Explanation *explanation, double ms) {
  FOR_EACH(side, explanation->sides) {
    if (!record_is_timed(&side->simulated->record) || cell_ms(side->simulated) > ms) {
      return false;
    }
  }
  return true;
}

// Both sides get one input, on which the longer of them is short enough.
static void choose_simulated(Explanation *explanation) {
  enum { SHRINKING = 3, LEAST_LENGTH = 30, RUNS = 3 };
  FOR_EACH(side, explanation->sides) {
    side->simulated = side->timed;
  }
  const Case *test = explanation->input;
  while (test->shape != NULL && test->length / SHRINKING >= LEAST_LENGTH &&
         !all_finish_within(explanation, SIMULATED_MS)) {
    const Cell *const first = explanation->sides.items->timed;
    test = workload_for(first->task, first->program, test->shape, test->length / SHRINKING, 1,
                        first->program->chooses_passes ? CHOSEN_PASSES : 1);
    Cells runs = {0};
    FOR_EACH(side, explanation->sides) {
      Cell *const shorter = cell_on(side->timed->task, side->timed->program, test,
                                    without_recall(side->timed->rules));
      shorter->rules.stop_ms = SIMULATED_MS;
      shorter->quota = RUNS;
      APPEND(runs, shorter);
      side->simulated = shorter;
    }
    sample(runs, (Plan){0});
  }
}

// Of the lines on which samples found the user's own code reading or writing.
static double events_of_own_streams(const Evidence *side, Event event) {
  Sites seen = {0};
  FOR_EVERY(slice, side->profile.slices) {
    if (slice.is_own_stream && !ANY(site, seen, site == slice.stack.items[0])) {
      APPEND(seen, slice.stack.items[0]);
    }
  }
  return SUM(double, site, seen, (double)events_at(&side->counts, event, site->file, site->line));
}

static void add_up_computing(Evidence *side, bool with_formatting) {
  FOR_EACH(function, side->counts.functions) {
    const Activity activity = activity_of_function(function->name);
    const bool computes =
        (activity == ACTIVITY_COMPUTING && !is_copying_function(function->name)) ||
        (activity == ACTIVITY_READING && side->timed->program->part != PART_WHOLE) ||
        (with_formatting && activity == ACTIVITY_WRITING);
    for (Event event = 0; event < EVENTS && computes; event++) {
      side->computing[event] += (double)function->events[event];
    }
  }
  // A kernel's counts are differences, and in no function can one be negative.
  for (Event event = 0; event < EVENTS; event++) {
    side->computing[event] = fmin(side->computing[event], (double)side->counts.events[event]);
    side->computing[event] = fmax(side->computing[event] - events_of_own_streams(side, event), 0);
  }
}

// Gives why it has no counts, or NULL.
static const char *count_side(Evidence *side, bool is_short_enough) {
  const Cell *const timed = side->timed;
  if (!program_countable(timed->program)) {
    return "valgrind cannot run it, or not with the same result each time";
  }
  if (!is_short_enough) {
    return "the simulation would take too long";
  }
  CountJob job = {.task = timed->task,
                  .program = timed->program,
                  .test = side->simulated->test,
                  .only_pass = side->simulated->last.pass,
                  .simulate = true,
                  .native_ms = cell_ms(side->simulated)};
  count_one(&job);
  side->counts = job.counts;
  if (side->counts.events[EVENT_INSTRUCTIONS] > 0) {
    return NULL;
  }
  return job.trial.status == STATUS_STOPPED ? "the simulation took too long"
                                            : "valgrind cannot run it, as happens with AVX-512";
}

typedef struct Simulation {
  Explanation *explanation;
  bool is_short_enough;
  const char *failures[2]; // of each side
} Simulation;

static void simulate_side(void *context, size_t index) {
  Simulation *const simulation = context;
  simulation->failures[index] =
      count_side(&simulation->explanation->sides.items[index], simulation->is_short_enough);
}

// Counts do not depend on what else runs, so the sides go at once.
static void simulate(Explanation *explanation) {
  progress_stage("simulating the caches and the branches");
  Simulation simulation = {.explanation = explanation};
  if (ANY(side, explanation->sides, program_countable(side.timed->program))) {
    choose_simulated(explanation);
    simulation.is_short_enough = all_finish_within(explanation, MOST_SIMULATED_MS);
  }
  pool_run((Jobs){.job = simulate_side, .context = &simulation, .count = explanation->sides.count});
  const bool with_formatting = ANY(side, explanation->sides, side.profile.formats_in_memory);
  for (size_t i = 0; i < explanation->sides.count; i++) {
    Evidence *const side = &explanation->sides.items[i];
    if (simulation.failures[i] != NULL) {
      side->simulated = NULL;
      APPEND(side->left_out,
             format("%s has no simulated counts: %s.", side->name, simulation.failures[i]));
    }
    add_up_computing(side, with_formatting);
  }
}

static void compare_sides(Explanation *explanation, const Evidence *slower,
                          const Evidence *faster) {
  explanation->slower = slower;
  explanation->faster = faster;
  explanation->lines = rank_lines(slower, faster);
  find_cause(explanation);
}

static Explanation explanation_of(Evidence slower, Evidence faster) {
  Explanation explanation = {.input = slower.timed->test,
                             .cause = CAUSE_UNCLEAR,
                             .ratio = record_ratio(&slower.timed->record, &faster.timed->record)};
  APPEND(explanation.sides, slower);
  APPEND(explanation.sides, faster);
  return explanation;
}

Explanation explain_programs(const Cell *slower, const Cell *faster) {
  Explanation explanation =
      explanation_of(observe_runs(slower->program->name, slower, cell_ms(slower)),
                     observe_runs(faster->program->name, faster, cell_ms(slower)));
  simulate(&explanation);
  compare_sides(&explanation, &explanation.sides.items[0], &explanation.sides.items[1]);
  return explanation;
}

Evidence evidence_of_part(const Cell *timed, Profile profile, Counts counts, double scale) {
  Evidence evidence = {
      .name = timed->program->name, .timed = timed, .profile = profile, .counts = counts};
  if (counts.events[EVENT_INSTRUCTIONS] > 0) {
    Cell *const counted = NEW(Cell, *timed);
    counted->record.ms = MAP(Samples, ms, timed->record.ms, scale * ms);
    evidence.simulated = counted;
    add_up_computing(&evidence, false);
  }
  return evidence;
}

Explanation weigh_evidence(Evidence slower, Evidence faster) {
  Explanation explanation = explanation_of(slower, faster);
  compare_sides(&explanation, &explanation.sides.items[0], &explanation.sides.items[1]);
  return explanation;
}

static size_t index_of_input(const Race *race, const Cell *cell) {
  size_t index = 0;
  while (index + 1 < race->inputs.count &&
         !same_text(race->inputs.items[index]->path, cell->test->path)) {
    index++;
  }
  return index;
}

// One that was stopped earlier has not reached every input.
static const Cell *timed_on(const Race *race, const Competitor *competitor, size_t input) {
  const Cell *const known = runs_on(competitor, input);
  return known != NULL ? known
                       : sampled(cell_on(race->task, competitor->program, race->inputs.items[input],
                                         worst_runs(competitor)->rules));
}

static Estimate rough_estimate(double value) {
  return (Estimate){.value = value, .low = value, .high = value, .rough = true};
}

Explanation explain(const Race *race) {
  const Competitors competitors = race->competitors;
  const bool decided = competitors.count == 2 && race->decided &&
                       !same_program(competitors.items[0].program, competitors.items[1].program);
  const Competitor *const slower = decided ? race->runner_up : competitors.items;
  const size_t input = index_of_input(race, worst_runs(slower));
  Explanation explanation = {
      .input = race->inputs.items[input], .ratio = rough_estimate(NAN), .cause = CAUSE_UNCLEAR};
  FOR_EACH(competitor, competitors) {
    APPEND(explanation.sides, observe_runs(competitor->name, timed_on(race, competitor, input),
                                           cell_ms(worst_runs(slower))));
  }
  simulate(&explanation);
  if (competitors.count == 2) {
    const size_t top = decided ? (size_t)(slower - competitors.items) : 1;
    const Evidence *const sides[] = {&explanation.sides.items[top],
                                     &explanation.sides.items[1 - top]};
    const double value = cell_ms(sides[0]->timed) / cell_ms(sides[1]->timed);
    explanation.ratio = ratio_on(&competitors.items[top], &competitors.items[1 - top], input);
    if (isnan(explanation.ratio.value)) {
      explanation.ratio = rough_estimate(value);
    }
    if (decided && value > 1) {
      compare_sides(&explanation, sides[0], sides[1]);
    }
  } else {
    explanation.lines = rank_lines(explanation.sides.items, NULL);
  }
  progress_clear();
  return explanation;
}
