#include "process/runner.h"

#include <inttypes.h>

#include "base/files.h"

static Words launcher_words(const Command *command, RunLimits limits) {
  const uint64_t numbers[LAUNCH_LIMITS] = {
      [LAUNCH_CPU_US] = (uint64_t)(limits.cpu_ms * 1000),
      [LAUNCH_WALL_US] = (uint64_t)(limits.wall_ms * 1000),
      [LAUNCH_MEMORY_KIB] = limits.memory_kib,
      [LAUNCH_STACK_KIB] = limits.stack_kib,
      [LAUNCH_OUTPUT_KIB] = limits.output_kib,
  };
  Words words = WORDS(sibling_program("headroom-launch"));
  for (size_t i = 0; i < LAUNCH_LIMITS; i++) {
    APPEND(words, format("%" PRIu64, numbers[i]));
  }
  return words_joined(words, command->words);
}

Run run_measured(const Command *command, RunLimits limits) {
  limits.wall_ms = limits.wall_ms > 0 ? limits.wall_ms : 60000;
  Command launch = *command;
  launch.words = launcher_words(command, limits);
  launch.seconds = limits.wall_ms / 1000 + 30;
  launch.wants_channel = true;
  Run run = {.completion = process_run(&launch)};
  const Words fields = split_blanks(run.completion.report != NULL ? run.completion.report : "");
  if (!succeeded(&run.completion) || fields.count != REPORT_FIELDS) {
    fail(EXIT_TROUBLE, "cannot measure %s: its launcher %s", command->words.items[0],
         describe_ending(&run.completion));
  }
  uint64_t report[REPORT_FIELDS];
  for (size_t i = 0; i < REPORT_FIELDS; i++) {
    parse_unsigned(fields.items[i], &report[i]);
  }
  run.stop = (Stop)report[REPORT_STOP];
  run.cpu_ms = (double)report[REPORT_CPU_US] / 1000;
  run.wall_ms = (double)report[REPORT_WALL_US] / 1000;
  run.peak_kib = report[REPORT_PEAK_KIB];
  run.completion.start_error = (int)report[REPORT_START_ERROR];
  run.completion.signal = (int)report[REPORT_SIGNAL];
  run.completion.status = (int)report[REPORT_STATUS];
  run.completion.timed_out = run.stop == STOP_CPU || run.stop == STOP_WALL;
  return run;
}
