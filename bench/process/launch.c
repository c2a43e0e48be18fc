// A launcher is kept for the next run, since starting one costs as much as a short run itself.
#include "process/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#include "process/dependencies.h"
#include "process/launch_request.h"
#include "process/pool.h"

enum { MOST_IDLE = 64 };

static Process idle[MOST_IDLE];
static size_t idle_count;

static Process take_launcher(cpu_set_t cpus) {
  const Process launcher =
      idle_count > 0 ? idle[--idle_count]
                     : process_start(&(Command){.words = WORDS(sibling_program("headroom-launch")),
                                                .wants_channel = true});
  process_use_cpus(&launcher, cpus);
  return launcher;
}

static void attach_texts(LaunchRequest *request, const Command *command) {
  const Words environment = environment_with(command->environment);
  const Words texts = words_joined(
      words_joined(WORDS(command->folder != NULL ? command->folder : ""), command->words),
      environment);
  request->word_count = command->words.count;
  request->variable_count = environment.count;
  request->text_bytes = SUM(size_t, text, texts, strlen(text) + 1);
  char *const bytes = allocate(request->text_bytes, 1);
  char *end = bytes;
  FOR_EVERY(text, texts) {
    end = stpcpy(end, text) + 1;
  }
  request->files[TEXTS_FILE] = memfd_create("command", MFD_CLOEXEC);
  if (write(request->files[TEXTS_FILE], bytes, request->text_bytes) != end - bytes) {
    fail_errno("cannot pass %s to its launcher", command->words.items[0]);
  }
}

Launch launch_start(const Command *command, RunLimits limits, cpu_set_t cpus) {
  exit_if_interrupted();
  limits.wall_ms = limits.wall_ms > 0 ? limits.wall_ms : USUAL_WALL_MS;
  LaunchRequest request = {.limits = limits, .lists_files = dependencies_list() >= 0};
  request.limits.traces_children |= request.lists_files;
  Launch launch = {.program = command->words.items[0],
                   .stack_kib = limits.stack_kib,
                   .launcher = take_launcher(cpus)};
  launch.capture = open_streams(command, request.files);
  launch.launcher.seconds = limits.wall_ms / 1000 + 30;
  attach_texts(&request, command);
  request.files[LIST_FILE] = fcntl(
      request.lists_files ? dependencies_list() : request.files[TEXTS_FILE], F_DUPFD_CLOEXEC, 0);
  if (!transfer_request(launch.launcher.channel, &request, true)) {
    shutdown(launch.launcher.channel, SHUT_RDWR); // the wait then ends at once, and says why
  }
  for (size_t i = 0; i < REQUEST_FILES; i++) {
    close(request.files[i]);
  }
  return launch;
}

static void refuse_machine_fault(const Launch *launch, const Run *run) {
  if (run->completion.start_error == EACCES) {
    require_execution(launch->program);
  }
  if (run->short_stack_kib > 0 && run->stop == STOP_NONE && !succeeded(&run->completion)) {
    fail(EXIT_TROUBLE,
         "a program ran out of stack, but it got only %s of the %s that it is due. The hard limit "
         "here ('ulimit -Hs') allows no more, and headroom cannot raise it.\n"
         "Use a new shell. 'ulimit -s' lowers that limit for good, and 'ulimit -Ss' does not.",
         show_kib(run->short_stack_kib), show_kib(launch->stack_kib));
  }
}

void launch_cancel(const Launch *launch) { kill(launch->launcher.pid, CANCEL_SIGNAL); }

Run launch_wait(Launch launch) {
  Run run = {0};
  if (!process_receive(&launch.launcher, &run, sizeof run)) {
    const Completion ending = process_wait(launch.launcher);
    fail(EXIT_TROUBLE, "cannot measure a program: its launcher %s", describe_ending(&ending));
  }
  if (idle_count < MOST_IDLE) {
    idle[idle_count++] = launch.launcher;
  } else {
    process_wait(launch.launcher);
  }
  take_capture(launch.capture, &run.completion);
  refuse_machine_fault(&launch, &run);
  return run;
}

Run run_measured(const Command *command, RunLimits limits) {
  return launch_wait(launch_start(command, limits, pool_cpus(!limits.any_cpu)));
}

Words fed_words(Words words, int input, uint64_t stack_kib) {
  return words_joined(WORDS(sibling_program("headroom-launch"), "--feed", descriptor_path(input),
                            format("%" PRIu64, stack_kib)),
                      words);
}
