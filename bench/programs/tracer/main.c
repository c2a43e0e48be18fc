// headroom-trace: runs one program under ptrace, which needs no privilege, and writes what it saw.
//
//   headroom-trace FILE PERIOD_US STOP_MS PROGRAM...
//
// With a period, it interrupts the program that often, and each line of FILE is one sample:
//   CPU_NS PAGE_FAULTS SYSTEM_CALL FRAME...
// The first two are since that thread's last sample, and the call is -1 outside one. The innermost
// frame is first: an address of the executable, or @NAME in a library. With a period of 0, FILE
// gets the number of system calls. The program is ended after STOP_MS of CPU time, and FILE then
// ends with "stopped". It has the line "timer" if the program got the signal of a timer of its own.
//
// The program's signals and timers are its own: it is sent none, and gets each that is meant for
// it.
//
// A Python program, for which MARKS_SETTING is set, is the exception. Its samples have the two
// PythonMarks and the clock's microseconds in place of frames. After each, CPython gets SIGURG, on
// which it adds its stack.
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "measure/profile/tracer.h"
#include "model/runner_settings.h"

enum { MOST_THREADS = 256, SYSTEM_CALL_STOP = SIGTRAP | 0x80 };

typedef struct TracedThread {
  pid_t id;
  uint64_t cpu_ns; // at its last sample
  uint64_t page_faults;
} TracedThread;

static struct {
  FILE *out;
  int marks; // the file of a Python program, or -1
  uint64_t period_us;
  pid_t child;
  bool started; // it has called exec
  bool has_timer;
  bool is_writing_stack;
  double stacks_ms; // that CPython has spent on writing them
  char executable[PATH_MAX];
  TracedThread threads[MOST_THREADS];
  size_t thread_count;
  uint64_t call_stops; // two for each call
} trace;

// A field of one of a thread's files, counted after its name if that is there. The next call
// overwrites it.
static const char *thread_text(pid_t thread, const char *file, size_t index) {
  static char text[512];
  snprintf(text, sizeof text, "/proc/%d/task/%d/%s", (int)trace.child, (int)thread, file);
  const int fd = open(text, O_RDONLY);
  const ssize_t length = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
  const char *field = strrchr(text, ')') != NULL ? strrchr(text, ')') + 1 : text;
  for (field += *field == ' '; index > 0 && strchr(field, ' ') != NULL; index--) {
    field = strchr(field, ' ') + 1;
  }
  return field;
}

static int64_t thread_field(pid_t thread, const char *file, size_t index) {
  return strtoll(thread_text(thread, file, index), NULL, 10);
}

static uint64_t cpu_ns_of(pid_t thread) { return (uint64_t)thread_field(thread, "schedstat", 0); }
static uint64_t faults_of(pid_t thread) { return (uint64_t)thread_field(thread, "stat", 7); }

static TracedThread *thread_of(pid_t id) {
  size_t i = 0;
  while (i < trace.thread_count && trace.threads[i].id != id) {
    i++;
  }
  if (i == trace.thread_count && i < MOST_THREADS) {
    trace.threads[trace.thread_count++] = (TracedThread){.id = id};
  }
  return i < MOST_THREADS ? &trace.threads[i] : NULL;
}

static void begin_image(void) {
  stacks_begin(trace.child, trace.executable);
  trace.threads[0] = (TracedThread){
      .id = trace.child, .cpu_ns = cpu_ns_of(trace.child), .page_faults = faults_of(trace.child)};
  trace.thread_count = 1;
}

static int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void finish_python_sample(pid_t thread) {
  PythonMarks marks;
  if (pread(trace.marks, &marks, sizeof marks, 0) != (ssize_t)sizeof marks) {
    marks = (PythonMarks){0};
  }
  fprintf(trace.out, " %" PRId32 " %" PRId32 " %" PRId64 "\n", marks.place, marks.collected_us,
          now_us());
  fflush(trace.out);
  if (marks.place == PLACE_ON_REQUEST) {
    trace.is_writing_stack = syscall(SYS_tgkill, trace.child, thread, SIGURG) == 0;
  }
}

