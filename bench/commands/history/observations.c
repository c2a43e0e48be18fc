// Measuring the programs of one commit. What is measured is kept under the program's footprint, so
// no code is measured twice, in this run or in a later one.
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "commands/history/history.h"
#include "load/version/checkout.h"
#include "measure/counting.h"
#include "model/probe.h"
#include "process/cache.h"

#define CACHE_SECTION "observations"

enum { MEMORY_RUNS = 3 };

// valgrind would take minutes over a longer run.
static const double LONGEST_COUNTED_MS = 3000;
static const double LEAST_PATIENCE_MS = 5000;

uint64_t observation_digest(const History *history, const Timeline *timeline,
                            const Program *program) {
  return program->build.footprint == 0
             ? 0
             : digest_text(digest_number(history->cases_digest, program->build.footprint),
                           format("%s %" PRIu32, timeline->name, timeline->length));
}

static const char *show_samples(Samples samples) {
  return join(MAP(Words, value, samples, format("%f", value)), " ");
}

static Samples parse_samples(const char *line) {
  return MAP(Samples, word, split_blanks(line), strtod(word, NULL));
}

// A fault may be the machine's doing, and is soon found again if it is not.
static void remember(uint64_t key, const Observation *observation) {
  if (key != 0 && observation->kind == OBSERVED_MEASURED && !observation->disturbed) {
    cache_write(CACHE_SECTION, key,
                format("%d %" PRIu64 "\n%s\n%s\nend", observation->count_varies,
                       observation->peak_kib, show_samples(observation->instructions),
                       show_samples(observation->ms)));
  }
}

static bool recall(const History *history, uint64_t key, Observation *observation) {
  const char *const text = key != 0 ? cache_read(CACHE_SECTION, key) : NULL;
  const Words lines = split_lines(text != NULL ? text : "");
  const Samples head = parse_samples(lines.count == 4 ? lines.items[0] : "");
  if (head.count != 2 || parse_samples(lines.items[2]).count != history->all_inputs.count) {
    return false;
  }
  *observation = (Observation){.kind = OBSERVED_MEASURED,
                               .program = observation->program,
                               .instructions = parse_samples(lines.items[1]),
                               .count_varies = head.items[0] != 0,
                               .ms = parse_samples(lines.items[2]),
                               .peak_kib = (uint64_t)head.items[1]};
  return true;
}

static const Cell *run_times(const History *history, const Program *program, const Case *test,
                             size_t runs) {
  const Limits limits = history->task->outline.limits;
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
  observation->detail = format("on %s it %s%s", test->name, trial->complaint, lacking);
  return NULL;
}

static const Case *work_on(const History *history, const Timeline *timeline,
                           const Observation *observation, const char *input) {
  return workload_for(history->task, observation->program, input, timeline->length, 1, 1);
}

// Its answer, time and memory on every test and shape.
static void run_natively(const History *history, const Timeline *timeline,
                         Observation *observation) {
  observation->kind = OBSERVED_MEASURED;
  FOR_EVERY(input, history->all_inputs) {
    const Cell *const cell =
        run_on(history, observation, work_on(history, timeline, observation, input),
               words_contain(history->inputs, input) ? MEMORY_RUNS : 1);
    if (cell == NULL) {
      return;
    }
    APPEND(observation->ms, cell_ms(cell));
    const Samples peaks = cell->record.peak_kib;
    observation->peak_kib =
        LARGER(observation->peak_kib, peaks.count > 0 ? (uint64_t)median(peaks) : 0);
  }
  const Words self_check = observation->program->self_check;
  const Completion checked =
      self_check.count > 0 ? process_run(&(Command){self_check, .seconds = 60}) : (Completion){0};
  if (!succeeded(&checked)) {
    const Trial ending = {.status = checked.timed_out ? STATUS_STOPPED : STATUS_CRASHED,
                          .signal = checked.signal};
    observation->kind = killed_from_outside(&ending) ? OBSERVED_GAP : OBSERVED_WRONG;
    observation->detail =
        format("against the brute force it %s",
               checked.status == 1 ? trim(checked.err) : describe_ending(&checked));
  }
}

