#include "programs/launcher/process_tree.h"

#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"

enum { MOST_LIVING = 4096 };

typedef struct Descendant {
  pid_t pid;
  double cpu_ms;
} Descendant;

static Descendant living[MOST_LIVING]; // parents before their children
static size_t living_count;
static size_t ended_count;
static double ended_ms;

// Exact, unlike a CPU timer, which counts ticks and on a busy machine can fire a fifth early. It
// can be read until the process is reaped.
static bool read_cpu_ms(pid_t pid, double *cpu_ms) {
  clockid_t clock;
  if (clock_getcpuclockid(pid, &clock) != 0) {
    return false;
  }
  const double now_ms = clock_ms(clock);
  *cpu_ms = LARGER(*cpu_ms, now_ms);
  return true;
}

// Reads the time of each, and drops those that have been reaped.
static void read_times(void) {
  size_t kept = 0;
  for (size_t i = 0; i < living_count; i++) {
    if (read_cpu_ms(living[i].pid, &living[i].cpu_ms)) {
      living[kept++] = living[i];
    } else {
      ended_ms += living[i].cpu_ms;
      ended_count++;
    }
  }
  living_count = kept;
}

void tree_begin(pid_t program) {
  living[0] = (Descendant){.pid = program};
  living_count = 1;
  ended_count = 0;
  ended_ms = 0;
}

void tree_note(pid_t pid) {
  for (size_t i = 0; i < living_count; i++) {
    if (living[i].pid == pid) {
      read_cpu_ms(pid, &living[i].cpu_ms);
      return;
    }
  }
  Descendant found = {.pid = pid};
  if (living_count < MOST_LIVING && read_cpu_ms(pid, &found.cpu_ms)) {
    living[living_count++] = found;
  }
}

// Orphans become our own children.
void tree_refresh(void) {
  read_times();
  for_each_child(getpid(), tree_note);
  for (size_t i = 0; i < living_count; i++) {
    for_each_child(living[i].pid, tree_note);
  }
}

double tree_cpu_ms(void) {
  double cpu_ms = ended_ms;
  for (size_t i = 0; i < living_count; i++) {
    cpu_ms += living[i].cpu_ms;
  }
  return cpu_ms;
}

size_t tree_living(void) { return living_count; }

bool tree_had_children(void) { return living_count + ended_count > 1; }

// As after vfork, until it calls exec. Containers often deny kcmp, but a child of fork never has
// just the same pages of files as its parent.
static bool uses_parents_memory(pid_t pid) {
  const ProcessStatus own = process_status(pid);
  const long order = syscall(SYS_kcmp, pid, own.parent, KCMP_VM, 0, 0);
  if (order >= 0) {
    return order == 0;
  }
  const ProcessStatus parent = process_status(own.parent);
  return own.address_space_kib == parent.address_space_kib && own.file_kib == parent.file_kib;
}

// A page that several of them share counts once.
static uint64_t joint_data_kib(void) {
  uint64_t kib = 0;
  for (size_t i = 0; i < living_count; i++) {
    kib += uses_parents_memory(living[i].pid) ? 0 : proportional_kib(living[i].pid);
  }
  return kib;
}

// Their files are mostly the same code, so those of only one of them count.
uint64_t tree_peak_kib(uint64_t known_kib) {
  uint64_t data_kib = 0;
  uint64_t file_kib = 0;
  for (size_t i = 0; i < living_count; i++) {
    const ProcessStatus status = process_status(living[i].pid);
    known_kib = LARGER(known_kib, status.peak_kib);
    data_kib += status.anonymous_kib + status.shared_kib;
    file_kib = LARGER(file_kib, status.file_kib);
  }
  // The exact sum is slow to read. It is read twice, since pages may change hands meanwhile.
  for (int reading = 0; reading < 2 && living_count > 1 && data_kib + file_kib > known_kib;
       reading++) {
    const uint64_t exact_kib = joint_data_kib();
    data_kib = SMALLER(data_kib, exact_kib);
  }
  return LARGER(known_kib, data_kib + file_kib);
}

double tree_longest_queued_ms(void) {
  double longest = 0;
  for (size_t i = 0; i < living_count; i++) {
    const double queued_ms = longest_queued_ms(living[i].pid);
    longest = LARGER(longest, queued_ms);
  }
  return longest;
}
