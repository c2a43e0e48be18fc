// headroom-trace: runs one program under ptrace, which needs no privilege, and writes what it saw.
//
//   headroom-trace FILE PERIOD_US STOP_MS PROGRAM...
//
// With a period, a timer interrupts the program that often, and each line of FILE is one sample:
//   CPU_NS PAGE_FAULTS SYSTEM_CALL FRAME...
// The first two are since that thread's last sample, and the call is -1 outside one. The innermost
// frame is first: an address of the executable, or @NAME in a library. With a period of 0, FILE
// gets the number of system calls. The program is ended after STOP_MS of CPU time, and FILE then
// ends with "stopped".
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_FRAMES = 64, MOST_THREADS = 256, SYSTEM_CALL_STOP = SIGTRAP | 0x80 };

typedef struct TracedThread {
  pid_t id;
  uint64_t cpu_ns; // at its last sample
  uint64_t page_faults;
} TracedThread;

static struct {
  FILE *out;
  uint64_t period_us;
  pid_t child;
  bool started; // it has called exec
  Dwfl *modules;
  char executable[PATH_MAX];
  TracedThread threads[MOST_THREADS];
  size_t thread_count;
  uint64_t call_stops; // two for each call
} trace;

// A field of one of a thread's files, counted after its name if that is there.
static int64_t thread_field(pid_t thread, const char *file, size_t index) {
  char text[512];
  snprintf(text, sizeof text, "/proc/%d/task/%d/%s", (int)trace.child, (int)thread, file);
  const int fd = open(text, O_RDONLY);
  const ssize_t length = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
  const char *field = strrchr(text, ')') != NULL ? strrchr(text, ')') + 1 : text;
  for (field += *field == ' '; index > 0 && strchr(field, ' ') != NULL; index--) {
    field = strchr(field, ' ') + 1;
  }
  return strtoll(field, NULL, 10);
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

// Separate files of debugging information are not needed, and could be sought on the network.
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum,
                              char **found) {
  (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum,
      (void)found;
  return -1;
}

static void report_modules(void) {
  dwfl_report_begin(trace.modules);
  dwfl_linux_proc_report(trace.modules, trace.child);
  dwfl_report_end(trace.modules, NULL, NULL);
}

static void begin_image(void) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = find_no_debug_file};
  dwfl_end(trace.modules);
  trace.modules = dwfl_begin(&callbacks);
  report_modules();
  dwfl_linux_proc_attach(trace.modules, trace.child, true);
  trace.threads[0] = (TracedThread){trace.child, cpu_ns_of(trace.child), faults_of(trace.child)};
  trace.thread_count = 1;
}

typedef struct Backtrace {
  Dwarf_Addr frames[MOST_FRAMES];
  size_t count;
} Backtrace;

