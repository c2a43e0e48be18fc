// headroom-launch: runs one program and reports its CPU time and peak memory. It is a program of
// its own, and a tiny one, because a child's peak memory starts from that of whoever forked it.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "process/launch.h"

enum { CHECK_EVERY_US = 10000, MOST_EXCUSED_US = 20000000 };

static uint64_t limits[LAUNCH_LIMITS];
static uint64_t report[REPORT_FIELDS];

static uint64_t clock_us(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static uint64_t now_us(void) { return clock_us(CLOCK_MONOTONIC); }

static uint64_t microseconds(struct timeval time) {
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

// The start of a file about a process, or nothing if the process has gone.
static void read_proc_file(pid_t pid, const char *name, char *text, size_t size) {
  snprintf(text, size, "/proc/%d/task/%d/%s", (int)pid, (int)pid, name);
  const int fd = open(text, O_RDONLY);
  const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
}

// The number after `label` in a process's status file, or 0.
static uint64_t status_field(pid_t pid, const char *label) {
  char text[4096];
  read_proc_file(pid, "status", text, sizeof text);
  const char *const found = strstr(text, label);
  return found != NULL ? strtoull(found + strlen(label), NULL, 10) : 0;
}

static void note_peak(uint64_t kib) {
  report[REPORT_PEAK_KIB] = kib > report[REPORT_PEAK_KIB] ? kib : report[REPORT_PEAK_KIB];
}

// Exact, unlike a CPU timer, which counts ticks and on a busy machine can fire a fifth early.
static uint64_t cpu_us_of(pid_t pid) {
  clockid_t clock;
  return clock_getcpuclockid(pid, &clock) == 0 ? clock_us(clock) : 0;
}

// Notes the peak of each living descendant, since a script's work is done by its children, and
// returns the CPU time of them all.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the processes are nested.
static uint64_t survey_below(pid_t parent) {
  char text[1024];
  read_proc_file(parent, "children", text, sizeof text);
  uint64_t cpu_us = 0;
  char *rest = text;
  for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
    note_peak(status_field(child, "VmHWM:"));
    cpu_us += cpu_us_of(child) + survey_below(child);
  }
  return cpu_us;
}

static void limit_kib(int resource, uint64_t kib) {
  struct rlimit limit;
  if (kib > 0 && getrlimit((unsigned)resource, &limit) == 0) {
    limit.rlim_cur = kib * 1024 < limit.rlim_max ? kib * 1024 : limit.rlim_max;
    setrlimit((unsigned)resource, &limit);
  }
}

_Noreturn static void become_program(char **argv, int error_channel) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  limit_kib(RLIMIT_STACK, limits[LAUNCH_STACK_KIB]);
  limit_kib(RLIMIT_FSIZE, limits[LAUNCH_OUTPUT_KIB]);
#ifndef HEADROOM_SANITIZE                // LeakSanitizer refuses to be traced
  ptrace(PTRACE_TRACEME, 0, NULL, NULL); // if this is denied, ru_maxrss alone must do
#endif
  execv(argv[0], argv);
  const int cause = errno;
  _exit(write(error_channel, &cause, sizeof cause) < 0 ? 126 : 127);
}

// Tracing serves one end: to read the exact peak while the exiting program still has its memory.
static void resume_traced(pid_t child, int status) {
  static bool past_first_exec;
  const int event = status >> 16;
  long passed_on = event != 0 ? 0 : WSTOPSIG(status);
  if (!past_first_exec && passed_on == SIGTRAP) {
    past_first_exec = true;
    passed_on = 0;
    ptrace(PTRACE_SETOPTIONS, child, NULL, (long)(PTRACE_O_TRACEEXIT | PTRACE_O_TRACEEXEC));
  } else if (event == PTRACE_EVENT_EXIT) {
    note_peak(status_field(child, "VmHWM:"));
  }
  ptrace(PTRACE_CONT, child, NULL, passed_on);
}

