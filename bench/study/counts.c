// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <string.h>

#include "problem/probe.h"
#include "study/measurement.h"

// A reader's cost for each number is the same on any file that is long enough. Several counts run
// at once, so that a long one leaves no core idle.
enum { READER_LENGTH = 50000, AT_ONCE = 4 };

// No part takes longer at the length where it is counted.
static const double LONGEST_PART_MS = 3000;

typedef struct CountJob {
  Row *row;
  const Task *task;
  const Program *part;
  const Case *work;
  Counting counting;
} CountJob;

static void start(CountJob *job) {
  job->counting = count_start(job->task, job->part, job->work, true, LONGEST_PART_MS);
}

static void finish(Study *study, const CountJob *job) {
  Row *const row = job->row;
  Counts counts;
  Trial trial = count_finish(job->counting, &counts);
  if (trial.status != STATUS_WRONG && counts.events[EVENT_INSTRUCTIONS] == 0) {
    trial = tool_gave_up("valgrind", row->key,
                         trial.status == STATUS_OK ? "counted nothing" : trial.complaint);
  }
  row->record = (Record){
      trial.status, .detail = trial.status != STATUS_OK ? format("%s", trial.complaint) : NULL};
  if (trial.status == STATUS_OK) {
    memcpy(row->events, counts.events, sizeof row->events);
    APPEND(study->counted, (PartCounts){job->part, row->key.length, counts});
  }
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
