#include "measure/workload.h"

#include <math.h>
#include <string.h>

#include "base/digest_map.h"
#include "model/probe.h"
#include "process/file_facts.h"
#include "process/pool.h"

// More values than this have too many branches to learn, and so has a pass that takes this long.
static const double ROTATED_VALUES = 1 << 16;
static const double PASS_MS = 10;
static const double LEARNED_VALUES = 20000; // with fewer, a recent CPU learns many of them
static const double BYTES_A_VALUE = 6;
static const double MOST_SEEDS = 512;
static const double MOST_SEEDS_IN_OLD_PROBES = 16;
static const double CLOSE_FACTOR = 10;
// A slow generator gets the first time, or the second while there are only a few values.
static const double GENERATING_SECONDS = 1.5;
static const double MOST_GENERATING_SECONDS = 4;
enum { FEW_VALUES = 8000, SMALL_TEST_BYTES = 1000, MOST_SMALL_TESTS = 100 };

typedef struct SeedMaking {
  const Task *task;
  const Case *first;
  uint32_t sure; // so many are made, however long they take
  double started;
  uint32_t made; // the pool starts its jobs in order, so these are the first seeds
} SeedMaking;

static bool are_few(uint64_t seeds, uint32_t length) { return seeds * length < FEW_VALUES; }

static void make_seed(void *context, size_t index) {
  SeedMaking *const making = context;
  const Case *const first = making->first;
  const double seconds =
      are_few(index, first->length) ? MOST_GENERATING_SECONDS : GENERATING_SECONDS;
  if (index == making->made &&
      (index < making->sure || seconds_now() < making->started + seconds)) {
    making->made++;
    task_case(making->task, first->shape, first->length, FIRST_SEED + index);
  }
}

// How many there was time for. That is remembered with the inputs, or each later call would have
// time for more, and so measure something else.
static uint32_t make_seeds(const Task *task, const Case *first, uint32_t wanted) {
  static DigestMap known;
  const bool remembers = task->screening == SCREEN_OR_RECALL;
  const StoreKey key = {.table = digest_text(0, format("seeds of %s", first->shape)),
                        .entry = digest_number(digest_contents(first->path), first->length)};
  const uint64_t own_key = digest_number(key.table, key.entry);
  uint64_t most = 0;
  const char *const kept = remembers ? store_recall(key).bytes : NULL;
  const bool is_known =
      map_find(&known, own_key, &most) || (kept != NULL && parse_unsigned(kept, &most));
  const uint32_t count = is_known ? (uint32_t)SMALLER(most, wanted) : wanted;
  SeedMaking making = {
      .task = task, .first = first, .sure = is_known ? count : 2, .started = seconds_now()};
  pool_run((Jobs){.job = make_seed, .context = &making, .count = count});
  if (making.made == count || has_error(task->error)) {
    return making.made;
  }
  map_put(&known, own_key, making.made);
  if (remembers) {
    const char *const text = format("%u", making.made);
    store_keep(key,
               (Stored){.bytes = text, .size = strlen(text), .dependencies = DEPENDENCIES_NONE});
  }
  return making.made;
}

static uint32_t useful_seeds(uint32_t length, double once_ms, double pass_ms, double most) {
  return (uint32_t)fmin(fmin(ceil(pass_ms / once_ms), ceil(ROTATED_VALUES / fmax(length, 1))),
                        most);
}

// Even a long call gets two, since the runner's checks for state need them.
static const Case *rotation_for(const Task *task, const Program *part, const char *shape,
                                uint32_t length, double once_ms) {
  const Case *const first = task_case(task, shape, length, FIRST_SEED);
  if (first->shape == NULL || first->answer == NULL || has_error(task->error)) {
    return workload_for(task, part, shape, length, 1, CHOSEN_PASSES);
  }
  const uint32_t useful = useful_seeds(length, once_ms, PASS_MS, MOST_SEEDS);
  const uint32_t seeds = make_seeds(task, first, LARGER(useful, 2));
  Case *const work = NEW(Case, *workload_for(task, part, shape, length, seeds, CHOSEN_PASSES));
  work->is_short_rotation = seeds * once_ms < PASS_MS && (double)seeds * length < LEARNED_VALUES;
  return work;
}

