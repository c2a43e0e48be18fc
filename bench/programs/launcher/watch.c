// The program is traced, so that each process is seen as it exits: it then still has its memory,
// and its time. Where tracing is denied, the regular looks and the kernel's totals must do.
#include "programs/launcher/watch.h"

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/launch_request.h"
#include "programs/launcher/file_uses.h"
#include "programs/launcher/process_tree.h"

static const double MOST_EXCUSED_MS = 20000;
static const double NOTABLE_SLEEP_MS = 100;
static const double CHECK_EVERY_MS = 10;

// With more processes than this, to add up their memory at each exit would take too long.
enum { MOST_SUMMED_AT_EXIT = 32 };

static void note_peak(Watch *watch, uint64_t kib) {
  Run *const run = &watch->run;
  run->peak_kib = LARGER(run->peak_kib, kib);
}

static void survey(Watch *watch) {
  Run *const run = &watch->run;
  tree_refresh();
  note_peak(watch, tree_peak_kib(run->peak_kib));
  if (run->peak_kib <= watch->limits.judged_kib) {
    run->within_memory_ms = tree_cpu_ms();
  }
}

static void stop_program(Watch *watch, Stop reason) {
  if (watch->run.stop == STOP_NONE) {
    watch->run.stop = reason;
  }
  kill(-watch->program, SIGKILL);
  kill(watch->program, SIGKILL);
}

static void enforce_limits(Watch *watch) {
  const RunLimits limits = watch->limits;
  Run *const run = &watch->run;
  survey(watch);
  const double cpu_ms = tree_cpu_ms();
  // Waiting for a CPU is the machine's fault, and no sleep.
  if (run->wall_ms - cpu_ms > NOTABLE_SLEEP_MS) {
    const double waited_ms = tree_longest_queued_ms();
    watch->most_queued_ms = LARGER(watch->most_queued_ms, waited_ms);
    run->asleep_ms = run->wall_ms - cpu_ms - watch->most_queued_ms;
  }
  // It is excused where a CPU limit is there to stop a program that computes.
  const double excused_ms =
      limits.cpu_ms == 0 ? 0 : SMALLER(watch->most_queued_ms, MOST_EXCUSED_MS);
  if (limits.memory_kib > 0 && run->peak_kib > limits.memory_kib) {
    stop_program(watch, STOP_MEMORY);
  } else if (limits.cpu_ms > 0 && cpu_ms > limits.cpu_ms) {
    stop_program(watch, STOP_CPU);
  } else if (run->wall_ms > limits.wall_ms + excused_ms ||
             (limits.asleep_ms > 0 && run->asleep_ms > limits.asleep_ms)) {
    stop_program(watch, STOP_WALL);
  }
}

static long tracing_options(RunLimits limits) {
  const long children = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
  return PTRACE_O_TRACEEXIT | PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP |
         (limits.traces_children ? children : 0);
}

static void note_exit(Watch *watch, pid_t thread) {
  const ProcessStatus status = process_status(thread);
  note_peak(watch, status.peak_kib);
  if (thread == watch->program) {
    watch->run.mapped_kib = status.file_kib + status.shared_kib;
  }
  if (tree_had_children() && tree_living() <= MOST_SUMMED_AT_EXIT) {
    survey(watch);
  }
}

// An overflow touches the new end of the stack, or a large frame just above it.
static void note_fault(Watch *watch, pid_t thread) {
  enum { BELOW_BYTES = 1 << 16 };
  siginfo_t fault = {0};
  ptrace(PTRACE_GETSIGINFO, thread, NULL, &fault);
  const uint64_t address = (uintptr_t)fault.si_addr;
  const uint64_t stack_end = stack_pointer(thread);
  const bool is_in_stack =
      address + BELOW_BYTES >= stack_end && address < stack_end + 1024 * watch->limits.stack_kib;
  watch->saw_fault = true;
  if (fault.si_code > 0 && (stack_end == 0 || is_in_stack)) {
    watch->may_have_overflowed = true;
  }
}

// A new thread or process that is traced starts with a SIGSTOP that nobody sent.
static bool is_first_stop(pid_t thread, int number) {
  siginfo_t sender;
  return number == SIGSTOP && ptrace(PTRACE_GETSIGINFO, thread, NULL, &sender) == 0 &&
         sender.si_code == SI_USER && sender.si_pid == 0;
}

static bool suspends(int number) {
  return number == SIGSTOP || number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
}

