// headroom-launch: runs one program after another, and reports the CPU time and peak memory of
// each. It is a program of its own, and a tiny one, because a child's peak memory starts from that
// of whoever forked it.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process/launch_request.h"

static const double MOST_EXCUSED_MS = 20000;
static const double CHECK_EVERY_MS = 10;

static const double NOTABLE_SLEEP_MS = 100;

// Of the present run.
static bool past_first_exec;
static double most_queued_ms;
static RunLimits limits;
static Run run;

static double clock_ms(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// The start of a file about a thread, or nothing if it has gone.
static void read_thread_file(pid_t pid, pid_t thread, const char *name, char *text, size_t size) {
  snprintf(text, size, "/proc/%d/task/%d/%s", (int)pid, (int)thread, name);
  const int fd = open(text, O_RDONLY);
  const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
}

// The time that a thread has spent ready to run, and waiting for a CPU.
static double queued_ms(pid_t pid, pid_t thread) {
  char text[128];
  read_thread_file(pid, thread, "schedstat", text, sizeof text);
  return strtod(text + strcspn(text, " "), NULL) / 1e6;
}

// The number after `label` in a process's status file, or 0.
static uint64_t status_field(pid_t pid, const char *label) {
  char text[4096];
  read_thread_file(pid, pid, "status", text, sizeof text);
  const char *const found = strstr(text, label);
  return found != NULL ? strtoull(found + strlen(label), NULL, 10) : 0;
}

static void note_peak(uint64_t kib) { run.peak_kib = LARGER(run.peak_kib, kib); }

// Exact, unlike a CPU timer, which counts ticks and on a busy machine can fire a fifth early.
static double cpu_ms_of(pid_t pid) {
  clockid_t clock;
  return clock_getcpuclockid(pid, &clock) == 0 ? clock_ms(clock) : 0;
}

// Notes the peak of each living descendant, since a script's work is done by its children, and
// returns the CPU time of them all.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the processes are nested.
static double survey_below(pid_t parent) {
  char text[1024];
  read_thread_file(parent, parent, "children", text, sizeof text);
  double cpu_ms = 0;
  char *rest = text;
  for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
    note_peak(status_field(child, "VmHWM:"));
    cpu_ms += cpu_ms_of(child) + survey_below(child);
  }
  return cpu_ms;
}

static void limit_kib(int resource, uint64_t kib) {
  struct rlimit limit;
  if (kib > 0 && getrlimit((unsigned)resource, &limit) == 0) {
    limit.rlim_cur = kib * 1024 < limit.rlim_max ? kib * 1024 : limit.rlim_max;
    setrlimit((unsigned)resource, &limit);
  }
}

// `texts` holds the folder, the words and the variables. NULL ends each of the two lists.
_Noreturn static void become_program(const LaunchRequest *request, char *const *texts,
                                     int error_channel) {
  for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
    dup2(request->files[fd], fd);
  }
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  limit_kib(RLIMIT_STACK, limits.stack_kib);
  limit_kib(RLIMIT_FSIZE, limits.output_kib);
#ifndef HEADROOM_SANITIZE                // LeakSanitizer refuses to be traced
  ptrace(PTRACE_TRACEME, 0, NULL, NULL); // if this is denied, ru_maxrss alone must do
#endif
  if (*texts[0] == '\0' || chdir(texts[0]) == 0) {
    execve(texts[1], texts + 1, texts + 2 + request->word_count);
  }
  const int cause = errno;
  _exit(write(error_channel, &cause, sizeof cause) < 0 ? 126 : 127);
}

// Tracing serves one end: to read the exact peak while the exiting program still has its memory.
static void resume_traced(pid_t child, int status) {
  const int event = status >> 16;
  long passed_on = event != 0 ? 0 : WSTOPSIG(status);
  if (!past_first_exec && passed_on == SIGTRAP) {
    past_first_exec = true;
    passed_on = 0;
    ptrace(PTRACE_SETOPTIONS, child, NULL, (long)(PTRACE_O_TRACEEXIT | PTRACE_O_TRACEEXEC));
  } else if (event == PTRACE_EVENT_EXIT) {
    note_peak(status_field(child, "VmHWM:"));
    run.mapped_kib = status_field(child, "RssFile:") + status_field(child, "RssShmem:");
  }
  ptrace(PTRACE_CONT, child, NULL, passed_on);
}

