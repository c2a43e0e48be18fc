// The kernel runner: the one loop that calls a function alone, on its inputs in turn, and checks
// each answer. own/ links it to a user's kernel, and builtin/ to the built-in kernels and readers.
// Both take this request:
//
//   [OPTION] PASSES FILE...
//     answer VALUE     for each file that it reached
//     cpu_ns VALUE     for all the calls that were timed
//     calls VALUE      their number; without this line, PASSES for each file
//     fault KIND TEXT  in place of those two, with exit status 1. KIND is state, input or leak
//
// With PASSES 0, Google Benchmark times it, and chooses their number. Any other number is for a
// first look at the answers, for valgrind, and for the builds of commits, which have only libc.
//
//   --idle-child     a child first does everything but the passes. For a tool that counts whole
//                    processes, the difference between the two is the measured work
//   --spin TURNS     for the gate's self-test: an empty loop, which valgrind counts
//   --stall PERCENT  and more CPU time, which it does not see
//
// A user's kernel may define any name, so all of ours start with runner_, and no call here goes to
// a function with a name as common as `read`.
#ifndef HEADROOM_RUNNER_H
#define HEADROOM_RUNNER_H

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

#include "programs/runner/shim.h"

// A call as long as this is timed once, and a first pass ends when it has taken as long.
static const double LONG_CALL_NS = 1e8;

typedef struct Request {
  uint64_t passes;
  char *const *paths;
  size_t file_count;
  bool idle_child;
  uint64_t spins;
  uint64_t stall_percent;
} Request;

// A function, with the inputs that it takes in turn.
typedef struct Rotation {
  uint64_t (*call)(const void *input);
  const void *inputs;
  size_t input_size;
  size_t count;
  size_t next;
  uint64_t *answers; // which every later call must give again
  size_t answered;
  bool is_signed;
  uint64_t spins;
  void (*before_timing)(struct Rotation *rotation); // may be NULL
  double first_pass_ns;
  double least_first_ns; // of the first calls on each input, less their page faults; or 0
} Rotation;

// Exits with status 2.
_Noreturn void runner_refuse(const char *name, const char *reason);
uint64_t runner_number(const char *text);
// The first takes the option off the front of `words`, which end in NULL. The second reads the
// rest.
char *const *runner_read_option(Request *request, char *const *words);
void runner_read_work(Request *request, char *const *words);

// After the first, only the reply reaches standard output. After the second, it does not either.
void runner_silence_output(void);
void runner_silence_reply(void);
__attribute__((format(printf, 1, 2))) void runner_reply(const char *pattern, ...);
_Noreturn void runner_fault(const char *kind, const char *text);

double runner_clock_ns(clockid_t clock);

// It has no answers yet.
Rotation runner_rotation(uint64_t (*call)(const void *input), const void *inputs, size_t input_size,
                         size_t count);
// All the measured work, and nothing else, happens inside this function. Tools find it by its name.
// False if an answer has changed; `next` is then that input.
extern bool (*volatile const runner_call_in_turn)(Rotation *rotation, uint64_t calls);
// The same, but that is a fault.
void runner_call(Rotation *rotation, uint64_t calls);

// Makes the request's passes, and replies.
void runner_make_passes(Rotation *rotation, const Request *request);
// For --idle-child, in the middle of a call: all that came before is counted in a child too.
void runner_end_idle_part(void);

// Calls it on the first input that has no answer, and replies with that.
void runner_first_call(Rotation *rotation);

typedef struct Timing {
  double ns;
  uint64_t calls;
} Timing;

// After a first pass, which is not timed. Google Benchmark's iterations are whole passes.
Timing runner_time(Rotation *rotation, MicroTimer *timer, double seconds);
void runner_reply_timing(Timing timing);

static const double SAMPLE_SECONDS = 0.003;

#endif
