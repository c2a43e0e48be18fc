#include "measure/profile/profile.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "measure/profile/runtimes.h"
#include "measure/profile/tracing.h"
#include "model/probe.h"

enum { ENOUGH_SAMPLES = 3000, LEAST_PERIOD_US = 250, MOST_PERIOD_US = 1000 };
static const double MOST_FLOOR_SHARE = 0.9;

// Of a program that does not finish, so much is sampled.
static const double LONGEST_RUN_MS = 3000;

typedef struct RawSample {
  const char *stack; // its system call, and then its frames
  double ms;
  double page_faults;
} RawSample;

typedef LIST_OF(RawSample) RawSamples;

bool has_known_runtime(const Program *program) {
  return runs_in_python(program) || runs_in_java(program);
}

bool can_be_sampled(const Program *program) {
  return has_known_runtime(program) ||
         (!program->build.interpreted && starts_with(file_start(program->words.items[0]), " ELF") &&
          (program->source.main_file == NULL || program->build.is_compiled));
}

uint64_t count_system_calls(const Cell *timed) {
  const Tracing tracing = {.path = scratch_path("trace"), .stop_ms = 2 * native_ms(timed) + 1000};
  const char *failure;
  const char *const text =
      record_is_timed(&timed->record) ? run_traced(timed, tracing, &failure) : NULL;
  return text != NULL && strstr(text, "stopped") == NULL ? strtoull(text, NULL, 10) : 0;
}

static double sampled_run_ms(const Cell *timed) {
  if (timed->program->part != PART_WHOLE) {
    return LONGEST_RUN_MS;
  }
  return record_is_timed(&timed->record) ? 2 * native_ms(timed) + 100
                                         : fmin(native_ms(timed), LONGEST_RUN_MS);
}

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

// A solution that talks to an interactor stands still in its reads and writes, where samples would
// find it too often. So it is sampled alone, on the replies that it got. NULL if it then writes
// something else.
static const Cell *with_recorded_replies(const Cell *timed) {
  Case *const alone = NEW(Case, *timed->test);
  alone->path = scratch_path("replies");
  alone->answer = scratch_path("queries");
  alone->referee = NULL;
  alone->checker = NULL;
  Transcript transcript = {.stream = create_file(alone->answer),
                           .replies = create_file(alone->path)};
  Rules rules = timed->rules;
  const Case *const pass =
      reach_pass(timed->task, timed->program, timed->test, rules, timed->last.pass);
  rules.transcript = &transcript;
  trial_run(timed->task, timed->program, pass, rules);
  finish_file(transcript.stream, alone->answer);
  finish_file(transcript.replies, alone->path);

  Cell *const replayed = NEW(Cell, *timed);
  replayed->test = alone;
  if (!record_is_timed(&timed->record)) {
    return replayed;
  }
  trial_run(timed->task, timed->program, alone, timed->rules);
  return same_contents(trial_output(), alone->answer) ? replayed : NULL;
}

static bool has_interactor(const Cell *timed) {
  return timed->test->referee != NULL &&
         timed->last.pass <= timed->test->referee->interactive_passes;
}

