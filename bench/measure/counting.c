#include "measure/counting.h"

#include "model/probe.h"
#include "model/run_folder.h"
#include "process/executable.h"
#include "process/pool.h"

// What valgrind may need beside twice the program's memory, and what it usually does.
enum { VALGRIND_KIB = 2 << 20, USUAL_VALGRIND_KIB = 128 << 10 };

static const double VALGRIND_SLOWDOWN = 200;
static const double VALGRIND_START_MS = 10000;

// Without the name of execve, callgrind cannot save its count before an exec.
static Words with_exec_named(Words words, const char *copy) {
  if (!copy_with_exec_symbol(words.items[0], copy)) {
    return words;
  }
  return words_joined(WORDS(copy), (Words){.items = words.items + 1, .count = words.count - 1});
}

Counting count_start(const Task *task, const Program *program, const Case *test, bool simulate,
                     double native_ms) {
  Counting counting = {.task = task,
                       .program = program,
                       .test = test,
                       .profile = scratch_path("profile"),
                       .command = run_command(task, program, test, false),
                       .subtracts_idle = simulate && program->part != PART_WHOLE};
  const Limits own = limits_for(task, test);
  RunLimits limits =
      stops_for(task, test, plain_rules(own, VALGRIND_START_MS + VALGRIND_SLOWDOWN * native_ms));
  limits.wall_ms = 2 * limits.cpu_ms;
  limits.memory_kib = 2 * own.memory_kib + VALGRIND_KIB;
  limits.any_cpu = true;
  counting.command.output = scratch_path("output");
  counting.copy = scratch_path("program");
  Command counted = counting.command;
  counted.environment = WORDS_AND(counted.environment, without_string_instructions());
  if (counting.subtracts_idle) {
    counted.words =
        words_joined(WORDS(counted.words.items[0], "--idle-child"),
                     (Words){.items = counted.words.items + 1, .count = counted.words.count - 1});
  }
  if (simulate) {
    counted.words = cachegrind_words(counted.words, counting.profile);
    counting.watch = -1;
  } else {
    counted.words =
        callgrind_words(with_exec_named(counted.words, counting.copy),
                        program->part != PART_WHOLE ? PROBE_FUNCTION : NULL, counting.profile);
    counting.watch = profiles_watch(counting.profile);
  }
  counting.launch = launch_start(&counted, limits);
  return counting;
}

Trial count_finish(Counting counting, Counts *counts) {
  const Run run = launch_wait(counting.launch);
  const bool restarted = profiles_were_restarted(counting.watch);
  const Trial trial =
      trial_of(&run, counting.task, counting.program, counting.test, &counting.command);
  if (trial.status != STATUS_OK ||
      !(counting.subtracts_idle ? profiles_read_difference(counting.profile, counts)
                                : profiles_read(counting.profile, counts))) {
    *counts = (Counts){0};
  }
  counts->several_processes |= restarted;
  remove_tree(counting.copy);
  remove_tree(counting.profile);
  remove_tree(counting.command.output);
  return trial;
}

void count_one(CountJob *job) {
  job->trial =
      count_run(job->task, job->program, job->test, job->simulate, job->native_ms, &job->counts);
}

uint64_t count_memory_kib(CountJobs jobs) {
  const uint64_t limit_kib =
      HIGHEST(uint64_t, job, jobs, limits_for(job.task, job.test).memory_kib);
  return limit_kib + USUAL_VALGRIND_KIB;
}

static void count_job(void *jobs, size_t index) { count_one((CountJob *)jobs + index); }

void count_all(CountJobs jobs) {
  pool_run((Jobs){.job = count_job,
                  .context = jobs.items,
                  .count = jobs.count,
                  .memory_kib = count_memory_kib(jobs)});
}
