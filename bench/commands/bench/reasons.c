// The reasons for the differences that the report teaches, from `explain`. The times and the counts
// are the study's own, so a kernel or a reader only has to be sampled.
#include <math.h>

#include "commands/bench/measurement.h"
#include "commands/explain/explain.h"
#include "load/language/submission.h"
#include "measure/workload.h"
#include "model/probe.h"

// Some hundreds of samples. Short inputs rotate, as they do when they are timed.
static const double SAMPLED_MS = 40;
enum { ROTATED_VALUES = 1 << 16, MOST_SEEDS = 16 };

// A difference that gets a reason.
typedef struct Difference {
  const Task *task;
  const Row *slower;
  const Row *faster;
} Difference;

typedef LIST_OF(Difference) Differences;

typedef struct SampledPart {
  const Row *row;
  const Cell *timed;
  Profile profile;
} SampledPart;

typedef LIST_OF(SampledPart) SampledParts;

static const Program *part_of(const Task *task, Key key) {
  FOR_EVERY(part, task->parts) {
    if (same_text(part->impl.name, key.impl) && same_text(part->reader.name, key.reader)) {
      return part;
    }
  }
  return NULL;
}

static const Case *work_to_sample(const Task *task, const Program *part, const Row *row) {
  const Key key = row->key;
  if (is_own_kernel(part)) {
    return timed_workload(task, part, key.shape, key.length, median(row->record.ms));
  }
  const double runs = ceil(SAMPLED_MS / median(row->record.ms));
  const uint32_t rotated = SMALLER(ROTATED_VALUES / key.length + 1, MOST_SEEDS);
  const uint32_t seeds = (uint32_t)fmin(rotated, runs);
  return workload_for(task, part, key.shape, key.length, seeds, (uint64_t)ceil(runs / seeds));
}

// With the times of the row.
static const Cell *cell_to_sample(const Task *task, const Row *row) {
  const Program *const part = part_of(task, row->key);
  Cell *const timed =
      cell_on(task, part, work_to_sample(task, part, row), plain_rules(task->outline.limits, 0));
  timed->record = row->record;
  return timed;
}

static const SampledPart *find_sampled(SampledParts parts, const Row *row) {
  FOR_EACH(part, parts) {
    if (part->row == row) {
      return part;
    }
  }
  return NULL;
}

typedef struct PartSampling {
  Differences differences;
  SampledParts parts;
} PartSampling;

// Most are in two steps of their ladder.
static void sample_once(SampledParts *parts, const Task *task, const Row *row) {
  if (row->key.kind != KIND_PROGRAM && !has_error(task->error) &&
      find_sampled(*parts, row) == NULL) {
    const Cell *const timed = cell_to_sample(task, row);
    const Profile profile = profile_of(timed, 0);
    APPEND(*parts, (SampledPart){.row = row, .timed = timed, .profile = profile});
  }
}

// One job, so that no two make the same input.
static void sample_parts(void *context, size_t index) {
  (void)index;
  PartSampling *const sampling = context;
  FOR_EACH(each, sampling->differences) {
    sample_once(&sampling->parts, each->task, each->slower);
    sample_once(&sampling->parts, each->task, each->faster);
  }
}

static Evidence evidence_on(Study *study, SampledParts parts, const Row *row) {
  const SampledPart *const part = find_sampled(parts, row);
  const PartCounts counted = counts_for(study, part->timed->task, part->timed->program, row->key);
  return evidence_of_part(part->timed, part->profile, counted.counts,
                          row->key.length > 0 ? (double)counted.length / row->key.length : 1);
}

// The same code with debugging information, and with the times of the row.
static const Cell *twin_with_lines(const Study *study, const Row *row) {
  Cell *const twin = NEW(Cell, find_measurement(study, row->key)->cell);
  twin->program = rebuilt_with_lines(twin->task, twin->program);
  twin->test = task_case(twin->task, twin->input, twin->length, FIRST_SEED);
  return twin;
}

static Differences clear_differences(const Results *results, Tasks tasks) {
  Differences differences = {0};
  FOR_EACH(task, tasks) {
    const View view = {results, find_named(NAMED(results->outlines), task->outline.name)};
    FOR_EVERY(contest, explained_contests(view)) {
      if (clearly_faster(contest.challenger, contest.baseline)) {
        APPEND(
            differences,
            (Difference){.task = task, .slower = contest.baseline, .faster = contest.challenger});
      } else if (clearly_faster(contest.baseline, contest.challenger)) {
        APPEND(
            differences,
            (Difference){.task = task, .slower = contest.challenger, .faster = contest.baseline});
      }
    }
  }
  return differences;
}

void find_reasons(Study *study, Tasks tasks) {
  PartSampling sampling = {.differences = clear_differences(study->results, tasks)};
  progress_stage("finding the reasons for the differences");
  count_parts(study, tasks, sample_parts, &sampling);
  const SampledParts parts = sampling.parts;
  FOR_EACH(each, sampling.differences) {
    if (has_error(each->task->error)) {
      continue;
    }
    const Explanation explanation = each->slower->key.kind == KIND_PROGRAM
                                        ? explain_programs(twin_with_lines(study, each->slower),
                                                           twin_with_lines(study, each->faster))
                                        : weigh_evidence(evidence_on(study, parts, each->slower),
                                                         evidence_on(study, parts, each->faster));
    APPEND(study->results->reasons, reason_of(&explanation, each->slower->key, each->faster->key));
  }
}
