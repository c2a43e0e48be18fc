#include "measure/profile/native.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "measure/profile/symbols.h"
#include "measure/profile/tracing.h"
#include "model/probe.h"

enum { LEAST_PERIOD_US = 250, MOST_PERIOD_US = 1000 };

typedef struct RawSample {
  const char *stack; // its system call, and then its frames
  double ms;
  double page_faults;
} RawSample;

typedef LIST_OF(RawSample) RawSamples;

static void add_samples(RawSamples *samples, const char *text, Profile *profile) {
  FOR_EVERY(line, split(text, "\n")) {
    profile->goes_by_time |= same_text(line, "timer");
    char *rest;
    const double ms = strtod(line, &rest) / 1e6;
    const double page_faults = strtod(rest, &rest);
    if (ms > 0) {
      APPEND(*samples, (RawSample){.stack = rest, .ms = ms, .page_faults = page_faults});
    }
  }
}

static RawSamples take_samples(const Cell *timed, double stop_ms, double seconds,
                               Profile *profile) {
  const double deadline = seconds_now() + seconds;
  const double period_us =
      fmin(fmax(1000 * native_ms(timed) / ENOUGH_SAMPLES, LEAST_PERIOD_US), MOST_PERIOD_US);
  RawSamples samples = {0};
  const char *failure = NULL;
  do {
    const Tracing tracing = {
        .path = scratch_path("trace"), .period_us = (uint32_t)period_us, .stop_ms = stop_ms};
    const char *const text = run_traced(timed, tracing, &failure);
    if (text == NULL) {
      break;
    }
    add_samples(&samples, text, profile);
    profile->runs++;
  } while (samples.count < ENOUGH_SAMPLES && seconds_now() < deadline);
  if (samples.count == 0) {
    profile->left_out = failure != NULL ? failure : "it ends before it can be sampled";
  }
  return samples;
}

static double thread_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double page_fault_ms(const Cell *timed, double share_in_calls) {
  enum { PAGES = 2048, PAGE = 4096 };
  const size_t size = (size_t)PAGES * PAGE;
  const double started = thread_ms();
  void *const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  volatile char *const pages = require_memory(memory != MAP_FAILED ? memory : NULL);
  madvise(memory, size, MADV_NOHUGEPAGE);
  for (size_t i = 0; i < size; i += PAGE) {
    pages[i] = 1;
  }
  const double usual_ms = (thread_ms() - started) / PAGES;
  munmap(memory, size);
  const Usage usage = cell_usage(timed);
  return fmax(usual_ms, (usage.system_ms - share_in_calls * native_ms(timed)) /
                            fmax((double)usage.page_faults, 1));
}

static int compare_stacks(const void *left, const void *right) {
  return strcmp(((const RawSample *)left)->stack, ((const RawSample *)right)->stack);
}

// A deep recursion hides the runner's function, but only a user's kernel has lines of the user's.
static bool is_measured_work(const Program *program, Frames frames) {
  if (ANY(frame, frames, starts_with(frame.function, "runner_stopwatch"))) {
    return false;
  }
  return ANY(frame, frames, same_text(frame.function, PROBE_FUNCTION)) ||
         (is_own_kernel(program) && sites_of(frames).count > 0);
}

static Slice slice_of(const Program *program, const char *stack, Addresses addresses) {
  const Words words = split_blanks(stack);
  Frames frames = {0};
  for (size_t i = 1; i < words.count; i++) {
    APPEND_ALL(frames, frames_at(addresses, words.items[i]));
  }
  const Activity in_library = activity_of_stack(frames, strtoll(stack, NULL, 10));
  const bool in_system_call = strtoll(stack, NULL, 10) >= 0;
  const bool is_whole = program->part == PART_WHOLE;
  // A kernel or a reader alone does just one thing, and the question is how it computes that. Its
  // own parsing is computing, so a library's must be too.
  Activity activity = is_whole ? with_own_streams(frames, in_library) : in_library;
  if (!is_whole && activity == ACTIVITY_READING && !in_system_call) {
    activity = ACTIVITY_COMPUTING;
  }
  return (Slice){.stack = sites_of(frames),
                 .activity = activity,
                 .is_own_stream = is_whole && activity != in_library,
                 .in_system_call = in_system_call,
                 .in_probe = is_measured_work(program, frames),
                 .reads_clock = is_reading_a_clock(frames),
                 .copies = activity == ACTIVITY_COMPUTING && frames.count > 0 &&
                           is_copying_function(frames.items[0].function)};
}

static double share_in_system_calls(RawSamples samples) {
  double in_calls_ms = 0;
  FOR_EACH(sample, samples) {
    if (strtoll(sample->stack, NULL, 10) >= 0) {
      in_calls_ms += sample->ms;
    }
  }
  return in_calls_ms / SUM(double, sample, samples, sample.ms);
}

// Each different stack gives a slice, and another for its page faults.
static Slices slices_of(const Cell *timed, RawSamples samples) {
  SORT(samples, compare_stacks);
  Words words = {0};
  FOR_EACH(sample, samples) {
    if (sample == samples.items || compare_stacks(sample - 1, sample) != 0) {
      const Words own = split_blanks(sample->stack);
      APPEND_ALL(words, ((Words){.items = own.items + 1, .count = own.count - 1}));
    }
  }
  const Program *const program = timed->program;
  const Addresses addresses =
      resolve_addresses(program->words.items[0],
                        program->source.main_file != NULL ? parent_folder(program->source.main_file)
                                                          : scratch_folder(),
                        NULL, words, timed->task->error);
  const double fault_ms = page_fault_ms(timed, share_in_system_calls(samples));
  Slices slices = {0};
  FOR_EACH(sample, samples) {
    if (sample == samples.items || compare_stacks(sample - 1, sample) != 0) {
      const Slice slice = slice_of(program, sample->stack, addresses);
      APPEND(slices, slice);
      APPEND(slices, (Slice){.stack = slice.stack,
                             .activity = ACTIVITY_PAGE_FAULTS,
                             .in_probe = slice.in_probe});
    }
    Slice *const own = &slices.items[slices.count - 2];
    const bool separate = own->activity == ACTIVITY_COMPUTING ||
                          own->activity == ACTIVITY_ALLOCATION || own->is_own_stream;
    const double in_faults = separate ? fmin(sample->ms, sample->page_faults * fault_ms) : 0;
    own[0].ms += sample->ms - in_faults;
    own[1].ms += in_faults;
  }
  return FILTER(Slices, slice, slices, slice.ms > 0);
}

Slices sample_executable(const Cell *timed, const Cell *alone, double stop_ms, double seconds,
                         Profile *profile) {
  const RawSamples samples = take_samples(alone, stop_ms, seconds, profile);
  profile->samples = samples.count;
  return samples.count > 0 ? slices_of(timed, samples) : (Slices){0};
}