// Gives the signal with which the thread goes on, or 0.
static int handle_stop(Watch *watch, pid_t thread, int status) {
  const int event = status >> 16;
  const int number = WSTOPSIG(status);
  if (event == PTRACE_EVENT_EXIT) {
    note_exit(watch, thread);
  } else if (event == PTRACE_EVENT_SECCOMP && watch->list >= 0) {
    list_file_call(watch->list, thread);
  } else if (event == PTRACE_EVENT_EXEC && watch->list >= 0) {
    list_executable(watch->list, thread);
  }
  if (event != 0 || (thread != watch->program && is_first_stop(thread, number))) {
    return 0;
  }
  if (number == SIGTRAP && !watch->is_set_up) {
    watch->is_set_up = true;
    ptrace(PTRACE_SETOPTIONS, thread, NULL, tracing_options(watch->limits));
    return 0;
  }
  if (suspends(number)) {
    stop_program(watch, STOP_SIGNAL);
    return SIGKILL;
  }
  if (number == SIGSEGV) {
    note_fault(watch, thread);
  }
  return number;
}

// A thread that has stopped or ended; 0 if there is none now, and -1 if there will be none. Its
// time is read before it is reaped.
static pid_t next_change(Watch *watch, int *status) {
  siginfo_t change = {0};
  if (waitid(P_ALL, 0, &change, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) != 0) {
    return -1;
  }
  if (change.si_pid == 0) {
    return 0;
  }
  tree_note(change.si_pid);
  struct rusage usage;
  const pid_t thread = wait4(change.si_pid, status, WNOHANG | WUNTRACED | __WALL, &usage);
  if (thread > 0 && !WIFSTOPPED(*status)) {
    note_peak(watch, (uint64_t)usage.ru_maxrss);
  }
  return LARGER(thread, 0);
}

// Gives the pause until the next look, in ms. The more it writes to standard error, the sooner the
// pipe would be full and hold it up.
static double drain_errors(Watch *watch) {
  enum { MUCH_BYTES = 1 << 16 };
  const ssize_t bytes = error_stream_drain(&watch->errors);
  if (bytes == 0) {
    return CHECK_EVERY_MS;
  }
  return bytes < MUCH_BYTES ? 1 : 0.1;
}

static bool await_end(Watch *watch) {
  Run *const run = &watch->run;
  for (double checked_ms = 0;;) {
    int status = 0;
    const pid_t thread = next_change(watch, &status);
    run->wall_ms = clock_ms(CLOCK_MONOTONIC) - watch->started_ms;
    if (thread == watch->program && !WIFSTOPPED(status)) {
      run->completion.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
      run->completion.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
      return true;
    }
    if (thread > 0 && WIFSTOPPED(status)) {
      ptrace(PTRACE_CONT, thread, NULL, (long)handle_stop(watch, thread, status));
    }
    if (run->wall_ms - checked_ms >= CHECK_EVERY_MS) {
      checked_ms = run->wall_ms;
      enforce_limits(watch);
    }
    const double pause_ms = drain_errors(watch);
    // One SIGCHLD may stand for several changes, so there is no pause after one.
    const struct timespec pause = {.tv_nsec = thread > 0 ? 0 : (long)(pause_ms * 1e6)};
    const int news = sigtimedwait(&watch->signals, NULL, &pause);
    if (news == SIGTERM) {
      return false;
    }
    if (news == CANCEL_SIGNAL) {
      stop_program(watch, STOP_WALL);
    }
  }
}

static void kill_if_ours(pid_t pid) {
  if (process_status(pid).parent == getpid()) {
    kill(pid, SIGKILL);
  }
}

// Orphans become our children, even those that left the program's group.
static void end_descendants(Watch *watch) {
  int status = 0;
  kill(-watch->program, SIGKILL);
  for (pid_t thread; (thread = next_change(watch, &status)) >= 0;) {
    if (thread == 0) {
      for_each_process(kill_if_ours);
      usleep(200);
    } else if (WIFSTOPPED(status)) {
      ptrace(PTRACE_CONT, thread, NULL, (long)SIGKILL);
    }
  }
}

bool watch_program(Watch *watch) {
  tree_begin(watch->program);
  const bool ended = await_end(watch);
  end_descendants(watch);
  if (watch->run.completion.signal == SIGSEGV && !watch->saw_fault) {
    watch->may_have_overflowed = true;
  }
  return ended;
}
