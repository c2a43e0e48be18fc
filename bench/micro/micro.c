// headroom-micro: every kernel and reader alone, under Google Benchmark. A wrong answer ends the
// program with status 1, since the library's own way of reporting errors can crash it.
#include <unistd.h>

#include "base/cleanup.h"
#include "cpu_cap.h"
#include "micro/fixtures.h"
#include "micro/shim.h"
#include "probe/workload.h"

typedef struct Benchmark {
  Micro micro;
  const Fixture *fixture;
  size_t turn; // carried from call to call, so that short runs rotate too
} Benchmark;

static const Specimen *next_specimen(Benchmark *benchmark) {
  if (benchmark->micro.kind != KIND_REPEATED &&
      ++benchmark->turn == benchmark->fixture->specimens.count) {
    benchmark->turn = 0;
  }
  return &benchmark->fixture->specimens.items[benchmark->turn];
}

_Noreturn static void fail_wrong(const Benchmark *benchmark, const Specimen *specimen) {
  fail(EXIT_CHECK_FAILED, "%s gave a wrong answer on seed %td", micro_name(&benchmark->micro),
       DEFAULT_SEED + (specimen - benchmark->fixture->specimens.items));
}

static void run_kernel(void *context, uint64_t iterations) {
  Benchmark *const benchmark = context;
  for (uint64_t i = 0; i < iterations; i++) {
    const Specimen *const specimen = next_specimen(benchmark);
    const Outcome outcome = instance_run(&specimen->instance, benchmark->micro.impl->kernel);
    if (!outcome.solved || outcome.answer != specimen->answer) {
      fail_wrong(benchmark, specimen);
    }
  }
}

static void run_reader(void *context, uint64_t iterations) {
  Benchmark *const benchmark = context;
  for (uint64_t i = 0; i < iterations; i++) {
    const Specimen *const specimen = next_specimen(benchmark);
    if (!read_alone(benchmark->fixture->problem, benchmark->micro.reader->scan, specimen->fd,
                    NULL)) {
      fail_wrong(benchmark, specimen);
    }
  }
}

static void run_floor(void *context, uint64_t iterations) {
  static Input input;
  for (uint64_t i = 0; i < iterations; i++) {
    const int fd = next_specimen(context)->fd;
    lseek(fd, 0, SEEK_SET);
    input_open(&input, fd);
    input_skip_all(&input);
  }
}

// Hashing a reader's values takes longer than reading them, so it is done once, off the clock.
static void check_reader(const Benchmark *benchmark) {
  FOR_EACH(specimen, benchmark->fixture->specimens) {
    uint64_t checksum = 0;
    if (!read_alone(benchmark->fixture->problem, benchmark->micro.reader->scan, specimen->fd,
                    &checksum) ||
        checksum != specimen->checksum) {
      fail_wrong(benchmark, specimen);
    }
  }
}

static uint64_t prepare(void *context) {
  Benchmark *const benchmark = context;
  cleanup_if_interrupted();
  if (benchmark->fixture == NULL) {
    benchmark->fixture = fixture_for(&benchmark->micro);
    if (benchmark->micro.reader != NULL) {
      check_reader(benchmark);
    }
  }
  return benchmark->fixture->specimens.items[0].bytes;
}

int main(int argc, char **argv) {
  if (argc == 2 && same_text(argv[1], "--version")) {
    puts("headroom-micro (headroom) " HEADROOM_VERSION
         ", Google Benchmark " GOOGLE_BENCHMARK_VERSION);
    return EXIT_FINE;
  }
  if (!cpu_cap_is_valid("headroom-micro")) {
    return EXIT_TROUBLE;
  }
  allocate_as_a_new_process();
  const Micros micros = micro_catalogue();
  FOR_EACH(micro, micros) {
    if (micro_available(micro)) {
      Benchmark *const benchmark = allocate(1, sizeof *benchmark);
      benchmark->micro = *micro;
      micro_register((struct MicroBenchmark){micro_name(micro), benchmark, prepare,
                                             micro->impl != NULL     ? run_kernel
                                             : micro->reader != NULL ? run_reader
                                                                     : run_floor,
                                             micro->length});
    }
  }
  return micro_main(argc, argv);
}
