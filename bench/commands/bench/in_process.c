// Kernels and readers alone: which of headroom-micro's benchmarks are timed, and how often.
#include <math.h>

#include "commands/bench/servers.h"
#include "measure/power_law.h"

static const Allowance REPEATED = {.least = INTERVAL_SAMPLES, .ms = 240, .most = ROUNDS / 2};
static const Allowance ON_A_CURVE = {.least = 1, .ms = 100, .most = INTERVAL_SAMPLES};

// Benchmarks are named KIND/PROBLEM/NAME/N, and digits/READER/DIGITS.
static Key key_of(const char *name, const Task *task) {
  const Words steps = split(name, "/");
  const Kind kind = (Kind)require_index(NAMED_ARRAY(kind_names), "kind", steps.items[0]);
  if (kind == KIND_DIGITS) {
    return digits_key(steps.items[1], steps.items[2]);
  }
  Key key = part_key(&task->outline, kind, steps.items[2]);
  key.length = (uint32_t)strtoul(steps.items[3], NULL, 10);
  return key;
}

static Allowance allowance_for(const Study *study, const Task *task, Key key) {
  if (task == NULL) {
    return words_contain(WORDS("mixed", "5", "9"), key.shape) ? AMONG_QUOTED : SHOWN;
  }
  if (is_compared(&task->outline, key)) {
    return key.length <= task->outline.length ? CHIEF : QUOTED;
  }
  if (key.length != task->outline.length) {
    return ON_A_CURVE;
  }
  // Of the readers, the report sets side by side those of the first problem.
  if (key.kind == KIND_READER && !same_text(key.problem, study->results->outlines.items->name)) {
    return SHOWN;
  }
  return key.kind == KIND_REPEATED ? REPEATED : CHIEF;
}

// Until it has a sample, it is taken to be too slow.
static double median_ms(const Measurement *measurement) {
  const Record *const record = &measurement->cell.record;
  return record_is_timed(record) ? median(record->ms) : INFINITY;
}

// A row that has begun goes on, so that its samples stay evenly spread.
static size_t as_allowed_if(const Cell *cell, bool is_wanted) {
  return is_wanted || cell->record.ms.count > 0 ? as_allowed(cell) : 0;
}

// A kernel that runs only once in a sample has no input that repeats.
static size_t if_it_repeats(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const Benchmark *const benchmark = measurement->context;
  return as_allowed_if(cell, median_ms(benchmark->at_full_size) < REPEATED_SAMPLE_MS);
}

// A curve ends where its kernel alone would be far over the time limit.
static size_t if_not_too_slow(const Cell *cell) {
  static const double MOST_LIMITS = 4;
  const Measurement *const measurement = cell->context;
  const Benchmark *const benchmark = measurement->context;
  const CostPoint full = {benchmark->at_full_size->row.key.length,
                          median_ms(benchmark->at_full_size)};
  const CostPoint shorter = {benchmark->shorter->row.key.length, median_ms(benchmark->shorter)};
  if (isinf(full.cost) || isinf(shorter.cost)) {
    return 0;
  }
  const double expected_ms =
      power_law_cost(power_law_between(shorter, full, 0), measurement->row.key.length);
  return as_allowed_if(cell, expected_ms <= MOST_LIMITS * cell->task->outline.limits.cpu_ms);
}

// A kernel's rows are planned in rising order of length.
static void choose_question(const Study *study, const Task *task, Measurement *measurement) {
  Benchmark *const benchmark = measurement->context;
  const Key key = measurement->row.key;
  FOR_EVERY(other, study->measurements) {
    Key kernel = outline_key(&task->outline, KIND_KERNEL, key.impl, NULL);
    if (same_key(other->row.key, kernel)) {
      benchmark->at_full_size = other;
    }
    kernel.length = SMALLER(other->row.key.length, kernel.length - 1);
    if (same_key(other->row.key, kernel)) {
      benchmark->shorter = other;
    }
  }
  if (benchmark->at_full_size != NULL && key.kind == KIND_REPEATED) {
    measurement->cell.question = if_it_repeats;
  } else if (benchmark->at_full_size != NULL && benchmark->shorter != NULL &&
             key.length > task->outline.length && !is_compared(&task->outline, key)) {
    measurement->cell.question = if_not_too_slow;
  }
}

static void plan_benchmark(Study *study, Server *server, const char *name, bool available,
                           const Task *task) {
  const Key key = key_of(name, task);
  const bool at_full_size = task != NULL && key.length == task->outline.length;
  if (!study_wants(study, key) ||
      (study->results->quick && (key.kind == KIND_REPEATED || !at_full_size))) {
    return;
  }
  Measurement *const measurement =
      add_measurement(study, task, NULL, key, allowance_for(study, task, key));
  measurement->context = NEW(Benchmark, {.name = name, .server = server});
  measurement->cell.instrument = time_in_process;
  measurement->cell.record.status = available ? STATUS_OK : STATUS_SKIPPED;
  if (task != NULL && key.impl != NULL) {
    choose_question(study, task, measurement);
  }
  if (available) {
    APPEND(server->names, name);
  }
}

bool has_parts(Tasks tasks) { return tasks.count > 0 && tasks.items[0].parts.count > 0; }

// headroom-micro lists a group on each line: its problem or "-", and then its benchmarks, with a
// "!" before each that this CPU cannot run.
void plan_parts(Study *study, Tasks tasks) {
  if (!has_parts(tasks)) {
    return;
  }
  const Words lines =
      split(tool_run(&(Command){.words = WORDS(sibling_program("headroom-micro"), "--groups")},
                     "libbenchmark-dev", tasks.items->error),
            "\n");
  FOR_EVERY(line, lines) {
    const Words words = split_blanks(line);
    const Task *const task = find_named(NAMED(tasks), words.items[0]);
    Server *const server = allocate(1, sizeof *server);
    study->block++;
    for (size_t i = 1; i < words.count && (task != NULL || same_text(words.items[0], "-")); i++) {
      const bool available = *words.items[i] != '!';
      plan_benchmark(study, server, words.items[i] + !available, available, task);
    }
    if (server->names.count > 0) {
      server_start(server);
    }
  }
}
