// headroom-micro: the kernel runner with Google Benchmark, for the built-in kernels and readers. It
// takes a request, or the library's own flags, or serves a study. A wrong answer ends the program
// with status 1, since the library's own way of reporting errors can crash it.
#include <sys/socket.h>
#include <unistd.h>

#include "cpu_cap.h"
#include "programs/runner/builtin/catalogue.h"

static const double SERVED_SECONDS = 0.001;
static const double REPEATED_SECONDS = REPEATED_SAMPLE_MS / 1000.0;

static void make_calls(void *context, uint64_t calls) {
  Micro *const micro = context;
  if (!runner_call_in_turn(&micro->rotation, calls)) {
    fail(EXIT_CHECK_FAILED, "%s gave a wrong answer on seed %zu", micro->name,
         DEFAULT_SEED + micro->rotation.next);
  }
}

static uint64_t prepare(void *context) {
  Micro *const micro = context;
  exit_if_interrupted();
  if (micro->rotation.count == 0) {
    micro_make_rotation(micro);
  }
  return micro->fixture->specimens.items[0].bytes;
}

static struct MicroBenchmark benchmark_of(Micro *micro) {
  return (struct MicroBenchmark){.name = micro->name,
                                 .context = micro,
                                 .prepare = prepare,
                                 .run = make_calls,
                                 .items = micro->fixture->length};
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
static void warm_up(const Fixture *fixture) {
  enum { LINE_VALUES = 16 };
  FOR_EACH(specimen, fixture->specimens) {
    if (fixture->as_files) {
      call_floor(&(PartInput){.file = specimen->fd});
      continue;
    }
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
      warm_up(micro->fixture);
      reply[0] =
          micro_time(benchmark_of(micro), micro->repeats ? REPEATED_SECONDS : SERVED_SECONDS);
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
  if (argc > 1 && (*argv[1] != '-' || same_text(argv[1], "--idle-child"))) {
    answer_request(argv + 1, micro_time);
    return EXIT_FINE;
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
