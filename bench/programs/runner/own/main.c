// Where a user's kernel starts. The linker's --wrap sends the call of main here, so the kernel's
// file may have a main of its own. Beside the usual reply, it gives:
//
//   memory_kib VALUE   what the kernel added to the peak resident set, in its first pass
#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/runner_settings.h"
#include "programs/runner/own/own.h"

enum { WARMED_BYTES = 1 << 16 };
static const double PROFILE_SECONDS = 0.2;

static int64_t kib_before_calls;

// Without the pages of code, most of which are the runner's.
static int64_t peak_data_kib(void) {
  const int64_t peak = runner_status_kib("VmHWM:") - runner_status_kib("RssFile:");
  const int64_t now = runner_status_kib("RssAnon:");
  return peak > now ? peak : now;
}

// Only the first time: later peaks hold Google Benchmark too.
static void reply_memory(void) {
  static bool has_replied;
  if (!has_replied) {
    const int64_t added_kib = peak_data_kib() - kib_before_calls;
    runner_reply("memory_kib %" PRId64 "\n", added_kib > 0 ? added_kib : 0);
  }
  has_replied = true;
}

// It is loaded only now, since Google Benchmark brings the C++ library, which valgrind takes long
// to load.
static double time_by_shim(struct MicroBenchmark benchmark, double seconds) {
  reply_memory();
  const char *const path = getenv(SHIM_SETTING);
  void *const shim = path != NULL ? dlopen(path, RTLD_LAZY) : NULL;
  const void *const symbol = shim != NULL ? dlsym(shim, "micro_time") : NULL;
  if (symbol == NULL) {
    runner_refuse(NO_SHIM, path != NULL ? dlerror() : SHIM_SETTING " is not set");
  }
  MicroTimer *timer;
  memcpy(&timer, &symbol, sizeof timer);
  return timer(benchmark, seconds);
}

static void time_kernel(Rotation *rotation, char *const *paths) {
  const bool is_profiled = getenv(PROFILED_SETTING) != NULL;
  if (is_profiled) {
    runner_mark_set_up();
  }
  rotation->call = runner_call_with_stopwatch;
  rotation->before_timing = runner_stopwatch_reset;
  runner_first_call(rotation);
  if (rotation->first_pass_ns < LONG_CALL_NS) {
    runner_check_for_leak(rotation);
  }
  const Timing timing =
      runner_time(rotation, time_by_shim, is_profiled ? PROFILE_SECONDS : SAMPLE_SECONDS);
  const Timing measured = runner_without_set_up(timing);
  runner_check_for_state(rotation, timing, paths);
  runner_reply_timing(measured);
}

int runner_main(int argc, char **argv) __asm__("__wrap_main");
int runner_main(int argc, char **argv) {
  (void)argc;
  Request request = {0};
  runner_read_work(&request, runner_read_option(&request, argv + 1));
  runner_silence_output();
  const KernelInputs inputs = runner_load_inputs(request.paths, request.file_count);
  static Rotation rotation; // it owns the answers until the program ends
  rotation =
      runner_rotation(runner_call_kernel, inputs.items, sizeof *inputs.items, request.file_count);
  // On a small input, most misses of a first call are only those of a new process.
  if (request.idle_child && inputs.used_bytes < WARMED_BYTES) {
    runner_call(&rotation, rotation.count);
  }
  kib_before_calls = runner_status_kib("RssAnon:");
  if (request.passes == 0) {
    time_kernel(&rotation, request.paths);
  } else {
    runner_make_passes(&rotation, &request);
  }
  reply_memory();
  return 0;
}
