// Kernels and readers alone. Each group that shares its inputs has a headroom-micro, which stays
// alive through the study and times one benchmark whenever the sampler asks.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "study/measurement.h"

static const Allowance REPEATED = {INTERVAL_SAMPLES, 240, ROUNDS / 2};
static const Allowance ON_A_CURVE = {1, 100, INTERVAL_SAMPLES};

typedef struct Server {
  Words names; // of its benchmarks
  Process process;
  bool failed;
} Server;

typedef struct Benchmark {
  const char *name;
  Server *server;
  const Measurement *shorter[2]; // past full size: its kernel at full size, and just below that
} Benchmark;

static LIST_OF(Server *) running;

// The library takes flags from the environment too. Its scratch files go inside ours.
static Words micro_environment(void) {
  Words settings = WORDS(format("TMPDIR=%s", scratch_folder()));
  for (char **setting = environ; *setting != NULL; setting++) {
    if (starts_with(*setting, "BENCHMARK_")) {
      APPEND(settings, copy_text(*setting, strcspn(*setting, "=")));
    }
  }
  return settings;
}

static void start(Server *server) {
  server->process = process_start(
      &(Command){words_joined(WORDS(sibling_program("headroom-micro"), "--serve"), server->names),
                 .environment = micro_environment(), .wants_channel = true});
  APPEND(running, server);
}

// One that is ready answers even an empty name.
void await_parts(void) {
  FOR_EVERY(server, running) {
    process_send(&server->process, "", 1);
    process_receive(&server->process, (double[2]){0}, sizeof(double[2]));
  }
}

static Trial ask(Server *server, Measurement *measurement, const char *name) {
  double reply[2];
  process_send(&server->process, name, strlen(name) + 1);
  if (process_receive(&server->process, reply, sizeof reply)) {
    measurement->row.bytes = (uint64_t)reply[1];
    return (Trial){.ms = reply[0]};
  }
  server->failed = true;
  const Completion ending = process_wait(server->process);
  if (ending.status == EXIT_CHECK_FAILED) {
    return (Trial){STATUS_WRONG, .complaint = "gave a wrong answer in process"};
  }
  return ending.signal != 0
             ? (Trial){STATUS_CRASHED, .complaint = "crashed in process"}
             : tool_gave_up("headroom-micro", measurement->row.key, describe_ending(&ending));
}

// One benchmark may have spoilt a server for another, so after a failure each gets its own.
static Trial time_in_process(const Subject *subject) {
  Measurement *const measurement = subject->context;
  Benchmark *const benchmark = measurement->context;
  if (!benchmark->server->failed) {
    const Trial trial = ask(benchmark->server, measurement, benchmark->name);
    if (!benchmark->server->failed || benchmark->server->names.count == 1) {
      return trial;
    }
  }
  benchmark->server = NEW(Server, {.names = WORDS(benchmark->name)});
  start(benchmark->server);
  return ask(benchmark->server, measurement, benchmark->name);
}

void stop_parts(void) {
  FOR_EVERY(server, running) {
    if (!server->failed) {
      process_wait(server->process);
    }
  }
  running.count = 0;
}

// Benchmarks are named KIND/PROBLEM/NAME/N, and digits/READER/DIGITS.
static Key key_of(const char *name, const Task *task) {
  const Words steps = split(name, "/");
  const Kind kind = (Kind)require_index(NAMED_ARRAY(kind_names), "kind", steps.items[0]);
  if (kind == KIND_DIGITS) {
    return digits_key(steps.items[1], steps.items[2]);
  }
  Key key = outline_key(&task->outline, kind, kind != KIND_READER ? steps.items[2] : NULL,
                        kind == KIND_READER ? steps.items[2] : NULL);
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
  // Of the readers, the report sets side by side those of the first problem.
  const bool quoted =
      key.kind != KIND_READER || same_text(key.problem, study->results->outlines.items->name);
  return key.length != task->outline.length ? ON_A_CURVE
         : !quoted                          ? SHOWN
         : key.kind == KIND_REPEATED        ? REPEATED
                                            : CHIEF;
}

// A curve ends where its kernel would run past the time at which a whole program is stopped.
static size_t if_not_too_slow(const Subject *subject) {
  const Measurement *const measurement = subject->context;
  const Benchmark *const benchmark = measurement->context;
  double lengths[2];
  double times[2];
  for (size_t i = 0; i < 2; i++) {
    if (!record_is_timed(&benchmark->shorter[i]->subject.record)) {
      return 0;
    }
    lengths[i] = benchmark->shorter[i]->row.key.length;
    times[i] = quantile(benchmark->shorter[i]->subject.record.ms, 0);
  }
  const double exponent = fit_exponent((Samples){lengths, 2}, (Samples){times, 2});
  const double expected_ms = times[0] * pow(measurement->row.key.length / lengths[0], exponent);
  return expected_ms <= stopping_ms(subject->task->outline.limits) ? as_allowed(subject) : 0;
}

static void limit_curve(const Study *study, Measurement *point) {
  Benchmark *const benchmark = point->context;
  FOR_EVERY(other, study->measurements) {
    Key key = point->row.key;
    key.length = other->row.key.length;
    if (same_key(key, other->row.key) && key.length <= point->subject.task->outline.length) {
      benchmark->shorter[1] = benchmark->shorter[0];
      benchmark->shorter[0] = other;
    }
  }
  point->subject.question = benchmark->shorter[1] != NULL ? if_not_too_slow : as_allowed;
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
  measurement->context = NEW(Benchmark, {name, .server = server});
  measurement->subject.instrument = time_in_process;
  measurement->subject.record.status = available ? STATUS_OK : STATUS_SKIPPED;
  if (task != NULL && key.length > task->outline.length && !is_compared(&task->outline, key)) {
    limit_curve(study, measurement);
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
      start(server);
    }
  }
}
