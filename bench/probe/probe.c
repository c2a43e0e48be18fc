// headroom-probe: runs one kernel or one reader alone, for valgrind to count or the gate to time.
// The gate calls the probes of older commits, so this interface may grow but never change.
//
//   headroom-probe list
//     protocol 1
//     reader NAME AVAILABLE
//     kernel PROBLEM NAME AVAILABLE CHECKED_LENGTH MAX_LENGTH     (MAX_LENGTH is 0 for none)
//   headroom-probe kernel|reader PROBLEM NAME PASSES FILE...
//     answer VALUE     for each file: a kernel's answer, or a checksum of a reader's values
//     cpu_ns VALUE     for all passes over all files
//
// All the measured work, and nothing else, happens inside the function probe_measured.
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cpu_cap.h"
#include "kit.h"
#include "probe/workload.h"
#include "read/readers.h"

enum { MAX_FILES = 256 };

typedef struct Subject {
  const Problem *problem;
  Kernel *kernel; // or else a reader's scan
  Scan *scan;
  size_t file_count;
  int files[MAX_FILES];
  Instance instances[MAX_FILES];
  int64_t answers[MAX_FILES];
} Subject;

_Noreturn static void refuse(const char *name, const char *reason) {
  fprintf(stderr, "headroom-probe: %s: %s\n", name, reason);
  exit(2);
}

static void list(void) {
  puts("protocol 1");
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    printf("reader %s %d\n", reader->name, reader->needs <= cpu_level());
  }
  for (size_t i = 0; i < kit_count; i++) {
    const Problem *const problem = kits[i]->problem;
    for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
      printf("kernel %s %s %d %" PRIu32 " %" PRIu32 "\n", problem->name, impl->name,
             impl->needs <= cpu_level(), impl_checked_length(problem, impl), impl->max_length);
    }
  }
}

static void choose(Subject *subject, const char *kind, const char *problem, const char *name) {
  const Kit *const kit = kit_named(problem);
  if (kit == NULL) {
    refuse(problem, "no such problem");
  }
  subject->problem = kit->problem;
  const Impl *const impl = strcmp(kind, "kernel") == 0 ? impl_named(kit->problem, name) : NULL;
  const Reader *const reader = strcmp(kind, "reader") == 0 ? reader_named(name) : NULL;
  if (impl == NULL && reader == NULL) {
    refuse(name, "no such kernel or reader");
  }
  if ((impl != NULL ? impl->needs : reader->needs) > cpu_level()) {
    refuse(name, "this CPU cannot run it");
  }
  subject->kernel = impl != NULL ? impl->kernel : NULL;
  subject->scan = reader != NULL ? reader->scan : NULL;
}

static void load(Subject *subject, const char *path) {
  static Reading reading;
  const size_t index = subject->file_count++;
  const int fd = subject->files[index] = open(path, O_RDONLY);
  if (fd < 0) {
    refuse(path, "cannot open it");
  }
  if (subject->kernel != NULL) {
    reading_open(&reading, fd, scan_buffered);
    if (!instance_read(subject->problem, &reading, &subject->instances[index])) {
      refuse(path, reading.refusal.text);
    }
    return;
  }
  uint64_t checksum = 0;
  const bool accepted = read_alone(subject->problem, subject->scan, fd, &checksum);
  subject->answers[index] = accepted ? (int64_t)(checksum >> 1) : -1;
}

void probe_measured(Subject *subject, uint64_t passes);

void probe_measured(Subject *subject, uint64_t passes) {
  for (uint64_t step = 0; step < passes * subject->file_count; step++) {
    const size_t i = step % subject->file_count;
    if (subject->kernel != NULL) {
      subject->answers[i] = instance_run(&subject->instances[i], subject->kernel).answer;
    } else {
      read_alone(subject->problem, subject->scan, subject->files[i], NULL);
    }
  }
}

static int64_t cpu_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void measure(Subject *subject, uint64_t passes) {
  // Through a volatile pointer, so that the compiler can neither inline nor rename it.
  void (*volatile const measured)(Subject *, uint64_t) = probe_measured;
  const int64_t started = cpu_ns();
  measured(subject, passes);
  const int64_t spent = cpu_ns() - started;
  for (size_t i = 0; i < subject->file_count; i++) {
    printf("answer %" PRId64 "\n", subject->answers[i]);
  }
  printf("cpu_ns %" PRId64 "\n", spent);
}

int main(int argc, char **argv) {
  enum { FIRST_FILE = 5 };
  static Subject subject;
  if (!cpu_cap_is_valid("headroom-probe")) {
    return 2;
  }
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    puts("headroom-probe (headroom) " HEADROOM_VERSION);
  } else if (argc == 2 && strcmp(argv[1], "list") == 0) {
    list();
  } else if (argc > FIRST_FILE && argc <= FIRST_FILE + MAX_FILES) {
    allocate_as_a_new_process();
    choose(&subject, argv[1], argv[2], argv[3]);
    for (int i = FIRST_FILE; i < argc; i++) {
      load(&subject, argv[i]);
    }
    measure(&subject, strtoull(argv[4], NULL, 10));
  } else {
    refuse("usage", "list, or kernel|reader PROBLEM NAME PASSES FILE...");
  }
  return fflush(stdout) == 0 ? 0 : 2;
}
