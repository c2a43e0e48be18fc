// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <string.h>

#include "commands/bench/measurement.h"
#include "model/probe.h"

// A reader's cost for each number is the same on any file that is long enough.
enum { READER_LENGTH = 50000 };

// No part takes longer at the length where it is counted.
static const double LONGEST_PART_MS = 3000;

// A count, and the row that gets it.
typedef struct RowCount {
  Row *row;
  CountJob job;
} RowCount;

typedef LIST_OF(RowCount) RowCounts;

static RowCount count_for(Row *row, const Task *task, const Program *part) {
  const Case *const work = workload_for(task, part, row->key.shape, row->key.length, 1, 1);
  return (RowCount){.row = row,
                    .job = {.task = task,
                            .program = part,
                            .test = work,
                            .simulate = true,
                            .native_ms = LONGEST_PART_MS}};
}

static void record_count(Study *study, const RowCount *count) {
  Row *const row = count->row;
  const CountJob *const job = &count->job;
  Trial trial = job->trial;
  if (trial.status != STATUS_WRONG && counted_instructions(job) == 0) {
    trial = tool_gave_up("valgrind", row->key,
                         trial.status == STATUS_OK ? "counted nothing" : trial.complaint);
  }
  row->record.status = trial.status;
  if (trial.status != STATUS_OK) {
    row->record.detail = trial.complaint;
    return;
  }
  memcpy(row->events, job->counts.events, sizeof row->events);
  APPEND(study->counted,
         (PartCounts){.part = job->program, .length = row->key.length, .counts = job->counts});
}

static const PartCounts *known_counts(const Study *study, const Program *part, Key key) {
  FOR_EACH(known, study->counted) {
    if (known->part == part && (part->part == PART_READER || known->length == key.length)) {
      return known;
    }
  }
  return NULL;
}

PartCounts counts_for(Study *study, const Task *task, const Program *part, Key key) {
  if (known_counts(study, part, key) == NULL && program_countable(part)) {
    RowCount count = count_for(NEW(Row, {.key = key}), task, part);
    count_one(&count.job);
    record_count(study, &count);
  }
  const PartCounts *const known = known_counts(study, part, key);
  return known != NULL ? *known : (PartCounts){.part = part, .length = key.length};
}

// From the part's row at full size. One that was too slow to get that row comes first.
static double expected_ms(const Study *study, const RowCount *count) {
  const Key own = count->row->key;
  const Kind kind = count->job.program->part == PART_KERNEL ? KIND_KERNEL : KIND_READER;
  const Key key = outline_key(&count->job.task->outline, kind, own.impl, own.reader);
  const Row *const timed = find_timed(study->results, key);
  return timed != NULL ? median(timed->record.ms) * own.length / LARGER(key.length, 1)
                       : LONGEST_PART_MS;
}

static Key count_key(const Study *study, const Task *task, const Program *part) {
  const View view = {study->results,
                     find_named(NAMED(study->results->outlines), task->outline.name)};
  Key key = outline_key(view.outline, KIND_COUNT, part->impl.name, part->reader.name);
  if (is_own_kernel(part)) {
    key.length = longest_explained(view, part->impl.name)->key.length;
  } else if (part->part == PART_KERNEL) {
    key.length = program_checked_length(task, part);
  } else {
    key.length = SMALLER(key.length, READER_LENGTH);
  }
  return key;
}

// The longest first.
static RowCounts plan_counts(Study *study, Tasks tasks) {
  RowCounts counts = {0};
  FOR_EACH(task, tasks) {
    FOR_EVERY(part, task->parts) {
      const Key key = count_key(study, task, part);
      if (!study_wants(study, key)) {
        continue;
      }
      Row *const row = results_add(study->results, key);
      if (program_countable(part)) {
        APPEND(counts, count_for(row, task, part));
      } else {
        row->record.status = STATUS_SKIPPED;
      }
    }
  }
  SORT_BY(count, counts, -expected_ms(study, &count));
  return counts;
}

typedef struct PoolWork {
  Job *other_work; // the first job
  void *context;
  RowCounts counts;
} PoolWork;

static void do_job(void *context, size_t index) {
  const PoolWork *const work = context;
  if (index == 0) {
    work->other_work(work->context, index);
  } else {
    count_one(&work->counts.items[index - 1].job);
  }
}

void count_parts(Study *study, Tasks tasks, Job *other_work, void *context) {
  PoolWork work = {
      .other_work = other_work, .context = context, .counts = plan_counts(study, tasks)};
  const CountJobs jobs = MAP(CountJobs, count, work.counts, count.job);
  pool_run((Jobs){.job = do_job,
                  .context = &work,
                  .count = 1 + jobs.count,
                  .memory_kib = count_memory_kib(jobs),
                  .shows_progress = jobs.count > 0});
  FOR_EACH(count, work.counts) {
    record_count(study, count);
  }
}
