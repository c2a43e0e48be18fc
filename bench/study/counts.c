// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <string.h>

#include "problem/probe.h"
#include "study/measurement.h"

// A reader's cost for each number is the same on any file that is long enough. Several counts run
// at once, so that a long one leaves no core idle.
enum { READER_LENGTH = 50000, AT_ONCE = 3 };

// No part takes longer at the length where it is counted.
static const double LONGEST_PART_MS = 3000;

// A part's counts are those of a probe that does its work once, less those of one that does not.
typedef struct CountJob {
  Row *row;
  const Task *task;
  const Program *part;
  const Case *work;
  Counting busy;
  Counting idle;
} CountJob;

static void start(CountJob *job) {
  Case *const nothing = NEW(Case, {.arguments = WORDS("0", job->work->arguments.items[1])});
  job->busy = count_start(job->task, job->part, job->work, true, LONGEST_PART_MS);
  job->idle = count_start(job->task, job->part, nothing, true, LONGEST_PART_MS);
}

static void subtract_events(uint64_t from[EVENTS], const uint64_t taken[EVENTS]) {
  for (size_t event = 0; event < EVENTS; event++) {
    from[event] -= SMALLER(taken[event], from[event]);
  }
}

static void finish(Study *study, const CountJob *job) {
  Row *const row = job->row;
  Counts busy;
  Counts idle;
  Trial trial = count_finish(job->busy, &busy);
  count_finish(job->idle, &idle);
  if (trial.status != STATUS_WRONG &&
      (idle.events[EVENT_INSTRUCTIONS] == 0 || busy.events[EVENT_INSTRUCTIONS] == 0)) {
    trial = tool_gave_up("valgrind", row->key,
                         trial.status == STATUS_OK ? "counted nothing" : trial.complaint);
  }
  row->record = (Record){
      trial.status, .detail = trial.status != STATUS_OK ? format("%s", trial.complaint) : NULL};
  if (trial.status != STATUS_OK) {
    return;
  }
  subtract_events(busy.events, idle.events);
  FOR_EACH(function, idle.functions) {
    FunctionCount *const own = find_named(NAMED(busy.functions), function->name);
    if (own != NULL) {
      subtract_events(own->events, function->events);
    }
  }
  memcpy(row->events, busy.events, sizeof row->events);
  APPEND(study->counted, (PartCounts){job->part, row->key.length, busy});
}

static CountJob job_for(Row *row, const Task *task, const Program *part) {
  return (CountJob){row, task, part,
                    .work = workload_for(task, part, row->key.shape, row->key.length, 1, 1)};
}

static const PartCounts *known_counts(const Study *study, const Program *part, Key key) {
  return LOCATE(each, study->counted,
                each->part == part && (part->part == PART_READER || each->length == key.length));
}

PartCounts counts_for(Study *study, const Task *task, const Program *part, Key key) {
  if (known_counts(study, part, key) == NULL && program_countable(part)) {
    CountJob job = job_for(NEW(Row, {.key = key}), task, part);
    start(&job);
    finish(study, &job);
  }
  const PartCounts *const known = known_counts(study, part, key);
  return known != NULL ? *known : (PartCounts){part, .length = key.length};
}

void count_parts(Study *study, Tasks tasks) {
  LIST_OF(CountJob) jobs = {0};
  FOR_EACH(task, tasks) {
    FOR_EVERY(part, task->parts) {
      Key key = outline_key(&task->outline, KIND_COUNT, part->impl.name, part->reader.name);
      key.length = part->part == PART_KERNEL ? program_checked_length(task, part)
                                             : SMALLER(key.length, READER_LENGTH);
      Row *const row = study_wants(study, key) ? results_add(study->results, key) : NULL;
      if (row != NULL && program_countable(part)) {
        APPEND(jobs, job_for(row, task, part));
      } else if (row != NULL) {
        row->record.status = STATUS_SKIPPED;
      }
    }
  }
  if (jobs.count > 0) {
    progress_stage("counting instructions");
  }
  for (size_t i = 0; i < jobs.count + AT_ONCE; i++) {
    if (i >= AT_ONCE) {
      finish(study, &jobs.items[i - AT_ONCE]);
      progress_step(i - AT_ONCE + 1, jobs.count);
    }
    if (i < jobs.count) {
      start(&jobs.items[i]);
    }
  }
}
