// Google Benchmark, for C.
#ifndef HEADROOM_SHIM_H
#define HEADROOM_SHIM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct MicroBenchmark {
  const char *name;
  void *context;
  // Untimed. Called before every call of `run`, so it should keep what it makes. Returns
  // the bytes that an iteration reads, or 0.
  uint64_t (*prepare)(void *context);
  // Timed. It is handed the whole count, so that an iteration costs no call across the shim.
  void (*run)(void *context, uint64_t iterations);
  uint64_t items; // handled by one iteration
};

void micro_register(struct MicroBenchmark micro);

// Runs just this one, for at least that long, and gives the CPU time of an iteration in ms.
typedef double MicroTimer(struct MicroBenchmark micro, double seconds);
MicroTimer micro_time;

// Takes the usual --benchmark_* flags. Returns 2 for an unknown flag, or if nothing matches.
int micro_main(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