static void stop_program(pid_t child, Stop reason) {
  run.stop = run.stop != STOP_NONE ? run.stop : reason;
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
}

// Of the thread that has waited longest. In a JVM or a script, the first thread only sleeps.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the processes are nested.
static double longest_queued_ms(pid_t pid) {
  char text[1024];
  double longest = 0;
  snprintf(text, sizeof text, "/proc/%d/task", (int)pid);
  DIR *const threads = opendir(text);
  for (const struct dirent *entry; threads != NULL && (entry = readdir(threads)) != NULL;) {
    const double own = queued_ms(pid, (pid_t)strtol(entry->d_name, NULL, 10));
    longest = LARGER(longest, own);
  }
  if (threads != NULL) {
    closedir(threads);
  }
  read_thread_file(pid, pid, "children", text, sizeof text);
  char *rest = text;
  for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
    const double below = longest_queued_ms(child);
    longest = LARGER(longest, below);
  }
  return longest;
}

static void enforce_limits(pid_t child) {
  // The program is also looked at directly, for a kernel that does not list children.
  note_peak(status_field(child, "VmHWM:"));
  const double tree_ms = survey_below(getpid());
  const double cpu_ms = tree_ms > 0 ? tree_ms : cpu_ms_of(child);
  // Waiting for a CPU is the machine's fault, and no sleep.
  if (run.wall_ms - cpu_ms > NOTABLE_SLEEP_MS) {
    const double waited_ms = longest_queued_ms(child);
    most_queued_ms = LARGER(most_queued_ms, waited_ms);
    run.asleep_ms = run.wall_ms - cpu_ms - most_queued_ms;
  }
  // It is excused where a CPU limit is there to stop a program that computes.
  const double excused_ms = limits.cpu_ms == 0 ? 0 : SMALLER(most_queued_ms, MOST_EXCUSED_MS);
  if (limits.memory_kib > 0 && run.peak_kib > limits.memory_kib) {
    stop_program(child, STOP_MEMORY);
  } else if (limits.cpu_ms > 0 && cpu_ms > limits.cpu_ms) {
    stop_program(child, STOP_CPU);
  } else if (run.wall_ms > limits.wall_ms + excused_ms) {
    stop_program(child, STOP_WALL);
  }
}

static bool suspends(int number) {
  return number == SIGSTOP || number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
}

// Returns when the program has ended, or false when we are told to.
static bool watch(pid_t child, const sigset_t *signals, double started) {
  for (double checked_ms = 0;;) {
    int status;
    struct rusage usage;
    const bool changed = wait4(child, &status, WNOHANG | WUNTRACED, &usage) == child;
    run.wall_ms = clock_ms(CLOCK_MONOTONIC) - started;
    if (changed && !WIFSTOPPED(status)) {
      run.completion.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
      run.completion.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
      note_peak((uint64_t)usage.ru_maxrss);
      return true;
    }
    if (changed && suspends(WSTOPSIG(status))) {
      stop_program(child, STOP_SIGNAL);
    } else if (changed) {
      resume_traced(child, status);
    }
    if (run.wall_ms - checked_ms >= CHECK_EVERY_MS) {
      checked_ms = run.wall_ms;
      enforce_limits(child);
    }
    if (sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = (long)(CHECK_EVERY_MS * 1e6)}) ==
        SIGTERM) {
      return false;
    }
  }
}

static void kill_children(void) {
  DIR *const processes = opendir("/proc");
  if (processes == NULL) {
    return;
  }
  for (const struct dirent *entry; (entry = readdir(processes)) != NULL;) {
    const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
    if (pid > 0 && status_field(pid, "\nPPid:") == (uint64_t)getpid()) {
      kill(pid, SIGKILL);
    }
  }
  closedir(processes);
}

// Orphans become our children, even those that left the program's group.
static void end_descendants(void) {
  int status;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) >= 0;) {
    if (ended == 0) {
      kill_children();
      usleep(200);
    } else if (WIFSTOPPED(status)) {
      ptrace(PTRACE_CONT, ended, NULL, (long)SIGKILL);
    }
  }
}