typedef struct PendingCount {
  Observation *observation;
  const Case *work;
  double native_ms;
  bool repeats_first; // it only shows whether the count of the first input repeats
  Counting counting;
} PendingCount;

typedef LIST_OF(PendingCount) PendingCounts;

static Counting start_count(const History *history, const PendingCount *count) {
  return count_start(history->task, count->observation->program, count->work, false,
                     count->native_ms);
}

static void finish_count(const History *history, const PendingCount *count) {
  Observation *const observation = count->observation;
  Counts seen;
  Trial trial = count_finish(count->counting, &seen);
  if (killed_from_outside(&trial)) {
    trial = count_finish(start_count(history, count), &seen);
  }
  observation->disturbed |= killed_from_outside(&trial) || trial.status == STATUS_STOPPED;
  const double instructions = (double)seen.events[EVENT_INSTRUCTIONS];
  if (count->repeats_first) {
    observation->count_varies = !same_count(observation->instructions.items[0], instructions);
  } else {
    APPEND(observation->instructions, instructions);
  }
}

// As many at once as there are cores. An observation has all its counts or none.
static void count_all(const History *history, PendingCounts counts) {
  const size_t cores = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
  for (size_t started = 0, done = 0; done < counts.count; done++) {
    for (; started < counts.count && started < done + cores; started++) {
      counts.items[started].counting = start_count(history, &counts.items[started]);
    }
    finish_count(history, &counts.items[done]);
  }
  FOR_EVERY(count, counts) {
    if (ANY(each, count.observation->instructions, each == 0)) {
      count.observation->instructions.count = 0;
    }
  }
}

// Our own solvers use no chance, so only the others are counted twice.
static void plan_counts(const History *history, const Timeline *timeline, Observation *observation,
                        PendingCounts *counts) {
  const size_t first = counts->count;
  for (size_t i = 0; i < history->inputs.count; i++) {
    APPEND(*counts,
           (PendingCount){.observation = observation,
                          .work = work_on(history, timeline, observation, history->inputs.items[i]),
                          .native_ms = observation->ms.items[i]});
  }
  if (counts->count > first && !observation->program->terminates) {
    PendingCount again = counts->items[first];
    again.repeats_first = true;
    APPEND(*counts, again);
  }
}

// True if it is still to be measured.
static bool begin_observation(const History *history, const Timeline *timeline, const Task *version,
                              Observation *observation) {
  const Program *const program = observation->program;
  if (!program_available(program) ||
      program_checked_length(version, program) < (program->terminates ? timeline->length : 0)) {
    observation->kind = OBSERVED_GAP;
    observation->detail =
        program_skipped(program) != NULL ? program_skipped(program)
        : program->build.error != NULL
            ? format("it does not build%s: %s", describe_lacking(program->source.snapshot),
                     first_complaint(program->build.error))
            : "it takes only shorter inputs";
    return false;
  }
  for (size_t i = 0; i < history->commits.count; i++) {
    const Observation *const other = &timeline->observations[i];
    if (other->kind >= OBSERVED_WRONG && program->build.footprint != 0 &&
        other->program->build.footprint == program->build.footprint) {
      *observation = *other;
      return false;
    }
  }
  return !recall(history, observation_digest(history, timeline, program), observation);
}

// One that is new was absent from the commits that were looked at before.
static void add_timeline(History *history, const GateRow *row) {
  const Task *const version = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  Observation *const observations = allocate(history->commits.count, sizeof *observations);
  for (size_t i = 0; i < history->commits.count; i++) {
    observations[i] = history->blanks[i];
  }
  APPEND(history->timelines,
         (Timeline){row->name,
                    program_checked_length(program->terminates ? version : history->task, program),
                    .observations = observations});
}

typedef struct Visit {
  size_t commit;
  Pairing *pairing; // with the commit as its only side
  const Error *error;
} Visit;

