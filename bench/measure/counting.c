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

static RunLimits limits_under_valgrind(const CountJob *job) {
  const Limits own = limits_for(job->task, NULL, job->test);
  const double stop_ms = VALGRIND_START_MS + VALGRIND_SLOWDOWN * job->native_ms;
  RunLimits limits = stops_for(job->task, job->test, plain_rules(own, stop_ms));
  limits.wall_ms = 2 * limits.cpu_ms;
  limits.memory_kib = 2 * own.memory_kib + VALGRIND_KIB;
  limits.any_cpu = true;
  return limits;
}

// A child of the runner then skips the work, and its counts are taken off.
static bool subtracts_idle(const CountJob *job) {
  return job->simulate && job->program->part != PART_WHOLE;
}

static Words part_options(void) {
  return WORDS("--toggle-collect=" PROBE_FUNCTION, "--zero-before=" START_FUNCTION);
}

static Words words_under_valgrind(const CountJob *job, Words words, const char *profile,
                                  const char *copy) {
  if (subtracts_idle(job)) {
    words = words_joined(WORDS(words.items[0], "--idle-child"),
                         (Words){.items = words.items + 1, .count = words.count - 1});
  }
  if (job->simulate) {
    return cachegrind_words(words, profile);
  }
  return callgrind_words(with_exec_named(words, copy),
                         job->program->part != PART_WHOLE ? part_options() : (Words){0}, profile);
}

// Gives how many passes it made. Those of a test with a referee all add to the profile.
static size_t run_counted(CountJob *job, const Case *test, const char *profile, bool *restarted) {
  const char *const copy = scratch_path("program"); // of a stripped program, if it needs one
  const char *const output = scratch_path("output");
  const Case *pass = first_pass(test);
  size_t passes = 0;
  do {
    pass = passes++ > 0 ? next_pass(pass, job->trial.next_input) : pass;
    Command command = run_command(job->task, job->program, pass, false);
    command.output = output;
    command.environment = WORDS_AND(command.environment, without_string_instructions());
    command.words = words_under_valgrind(job, command.words, profile, copy);
    const int watch = job->simulate ? -1 : profiles_watch(profile);
    const Dialogue dialogue = run_pass(pass, &command, limits_under_valgrind(job), NULL);
    *restarted |= profiles_were_restarted(watch);
    job->trial = trial_of(&dialogue, job->task, job->program, pass, &command);
    remove_tree(copy);
  } while (job->trial.status == STATUS_OK && job->trial.next_input != NULL && test->pass == 0);
  end_passes(pass);
  remove_tree(output);
  return passes;
}

static const Case *case_to_count(const CountJob *job) {
  if (job->program->chooses_passes) {
    return one_call_on(job->task, job->program->part, job->test, 0);
  }
  const Rules rules = plain_rules(limits_for(job->task, job->program, job->test), 0);
  return reach_pass(job->task, job->program, job->test, rules, job->only_pass);
}

void count_one(CountJob *job) {
  const char *const profile = scratch_path("profile");
  bool restarted = false;
  const size_t passes = run_counted(job, case_to_count(job), profile, &restarted);
  const char *const listed =
      job->lists_addresses ? absolute_path(job->program->words.items[0]) : NULL;
  const bool is_counted = job->trial.status == STATUS_OK &&
                          (subtracts_idle(job) ? profiles_read_difference(profile, &job->counts)
                                               : profiles_read(profile, listed, &job->counts));
  if (!is_counted) {
    job->counts = (Counts){0};
  }
  job->counts.several_processes =
      restarted || (job->counts.several_processes && list_folder(profile).count > passes);
  remove_tree(profile);
}

uint64_t count_memory_kib(CountJobs jobs) {
  const uint64_t limit_kib =
      HIGHEST(uint64_t, job, jobs, limits_for(job.task, NULL, job.test).memory_kib);
  return limit_kib + USUAL_VALGRIND_KIB;
}

static void count_job(void *jobs, size_t index) { count_one((CountJob *)jobs + index); }

void count_all(CountJobs jobs) {
  pool_run((Jobs){.job = count_job,
                  .context = jobs.items,
                  .count = jobs.count,
                  .memory_kib = count_memory_kib(jobs)});
}
