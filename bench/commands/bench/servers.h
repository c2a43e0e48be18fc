// Each group of benchmarks that shares its inputs has a headroom-micro, which stays alive through
// the study and times one benchmark whenever the sampler asks.
#ifndef HEADROOM_SERVERS_H
#define HEADROOM_SERVERS_H

#include "commands/bench/measurement.h"

typedef struct Server {
  Words names; // of its benchmarks
  Process process;
  bool failed;
} Server;

// The context of a measurement that a server takes.
typedef struct Benchmark {
  const char *name;
  Server *server;
  // The same kernel at full size and at the length below, where their times decide whether this one
  // is timed.
  const Measurement *at_full_size;
  const Measurement *shorter;
} Benchmark;

void server_start(Server *server);
Instrument time_in_process;

#endif
