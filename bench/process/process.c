#include "process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"

// Above the descriptors that a child is given, so that setting up one cannot close another.
static int lift_descriptor(int fd) {
  const int lifted = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 1 + PROCESS_STREAMS);
  if (lifted < 0) {
    fail_errno("cannot capture a program's output");
  }
  close(fd);
  return lifted;
}

// Returns only on failure, with the cause in errno.
static void become(const Command *command, const Process *process, char *const *argv) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  signal(SIGXFSZ, SIG_DFL);
  const int input = open(command->input != NULL ? command->input : "/dev/null", O_RDONLY);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0 ||
      (command->folder != NULL && chdir(command->folder) != 0)) {
    return;
  }
  if (input != STDIN_FILENO) {
    close(input);
  }
  for (int i = 0; i < PROCESS_STREAMS - (command->wants_report ? 0 : 1); i++) {
    dup2(process->streams[i], STDOUT_FILENO + i);
  }
  FOR_EACH(setting, command->environment) {
    if (strchr(*setting, '=') != NULL) {
      putenv(format("%s", *setting));
    } else {
      unsetenv(*setting);
    }
  }
  execvp(argv[0], argv);
}

Process process_start(const Command *command) {
  cleanup_if_interrupted();
  Process process = {.deadline = seconds_now() + (command->seconds > 0 ? command->seconds : 600)};
  for (size_t i = 0; i < PROCESS_STREAMS; i++) {
    process.streams[i] = lift_descriptor(memfd_create("output", 0));
  }
  char **const argv = allocate(command->words.count + 1, sizeof(char *));
  memcpy((void *)argv, (const void *)command->words.items, command->words.count * sizeof(char *));
  int channel[2] = {-1, -1}; // closed by a successful exec; otherwise it carries errno
  const int reader = lift_descriptor(pipe(channel) == 0 ? channel[0] : -1);
  const int writer = lift_descriptor(channel[1]);
  process.pid = fork();
  if (process.pid == 0) {
    become(command, &process, argv);
    const int cause = errno;
    _exit(write(writer, &cause, sizeof cause) < 0 ? 126 : 127);
  }
  if (process.pid < 0) {
    fail_errno("cannot start %s", argv[0]);
  }
  cleanup_child(process.pid);
  close(writer);
  if (read(reader, &process.start_error, sizeof process.start_error) <= 0) {
    process.start_error = 0;
  }
  close(reader);
  return process;
}

// Leaves the child unreaped, so that its group's number stays ours. False at the deadline.
static bool await_exit(const Process *process) {
  // A kernel without pidfd_open gives -1, which poll ignores: it then wakes by the clock alone.
  struct pollfd exit_event = {(int)syscall(SYS_pidfd_open, process->pid, 0), .events = POLLIN};
  siginfo_t info = {0};
  for (;;) {
    cleanup_if_interrupted();
    if (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      fail_errno("cannot wait for a program");
    }
    if (info.si_pid != 0 || seconds_now() > process->deadline) {
      break;
    }
    poll(&exit_event, 1, exit_event.fd >= 0 ? 100 : 1);
  }
  close(exit_event.fd);
  return info.si_pid != 0;
}

static const char *take_stream(int fd, size_t *size) {
  lseek(fd, 0, SEEK_SET);
  const char *const text = read_descriptor(fd, "a program's output", size);
  close(fd);
  return text;
}

Completion process_wait(Process process) {
  Completion completion = {process.start_error, .timed_out = !await_exit(&process)};
  kill(-process.pid, SIGKILL); // and with it whatever it left running
  int status = 0;
  while (waitpid(process.pid, &status, 0) < 0 && errno == EINTR) {
  }
  cleanup_forget_child(process.pid);
  cleanup_if_interrupted();
  completion.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  completion.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  completion.out = take_stream(process.streams[0], &completion.out_size);
  completion.err = take_stream(process.streams[1], NULL);
  completion.report = take_stream(process.streams[2], NULL);
  return completion;
}

Completion process_run(const Command *command) { return process_wait(process_start(command)); }

bool succeeded(const Completion *completion) {
  return completion->start_error == 0 && !completion->timed_out && completion->signal == 0 &&
         completion->status == 0;
}

const char *describe_ending(const Completion *completion) {
  enum { SHOWN = 800 };
  if (completion->start_error != 0) {
    return format("could not be started: %s", strerror(completion->start_error));
  }
  const char *ending = format("exited with status %d", completion->status);
  if (completion->timed_out) {
    ending = "did not finish in time";
  } else if (completion->signal != 0) {
    ending =
        format("was killed by signal %d (%s)", completion->signal, strsignal(completion->signal));
  }
  const char *const said = trim(completion->err);
  const size_t skipped = strlen(said) > SHOWN ? strlen(said) - SHOWN : 0;
  return *said == '\0' ? ending
                       : format("%s: %s%s", ending, skipped > 0 ? "..." : "", said + skipped);
}

void tool_fail(const char *tool, const char *package, const char *what_happened) {
  fail(EXIT_TROUBLE, "%s %s\nA working %s must be on PATH. On Debian: apt-get install %s", tool,
       what_happened, tool, package);
}

const char *tool_run(const Command *command, const char *package) {
  const Completion completion = process_run(command);
  if (completion.signal == SIGXFSZ ||
      (!succeeded(&completion) && strstr(completion.err, strerror(ENOSPC)) != NULL)) {
    fail(EXIT_TROUBLE, "cannot write for lack of space: %s %s", command->words.items[0],
         describe_ending(&completion));
  }
  if (!succeeded(&completion)) {
    tool_fail(command->words.items[0], package, describe_ending(&completion));
  }
  return completion.out;
}

const char *tool_version(const char *tool, const char *package) {
  const Words said =
      split_blanks(tool_run(&(Command){WORDS(tool, "--version"), .seconds = 20}, package));
  if (said.count < 2 || !same_text(said.items[0], tool)) {
    tool_fail(tool, package, "did not give its version");
  }
  return said.items[1];
}
