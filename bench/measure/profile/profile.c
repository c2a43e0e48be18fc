#include "measure/profile/profile.h"

#include <math.h>

#include "measure/profile/native.h"
#include "measure/profile/runtimes.h"
#include "measure/profile/tracing.h"

static const char NO_OWN_LINE[] = "no sample fell on a line of its source";

static const double MOST_FLOOR_SHARE = 0.9;

// Of a program that does not finish, so much is sampled.
static const double LONGEST_RUN_MS = 3000;

bool has_known_runtime(const Program *program) {
  return runs_in_python(program) || runs_in_java(program);
}

bool can_be_sampled(const Program *program) {
  return has_known_runtime(program) ||
         (!program->build.interpreted && starts_with(file_start(program->words.items[0]), " ELF") &&
          (program->source.main_file == NULL || program->build.is_compiled));
}

static double sampled_run_ms(const Cell *timed) {
  if (timed->program->part != PART_WHOLE) {
    return LONGEST_RUN_MS;
  }
  return record_is_timed(&timed->record) ? 2 * native_ms(timed) + 100
                                         : fmin(native_ms(timed), LONGEST_RUN_MS);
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

// Gives the slices of all its runs, as they were sampled.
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
    profile->left_out = samples.failure != NULL ? samples.failure : NO_OWN_LINE;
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
  const Slices slices =
      has_runtime ? sample_runtime(alone, seconds, &profile)
                  : sample_executable(timed, alone, sampled_run_ms(alone), seconds, &profile);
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
    profile.left_out = timed->program->source.main_file != NULL
                           ? NO_OWN_LINE
                           : format("%s; it may lack debugging information", NO_OWN_LINE);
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
