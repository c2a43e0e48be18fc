// Samples of CPython and PyPy. Beside the tracer's lines, sampler.py writes these to the trace:
//   file PATH                           the user's files, numbered from 1
//   place File "1", line 7 in main      PyPy's statements, numbered from 1
//     File "1", line 7 in main          CPython's stack after each sample, the innermost first
#include <math.h>
#include <string.h>
#include <sys/syscall.h>

#include "base/assets.h"
#include "base/digest_map.h"
#include "measure/profile/runtimes.h"
#include "measure/profile/tracer.h"
#include "measure/profile/tracing.h"

// CPython takes some time to write each stack, so it is not asked more often.
enum { PERIOD_US = 1000 };

typedef struct PythonSample {
  double ms;
  double page_faults;
  int64_t system_call;
  double collected_ms; // by the garbage collector, since the run began
  double clock_ms;
  Sites stack;
} PythonSample;

typedef LIST_OF(PythonSample) PythonSamples;

// The place of the main file among the words of its command, or 0.
static size_t main_file_index(const Program *program) {
  for (size_t i = 1; i < program->words.count; i++) {
    if (has_extension(program->words.items[i], ".py .py3") && is_file(program->words.items[i])) {
      return i;
    }
  }
  return 0;
}

bool runs_in_python(const Program *program) {
  const char *const tool = basename_of(program->words.items[0]);
  return (starts_with(tool, "python") || starts_with(tool, "pypy")) && main_file_index(program) > 0;
}

static Words before_main_file(const Program *program, Words added) {
  const Words words = program->words;
  const size_t index = main_file_index(program);
  return words_joined(words_joined(words_of(words.items, index), added),
                      words_of(words.items + index, words.count - index));
}

Words idle_python(const Program *program) { return before_main_file(program, WORDS("-c", "")); }

// NULL unless the line is a frame in one of the user's files. A comprehension is a part of its
// caller.
static const Site *site_of_frame(Resolver *resolver, Words files, const char *line) {
  const Words words = split(line, " \",");
  uint64_t file;
  uint64_t number;
  if (words.count != 6 || !parse_unsigned(words.items[1], &file) || file == 0 ||
      file > files.count || !parse_unsigned(words.items[3], &number) ||
      matches_any("<*comp> <genexpr>", words.items[5], 0)) {
    return NULL;
  }
  return own_site(resolver, files.items[file - 1], number, words.items[5]);
}

static PythonSample sample_on_line(const char *line, Sites places) {
  PythonSample sample = {0};
  char *rest;
  sample.ms = strtod(line, &rest) / 1e6;
  sample.page_faults = strtod(rest, &rest);
  sample.system_call = strtoll(rest, &rest, 10);
  const int64_t place = strtoll(rest, &rest, 10);
  sample.collected_ms = strtod(rest, &rest) / 1e3;
  sample.clock_ms = strtod(rest, NULL) / 1e3;
  if (place > 0 && (size_t)place <= places.count && places.items[place - 1] != NULL) {
    APPEND(sample.stack, places.items[place - 1]);
  }
  return sample;
}

static PythonSamples read_trace(const char *text, Resolver *resolver) {
  PythonSamples samples = {0};
  Words files = {0};
  Sites places = {0};
  const char *previous = NULL;
  FOR_EVERY(line, split(text, "\n")) {
    if (starts_with(line, "file ")) {
      APPEND(files, line + strlen("file "));
    } else if (starts_with(line, "place ")) {
      APPEND(places, site_of_frame(resolver, files, line + strlen("place ")));
    } else if (*line >= '1' && *line <= '9') {
      APPEND(samples, sample_on_line(line, places));
    } else if (samples.count > 0 && !same_text(line, previous)) { // a recursion repeats its frame
      const Site *const site = site_of_frame(resolver, files, line);
      if (site != NULL) {
        APPEND(samples.items[samples.count - 1].stack, site);
      }
    }
    previous = line;
  }
  return samples;
}

