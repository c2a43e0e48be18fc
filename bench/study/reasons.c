// The reasons for the differences that the report teaches, from `explain`. The times and the counts
// are the study's own, so a kernel or a reader only has to be sampled.
#include <math.h>

#include "explain/explain.h"
#include "language/submission.h"
#include "problem/probe.h"
#include "study/measurement.h"

// Some hundreds of samples. Short inputs rotate, as they do when they are timed.
static const double SAMPLED_MS = 50;
enum { ROTATED_VALUES = 1 << 16, MOST_SEEDS = 16 };

typedef struct Observed {
  const Row *row;
  Evidence evidence;
} Observed;

typedef LIST_OF(Observed) Observations;

static Evidence observe_part(Study *study, const Task *task, const Row *row) {
  const Key key = row->key;
  const Program *const part =
      FIND(each, task->parts,
           same_text(each->impl.name, key.impl) && same_text(each->reader.name, key.reader));
  const double runs = ceil(SAMPLED_MS / median(row->record.ms));
  const uint32_t rotated = SMALLER(ROTATED_VALUES / key.length + 1, MOST_SEEDS);
  const uint32_t seeds = (uint32_t)fmin(rotated, runs);
  const uint64_t passes = (uint64_t)ceil(runs / seeds);
  Subject *const timed =
      subject_on(task, part, workload_for(task, part, key.shape, key.length, seeds, passes),
                 plain_rules(task->outline.limits, 0));
  timed->record = row->record;
  const PartCounts counted = counts_for(study, task, part, key);
  return evidence_of_part(timed, counted.counts, (double)counted.length / key.length);
}

// Most are in two steps of their ladder.
static Evidence evidence_on(Study *study, const Task *task, const Row *row, Observations *known) {
  if (LOCATE(each, *known, each->row == row) == NULL) {
    const Observed observed = {row, observe_part(study, task, row)};
    APPEND(*known, observed);
  }
  return LOCATE(each, *known, each->row == row)->evidence;
}

// The same code with debugging information, and with the times of the row.
static const Subject *twin_with_lines(const Study *study, const Row *row) {
  const Measurement *const measurement = FIND(each, study->measurements, &each->row == row);
  Subject *const twin = NEW(Subject, measurement->subject);
  twin->program = rebuilt_with_lines(twin->task, twin->program);
  twin->test = task_case(twin->task, twin->input, twin->length, FIRST_SEED);
  return twin;
}

void find_reasons(Study *study, Tasks tasks) {
  Results *const results = study->results;
  Observations known = {0};
  progress_stage("finding the reasons for the differences");
  FOR_EACH(task, tasks) {
    const View view = {results, find_named(NAMED(results->outlines), task->outline.name)};
    FOR_EVERY(contest, explained_contests(view)) {
      const bool upset = clearly_faster(contest.baseline, contest.challenger);
      const Row *const slower = upset ? contest.challenger : contest.baseline;
      const Row *const faster = upset ? contest.baseline : contest.challenger;
      if (!clearly_faster(faster, slower) || has_error(task->error)) {
        continue;
      }
      const Explanation explanation =
          slower->key.kind == KIND_PROGRAM
              ? explain_programs(twin_with_lines(study, slower), twin_with_lines(study, faster))
              : weigh_evidence(evidence_on(study, task, slower, &known),
                               evidence_on(study, task, faster, &known));
      APPEND(results->reasons, reason_of(&explanation, slower->key, faster->key));
    }
  }
}