static void stop_program(pid_t child, Stop reason) {
  if (report[REPORT_STOP] == STOP_NONE) {
    report[REPORT_STOP] = reason;
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
}

static void note_ending(int status, const struct rusage *usage) {
  report[REPORT_SIGNAL] = WIFSIGNALED(status) ? (uint64_t)WTERMSIG(status) : 0;
  report[REPORT_STATUS] = WIFEXITED(status) ? (uint64_t)WEXITSTATUS(status) : 0;
  if (report[REPORT_SIGNAL] == SIGXFSZ) {
    report[REPORT_STOP] = STOP_OUTPUT;
  }
  note_peak((uint64_t)usage->ru_maxrss);
}

static bool is_past(LaunchLimit limit, uint64_t value) {
  return limits[limit] > 0 && value > limits[limit];
}

// Time spent ready to run is the machine's fault. It is excused where a CPU limit is there to stop
// a program that computes.
static uint64_t excused_us(pid_t child) {
  char text[128];
  read_proc_file(child, "schedstat", text, sizeof text);
  const uint64_t queued_us = strtoull(text + strcspn(text, " "), NULL, 10) / 1000;
  return limits[LAUNCH_CPU_US] == 0 ? 0 : queued_us < MOST_EXCUSED_US ? queued_us : MOST_EXCUSED_US;
}

static void enforce_limits(pid_t child, uint64_t wall_us) {
  // The program is also looked at directly, for a kernel that does not list children.
  note_peak(status_field(child, "VmHWM:"));
  const uint64_t tree_us = survey_below(getpid());
  if (is_past(LAUNCH_MEMORY_KIB, report[REPORT_PEAK_KIB])) {
    stop_program(child, STOP_MEMORY);
  } else if (is_past(LAUNCH_CPU_US, tree_us > 0 ? tree_us : cpu_us_of(child))) {
    stop_program(child, STOP_CPU);
  } else if (is_past(LAUNCH_WALL_US, wall_us) &&
             wall_us - limits[LAUNCH_WALL_US] > excused_us(child)) {
    stop_program(child, STOP_WALL);
  }
}

// Returns when the program has ended, or false when we are told to.
static bool watch(pid_t child, const sigset_t *signals, uint64_t started) {
  for (uint64_t checked = started;;) {
    int status;
    struct rusage usage;
    if (wait4(child, &status, WNOHANG, &usage) == child) {
      if (!WIFSTOPPED(status)) {
        note_ending(status, &usage);
        return true;
      }
      resume_traced(child, status);
    }
    const int received =
        sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = CHECK_EVERY_US * 1000L});
    if (received > 0 && received != SIGCHLD) {
      return false;
    }
    if (now_us() - checked >= CHECK_EVERY_US) {
      checked = now_us();
      enforce_limits(child, checked - started);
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

static bool launch(char **argv) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  stay_on_this_cpu(); // the kernel counts resident pages per CPU, and so a migrant less exactly
  int channel[2];
  const uint64_t started = now_us();
  const pid_t child = pipe2(channel, O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
  if (child < 0) {
    perror("headroom-launch");
    return false;
  }
  if (child == 0) {
    become_program(argv, channel[1]);
  }
  const bool ended = watch(child, &signals, started);
  report[REPORT_WALL_US] = now_us() - started;
  kill(-child, SIGKILL);
  end_descendants();
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  report[REPORT_CPU_US] = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
  int cause;
  report[REPORT_START_ERROR] = read(channel[0], &cause, sizeof cause) > 0 ? (uint64_t)cause : 0;
  return ended;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    puts("headroom-launch (headroom) " HEADROOM_VERSION);
    return 0;
  }
  if (argc < 2 + LAUNCH_LIMITS || fcntl(LAUNCH_REPORT_FD, F_SETFD, FD_CLOEXEC) != 0) {
    fputs("headroom-launch: only headroom runs this program; see 'headroom judge --help'\n",
          stderr);
    return 2;
  }
  for (size_t i = 0; i < LAUNCH_LIMITS; i++) {
    limits[i] = strtoull(argv[1 + i], NULL, 10);
  }
  if (!launch(argv + 1 + LAUNCH_LIMITS)) {
    return 2;
  }
  for (size_t i = 0; i < REPORT_FIELDS; i++) {
    dprintf(LAUNCH_REPORT_FD, "%" PRIu64 "\n", report[i]);
  }
  return 0;
}