// `by_site` remembers what each line's text says.
static Activity activity_of_sample(const PythonSample *sample, DigestMap *by_site) {
  if (sample->stack.count == 0) {
    return ACTIVITY_START_UP; // the program has ended
  }
  const Site *const site = sample->stack.items[0];
  uint64_t by_text;
  if (!map_find(by_site, (uintptr_t)site, &by_text)) {
    by_text = activity_of_python_line(site);
    map_put(by_site, (uintptr_t)site, by_text);
  }
  if (ANY(caller, sample->stack,
          starts_with(caller->text, "import ") || starts_with(caller->text, "from "))) {
    return ACTIVITY_START_UP;
  }
  // input() flushes the output each time, and that is a cost of reading so.
  const bool only_reads = by_text == ACTIVITY_READING && strstr(site->text, "print") == NULL;
  if (sample->system_call == SYS_write && !only_reads) {
    return ACTIVITY_WRITING;
  }
  return sample->system_call == SYS_read ? ACTIVITY_READING : (Activity)by_text;
}

static void add_slice(Slices *slices, Slice slice) {
  if (slice.ms > 0) {
    APPEND(*slices, slice);
  }
}

// A collection is reported when it is over, so its time is taken from the samples before that. That
// time is on the clock, which also runs while the program is interrupted or waits for a CPU.
static void add_slices(RuntimeSamples *all, PythonSamples samples) {
  size_t first = 0;
  while (first < samples.count && samples.items[first].stack.count == 0) {
    first++;
  }
  DigestMap by_site = {0};
  double owed_ms = 0;
  for (size_t i = samples.count; i-- > first;) {
    const PythonSample *const sample = &samples.items[i];
    const Activity activity = activity_of_sample(sample, &by_site);
    const PythonSample *const before = i > first ? sample - 1 : sample;
    const double passed_ms = fmax(sample->clock_ms - before->clock_ms, sample->ms);
    owed_ms += fmax(sample->collected_ms - before->collected_ms, 0);
    const double share = activity != ACTIVITY_START_UP ? fmin(owed_ms / passed_ms, 1) : 0;
    owed_ms -= share * passed_ms;
    const double collecting_ms = share * sample->ms;
    const double rest_ms = sample->ms - collecting_ms;
    const double faults_ms =
        activity == ACTIVITY_COMPUTING ? fmin(rest_ms, sample->page_faults * all->fault_ms) : 0;
    const Sites stack = sample->stack;
    add_slice(&all->slices,
              (Slice){.stack = stack, .activity = ACTIVITY_ALLOCATION, .ms = collecting_ms});
    add_slice(&all->slices,
              (Slice){.stack = stack, .activity = ACTIVITY_PAGE_FAULTS, .ms = faults_ms});
    add_slice(&all->slices, (Slice){.stack = stack,
                                    .activity = activity,
                                    .in_system_call = sample->system_call >= 0,
                                    .ms = rest_ms - faults_ms});
    all->count++;
  }
  map_free(&by_site);
}

void sample_python(RuntimeSamples *samples) {
  static const double PREPARING_MS = 500; // for sampler.py to mark the statements
  const char *const folder = scratch_path("sampler");
  const char *const script = path_join(folder, "sampler.py");
  const char *const marks = path_join(folder, "marks");
  make_folders(folder);
  write_file(script, asset_text("bench/measure/profile/sampler.py"));
  FILE *const stream = create_file(marks);
  fwrite(&(PythonMarks){0}, sizeof(PythonMarks), 1, stream);
  finish_file(stream, marks);

  const Tracing tracing = {.path = path_join(folder, "trace"),
                           .period_us = PERIOD_US,
                           .stop_ms = samples->stop_ms + PREPARING_MS};
  Program watched = *samples->timed->program;
  watched.words = before_main_file(&watched, WORDS(script, marks, tracing.path));
  watched.environment = WORDS_AND(watched.environment, format(MARKS_SETTING "=%s", marks));
  Cell cell = *samples->timed;
  cell.program = &watched;
  const char *const text = run_traced(&cell, tracing, &samples->failure);
  if (text != NULL) {
    add_slices(samples, read_trace(text, &samples->resolver));
  }
  remove_tree(folder);
}