static double ms_between(struct timeval start, struct timeval end) {
  return (double)((end.tv_sec - start.tv_sec) * 1000000 + (end.tv_usec - start.tv_usec)) / 1e3;
}

// Of the children that have ended since the last call.
static Usage usage_of_children(void) {
  static struct rusage now;
  const struct rusage before = now;
  getrusage(RUSAGE_CHILDREN, &now);
  return (Usage){ms_between(before.ru_utime, now.ru_utime),
                 ms_between(before.ru_stime, now.ru_stime),
                 (uint64_t)(now.ru_minflt + now.ru_majflt - before.ru_minflt - before.ru_majflt)};
}

// After a long run or a pause, the kernel's code for processes is cold. That would add a tenth to
// the time of a short program.
static void warm_up(void) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(0);
  }
  waitpid(child, NULL, 0);
  usage_of_children();
}

static bool launch(const LaunchRequest *request, char *const *texts) {
  past_first_exec = false;
  most_queued_ms = 0;
  limits = request->limits;
  run = (Run){0};
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (!limits.any_cpu) {
    stay_on_this_cpu(); // the kernel counts resident pages per CPU, and so a migrant less exactly
    warm_up();
  }
  int channel[2];
  const double started = clock_ms(CLOCK_MONOTONIC);
  const pid_t child = pipe2(channel, O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
  if (child < 0) {
    perror("headroom-launch");
    return false;
  }
  if (child == 0) {
    become_program(request, texts, channel[1]);
  }
  const bool ended = watch(child, &signals, started);
  kill(-child, SIGKILL);
  end_descendants();
  sigprocmask(SIG_UNBLOCK, &signals, NULL);
  run.usage = usage_of_children();
  run.stop = run.completion.signal == SIGXFSZ ? STOP_OUTPUT : run.stop;
  run.completion.timed_out =
      run.stop == STOP_CPU || run.stop == STOP_WALL || run.stop == STOP_SIGNAL;
  int cause;
  run.completion.start_error = read(channel[0], &cause, sizeof cause) > 0 ? cause : 0;
  close(channel[0]);
  close(channel[1]);
  return ended;
}

static bool serve(const LaunchRequest *request) {
  char *const bytes = malloc(request->text_bytes);
  char **const texts = calloc(request->word_count + request->variable_count + 3, sizeof(char *));
  const bool is_read = bytes != NULL && texts != NULL &&
                       pread(request->files[TEXTS_FILE], bytes, request->text_bytes, 0) ==
                           (ssize_t)request->text_bytes;
  for (size_t i = 0, at = 0; is_read && at < request->text_bytes; i++) {
    texts[i > request->word_count ? i + 1 : i] = bytes + at;
    at += strlen(bytes + at) + 1;
  }
  const bool ended = is_read && texts[0] != NULL && texts[1] != NULL && launch(request, texts);
  free((void *)texts);
  free(bytes);
  for (size_t i = 0; i < REQUEST_FILES; i++) {
    close(request->files[i]);
  }
  return ended && write(CHANNEL_FD, &run, sizeof run) > 0;
}

// INPUT STACK_KIB PROGRAM...
static int feed(char **argv) {
  limit_kib(RLIMIT_STACK, strtoull(argv[1], NULL, 10));
  if (freopen(argv[0], "r", stdin) != NULL) {
    execv(argv[2], argv + 2);
  }
  perror("headroom-launch");
  return 127;
}

int main(int argc, char **argv) {
  if (argc > 4 && strcmp(argv[1], "--feed") == 0) {
    return feed(argv + 2);
  }
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    puts("headroom-launch (headroom) " HEADROOM_VERSION);
    return 0;
  }
  LaunchRequest request = {0};
  if (argc > 1 || fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) != 0 ||
      !transfer_request(CHANNEL_FD, &request, false)) {
    fputs("headroom-launch: only headroom runs this program; see 'headroom judge --help'\n",
          stderr);
    return 2;
  }
  do {
    if (!serve(&request)) {
      return 2;
    }
  } while (transfer_request(CHANNEL_FD, &request, false));
  return 0;
}