const Case *timed_workload(const Task *task, const Program *part, const char *shape,
                           uint32_t length, double once_ms) {
  if (part->chooses_passes) {
    return rotation_for(task, part, shape, length, once_ms);
  }
  const uint32_t seeds = useful_seeds(length, once_ms, WORKLOAD_MS, MOST_SEEDS_IN_OLD_PROBES);
  const Case *const once = workload_for(task, part, shape, length, seeds, 1);
  const Rules rules = plain_rules(task->outline.limits, 0);
  const double pass_ms = once_ms < WORKLOAD_MS
                             ? seeds * sampled(cell_on(task, part, once, rules))->last.ms
                             : WORKLOAD_MS;
  return workload_for(task, part, shape, length, seeds, (uint64_t)ceil(WORKLOAD_MS / pass_ms));
}

// From the fastest up, they fall into classes. Gives the longest time in the class of `own_ms`.
static double longest_of_class(double own_ms, Cells rivals) {
  const Samples times = MAP(Samples, rival, rivals, cell_ms(rival));
  SORT_BY(ms, times, ms);
  double least_ms = 0;
  double longest_ms = own_ms;
  FOR_EVERY(ms, times) {
    const bool starts_class = ms > CLOSE_FACTOR * least_ms;
    if (starts_class && ms > own_ms) {
      break;
    }
    least_ms = starts_class ? ms : least_ms;
    longest_ms = fmax(longest_ms, ms);
  }
  return longest_ms;
}

const Case *workload_among(const Cell *own, Cells rivals) {
  const Case *const first = own->test;
  if (first->shape == NULL) {
    Case *const work =
        workload_of(own->task, own->program->part, only_case(turn_of(first, 0)), CHOSEN_PASSES);
    work->is_short_rotation = (double)file_size(first->path) < BYTES_A_VALUE * LEARNED_VALUES;
    return work;
  }
  Case *const work = NEW(Case, *timed_workload(own->task, own->program, first->shape, first->length,
                                               longest_of_class(cell_ms(own), rivals)));
  work->name = first->name;
  work->group = first->group;
  return work;
}

Cases small_kernel_checks(const Task *task) {
  Cases turns = {0};
  APPEND_ALL(turns, task_small_cases(task));
  FOR_EVERY(test, task->tests) {
    if (turns.count < MOST_SMALL_TESTS && file_size(test->path) <= SMALL_TEST_BYTES) {
      APPEND(turns, test);
    }
  }
  if (turns.count == 0 || has_error(task->error)) {
    return (Cases){0};
  }
  Case *const work = workload_of(task, PART_KERNEL, turns, CHOSEN_PASSES);
  work->name = "small inputs";
  work->group = GROUP_RANDOM;
  work->shape = NULL;
  work->length = 0;
  return only_case(work);
}

Cases kernel_tests(const Task *task, const Program *program) {
  (void)program;
  Cases tests = small_kernel_checks(task);
  FOR_EVERY(test, task_full_tests(task, NULL)) {
    if (test->shape == NULL) {
      APPEND(tests, test);
      continue;
    }
    Case *const work = NEW(Case, *rotation_for(task, task->usual, test->shape, test->length, 0));
    work->name = test->name;
    work->group = test->group;
    APPEND(tests, work);
  }
  return tests;
}

Words describe_short_rotations(Cases workloads) {
  const Case *largest = NULL;
  FOR_EVERY(work, workloads) {
    if (work->is_short_rotation && (largest == NULL || work->length > largest->length)) {
      largest = work;
    }
  }
  if (largest == NULL) {
    return (Words){0};
  }
  if (largest->shape == NULL) {
    return WORDS(
        "A given test is timed again and again. The CPU may learn the branches of a small one, "
        "which favours code with branches. A generator gives inputs that take turns.");
  }
  return WORDS(
      format("At N = %s, %s inputs took turns. The CPU may learn the branches of so little data, "
             "which favours code with branches.%s",
             show_count(largest->length), show_count(largest->turns.count),
             (double)largest->turns.count < MOST_SEEDS ? " A faster generator gives more." : ""));
}