static int note_frame(Dwfl_Frame *frame, void *context) {
  Backtrace *const backtrace = context;
  Dwarf_Addr address;
  bool innermost;
  if (!dwfl_frame_pc(frame, &address, &innermost)) {
    return DWARF_CB_ABORT;
  }
  backtrace->frames[backtrace->count++] = address - !innermost; // the call, and not what follows it
  return backtrace->count < MOST_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

// Empty if it meets a library that has been loaded since the modules were reported.
static Backtrace unwind(pid_t thread) {
  Backtrace backtrace = {0};
  dwfl_getthread_frames(trace.modules, thread, note_frame, &backtrace);
  if (backtrace.count > 0 && dwfl_addrmodule(trace.modules, backtrace.frames[0]) == NULL) {
    backtrace.count = 0;
  }
  return backtrace;
}

// The function that a call instruction names, by where it lies; or zeroed.
typedef struct Callee {
  Dwarf_Addr call; // the last byte of that instruction
  Dwarf_Addr start;
  Dwarf_Addr end;
} Callee;

static Callee look_up_callee(pid_t thread, Dwarf_Addr call) {
  Callee callee = {.call = call};
#ifdef __x86_64__
  enum { CALL_OPCODE = 0xE8 };
  const uint64_t bytes = (uint64_t)ptrace(PTRACE_PEEKTEXT, thread, call - 4, NULL);
  const Dwarf_Addr target = call + 1 + (Dwarf_Addr)(int64_t)(int32_t)(bytes >> 8);
  Dwfl_Module *const module =
      (bytes & 0xFF) == CALL_OPCODE ? dwfl_addrmodule(trace.modules, target) : NULL;
  GElf_Off offset;
  GElf_Sym symbol;
  if (module != NULL &&
      dwfl_module_addrinfo(module, target, &offset, &symbol, NULL, NULL, NULL) != NULL &&
      offset == 0) {
    callee = (Callee){call, target, target + symbol.st_size};
  }
#else
  (void)thread;
#endif
  return callee;
}

// A function that ends by jumping to another has left the stack, but its caller's instruction still
// names it. Gives an address in its last statement, or 0 if `inner` is in that function itself.
static Dwarf_Addr tail_caller(pid_t thread, Dwarf_Addr call, Dwarf_Addr inner) {
  enum { ROOM = 1021 };
  static Callee known[ROOM];
  Callee *const callee = &known[call % ROOM];
  *callee = callee->call == call ? *callee : look_up_callee(thread, call);
  return callee->end > callee->start && (inner < callee->start || inner >= callee->end)
             ? callee->end - 1
             : 0;
}

static void write_frame(Dwarf_Addr address) {
  Dwfl_Module *const module = dwfl_addrmodule(trace.modules, address);
  const char *const file =
      module != NULL ? dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL) : "";
  Dwarf_Addr bias = 0;
  if (strcmp(file, trace.executable) == 0 && dwfl_module_getelf(module, &bias) != NULL) {
    fprintf(trace.out, " %" PRIx64, address - bias);
  } else {
    const char *const name = module != NULL ? dwfl_module_addrname(module, address) : NULL;
    fprintf(trace.out, " @%s", name != NULL ? name : "");
  }
}

// A thread that only woke for the timer has used next to no time, which is left to its next sample.
static void take_sample(TracedThread *thread) {
  const uint64_t cpu_ns = cpu_ns_of(thread->id);
  if (cpu_ns - thread->cpu_ns < trace.period_us * 1000 / 8) {
    return;
  }
  const TracedThread before = *thread;
  *thread = (TracedThread){thread->id, cpu_ns, faults_of(thread->id)};
  const int64_t call = thread_field(thread->id, "syscall", 0);
  if (call == SYS_futex || call == SYS_wait4 || call == SYS_nanosleep ||
      call == SYS_clock_nanosleep) {
    return;
  }
  Backtrace backtrace = unwind(thread->id);
  if (backtrace.count == 0) {
    report_modules();
    backtrace = unwind(thread->id);
  }
  // An interrupt comes after the instruction that was slow, but a page fault before it. An aligned
  // one most likely starts a function or a loop, and did not follow the bytes before it.
  if (thread->page_faults == before.page_faults && backtrace.frames[0] % 16 != 0) {
    backtrace.frames[0]--;
  }
  fprintf(trace.out, "%" PRIu64 " %" PRIu64 " %" PRId64, cpu_ns - before.cpu_ns,
          thread->page_faults - before.page_faults, call);
  for (size_t i = 0; i < backtrace.count; i++) {
    const Dwarf_Addr vanished =
        i > 0 ? tail_caller(thread->id, backtrace.frames[i], backtrace.frames[i - 1]) : 0;
    if (vanished != 0) {
      write_frame(vanished);
    }
    write_frame(backtrace.frames[i]);
  }
  fputc('\n', trace.out);
}

// The timer's signal reaches one thread. It is passed on to each other that has run.
static void on_timer(pid_t id) {
  siginfo_t signal = {0};
  ptrace(PTRACE_GETSIGINFO, id, NULL, &signal);
  for (size_t i = 0; i < trace.thread_count && signal.si_code != SI_TKILL; i++) {
    const TracedThread *const other = &trace.threads[i];
    if (other->id != id && cpu_ns_of(other->id) > other->cpu_ns + trace.period_us * 1000 / 8) {
      tgkill(trace.child, other->id, SIGALRM);
    }
  }
  if (thread_of(id) != NULL) {
    take_sample(thread_of(id));
  }
}

