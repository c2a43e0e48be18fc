#include "process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/pool.h"

// Above the descriptors that a child is given, so that setting up one cannot close another.
static int lift_descriptor(int fd) {
  const int lifted = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, CHANNEL_FD + 1);
  if (lifted < 0) {
    fail_errno("cannot connect a program's input and output");
  }
  close(fd);
  return lifted;
}

Words environment_with(Words changes) {
  Words settings = {0};
  Words changed = {0};
  FOR_EVERY(change, changes) {
    const char *const name = copy_text(change, strcspn(change, "="));
    APPEND(changed, name);
    settings = FILTER(Words, earlier, settings, !starts_with(earlier, format("%s=", name)));
    if (strchr(change, '=') != NULL) {
      APPEND(settings, change);
    }
  }
  for (char **setting = environ; *setting != NULL; setting++) {
    if (changed.count == 0 ||
        !words_contain(changed, copy_text(*setting, strcspn(*setting, "=")))) {
      APPEND(settings, *setting);
    }
  }
  return settings;
}

// Gives the cause if it could not be started. A fork would copy our page tables, at a cost that
// rivals a whole run; after vfork the child shares our memory, and so makes only system calls.
static int spawn(pid_t *pid, const Command *command, const int *descriptors) {
  Words words = words_joined(command->words, (Words){0});
  Words environment = environment_with(command->environment);
  APPEND(words, NULL);
  APPEND(environment, NULL);
  static volatile int cause;
  cause = 0;
  // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
  const pid_t child = vfork();
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGXFSZ, SIG_DFL);
    // With 0, Linux would still start a handler that dumps are piped to. With 1 it does not.
    setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
    for (int fd = 0; fd < CHANNEL_FD + command->wants_channel; fd++) {
      dup2(descriptors[fd], fd);
    }
    if (command->folder == NULL || chdir(command->folder) == 0) {
      execvpe(words.items[0], (char *const *)words.items, (char *const *)environment.items);
    }
    cause = errno;
    _exit(127);
  }
  // NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
  if (child < 0) {
    fail_errno("cannot start %s", command->words.items[0]);
  }
  *pid = child;
  return cause;
}

// A program can open /dev/stdin for writing, and so reach the file behind it.
static int open_input(const Command *command) {
  if (command->input == NULL) {
    return open_for_reading("/dev/null");
  }
  return command->input_is_a_copy || !is_file(command->input) ? open_for_reading(command->input)
                                                              : sealed_copy(command->input);
}

Capture open_streams(const Command *command, int streams[STANDARD_STREAMS]) {
  const Capture capture = {lift_descriptor(memfd_create("output", 0)),
                           lift_descriptor(memfd_create("errors", 0))};
  if (command->pipes != NULL) {
    streams[STDIN_FILENO] = lift_descriptor(dup(command->pipes[STDIN_FILENO]));
    streams[STDOUT_FILENO] = lift_descriptor(dup(command->pipes[STDOUT_FILENO]));
  } else {
    streams[STDIN_FILENO] = lift_descriptor(open_input(command));
    streams[STDOUT_FILENO] =
        lift_descriptor(command->output != NULL ? creat(command->output, 0666) : dup(capture.out));
  }
  streams[STDERR_FILENO] = lift_descriptor(dup(capture.err));
  return capture;
}

Process process_start(const Command *command) {
  exit_if_interrupted();
  int ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends);
  int descriptors[] = {[CHANNEL_FD] = lift_descriptor(ends[1])};
  Process process = {.channel = lift_descriptor(ends[0]),
                     .seconds = command->seconds > 0 ? command->seconds : 600};
  process.capture = open_streams(command, descriptors);
  process.start_error = spawn(&process.pid, command, descriptors);
  cleanup_child(process.pid);
  if (process.start_error == EACCES && *command->words.items[0] == '/') {
    require_execution(command->words.items[0]);
  }
  for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
    close(descriptors[i]);
  }
  return process;
}

// Leaves the child unreaped, so that its group's number stays ours.
static bool process_has_ended(const Process *process) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

// Until the child ends or `fd` can be read; false at the deadline. poll ignores a descriptor of -1,
// and then wakes by the clock alone.
static bool await(const Process *process, int fd) {
  const double deadline = seconds_now() + process->seconds;
  bool ready = false;
  while (!ready && seconds_now() < deadline) {
    pool_pause();
    ready = process_has_ended(process) ||
            poll(&(struct pollfd){fd, .events = POLLIN}, 1, fd >= 0 ? 100 : 1) > 0;
    pool_resume();
    exit_if_interrupted();
  }
  return ready;
}

void process_use_cpus(const Process *process, cpu_set_t cpus) {
  sched_setaffinity(process->pid, sizeof cpus, &cpus);
}

void process_send(const Process *process, const void *message, size_t size) {
  send(process->channel, message, size, MSG_NOSIGNAL);
}

bool process_receive(const Process *process, void *message, size_t size) {
  return await(process, process->channel) &&
         recv(process->channel, message, size, MSG_DONTWAIT) == (ssize_t)size;
}

static const char *take_stream(int fd) {
  const char *const text =
      lseek(fd, 0, SEEK_END) == 0 ? "" : read_file(format("/proc/self/fd/%d", fd));
  close(fd);
  return text;
}

void take_capture(Capture capture, Completion *completion) {
  completion->out = take_stream(capture.out);
  completion->err = take_stream(capture.err);
}

Completion process_wait(Process process) {
  close(process.channel);
  const int exit_event = (int)syscall(SYS_pidfd_open, process.pid, 0);
  const bool timed_out = !await(&process, exit_event);
  close(exit_event);
  kill(-process.pid, SIGKILL); // and with it whatever it left running
  int status = 0;
  while (waitpid(process.pid, &status, 0) < 0 && errno == EINTR) {
  }
  cleanup_forget_child(process.pid);
  exit_if_interrupted();
  Completion completion = {.start_error = process.start_error,
                           .timed_out = timed_out,
                           .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                           .status = WIFEXITED(status) ? WEXITSTATUS(status) : 0};
  take_capture(process.capture, &completion);
  return completion;
}

Completion process_run(const Command *command) { return process_wait(process_start(command)); }

// A shell or a JVM passes such a signal on as an exit status.
bool is_outside_kill(int signal_number, int status) {
  enum { SHELL_OFFSET = 128 };
  const int ending = signal_number != 0 ? signal_number : status - SHELL_OFFSET;
  return ending == SIGKILL || ending == SIGTERM || ending == SIGINT || ending == SIGHUP;
}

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
  return *said == '\0' ? ending : format("%s: %s", ending, shorten_to_end(said, SHOWN));
}
