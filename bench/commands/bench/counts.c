// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <string.h>
#include <unistd.h>

#include "commands/bench/measurement.h"
#include "model/probe.h"

// A reader's cost for each number is the same on any file that is long enough.
enum { READER_LENGTH = 50000 };

// No part takes longer at the length where it is counted.
static const double LONGEST_PART_MS = 3000;

typedef enum JobState { JOB_WAITING, JOB_RUNNING, JOB_DONE } JobState;

struct CountJob {
  Row *row;
  const Task *task;
  const Program *part;
  const Case *work;
  Counting counting;
  JobState state;
};

static void start(CountJob *job) {
  job->counting = count_start(job->task, job->part, job->work, true, LONGEST_PART_MS);
  job->state = JOB_RUNNING;
}

static void finish(Study *study, CountJob *job) {
  job->state = JOB_DONE;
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

// From the part's row at full size. One that was too slow to get that row comes first.
static double expected_ms(const Study *study, const CountJob *job) {
  Key key =
      outline_key(&job->task->outline, job->part->part == PART_KERNEL ? KIND_KERNEL : KIND_READER,
                  job->row->key.impl, job->row->key.reader);
  const Row *const timed = find_timed(study->results, key);
  return timed != NULL ? median(timed->record.ms) * job->row->key.length / key.length
                       : LONGEST_PART_MS;
}

void plan_counts(Study *study, Tasks tasks) {
  FOR_EACH(task, tasks) {
    FOR_EVERY(part, task->parts) {
      Key key = outline_key(&task->outline, KIND_COUNT, part->impl.name, part->reader.name);
      key.length = part->part == PART_KERNEL ? program_checked_length(task, part)
                                             : SMALLER(key.length, READER_LENGTH);
      Row *const row = study_wants(study, key) ? results_add(study->results, key) : NULL;
      if (row != NULL && program_countable(part)) {
        APPEND(study->count_jobs, NEW(CountJob, job_for(row, task, part)));
      } else if (row != NULL) {
        row->record.status = STATUS_SKIPPED;
      }
    }
  }
  SORT_BY(job, study->count_jobs, -expected_ms(study, job));
}

// Gives the number that are done.
static size_t advance(Study *study, size_t at_once) {
  FOR_EVERY(job, study->count_jobs) {
    if (job->state == JOB_RUNNING && launch_has_ended(&job->counting.launch)) {
      finish(study, job);
    }
  }
  FOR_EVERY(job, study->count_jobs) {
    if (job->state == JOB_WAITING &&
        COUNT(each, study->count_jobs, each->state == JOB_RUNNING) < at_once) {
      start(job);
    }
  }
  return COUNT(job, study->count_jobs, job->state == JOB_DONE);
}

static size_t usable_cpus(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

void count_on_spare_cpus(Study *study) { advance(study, usable_cpus() - 1); }

void finish_counts(Study *study) {
  enum { POLL_MICROSECONDS = 2000 };
  const size_t total = study->count_jobs.count;
  if (total > 0) {
    progress_stage("counting instructions");
  }
  for (size_t done; (done = advance(study, usable_cpus() + 1)) < total; usleep(POLL_MICROSECONDS)) {
    exit_if_interrupted();
    progress_step(done, total);
  }
}
