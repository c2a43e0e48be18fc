#include "measure/counting.h"

#include "model/probe.h"
#include "model/run_folder.h"
#include "process/executable.h"

enum { VALGRIND_KIB = 2 << 20 }; // what it may need beside twice the program's memory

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
  Counting counting = {task,
                       program,
                       test,
                       scratch_path("profile"),
                       .command = run_command(task, program, test, false),
                       .subtracts_idle = simulate && program->part != PART_WHOLE};
  RunLimits limits = stops_for(
      task, test,
      plain_rules(task->outline.limits, VALGRIND_START_MS + VALGRIND_SLOWDOWN * native_ms));
  limits.wall_ms = 2 * limits.cpu_ms;
  limits.memory_kib = 2 * task->outline.limits.memory_kib + VALGRIND_KIB;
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
  counted.words = simulate ? cachegrind_words(counted.words, counting.profile)
                           : callgrind_words(with_exec_named(counted.words, counting.copy),
                                             program->part != PART_WHOLE ? PROBE_FUNCTION : NULL,
                                             counting.profile);
  counting.watch = simulate ? -1 : profiles_watch(counting.profile);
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