// Adds the programs that it needs built.
static Visit load_commit(const History *history, size_t commit, TaskPrograms *programs) {
  const char *const hash = history->commits.items[commit].hash;
  Project project = history->project;
  project.error = NEW(Error, {{0}});
  Pairing *const pairing = NEW(Pairing, {.problem = history->problem, .filter = history->filter});
  if (project_exists_at(&project, hash)) {
    pairing->sides[TREE] = tasks_at(&project, hash, "it");
    project_drop_tests(&project, hash);
  }
  FOR_EACH(task, pairing->sides[TREE]) {
    task->outline.limits = history->task->outline.limits;
    add_programs(
        programs, task,
        FILTER(Programs, own, task->programs,
               row_is_wanted(pairing, task, own) && !is_meant_to_fail(own->impl.expected)));
  }
  return (Visit){commit, pairing, project.error};
}

// Its programs, as the gate's rows. A commit that cannot be loaded is a gap.
static GateRows rows_of(History *history, Visit visit) {
  if (has_error(visit.error)) {
    history->blanks[visit.commit] =
        (Observation){OBSERVED_GAP, .detail = first_complaint(visit.error->message)};
    return (GateRows){0};
  }
  history->blanks[visit.commit] = (Observation){.kind = OBSERVED_ABSENT};
  plan_rows(visit.pairing);
  return FILTER(GateRows, row, visit.pairing->rows,
                !is_meant_to_fail(row.programs[TREE]->impl.expected));
}

typedef struct NewObservation {
  uint64_t key;
  const Observation *observation;
} NewObservation;

typedef LIST_OF(NewObservation) NewObservations;

// All but its counts, which it adds to those that are to be taken.
static void observe(History *history, Visit visit, PendingCounts *counts, NewObservations *fresh) {
  const size_t commit = visit.commit;
  const GateRows rows = rows_of(history, visit);
  FOR_EACH(row, rows) {
    if (find_named(NAMED(history->timelines), row->name) == NULL) {
      add_timeline(history, row);
    }
  }
  FOR_EACH(timeline, history->timelines) {
    const GateRow *const row = find_named(NAMED(rows), timeline->name);
    Observation *const observation = &timeline->observations[commit];
    *observation =
        row != NULL ? (Observation){.program = row->programs[TREE]} : history->blanks[commit];
    if (row == NULL || !begin_observation(history, timeline, row->tasks[TREE], observation)) {
      continue;
    }
    run_natively(history, timeline, observation);
    APPEND(*fresh, (NewObservation){observation_digest(history, timeline, observation->program),
                                    observation});
    if (observation->kind == OBSERVED_MEASURED && program_countable(observation->program) &&
        quantile(observation->ms, 1) < LONGEST_COUNTED_MS) {
      plan_counts(history, timeline, observation, counts);
    }
  }
}

void observe_commits(History *history, Indices commits) {
  TaskPrograms programs = {0};
  typedef LIST_OF(Visit) Visits;
  const Visits visits = MAP(Visits, commit, commits, load_commit(history, commit, &programs));
  build_all(programs);
  PendingCounts counts = {0};
  NewObservations fresh = {0};
  FOR_EVERY(visit, visits) {
    observe(history, visit, &counts, &fresh);
  }
  count_all(history, counts);
  FOR_EVERY(each, has_error(history->task->error) ? (NewObservations){0} : fresh) {
    remember(each.key, each.observation);
  }
  // Until now, one that has the same code as another of these lacked its counts.
  FOR_EACH(timeline, history->timelines) {
    FOR_EVERY(commit, commits) {
      Observation *const own = &timeline->observations[commit];
      const NewObservation *const twin =
          own->kind == OBSERVED_MEASURED
              ? LOCATE(each, fresh,
                       each->key != 0 &&
                           each->key == observation_digest(history, timeline, own->program))
              : NULL;
      *own = twin != NULL ? *twin->observation : *own;
    }
  }
}