// CPython raises the signal again when it has written its stack. That time is not the program's.
static bool has_written_stack(pid_t id, int status) {
  siginfo_t about = {0};
  TracedThread *const thread = trace.is_writing_stack ? thread_of(id) : NULL;
  if (thread == NULL || WSTOPSIG(status) != SIGURG ||
      ptrace(PTRACE_GETSIGINFO, id, NULL, &about) != 0 || about.si_pid != trace.child) {
    return false;
  }
  const uint64_t cpu_ns = cpu_ns_of(id);
  trace.stacks_ms += (double)(cpu_ns - thread->cpu_ns) / 1e6;
  thread->cpu_ns = cpu_ns;
  trace.is_writing_stack = false;
  return true;
}

// A thread that waited for a CPU has used next to no time, which is left to its next sample.
static void take_sample(TracedThread *thread) {
  const uint64_t cpu_ns = cpu_ns_of(thread->id);
  if (cpu_ns - thread->cpu_ns < trace.period_us * 1000 / 8 || trace.is_writing_stack) {
    return;
  }
  const TracedThread before = *thread;
  *thread =
      (TracedThread){.id = thread->id, .cpu_ns = cpu_ns, .page_faults = faults_of(thread->id)};
  const int64_t call = thread_field(thread->id, "syscall", 0);
  if (call == SYS_futex || call == SYS_wait4 || call == SYS_nanosleep ||
      call == SYS_clock_nanosleep ||
      strcmp(thread_text(thread->id, "comm", 0), SET_UP_THREAD "\n") == 0) {
    return;
  }
  fprintf(trace.out, "%" PRIu64 " %" PRIu64 " %" PRId64, cpu_ns - before.cpu_ns,
          thread->page_faults - before.page_faults, call);
  if (trace.marks >= 0) {
    finish_python_sample(thread->id);
    return;
  }
  stacks_write(trace.out, thread->id, thread->page_faults != before.page_faults);
  fputc('\n', trace.out);
}

// One that sleeps is left alone, since some system calls would fail with EINTR.
static void interrupt_running_threads(void) {
  for (size_t i = 0; i < trace.thread_count; i++) {
    if (*thread_text(trace.threads[i].id, "stat", 0) == 'R') {
      ptrace(PTRACE_INTERRUPT, trace.threads[i].id, NULL, NULL);
    }
  }
}

static bool is_from_a_timer(pid_t id, int signal) {
  siginfo_t about = {0};
  ptrace(PTRACE_GETSIGINFO, id, NULL, &about);
  return signal == SIGALRM || signal == SIGVTALRM || signal == SIGPROF || about.si_code == SI_TIMER;
}

// Gives the signal that the thread is to get.
static int on_stop(pid_t id, int status) {
  const int event = status >> 16;
  const int signal = WSTOPSIG(status);
  if (event == 0 && signal != SYSTEM_CALL_STOP) {
    trace.has_timer |= is_from_a_timer(id, signal);
    return signal;
  }
  trace.call_stops += signal == SYSTEM_CALL_STOP;
  trace.started |= event == PTRACE_EVENT_EXEC;
  if (trace.period_us == 0 || !trace.started) {
    return 0;
  }
  if (event == PTRACE_EVENT_EXEC && id == trace.child) {
    begin_image();
  }
  if (event == PTRACE_EVENT_STOP && thread_of(id) != NULL) { // each new thread starts with one too
    take_sample(thread_of(id));
  }
  return 0;
}

// It waits until it is traced. False if it cannot be.
static bool start_program(char **argv) {
  int gate[2];
  if (pipe2(gate, O_CLOEXEC) != 0 || (trace.child = fork()) < 0) {
    return false;
  }
  char go = 0;
  if (trace.child == 0) {
    close(gate[1]);
    if (read(gate[0], &go, 1) == 1) {
      execv(argv[0], argv);
    }
    _exit(127);
  }
  const int64_t children = trace.period_us > 0 ? 0 : PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
  return ptrace(PTRACE_SEIZE, trace.child, NULL,
                PTRACE_O_EXITKILL | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE |
                    PTRACE_O_TRACESYSGOOD | children) == 0 &&
         write(gate[1], &go, 1) == 1;
}

