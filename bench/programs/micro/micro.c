// headroom-micro: every kernel and reader alone, under Google Benchmark. A wrong answer ends the
// program with status 1, since the library's own way of reporting errors can crash it.
#include <sys/socket.h>
#include <unistd.h>

#include "cpu_cap.h"
#include "programs/micro/catalogue.h"
#include "programs/micro/shim.h"
#include "programs/probe/workload.h"

static const double SAMPLE_SECONDS = 0.001;
static const double REPEATED_SECONDS = REPEATED_SAMPLE_MS / 1000.0;

static Specimen *next_specimen(Micro *micro) {
  if (!micro->repeats && ++micro->turn == micro->fixture->specimens.count) {
    micro->turn = 0;
  }
  return &micro->fixture->specimens.items[micro->turn];
}

_Noreturn static void fail_wrong(const Micro *micro, const Specimen *specimen) {
  fail(EXIT_CHECK_FAILED, "%s gave a wrong answer on seed %td", micro->name,
       DEFAULT_SEED + (specimen - micro->fixture->specimens.items));
}

static void run_kernel(void *context, uint64_t iterations) {
  Micro *const micro = context;
  for (uint64_t i = 0; i < iterations; i++) {
    const Specimen *const specimen = next_specimen(micro);
    const Outcome outcome = instance_run(&specimen->instance, micro->impl->kernel);
    if (!outcome.solved || outcome.answer != specimen->answer) {
      fail_wrong(micro, specimen);
    }
  }
}

static void run_reader(void *context, uint64_t iterations) {
  Micro *const micro = context;
  for (uint64_t i = 0; i < iterations; i++) {
    const Specimen *const specimen = next_specimen(micro);
    if (!read_alone(micro->fixture->problem, micro->reader->scan, specimen->fd, NULL)) {
      fail_wrong(micro, specimen);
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
static void check_reader(const Micro *micro) {
  FOR_EACH(specimen, micro->fixture->specimens) {
    uint64_t checksum = 0;
    if (!read_alone(micro->fixture->problem, micro->reader->scan, specimen->fd, &checksum) ||
        checksum != specimen->checksum) {
      fail_wrong(micro, specimen);
    }
  }
}

static uint64_t prepare(void *context) {
  Micro *const micro = context;
  Fixture *const fixture = micro->fixture;
  exit_if_interrupted();
  if (fixture->specimens.count == 0) {
    fixture_make(fixture);
  }
  if (micro->reader != NULL && !micro->checked) {
    check_reader(micro);
    micro->checked = true;
  }
  return fixture->specimens.items[0].bytes;
}

static struct MicroBenchmark benchmark_of(Micro *micro) {
  struct MicroBenchmark benchmark = {.name = micro->name,
                                     .context = micro,
                                     .prepare = prepare,
                                     .run = run_floor,
                                     .items = micro->fixture->length};
  if (micro->impl != NULL) {
    benchmark.run = run_kernel;
  } else if (micro->reader != NULL) {
    benchmark.run = run_reader;
  }
  return benchmark;
}

static void print_groups(Micros micros) {
  FOR_EACH(micro, micros) {
    if (micro == micros.items || micro->fixture != micro[-1].fixture) {
      printf("\n%s", micro->fixture->kit != NULL ? micro->fixture->kit->problem->name : "-");
    }
    printf(" %s%s", micro->available ? "" : "!", micro->name);
  }
  putchar('\n');
}

// The rest of the study has run since these inputs were last used. Every sample starts with them as
// warm as the caches can keep them.
static void warm_up(Micro *micro) {
  enum { LINE_VALUES = 16 };
  Fixture *const fixture = micro->fixture;
  if (fixture->as_files) {
    run_floor(&(Micro){.fixture = fixture}, fixture->specimens.count);
    return;
  }
  FOR_EACH(specimen, fixture->specimens) {
    for (uint32_t i = 0; i < fixture->length; i += LINE_VALUES) {
      (void)*(volatile uint32_t *)&specimen->instance.values[i];
    }
  }
}

// For the study: gets these benchmarks ready, and then answers each name on its channel with an
// iteration's CPU time in ms, and its bytes.
static void serve(Micros micros, Words names) {
  FOR_EVERY(name, names) {
    prepare(require_named(NAMED(micros), "benchmark", name));
  }
  for (char name[512]; read(CHANNEL_FD, name, sizeof name) > 0;) {
    Micro *const micro = find_named(NAMED(micros), name);
    double reply[2] = {0};
    if (micro != NULL) {
      warm_up(micro);
      reply[0] =
          micro_time(benchmark_of(micro), micro->repeats ? REPEATED_SECONDS : SAMPLE_SECONDS);
      reply[1] = (double)micro->fixture->specimens.items[0].bytes;
    }
    send(CHANNEL_FD, reply, sizeof reply, MSG_NOSIGNAL);
  }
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
  if (same_text(argv[1], "--groups")) {
    print_groups(micros);
    return EXIT_FINE;
  }
  if (same_text(argv[1], "--serve")) {
    Words names = {0};
    for (int i = 2; i < argc; i++) {
      APPEND(names, argv[i]);
    }
    serve(micros, names);
    return EXIT_FINE;
  }
  FOR_EACH(micro, micros) {
    if (micro->available) {
      micro_register(benchmark_of(micro));
    }
  }
  return micro_main(argc, argv);
}
