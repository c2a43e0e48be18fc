#include "measure/trial.h"

#include <fcntl.h>
#include <math.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "problem/contest_files.h"

enum {
  LEAST_STOP_MS = 250,         // however tight the limit, growth needs runs that can be timed
  MOST_OVERRUN_MS = 1000,      // however loose the limit, nobody waits for five times it
  WALL_GRACE_MS = 500,         // for a busy machine
  MEMORY_OVERRUN_KIB = 262144, // room to see how far over a program goes
  LEAST_STACK_KIB = 128,       // with less, the kernel may not start a program at all
  FLOOD_BYTES = 1 << 20,
};

Rules rules_of(Limits limits, double slowdown) {
  const double stop_ms =
      fmin(STOP_FACTOR * limits.cpu_ms, limits.cpu_ms + MOST_OVERRUN_MS * slowdown);
  return (Rules){limits, slowdown, fmax(stop_ms, LEAST_STOP_MS * slowdown),
                 .stack_kib =
                     limits.memory_kib > LEAST_STACK_KIB ? limits.memory_kib : LEAST_STACK_KIB};
}

// A copy and not a link, since a program may open its input for writing by mistake.
static void copy_input(const char *from, const char *to) {
  const int source = open(from, O_RDONLY | O_CLOEXEC);
  const int copy = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  ssize_t sent = source < 0 || copy < 0 ? -1 : 1;
  while (sent > 0) {
    sent = sendfile(copy, source, NULL, INPUT_CEILING);
  }
  if (sent < 0 || close(copy) != 0) {
    fail_errno("cannot write %s", to);
  }
  close(source);
}

// Returns the path of the first copy.
static const char *lay_out_input(const Problem *problem, const Case *test, const char *folder) {
  make_folders(folder);
  const Words names = contest_files(problem, ".in");
  const char *const first = path_join(folder, format("%s.in", problem->file_stems[0]));
  copy_input(test->path, first);
  for (size_t i = 1; i < names.count; i++) {
    if (link(first, path_join(folder, names.items[i])) != 0) {
      copy_input(test->path, path_join(folder, names.items[i]));
    }
  }
  return first;
}

static void collect_files(Trial *trial, const Problem *problem, const char *folder) {
  const Words names = is_folder(folder) ? list_folder(folder) : (Words){0};
  FOR_EACH(name, names) {
    const char *const path = path_join(folder, *name);
    if (words_contain(contest_files(problem, ".out"), *name) && is_file(path)) {
      trial->answer_file = *name;
      trial->run.completion.out = read_file(path);
      trial->run.completion.out_size = file_size(path);
    } else if (!words_contain(contest_files(problem, ".in"), *name)) {
      APPEND(trial->other_files, *name);
    }
  }
}

static Verdict verdict_on(const Trial *trial, const Case *test, Limits limits) {
  const Run *const run = &trial->run;
  const Verdict memory = memory_verdict(run->peak_kib, limits);
  if (trial->flooded) {
    return VERDICT_WA;
  }
  if (run->stop == STOP_MEMORY || run->completion.timed_out) {
    return worse_verdict(memory, VERDICT_TLE);
  }
  if (!trial_answered(trial, test)) {
    return succeeded(&run->completion) ? VERDICT_WA : VERDICT_RE;
  }
  double cpu_ms = trial->cpu_ms;
  return worse_verdict(memory, time_verdict((Samples){&cpu_ms, 1}, limits));
}

Trial trial_run(const Solution *solution, const Case *test, Rules rules) {
  const char *const folder = scratch_path("run");
  const char *const input = lay_out_input(solution->kit->problem, test, folder);
  const Command command = {solution->words, folder, rules.files_only ? NULL : input,
                           .environment = WORDS(format("TMPDIR=%s", folder))};
  const double stop_here_ms = rules.stop_ms / rules.slowdown;
  const RunLimits stops = {stop_here_ms, 2 * stop_here_ms + WALL_GRACE_MS,
                           rules.limits.memory_kib + MEMORY_OVERRUN_KIB, rules.stack_kib,
                           OUTPUT_LIMIT_KIB};
  Trial trial = {.run = run_measured(&command, stops)};
  if (trial.run.completion.start_error != 0) {
    fail(EXIT_TROUBLE, "%s%s %s", solution->name,
         solution->interpreted ? format(": its interpreter, %s,", solution->words.items[0]) : "",
         describe_ending(&trial.run.completion));
  }
  collect_files(&trial, solution->kit->problem, folder);
  remove_tree(folder);
  trial.cpu_ms = trial.run.cpu_ms * rules.slowdown;
  trial.flooded = trial.run.completion.out_size >= FLOOD_BYTES;
  trial.verdict = verdict_on(&trial, test, rules.limits);
  return trial;
}

bool trial_answered(const Trial *trial, const Case *test) {
  return run_answered(&trial->run, test->answer);
}

bool trial_stalled(const Trial *trial, Rules rules) {
  return trial->run.stop == STOP_WALL && trial->cpu_ms <= rules.limits.cpu_ms;
}
