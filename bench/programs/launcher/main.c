// headroom-launch: runs one program after another, and reports the CPU time and peak memory of
// each. It is a program of its own, and a tiny one, because a child's peak memory starts from that
// of whoever forked it.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/launch_request.h"
#include "programs/launcher/file_uses.h"
#include "programs/launcher/process_tree.h"
#include "programs/launcher/watch.h"

// As near to that as the hard limit allows.
static void limit_kib(int resource, uint64_t kib) {
  struct rlimit limit;
  if (kib > 0 && getrlimit((unsigned)resource, &limit) == 0) {
    limit.rlim_cur = SMALLER(kib * 1024, limit.rlim_max);
    setrlimit((unsigned)resource, &limit);
  }
}

// Only a privileged process can raise the hard limit. Gives the limit if it stays too low, or 0.
static uint64_t allow_stack_kib(uint64_t kib) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_max >= kib * 1024) {
    return 0;
  }
  const struct rlimit raised = {.rlim_cur = limit.rlim_cur, .rlim_max = kib * 1024};
  return setrlimit(RLIMIT_STACK, &raised) == 0 ? 0 : limit.rlim_max / 1024;
}

static bool ask_to_be_traced(void) {
#ifdef __SANITIZE_ADDRESS__
  return false; // only tests build it so, and LeakSanitizer refuses to be traced
#else
  return ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0;
#endif
}

// `texts` holds the folder, the words and the variables. NULL ends each of the two lists.
_Noreturn static void become_program(const LaunchRequest *request, char *const *texts, int errors,
                                     int error_channel) {
  dup2(request->files[STDIN_FILENO], STDIN_FILENO);
  dup2(request->files[STDOUT_FILENO], STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  limit_kib(RLIMIT_STACK, request->limits.stack_kib);
  limit_kib(RLIMIT_FSIZE, request->limits.output_kib);
  const bool is_traced = ask_to_be_traced();
  // The filter needs the tracer's options, which it sets at our first stop.
  if (request->lists_files && !(is_traced && raise(SIGTRAP) == 0 && stop_at_file_calls())) {
    list_as_incomplete(request->files[LIST_FILE]);
  }
  if (*texts[0] == '\0' || chdir(texts[0]) == 0) {
    execve(texts[1], texts + 1, texts + 2 + request->word_count);
  }
  const int cause = errno;
  _exit(write(error_channel, &cause, sizeof cause) < 0 ? 126 : 127);
}

static double ms_between(struct timeval start, struct timeval end) {
  return (double)((end.tv_sec - start.tv_sec) * 1000000 + (end.tv_usec - start.tv_usec)) / 1e3;
}

// Of the children that have ended since the last call.
static Usage usage_of_children(void) {
  static struct rusage now;
  const struct rusage before = now;
  getrusage(RUSAGE_CHILDREN, &now);
  return (Usage){.user_ms = ms_between(before.ru_utime, now.ru_utime),
                 .system_ms = ms_between(before.ru_stime, now.ru_stime),
                 .page_faults = (uint64_t)(now.ru_minflt + now.ru_majflt - before.ru_minflt -
                                           before.ru_majflt)};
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

// The kernel's total is exact, but it lacks the processes that nobody waited for.
static Usage usage_of_run(void) {
  Usage usage = usage_of_children();
  const double lacking_ms = tree_cpu_ms() - usage.user_ms - usage.system_ms;
  if (tree_had_children() && lacking_ms > 0) {
    usage.user_ms += lacking_ms;
  }
  return usage;
}

static bool launch(const LaunchRequest *request, char *const *texts, Run *run) {
  Watch watch = {.limits = request->limits,
                 .list = request->lists_files ? request->files[LIST_FILE] : -1};
  sigemptyset(&watch.signals);
  sigaddset(&watch.signals, SIGCHLD);
  sigaddset(&watch.signals, SIGTERM);
  sigaddset(&watch.signals, CANCEL_SIGNAL);
  sigprocmask(SIG_BLOCK, &watch.signals, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const uint64_t stack_cap_kib = allow_stack_kib(request->limits.stack_kib);
  if (!request->limits.any_cpu) {
    stay_on_this_cpu(); // the kernel counts resident pages per CPU, and so a migrant less exactly
    warm_up();
  }
  int channel[2];
  const bool connected = error_stream_open(&watch.errors, request->files[STDERR_FILENO]) &&
                         pipe2(channel, O_CLOEXEC | O_NONBLOCK) == 0;
  watch.started_ms = clock_ms(CLOCK_MONOTONIC);
  watch.program = connected ? fork() : -1;
  if (watch.program < 0) {
    perror("headroom-launch");
    return false;
  }
  if (watch.program == 0) {
    become_program(request, texts, watch.errors.write_end, channel[1]);
  }
  // Whoever is at the other end of a pipe must see it when the program closes its own.
  close(request->files[STDIN_FILENO]);
  close(request->files[STDOUT_FILENO]);
  const bool ended = watch_program(&watch);
  error_stream_close(&watch.errors);
  sigprocmask(SIG_UNBLOCK, &watch.signals, NULL);
  *run = watch.run;
  run->usage = usage_of_run();
  run->stop = run->completion.signal == SIGXFSZ ? STOP_OUTPUT : run->stop;
  run->completion.timed_out =
      run->stop == STOP_CPU || run->stop == STOP_WALL || run->stop == STOP_SIGNAL;
  run->short_stack_kib = watch.may_have_overflowed ? stack_cap_kib : 0;
  int cause;
  run->completion.start_error = read(channel[0], &cause, sizeof cause) > 0 ? cause : 0;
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
  Run run = {0};
  const bool ended =
      is_read && texts[0] != NULL && texts[1] != NULL && launch(request, texts, &run);
  free((void *)texts);
  free(bytes);
  for (size_t i = STDERR_FILENO; i < REQUEST_FILES; i++) {
    close(request->files[i]);
  }
  return ended && write(CHANNEL_FD, &run, sizeof run) > 0;
}

// INPUT STACK_KIB PROGRAM...
static int feed(char **argv) {
  const uint64_t stack_kib = strtoull(argv[1], NULL, 10);
  allow_stack_kib(stack_kib);
  limit_kib(RLIMIT_STACK, stack_kib);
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