static RawSamples take_samples(const Cell *timed, double seconds, Profile *profile) {
  const double deadline = seconds_now() + seconds;
  const double period_us =
      fmin(fmax(1000 * native_ms(timed) / ENOUGH_SAMPLES, LEAST_PERIOD_US), MOST_PERIOD_US);
  RawSamples samples = {0};
  const char *failure = NULL;
  do {
    const Tracing tracing = {.path = scratch_path("trace"),
                             .period_us = (uint32_t)period_us,
                             .stop_ms = sampled_run_ms(timed)};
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

// What one page fault costs here; or in this program, whose pages may be huge ones.
static double page_fault_ms(const Cell *timed, double share_in_calls) {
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

// A command that starts and ends as the program does. The launcher is static and tiny.
static Words idle_command(const Program *program) {
  if (runs_in_python(program)) {
    return idle_python(program);
  }
  return runs_in_java(program) ? idle_java(program)
                               : WORDS(sibling_program("headroom-launch"), "--version");
}

// To start and end any program of its kind, which no sample sees.
static double floor_ms(const Cell *timed) {
  const Program *const floor = NEW(Program, {.name = "the floor",
                                             .words = idle_command(timed->program),
                                             .environment = timed->program->environment});
  const Case *const nothing = NEW(Case, {.name = "nothing", .path = scratch_path("empty")});
  write_file(nothing->path, "");
  Cell *const cell = cell_on(timed->task, floor, nothing, timed->rules);
  cell->quota = INTERVAL_SAMPLES;
  return record_is_timed(&sampled(cell)->record) ? quantile(cell->record.ms, 0) : 0;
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

static bool is_formatting(const Slice *slice) {
  return slice->activity == ACTIVITY_WRITING && !slice->in_system_call && !slice->is_own_stream;
}

// The same functions write to a string, as with a stringstream or sprintf.
static void find_formatting_in_memory(Profile *profile, const Cell *timed) {
  static const double MOST_MS_A_BYTE = 0.001;
  const double ms = SUM(double, slice, profile->slices, is_formatting(&slice) ? slice.ms : 0);
  const double in_calls =
      SUM(double, slice, profile->slices,
          slice.activity == ACTIVITY_WRITING && slice.in_system_call ? slice.ms : 0);
  profile->formats_in_memory =
      timed->test->answer != NULL && record_is_timed(&timed->record) &&
      ms > 0.5 + 10 * in_calls + MOST_MS_A_BYTE * (double)file_size(timed->test->answer);
  FOR_EACH(slice, profile->slices) {
    if (profile->formats_in_memory && is_formatting(slice)) {
      slice->activity = ACTIVITY_COMPUTING;
    }
  }
}

static void scale_slices(Slices slices, double whole_ms) {
  const double sampled_ms = SUM(double, slice, slices, slice.ms);
  FOR_EACH(slice, slices) {
    slice->ms *= whole_ms / sampled_ms;
  }
}

// Pipes cost more than the files on which it was sampled. That time is its system calls'.
static void add_cost_of_pipes(Profile *profile, double whole_ms) {
  const Slices slices = profile->slices;
  const double in_calls_ms = SUM(double, slice, slices, slice.in_system_call ? slice.ms : 0);
  const double lacking_ms =
      fmax(whole_ms * (double)profile->runs - SUM(double, slice, slices, slice.ms), 0);
  FOR_EACH(slice, slices) {
    slice->ms += slice->in_system_call ? lacking_ms * slice->ms / in_calls_ms : 0;
  }
  if (in_calls_ms == 0 && lacking_ms > 0) {
    APPEND(profile->slices,
           (Slice){.activity = ACTIVITY_WRITING, .in_system_call = true, .ms = lacking_ms});
  }
}

// Each of these two gives the slices of all its runs, as they were sampled.
static Slices sample_executable(const Cell *timed, const Cell *alone, double seconds,
                                Profile *profile) {
  const RawSamples samples = take_samples(alone, seconds, profile);
  profile->samples = samples.count;
  return samples.count > 0 ? slices_of(timed, samples) : (Slices){0};
}

static Slices sample_runtime(const Cell *alone, double seconds, Profile *profile) {
  const double deadline = seconds_now() + seconds;
  const Program *const program = alone->program;
  const char *const main_file = program->source.main_file;
  RuntimeSamples samples = {
      .timed = alone,
      .stop_ms = sampled_run_ms(alone),
      .fault_ms = page_fault_ms(alone, 1),
      .resolver = {.own_folder = main_file != NULL ? parent_folder(main_file) : scratch_folder()}};
  profile->lacks_page_faults = runs_in_java(program);
  do {
    if (runs_in_java(program)) {
      sample_java(&samples);
    } else {
      sample_python(&samples);
    }
    profile->runs += samples.failure == NULL;
  } while (samples.failure == NULL && samples.count < ENOUGH_SAMPLES && seconds_now() < deadline);
  profile->samples = samples.count;
  if (samples.count == 0) {
    profile->left_out =
        samples.failure != NULL ? samples.failure : "no sample fell on a line of its source";
  }
  return samples.slices;
}

// `sampled_ms` is of one run. A runtime's start varies by much, and Java's compilers are threads
// that are not sampled.
static bool works_elsewhere(const Cell *timed, double sampled_ms, double floor) {
  const double whole_ms = cell_ms(timed);
  return sampled_ms < fmin(whole_ms - floor, LONGEST_RUN_MS) / timed->rules.slowdown / 3 &&
         whole_ms > 10 * floor && !has_interactor(timed) && !runs_in_java(timed->program);
}

Profile profile_of(const Cell *timed, double seconds) {
  const Cell *const alone = has_interactor(timed) ? with_recorded_replies(timed) : timed;
  if (alone == NULL) {
    return (Profile){.left_out =
                         "it does not repeat its side of a recorded dialogue, so it may be random"};
  }
  Profile profile = {0};
  const bool has_runtime = has_known_runtime(timed->program);
  const Slices slices = has_runtime ? sample_runtime(alone, seconds, &profile)
                                    : sample_executable(timed, alone, seconds, &profile);
  const double whole_ms = cell_ms(timed);
  if (profile.samples == 0) {
    return profile;
  }
  if (timed->program->part != PART_WHOLE) {
    profile.slices = FILTER(Slices, slice, slices, slice.in_probe);
    scale_slices(profile.slices, whole_ms);
    return profile;
  }
  // The floor is timed at another moment, and noise may lift it past a very short program's time.
  const double floor = fmin(floor_ms(timed), MOST_FLOOR_SHARE * whole_ms);
  if (works_elsewhere(timed, SUM(double, slice, slices, slice.ms) / (double)profile.runs, floor)) {
    profile.left_out = "most of its work is done in other processes, which are not sampled";
    return profile;
  }
  profile.slices = slices;
  if (has_interactor(timed) && record_is_timed(&timed->record)) {
    add_cost_of_pipes(&profile, (whole_ms - floor) / timed->rules.slowdown);
  }
  scale_slices(profile.slices, whole_ms - floor);
  APPEND(profile.slices, (Slice){.activity = ACTIVITY_START_UP, .ms = floor});
  profile.goes_by_time |=
      ANY(slice, profile.slices, slice.reads_clock && slice.activity == ACTIVITY_COMPUTING);
  if (!has_runtime) {
    find_formatting_in_memory(&profile, timed);
  }
  if (!ANY(slice, profile.slices, slice.stack.count > 0)) {
    profile.left_out =
        timed->program->source.main_file != NULL
            ? "no sample fell on a line of its source"
            : "no sample fell on a line of its source; it may lack debugging information";
  }
  return profile;
}

double activity_ms(const Profile *profile, Activity activity) {
  return SUM(double, slice, profile->slices, slice.activity == activity ? slice.ms : 0);
}

Activity leading_activity(const Profile *profile) {
  Activity leading = ACTIVITY_COMPUTING;
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    if (activity_ms(profile, activity) > activity_ms(profile, leading)) {
      leading = activity;
    }
  }
  return leading;
}

double copying_ms(const Profile *profile) {
  return SUM(double, slice, profile->slices, slice.copies ? slice.ms : 0);
}

const char *describe_site(const Site *site, const char *main_file) {
  const bool in_main_file =
      main_file != NULL && same_text(basename_of(site->file), basename_of(main_file));
  return format("line %u%s, in `%s`", site->line,
                in_main_file ? "" : format(" of %s", basename_of(site->file)), site->function);
}
