// Measuring one version of one program.
#include "commands/history/history.h"
#include "load/version/checkout.h"
#include "measure/counting.h"
#include "model/probe.h"

enum { MEMORY_RUNS = 3 };

// valgrind would take minutes over a longer run.
static const double LONGEST_COUNTED_MS = 3000;
static const double LEAST_PATIENCE_MS = 5000;

static const Cell *run_times(const History *history, const Program *program, const Case *test,
                             size_t runs) {
  const Limits limits = limits_for(history->task, program, test);
  Cell *const cell = cell_on(history->task, program, test,
                             plain_rules(limits, LARGER(stopping_ms(limits), LEAST_PATIENCE_MS)));
  cell->quota = runs;
  return sampled(cell);
}

// NULL if it is not right there, which the observation then says.
static const Cell *run_on(const History *history, Observation *observation, const Case *test,
                          size_t runs) {
  const Cell *cell = run_times(history, observation->program, test, runs);
  if (killed_from_outside(&cell->last)) {
    cell = run_times(history, observation->program, test, runs);
  }
  const Trial *const trial = &cell->last;
  if (trial->status == STATUS_OK) {
    return cell;
  }
  // What failed for want of a submodule says nothing of the commit.
  const char *const lacking = trial->status == STATUS_CRASHED
                                  ? describe_lacking(observation->program->source.snapshot)
                                  : "";
  if (trial->strayed || *lacking != '\0' || killed_from_outside(trial)) {
    observation->kind = OBSERVED_GAP;
  } else {
    observation->kind = trial->status == STATUS_STOPPED ? OBSERVED_STOPPED : OBSERVED_WRONG;
  }
  observation->crashed = trial->status == STATUS_CRASHED;
  observation->detail = format("on %s it %s%s", test->name, trial->complaint, lacking);
  return NULL;
}

static const Case *work_on(const History *history, NewObservation fresh, const char *input) {
  return workload_for(history->task, fresh.observation->program, input, fresh.length, 1, 1);
}

static void check_against_brute_force(Observation *observation) {
  const Trial trial = run_brute_force(observation->program);
  if (trial.status != STATUS_OK) {
    observation->kind = killed_from_outside(&trial) ? OBSERVED_GAP : OBSERVED_WRONG;
    observation->detail = format("against the brute force it %s", trial.complaint);
  }
}

void run_natively(const History *history, NewObservation fresh) {
  Observation *const observation = fresh.observation;
  observation->kind = OBSERVED_MEASURED;
  FOR_EVERY(input, history->all_inputs) {
    const size_t runs = words_contain(history->inputs, input) ? MEMORY_RUNS : 1;
    const Cell *const cell = run_on(history, observation, work_on(history, fresh, input), runs);
    if (cell == NULL) {
      return;
    }
    APPEND(observation->ms, cell_ms(cell));
    const Samples peaks = cell->record.peak_kib;
    if (peaks.count > 0) {
      observation->peak_kib = LARGER(observation->peak_kib, (uint64_t)median(peaks));
    }
  }
  if (observation->program->self_check.count > 0) {
    check_against_brute_force(observation);
  }
}

static bool can_be_counted(const History *history, const Observation *observation) {
  const Samples counted_ms = {.items = observation->ms.items, .count = history->inputs.count};
  return observation->kind == OBSERVED_MEASURED && program_countable(observation->program) &&
         quantile(counted_ms, 1) < LONGEST_COUNTED_MS;
}

// One for each input, and then the first again, which shows whether its count repeats.
static void add_jobs(CountJobs *jobs, const History *history, NewObservation fresh) {
  for (size_t i = 0; i <= history->inputs.count; i++) {
    const size_t input = i < history->inputs.count ? i : 0;
    APPEND(*jobs, (CountJob){.task = history->task,
                             .program = fresh.observation->program,
                             .test = work_on(history, fresh, history->inputs.items[input]),
                             .native_ms = fresh.observation->ms.items[input]});
  }
}

// It gets all its counts or none.
static void take_counts(Observation *observation, CountJobs jobs) {
  Samples counts = {0};
  FOR_EACH(job, jobs) {
    if (killed_from_outside(&job->trial)) {
      count_one(job);
    }
    observation->disturbed |=
        killed_from_outside(&job->trial) || job->trial.status == STATUS_STOPPED;
    APPEND(counts, (double)counted_instructions(job));
  }
  const CountJob *const repeat = &jobs.items[--counts.count];
  observation->count_varies =
      !same_count((double)counted_instructions(jobs.items), (double)counted_instructions(repeat));
  if (quantile(counts, 0) > 0) {
    observation->instructions = counts;
  }
}

void count_observations(const History *history, NewObservations fresh) {
  if (history->inputs.count == 0) {
    return;
  }
  const NewObservations counted =
      FILTER(NewObservations, each, fresh, can_be_counted(history, each.observation));
  CountJobs jobs = {0};
  FOR_EVERY(each, counted) {
    add_jobs(&jobs, history, each);
  }
  count_all(jobs);
  const size_t own = history->inputs.count + 1;
  for (size_t i = 0; i < counted.count; i++) {
    take_counts(counted.items[i].observation,
                (CountJobs){.items = jobs.items + i * own, .count = own});
  }
}
