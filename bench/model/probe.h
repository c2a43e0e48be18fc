// Driving the kernel runner: its workloads and its replies. programs/runner/runner.h has the
// protocol.
#ifndef HEADROOM_MODEL_PROBE_H
#define HEADROOM_MODEL_PROBE_H

#include "model/task.h"

// All of a part's measured work happens inside this function.
#define PROBE_FUNCTION "probe_measured"
// A user's kernel may end its set-up by calling this one.
#define START_FUNCTION "headroom_start"

// What follows `key` on each line of a probe's reply that starts with it, and has that many fields.
// Later probes may add lines and fields.
typedef LIST_OF(Words) Lines;
Lines lines_with(const char *text, const char *key, size_t fields);

// A loader's member.
void probe_generate(const Task *task, Case *test);

// With this many passes, Google Benchmark times the work and chooses their number.
enum { CHOSEN_PASSES = 0 };

// What a kernel or a reader is given, to go `passes` times over these inputs. It bears the name of
// the first.
Case *workload_of(const Task *task, Part part, Cases turns, uint64_t passes);
// What a program is given for one input. A part goes over seeds 1 to `seeds`, but for those that
// the generator refuses.
const Case *workload_for(const Task *task, const Program *program, const char *input,
                         uint32_t length, uint32_t seeds, uint64_t passes);
// One of a workload's inputs. Any other case has only itself.
const Case *turn_of(const Case *work, size_t turn);
// One call on that.
const Case *one_call_on(const Task *task, Part part, const Case *work, size_t turn);

typedef struct RunnerReply {
  size_t answers;
  double ms;           // of one call; 0 if it did not get that far
  uint64_t memory_kib; // that a user's kernel took, at least 1; or 0
  const char *fault_kind;
  const char *fault; // or NULL
} RunnerReply;

// From the file of what the runner printed, in which this leaves only the answers.
RunnerReply take_reply(const char *output, const Case *work);
// In such a file. It is the number of answers if they are all right.
size_t first_wrong_turn(const Case *work, const char *output);

// Changes to the environment. Google Benchmark takes its flags from there too.
Words without_benchmark_flags(void);

#endif
