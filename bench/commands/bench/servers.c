#include "commands/bench/servers.h"

#include <string.h>

#include "model/probe.h"
#include "process/machine.h"

static LIST_OF(Server *) running;

// Its scratch files go inside ours.
void server_start(Server *server) {
  server->process = process_start(&(Command){
      .words = words_joined(WORDS(sibling_program("headroom-micro"), "--serve"), server->names),
      .environment = WORDS_AND(without_benchmark_flags(), format("TMPDIR=%s", scratch_folder())),
      .wants_channel = true});
  APPEND(running, server);
}

// One that is ready answers even an empty name.
void await_parts(void) {
  FOR_EVERY(server, running) {
    process_send(&server->process, "", 1);
    process_receive(&server->process, (double[2]){0}, sizeof(double[2]));
  }
}

static Trial ask(Server *server, Measurement *measurement, const char *name) {
  double reply[2];
  process_use_cpus(&server->process, allowed_cpus());
  process_send(&server->process, name, strlen(name) + 1);
  if (process_receive(&server->process, reply, sizeof reply)) {
    measurement->row.bytes = (uint64_t)reply[1];
    return (Trial){.ms = reply[0]};
  }
  server->failed = true;
  const Completion ending = process_wait(server->process);
  if (ending.status == EXIT_CHECK_FAILED) {
    return (Trial){.status = STATUS_WRONG, .complaint = "gave a wrong answer in process"};
  }
  return ending.signal != 0
             ? (Trial){.status = STATUS_CRASHED, .complaint = "crashed in process"}
             : tool_gave_up("headroom-micro", measurement->row.key, describe_ending(&ending));
}

// One benchmark may have spoilt a server for another, so after a failure each gets its own.
Trial time_in_process(const Cell *cell) {
  Measurement *const measurement = cell->context;
  Benchmark *const benchmark = measurement->context;
  if (!benchmark->server->failed) {
    const Trial trial = ask(benchmark->server, measurement, benchmark->name);
    if (!benchmark->server->failed || benchmark->server->names.count == 1) {
      return trial;
    }
  }
  benchmark->server = NEW(Server, {.names = WORDS(benchmark->name)});
  server_start(benchmark->server);
  return ask(benchmark->server, measurement, benchmark->name);
}

void stop_parts(void) {
  FOR_EVERY(server, running) {
    if (!server->failed) {
      process_wait(server->process);
    }
  }
  running.count = 0;
}
