// Loading commits, and finding which of their programs must be measured.
#include "commands/history/history.h"
#include "load/version/checkout.h"

// Why it cannot be measured, or NULL.
static const char *obstacle_to(const History *history, const Timeline *timeline,
                               const Program *program) {
  if (program_skipped(program) != NULL) {
    return program_skipped(program);
  }
  if (program->build.error != NULL) {
    return format("it does not build%s: %s", describe_lacking(program->source.snapshot),
                  first_complaint(program->build.error));
  }
  if (!program_available(program) ||
      program_checked_length(history->task, program) < timeline->length) {
    return "it takes only shorter inputs";
  }
  return NULL;
}

// True if it is still to be measured.
static bool begin_observation(const History *history, const Timeline *timeline,
                              Observation *observation) {
  const Program *const program = observation->program;
  observation->detail = obstacle_to(history, timeline, program);
  if (observation->detail != NULL) {
    observation->kind = OBSERVED_GAP;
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
  return !recall_observation(history, observation_digest(history, timeline, program), observation);
}

// One that is new was absent from the commits that were looked at before.
static void add_timeline(History *history, const GateRow *row) {
  const Program *const program = row->programs[TREE];
  Observation *const observations = allocate(history->commits.count, sizeof *observations);
  for (size_t i = 0; i < history->commits.count; i++) {
    observations[i] = history->blanks[i];
  }
  APPEND(history->timelines,
         (Timeline){.name = row->name,
                    .length = program_checked_length(history->task, program),
                    .observations = observations,
                    .builds = allocate(history->commits.count, sizeof(OlderProgram))});
}

typedef struct Visit {
  size_t commit;
  Pairing *pairing; // with the commit as its only side
  const Error *error;
  LIST_OF(OlderProgram) older; // for today's programs that it lacks under their names
} Visit;

static const char *row_name(const History *history, const Program *program) {
  return format("%s/%s", history->problem, program->name);
}

static void find_older_programs(const History *history, Visit *visit, Snapshot *snapshot,
                                TaskPrograms *programs) {
  const Task *const then = find_named(NAMED(visit->pairing->sides[TREE]), history->problem);
  FOR_EVERY(today, history->task->programs) {
    if (is_meant_to_fail(today->impl.expected) ||
        !row_is_wanted(visit->pairing, history->task, today) ||
        (then != NULL && find_program_in(then->programs, today->name) != NULL)) {
      continue;
    }
    Task *const task = NEW(Task, *history->task);
    task->error = NEW(Error, {{0}});
    const OlderProgram older = older_program(history->task, today, snapshot, task->error);
    if (older.program != NULL && !has_error(task->error)) {
      APPEND(visit->older, older);
      APPEND(*programs, (TaskProgram){.task = task, .program = older.program});
    }
  }
}

// It was renamed since, and goes by today's name.
static bool is_taken(Visit visit, const Program *program) {
  return ANY(each, visit.older,
             same_text(each.program->source.main_file, program->source.main_file));
}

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
  Visit visit = {.commit = commit, .pairing = pairing, .error = project.error};
  if (!has_error(project.error)) {
    find_older_programs(history, &visit, project_snapshot(&project, hash), programs);
  }
  FOR_EACH(task, pairing->sides[TREE]) {
    task->outline.limits = history->task->outline.limits;
    FOR_EVERY(own, task->programs) {
      if (row_is_wanted(pairing, task, own) && !is_meant_to_fail(own->impl.expected) &&
          !is_taken(visit, own)) {
        APPEND(*programs, (TaskProgram){task, own});
      }
    }
  }
  return visit;
}

static bool is_meant_to_pass(const GateRow *row) {
  return !is_meant_to_fail(row->programs[TREE]->impl.expected);
}

// Its programs, as the gate's rows. A commit that cannot be loaded is a gap.
static GateRows rows_of(History *history, Visit visit) {
  if (has_error(visit.error)) {
    history->blanks[visit.commit] =
        (Observation){.kind = OBSERVED_GAP, .detail = first_complaint(visit.error->message)};
    return (GateRows){0};
  }
  history->blanks[visit.commit] = (Observation){.kind = OBSERVED_ABSENT};
  plan_rows(visit.pairing);
  GateRows rows = FILTER(GateRows, row, visit.pairing->rows,
                         is_meant_to_pass(&row) && !is_taken(visit, row.programs[TREE]));
  FOR_EVERY(older, visit.older) {
    // Today's program may well need what the library did not yet have.
    if (older.lent.count == 0 || older.program->build.error == NULL) {
      APPEND(rows,
             (GateRow){.name = row_name(history, older.program), .programs[TREE] = older.program});
    }
  }
  return rows;
}

static OlderProgram build_of(Visit visit, const GateRow *row) {
  FOR_EVERY(older, visit.older) {
    if (older.program == row->programs[TREE]) {
      return older;
    }
  }
  return (OlderProgram){.program = row->programs[TREE]};
}

// All but the counts. It adds those that it measured to `fresh`.
static void observe(History *history, Visit visit, NewObservations *fresh) {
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
    timeline->builds[commit] = row != NULL ? build_of(visit, row) : (OlderProgram){0};
    if (row != NULL && begin_observation(history, timeline, observation)) {
      const NewObservation own = {.observation = observation,
                                  .length = timeline->length,
                                  .key =
                                      observation_digest(history, timeline, observation->program)};
      run_natively(history, own);
      if (timeline->builds[commit].lent.count > 0 && observation->crashed &&
          observation->program->build.interpreted) {
        *observation = history->blanks[commit]; // as a compiled one would not have built
      } else {
        APPEND(*fresh, own);
      }
    }
  }
}

// One that has the same code as a new one was copied from it before that had its counts.
static void copy_twin(const History *history, const Timeline *timeline, Observation *own,
                      NewObservations fresh) {
  const uint64_t key =
      own->kind == OBSERVED_MEASURED ? observation_digest(history, timeline, own->program) : 0;
  FOR_EVERY(each, fresh) {
    if (key != 0 && each.key == key) {
      *own = *each.observation;
      return;
    }
  }
}

void observe_commits(History *history, Indices commits) {
  TaskPrograms programs = {0};
  LIST_OF(Visit) visits = {0};
  FOR_EVERY(commit, commits) {
    APPEND(visits, load_commit(history, commit, &programs));
  }
  build_all(programs);
  NewObservations fresh = {0};
  FOR_EVERY(visit, visits) {
    observe(history, visit, &fresh);
  }
  count_observations(history, fresh);
  if (has_error(history->task->error)) {
    return;
  }
  FOR_EVERY(each, fresh) {
    keep_observation(history, each.key, each.observation);
  }
  FOR_EACH(timeline, history->timelines) {
    FOR_EVERY(commit, commits) {
      copy_twin(history, timeline, &timeline->observations[commit], fresh);
    }
  }
}
