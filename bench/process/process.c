#include "process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"

enum { CHANNEL = 2, PATIENCE_SECONDS = 600 };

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
static void become(const Command *command, const int *streams, char *const *argv) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  signal(SIGXFSZ, SIG_DFL);
  // A limit of 0 would still start a handler that dumps are piped to. Linux takes 1 to forbid that.
  setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
  const int input = open(command->input != NULL ? command->input : "/dev/null", O_RDONLY);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0 ||
      (command->folder != NULL && chdir(command->folder) != 0)) {
    return;
  }
  if (input != STDIN_FILENO) {
    close(input);
  }
  for (int i = 0; i < PROCESS_STREAMS - (command->wants_channel ? 0 : 1); i++) {
    dup2(streams[i], STDOUT_FILENO + i);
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
  exit_if_interrupted();
  Process process = {.deadline = seconds_now() +
                                 (command->seconds > 0 ? command->seconds : PATIENCE_SECONDS)};
  int ends[2] = {-1, -1};
  process.streams[0] = lift_descriptor(memfd_create("output", 0));
  process.streams[1] = lift_descriptor(memfd_create("errors", 0));
  process.streams[CHANNEL] =
      lift_descriptor(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? ends[0] : -1);
  const int given[PROCESS_STREAMS] = {
      lift_descriptor(command->output != NULL
                          ? open(command->output, O_WRONLY | O_CREAT | O_TRUNC, 0666)
                          : dup(process.streams[0])),
      process.streams[1], lift_descriptor(ends[1])};
  Words argv = words_joined(command->words, (Words){0});
  APPEND(argv, NULL);
  // Closed by a successful exec; otherwise it carries errno.
  const int reader = lift_descriptor(pipe(ends) == 0 ? ends[0] : -1);
  const int writer = lift_descriptor(ends[1]);
  process.pid = fork();
  if (process.pid == 0) {
    become(command, given, (char *const *)argv.items);
    const int cause = errno;
    _exit(write(writer, &cause, sizeof cause) < 0 ? 126 : 127);
  }
  if (process.pid < 0) {
    fail_errno("cannot start %s", argv.items[0]);
  }
  cleanup_child(process.pid);
  close(given[0]);
  close(given[CHANNEL]);
  close(writer);
  if (read(reader, &process.start_error, sizeof process.start_error) <= 0) {
    process.start_error = 0;
  }
  close(reader);
  return process;
}

// Such a line is written in one piece.
static const char *hear(int channel, int wait_ms) {
  char line[1024];
  exit_if_interrupted();
  poll(&(struct pollfd){channel, .events = POLLIN}, 1, wait_ms);
  exit_if_interrupted();
  const ssize_t length = recv(channel, line, sizeof line, MSG_DONTWAIT);
  return length > 0 ? copy_text(line, (size_t)length) : NULL;
}

const char *process_ask(const Process *process, const char *line) {
  send(process->streams[CHANNEL], format("%s\n", line), strlen(line) + 1, MSG_NOSIGNAL);
  return hear(process->streams[CHANNEL], 1000 * PATIENCE_SECONDS);
}

// Leaves the child unreaped, so that its group's number stays ours. False at the deadline.
static bool await_exit(const Process *process) {
  // A kernel without pidfd_open gives -1, which poll ignores: it then wakes by the clock alone.
  struct pollfd exit_event = {(int)syscall(SYS_pidfd_open, process->pid, 0), .events = POLLIN};
  siginfo_t info = {0};
  for (;;) {
    exit_if_interrupted();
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

static const char *take_stream(int fd) {
  lseek(fd, 0, SEEK_SET);
  const char *const text = read_descriptor(fd, "a program's output", NULL);
  close(fd);
  return text;
}

Completion process_wait(Process process) {
  shutdown(process.streams[CHANNEL], SHUT_WR);
  Completion completion = {process.start_error, .timed_out = !await_exit(&process)};
  kill(-process.pid, SIGKILL); // and with it whatever it left running
  int status = 0;
  while (waitpid(process.pid, &status, 0) < 0 && errno == EINTR) {
  }
  cleanup_forget_child(process.pid);
  exit_if_interrupted();
  completion.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  completion.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  completion.out = take_stream(process.streams[0]);
  completion.err = take_stream(process.streams[1]);
  completion.report = hear(process.streams[CHANNEL], 0);
  close(process.streams[CHANNEL]);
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