// Gives the signal that the thread is to get.
static int on_stop(pid_t id, int status) {
  const int signal = WSTOPSIG(status);
  if (status >> 16 == PTRACE_EVENT_EXEC && id == trace.child && trace.period_us > 0) {
    begin_image();
  }
  trace.started |= status >> 16 == PTRACE_EVENT_EXEC;
  trace.call_stops += signal == SYSTEM_CALL_STOP && trace.started;
  if (signal == SIGSTOP) { // as each new thread starts with
    thread_of(id);
  }
  const bool is_timer = signal == SIGALRM && trace.period_us > 0;
  if (is_timer && trace.started) {
    on_timer(id);
  }
  return is_timer || signal == SIGSTOP || signal == SYSTEM_CALL_STOP || status >> 16 != 0 ? 0
                                                                                          : signal;
}

// The timer outlives exec. Its first signal comes at a random moment, so that short runs differ.
_Noreturn static void become_program(char **argv) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && raise(SIGSTOP) == 0) {
    const suseconds_t period = (suseconds_t)trace.period_us;
    const suseconds_t first = period > 0 ? 1 + now.tv_nsec / 1000 % period : 0;
    setitimer(ITIMER_REAL, &(struct itimerval){{0, period}, {0, first}}, NULL);
    execv(argv[0], argv);
  }
  _exit(127);
}

static bool has_used(double stop_ms) {
  clockid_t clock;
  struct timespec used = {0};
  return clock_getcpuclockid(trace.child, &clock) == 0 && clock_gettime(clock, &used) == 0 &&
         (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6 > stop_ms;
}

// True if it was stopped.
static bool follow(double stop_ms) {
  const int64_t children = trace.period_us > 0 ? 0 : PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
  int status;
  pid_t id = waitpid(trace.child, &status, 0);
  ptrace(PTRACE_SETOPTIONS, id, NULL,
         PTRACE_O_EXITKILL | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE | PTRACE_O_TRACESYSGOOD |
             children);
  for (uint64_t stops = 0; id > 0 && (id != trace.child || WIFSTOPPED(status)); stops++) {
    if (stops % 16 == 0 && has_used(stop_ms)) {
      return true;
    }
    if (WIFSTOPPED(status)) {
      const int64_t signal = on_stop(id, status);
      ptrace(trace.period_us > 0 ? PTRACE_CONT : PTRACE_SYSCALL, id, NULL, signal);
    }
    id = waitpid(-1, &status, __WALL);
  }
  return false;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    puts("headroom-trace (headroom) " HEADROOM_VERSION);
    return 0;
  }
  if (argc < 5 || realpath(argv[4], trace.executable) == NULL ||
      (trace.out = fopen(argv[1], "we")) == NULL) {
    fputs("headroom-trace: only headroom runs this program; see 'headroom explain --help'\n",
          stderr);
    return 2;
  }
  trace.period_us = strtoull(argv[2], NULL, 10);
  trace.child = fork();
  if (trace.child == 0) {
    become_program(argv + 4);
  }
  sigset_t quiet; // the launcher traces us, and would be woken by each stop of the program
  sigemptyset(&quiet);
  sigaddset(&quiet, SIGCHLD);
  sigprocmask(SIG_BLOCK, &quiet, NULL);
  const bool stopped = trace.child > 0 && follow(strtod(argv[3], NULL));
  if (trace.period_us == 0) {
    fprintf(trace.out, "%" PRIu64 "\n", (trace.call_stops + 1) / 2);
  }
  fputs(stopped ? "stopped\n" : "", trace.out);
  dwfl_end(trace.modules);
  return fclose(trace.out) == 0 && trace.started ? 0 : 2;
}
