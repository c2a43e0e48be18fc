// Instructions and simulated misses of every kernel and reader, by valgrind.
#include <inttypes.h>
#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "cpu_cap.h"
#include "problem/cases.h"
#include "process/callgrind.h"
#include "read/readers.h"
#include "study/study.h"

// A reader's cost for each number is the same on any file that is long enough.
enum { READER_LENGTH = 50000, AT_ONCE = 2 };

typedef struct Job {
  Row *row;
  Case test;
  const char *profile;
  Process process;
} Job;

typedef LIST_OF(Job) Jobs;

static void add_job(Study *study, Jobs *jobs, const Kit *kit, Key key, CpuLevel needs) {
  if (!study_wants(study, key)) {
    return;
  }
  Row *const row = results_row(&study->results, key);
  if (needs > cpu_level() || needs == CPU_AVX512) { // valgrind cannot run AVX-512
    row->status = STATUS_SKIPPED;
    return;
  }
  APPEND(*jobs,
         (Job){row, case_of_shape(kit, shape_named(kit, key.shape), key.length, DEFAULT_SEED),
               .profile = scratch_path("callgrind.out")});
}

static void start_job(Job *job) {
  const Key key = job->row->key;
  const Command command = callgrind_command(WORDS(sibling_program("headroom-probe"),
                                                  key.impl != NULL ? "kernel" : "reader",
                                                  key.problem, key_name(key), "1", job->test.path),
                                            job->profile, true);
  job->process = process_start(&command);
}

// A failure here says nothing of the code's speed, so it costs the study only these counts.
static void finish_job(const Job *job) {
  const Completion completion = process_wait(job->process);
  Row *const row = job->row;
  Counts counts;
  if (!succeeded(&completion) || !callgrind_read(job->profile, &counts)) {
    progress_clear();
    fprintf(stderr, "headroom: note: no counts for %s: valgrind %s\n", key_name(row->key),
            describe_ending(&completion));
    *row = (Row){row->key, STATUS_SKIPPED, .detail = "valgrind could not count it"};
  } else if (row->key.impl != NULL &&
             strstr(completion.out, format("answer %" PRId64 "\n", job->test.answer)) == NULL) {
    *row = (Row){row->key, STATUS_WRONG, .detail = "gave a wrong answer under valgrind"};
  } else {
    row->events[EVENT_INSTRUCTIONS] = counts.instructions;
    row->events[EVENT_BRANCH_MISSES] = counts.branch_misses;
    row->events[EVENT_L1_MISSES] = counts.l1_misses;
    row->events[EVENT_L2_MISSES] = counts.l2_misses;
  }
}

void study_counts(Study *study, const Kit *kit, const Subject *subject) {
  const Problem *const problem = kit->problem;
  Jobs jobs = {0};
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    Key key = subject_key(subject, KIND_COUNT, impl->name, NULL);
    key.length = impl_checked_length(problem, impl);
    add_job(study, &jobs, kit, key, impl->needs);
  }
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    Key key = subject_key(subject, KIND_COUNT, NULL, reader->name);
    key.length = key.length < READER_LENGTH ? key.length : READER_LENGTH;
    add_job(study, &jobs, kit, key, reader->needs);
  }
  // Counts do not depend on what else is running, so jobs overlap.
  for (size_t i = 0; i < jobs.count + AT_ONCE; i++) {
    if (i >= AT_ONCE) {
      finish_job(&jobs.items[i - AT_ONCE]);
      progress_step(i - AT_ONCE + 1, jobs.count);
    }
    if (i < jobs.count) {
      start_job(&jobs.items[i]);
    }
  }
}
