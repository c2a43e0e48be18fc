// Instructions and simulated misses of every kernel and reader, by valgrind.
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

static void finish(const CountJob *job) {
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
  for (size_t event = 0; event < EVENTS && trial.status == STATUS_OK; event++) {
    row->events[event] = busy.events[event] - SMALLER(idle.events[event], busy.events[event]);
  }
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
        APPEND(jobs, (CountJob){row, task, part,
                                .work = workload_for(task, part, key.shape, key.length, 1, 1)});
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
      finish(&jobs.items[i - AT_ONCE]);
      progress_step(i - AT_ONCE + 1, jobs.count);
    }
    if (i < jobs.count) {
      start(&jobs.items[i]);
    }
  }
}
