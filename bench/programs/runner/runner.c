#include "programs/runner/runner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

double runner_clock_ns(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

// The thread's clock: the process's moves only at each tick while a CPU timer is armed.
static double cpu_ns(void) { return runner_clock_ns(CLOCK_THREAD_CPUTIME_ID); }

Rotation runner_rotation(uint64_t (*call)(const void *input), const void *inputs, size_t input_size,
                         size_t count) {
  uint64_t *const answers = calloc(count, sizeof *answers);
  if (answers == NULL) {
    runner_refuse("the answers", strerror(errno));
  }
  return (Rotation){
      .call = call, .inputs = inputs, .input_size = input_size, .count = count, .answers = answers};
}

bool probe_measured(Rotation *rotation, uint64_t calls);
bool probe_measured(Rotation *rotation, uint64_t calls) {
  for (; calls > 0; calls--) {
    const size_t turn = rotation->next;
    const uint64_t answer =
        rotation->call((const char *)rotation->inputs + turn * rotation->input_size);
    if (turn == rotation->answered) {
      rotation->answers[rotation->answered++] = answer;
    } else if (answer != rotation->answers[turn]) {
      return false;
    }
    rotation->next = turn + 1 < rotation->count ? turn + 1 : 0;
  }
  for (uint64_t left = rotation->spins; left > 0; left--) {
    __asm__ volatile("");
  }
  return true;
}

// Through a volatile pointer, so that the compiler can neither inline nor rename it.
bool (*volatile const runner_call_in_turn)(Rotation *rotation, uint64_t calls) = probe_measured;

void runner_call(Rotation *rotation, uint64_t calls) {
  if (!runner_call_in_turn(rotation, calls)) {
    runner_fault("state", "it gave another answer when it got the same input again");
  }
}

static void reply_answer(const Rotation *rotation, size_t turn) {
  if (rotation->is_signed) {
    runner_reply("answer %" PRId64 "\n", (int64_t)rotation->answers[turn]);
  } else {
    runner_reply("answer %" PRIu64 "\n", rotation->answers[turn]);
  }
}

void runner_reply_timing(Timing timing) {
  runner_reply("cpu_ns %" PRIu64 "\ncalls %" PRIu64 "\n", timing.ns > 1 ? (uint64_t)timing.ns : 1,
               timing.calls);
}

// What an idle child is a copy of; NULL unless the request asks for one.
static const Rotation *idle_rotation;

static void reply_passes(const Rotation *rotation, Timing timing) {
  for (size_t turn = 0; turn < rotation->count; turn++) {
    reply_answer(rotation, turn);
  }
  runner_reply_timing(timing);
}

// The child ends as its parent will, and the parent goes on after that.
void runner_end_idle_part(void) {
  if (idle_rotation == NULL) {
    return;
  }
  const pid_t child = fork();
  if (child == 0) {
    runner_silence_reply();
    reply_passes(idle_rotation, (Timing){.ns = cpu_ns(), .calls = 1});
    _exit(0);
  }
  if (child < 0 || waitpid(child, NULL, 0) != child) {
    runner_refuse("--idle-child", strerror(errno));
  }
}

void runner_make_passes(Rotation *rotation, const Request *request) {
  const uint64_t calls = request->passes * rotation->count;
  rotation->spins = request->spins;
  idle_rotation = request->idle_child ? rotation : NULL;
  runner_end_idle_part();
  const double started = cpu_ns();
  runner_call(rotation, calls);
  double spent = cpu_ns() - started;
  const double stalled = spent + spent * (double)request->stall_percent / 100;
  while (spent < stalled) {
    spent = cpu_ns() - started;
  }
  reply_passes(rotation, (Timing){.ns = spent, .calls = calls});
  if (request->idle_child) {
    _exit(0);
  }
}

static const double MOST_PAGE_FAULT_NS = 30000;

static int64_t page_faults(void) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

void runner_first_call(Rotation *rotation) {
  const size_t turn = rotation->next = rotation->answered;
  const int64_t faults = page_faults();
  const double started = cpu_ns();
  runner_call(rotation, 1);
  const double spent = cpu_ns() - started;
  const double own_ns = spent - MOST_PAGE_FAULT_NS * (double)(page_faults() - faults);
  if (turn == 1 || (turn > 1 && own_ns < rotation->least_first_ns)) {
    rotation->least_first_ns = own_ns;
  }
  rotation->first_pass_ns += spent;
  reply_answer(rotation, turn);
}

typedef struct TimedPasses {
  Rotation *rotation;
  uint64_t calls; // in Google Benchmark's last run, which is the one that it reports
} TimedPasses;

static uint64_t prepare_passes(void *context) {
  Rotation *const rotation = ((TimedPasses *)context)->rotation;
  if (rotation->before_timing != NULL) {
    rotation->before_timing(rotation);
  }
  return 0;
}

static void make_timed_passes(void *context, uint64_t passes) {
  TimedPasses *const timed = context;
  timed->calls = passes * timed->rotation->count;
  runner_call(timed->rotation, timed->calls);
}

Timing runner_time(Rotation *rotation, MicroTimer *timer, double seconds) {
  while (rotation->answered < rotation->count && rotation->first_pass_ns < LONG_CALL_NS) {
    runner_first_call(rotation);
  }
  rotation->count = rotation->answered;
  rotation->next = 0;
  if (rotation->count == 1 && rotation->first_pass_ns >= LONG_CALL_NS) {
    return (Timing){.ns = rotation->first_pass_ns, .calls = 1};
  }
  TimedPasses timed = {.rotation = rotation};
  const struct MicroBenchmark benchmark = {
      .name = "kernel", .context = &timed, .prepare = prepare_passes, .run = make_timed_passes};
  const double call_ns = 1e6 * timer(benchmark, seconds) / (double)rotation->count;
  return (Timing){.ns = call_ns * (double)timed.calls, .calls = timed.calls};
}