// To interrupt the program on time we must get a CPU at once: another if one is idle, or else by
// asking for short turns, as Linux 6.12 allows. Without either, the samples are only fewer.
static void wake_promptly(void) {
  const struct {
    uint32_t size;
    uint32_t policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t turn_ns;
    uint64_t unused[2];
  } wish = {.size = sizeof wish, .nice = getpriority(PRIO_PROCESS, 0), .turn_ns = 100000};
  syscall(SYS_sched_setattr, 0, &wish, 0);
  cpu_set_t any;
  memset(&any, 0xFF, sizeof any);
  sched_setaffinity(0, sizeof any, &any);
  prctl(PR_SET_TIMERSLACK, 1000);
}

// Gives the next thread that stops or ends, and interrupts the program whenever `due_us` comes.
static pid_t wait_and_interrupt(const sigset_t *news, int64_t *due_us, int *status) {
  for (;;) {
    const pid_t id = waitpid(-1, status, __WALL | WNOHANG);
    if (id != 0) {
      return id;
    }
    const int64_t left_us = *due_us - now_us();
    if (left_us > 0) {
      sigtimedwait(news, NULL, &(struct timespec){.tv_nsec = 1000 * left_us});
    } else {
      interrupt_running_threads();
      *due_us = now_us() + (int64_t)trace.period_us;
    }
  }
}

static bool has_used(double stop_ms) {
  const double spare_ms = trace.stacks_ms < 2 * stop_ms ? trace.stacks_ms : 2 * stop_ms;
  clockid_t clock;
  struct timespec used = {0};
  return clock_getcpuclockid(trace.child, &clock) == 0 && clock_gettime(clock, &used) == 0 &&
         (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6 > stop_ms + spare_ms;
}

// True if it was stopped.
static bool follow(double stop_ms) {
  sigset_t news; // while it is blocked, the launcher that traces us is not woken by it
  sigemptyset(&news);
  sigaddset(&news, SIGCHLD);
  sigprocmask(SIG_BLOCK, &news, NULL);
  const int64_t period_us = (int64_t)trace.period_us;
  int64_t due_us = 0;
  for (uint64_t stops = 0; stops % 16 != 0 || !has_used(stop_ms); stops++) {
    int status;
    const pid_t id =
        period_us > 0 ? wait_and_interrupt(&news, &due_us, &status) : waitpid(-1, &status, __WALL);
    if (id < 0 || (id == trace.child && !WIFSTOPPED(status))) {
      return false;
    }
    if (!WIFSTOPPED(status)) {
      continue;
    }
    const int64_t signal = on_stop(id, status);
    // A sample takes time, and the program gets a whole period after it. The first comes at a
    // random moment, so that short runs differ.
    if (period_us > 0 && status >> 16 == PTRACE_EVENT_EXEC) {
      due_us = now_us() + now_us() % period_us;
    } else if (status >> 16 == PTRACE_EVENT_STOP || has_written_stack(id, status)) {
      due_us = now_us() + period_us;
    }
    ptrace(period_us > 0 ? PTRACE_CONT : PTRACE_SYSCALL, id, NULL, signal);
  }
  return true;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    puts("headroom-trace (headroom) " HEADROOM_VERSION);
    return 0;
  }
  if (argc < 5 || realpath(argv[4], trace.executable) == NULL ||
      (trace.out = fopen(argv[1], "ae")) == NULL) {
    fputs("headroom-trace: only headroom runs this program; see 'headroom explain --help'\n",
          stderr);
    return 2;
  }
  const char *const marks = getenv(MARKS_SETTING);
  trace.marks = marks != NULL ? open(marks, O_RDONLY | O_CLOEXEC) : -1;
  trace.period_us = strtoull(argv[2], NULL, 10);
  if (!start_program(argv + 4)) {
    return TRACER_REFUSED;
  }
  if (trace.period_us > 0) {
    wake_promptly();
  }
  const bool stopped = follow(strtod(argv[3], NULL));
  if (trace.period_us == 0) {
    fprintf(trace.out, "%" PRIu64 "\n", (trace.call_stops + 1) / 2);
  }
  fputs(trace.has_timer ? "timer\n" : "", trace.out);
  fputs(stopped ? "stopped\n" : "", trace.out);
  stacks_end();
  return fclose(trace.out) == 0 && trace.started ? 0 : 2;
}
