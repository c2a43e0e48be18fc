// The launcher takes the limits on its channel, and answers there with the run.
#include "process/launch.h"

#include <inttypes.h>

Process launch_start(const Command *command, RunLimits limits) {
  limits.wall_ms = limits.wall_ms > 0 ? limits.wall_ms : 60000;
  Command launch = *command;
  launch.words = words_joined(WORDS(sibling_program("headroom-launch")), command->words);
  launch.seconds = limits.wall_ms / 1000 + 30;
  launch.wants_channel = true;
  const Process launcher = process_start(&launch);
  process_send(&launcher, &limits, sizeof limits);
  return launcher;
}

Run launch_wait(Process launcher) {
  Run run = {0};
  const bool reported = process_receive(&launcher, &run, sizeof run);
  const Completion ending = process_wait(launcher);
  if (!reported) {
    fail(EXIT_TROUBLE, "cannot measure a program: its launcher %s", describe_ending(&ending));
  }
  run.completion.out = ending.out;
  run.completion.err = ending.err;
  return run;
}

Words fed_words(const Command *command, uint64_t stack_kib) {
  return words_joined(WORDS(sibling_program("headroom-launch"), "--feed", command->input,
                            format("%" PRIu64, stack_kib)),
                      command->words);
}
