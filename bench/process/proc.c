#include "process/proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PATH_BYTES = 64, TEXT_BYTES = 4096 };

// The start of a file about a thread, or nothing if it has gone.
static void read_thread_file(pid_t pid, pid_t thread, const char *name, char text[TEXT_BYTES]) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", (int)pid, (int)thread, name);
  const int fd = open(path, O_RDONLY);
  const ssize_t length = fd < 0 ? 0 : read(fd, text, TEXT_BYTES - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
}

static uint64_t number_after(const char *text, const char *label) {
  const char *const found = strstr(text, label);
  return found != NULL ? strtoull(found + strlen(label), NULL, 10) : 0;
}

ProcessStatus process_status(pid_t pid) {
  char text[TEXT_BYTES];
  read_thread_file(pid, pid, "status", text);
  return (ProcessStatus){.parent = (pid_t)number_after(text, "\nPPid:"),
                         .address_space_kib = number_after(text, "\nVmSize:"),
                         .peak_kib = number_after(text, "\nVmHWM:"),
                         .anonymous_kib = number_after(text, "\nRssAnon:"),
                         .shared_kib = number_after(text, "\nRssShmem:"),
                         .file_kib = number_after(text, "\nRssFile:")};
}

uint64_t proportional_kib(pid_t pid) {
  char text[TEXT_BYTES];
  read_thread_file(pid, pid, "smaps_rollup", text);
  return number_after(text, "\nPss:") - number_after(text, "\nPss_File:");
}

// Outside a system call, the file holds -1, the stack pointer and the program counter.
uint64_t stack_pointer(pid_t thread) {
  char text[TEXT_BYTES];
  read_thread_file(thread, thread, "syscall", text);
  return strncmp(text, "-1 ", 3) == 0 ? strtoull(text + 3, NULL, 16) : 0;
}

// The next entry whose name is a number; or 0, and then the folder is closed.
static pid_t next_number(DIR *folder) {
  if (folder == NULL) {
    return 0;
  }
  for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
    const pid_t number = (pid_t)strtol(entry->d_name, NULL, 10);
    if (number > 0) {
      return number;
    }
  }
  closedir(folder);
  return 0;
}

static DIR *open_threads(pid_t pid) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
  return opendir(path);
}

double longest_queued_ms(pid_t pid) {
  double longest = 0;
  DIR *const threads = open_threads(pid);
  for (pid_t thread; (thread = next_number(threads)) > 0;) {
    char text[TEXT_BYTES];
    read_thread_file(pid, thread, "schedstat", text);
    const double queued_ms = strtod(text + strcspn(text, " "), NULL) / 1e6;
    longest = queued_ms > longest ? queued_ms : longest;
  }
  return longest;
}

// The next number of a list, or 0. A space follows each, so one that the buffer has cut is left
// out.
static pid_t next_child(char **rest) {
  const pid_t child = (pid_t)strtol(*rest, rest, 10);
  return **rest == ' ' ? child : 0;
}

void for_each_child(pid_t pid, void (*visit)(pid_t child)) {
  DIR *const threads = open_threads(pid);
  for (pid_t thread; (thread = next_number(threads)) > 0;) {
    char text[TEXT_BYTES];
    read_thread_file(pid, thread, "children", text);
    char *rest = text;
    for (pid_t child; (child = next_child(&rest)) > 0;) {
      visit(child);
    }
  }
}

static bool is_pipe(pid_t thread, uint64_t descriptor, ino_t pipe) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)thread, (int)descriptor);
  struct stat file;
  return stat(path, &file) == 0 && S_ISFIFO(file.st_mode) && file.st_ino == pipe;
}

// The file holds the number of its system call, and then the arguments.
static ThreadState state_in_call(pid_t pid, pid_t thread, ino_t input, ino_t output) {
  char text[TEXT_BYTES];
  read_thread_file(pid, thread, "syscall", text);
  char *rest;
  const long call = strtol(text, &rest, 10);
  const uint64_t descriptor = strtoull(rest, NULL, 16);
  if (rest == text) {
    return *text == '\0' ? THREAD_POLLS : THREAD_RUNS;
  }
  switch (call) {
  case SYS_read:
  case SYS_readv:
    return is_pipe(thread, descriptor, input) ? THREAD_READS : THREAD_WAITS;
  case SYS_write:
  case SYS_writev:
    return is_pipe(thread, descriptor, output) ? THREAD_WRITES : THREAD_WAITS;
  case SYS_nanosleep:
  case SYS_clock_nanosleep:
    return THREAD_SLEEPS;
  case SYS_futex:
  case SYS_wait4:
  case SYS_waitid:
#ifdef SYS_pause
  case SYS_pause:
#endif
    return THREAD_WAITS;
  default:
    return THREAD_POLLS;
  }
}

static void add_thread(ProcessState *all, pid_t pid, pid_t thread, ino_t input, ino_t output) {
  static const char label[] = "\nState:\t";
  char text[TEXT_BYTES];
  read_thread_file(pid, thread, "status", text);
  const char *const line = strstr(text, label);
  if (line == NULL || strchr("ZX", line[sizeof label - 1]) != NULL) {
    return;
  }
  const ThreadState state =
      line[sizeof label - 1] == 'S' ? state_in_call(pid, thread, input, output) : THREAD_RUNS;
  if (state == THREAD_READS || state == THREAD_WRITES) {
    all->wakings += number_after(text, "\nvoluntary_ctxt_switches:");
  }
  all->state = state > all->state ? state : all->state;
}

ProcessState state_below(pid_t parent, ino_t input, ino_t output) {
  enum { MOST_PROCESSES = 64 };
  pid_t found[MOST_PROCESSES] = {parent};
  size_t count = 1;
  ProcessState all = {0};
  for (size_t i = 0; i < count && all.state != THREAD_RUNS; i++) {
    DIR *const threads = open_threads(found[i]);
    for (pid_t thread; (thread = next_number(threads)) > 0;) {
      char text[TEXT_BYTES];
      read_thread_file(found[i], thread, "children", text);
      char *rest = text;
      for (pid_t child; count < MOST_PROCESSES && (child = next_child(&rest)) > 0;) {
        found[count++] = child;
      }
      if (i > 0) {
        add_thread(&all, found[i], thread, input, output);
      }
    }
  }
  return all;
}

void for_each_process(void (*visit)(pid_t pid)) {
  DIR *const processes = opendir("/proc");
  for (pid_t pid; (pid = next_number(processes)) > 0;) {
    visit(pid);
  }
}

double clock_ms(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
