// Samples of Java, by the JDK's Flight Recorder. Its tool `jfr` prints each event as a block:
//   jdk.ExecutionSample {
//     startTime = 09:44:47.478
//     stackTrace = [
//       java.util.Scanner.nextInt() line: 2212
//       Main.main(String[]) line: 7
// A jdk.ThreadDump holds the text of `jstack`, with a name in quotes before each thread:
//   "main" #1 prio=5 ...
//      java.lang.Thread.State: RUNNABLE
//           at Main.main(Main.java:7)
#include <math.h>
#include <string.h>

#include "measure/profile/runtimes.h"
#include "measure/profile/tracing.h"

#define ENABLED "<setting name='enabled'>true</setting>"

static const char SETTINGS[] =
    "<configuration version='2.0'>"
    "<event name='jdk.ExecutionSample'>" ENABLED "<setting name='period'>1 ms</setting></event>"
    "<event name='jdk.NativeMethodSample'>" ENABLED "<setting name='period'>1 ms</setting></event>"
    "<event name='jdk.ThreadDump'>" ENABLED "<setting name='period'>20 ms</setting></event>"
    "<event name='jdk.AllocationRequiringGC'>" ENABLED
    "<setting name='stackTrace'>true</setting></event>"
    "<event name='jdk.GCPhasePause'>" ENABLED "<setting name='threshold'>0 ms</setting></event>"
    "</configuration>";

// The CPU time that the recorder may take to start and to write its file.
static const double RECORDER_MS = 2000;

typedef struct FlightEvent {
  const char *heading;
  double at_ms;
  double duration_ms;
  bool waits; // it is a thread of a dump, and does not run
  Frames frames;
} FlightEvent;

typedef LIST_OF(FlightEvent) FlightEvents;

bool runs_in_java(const Program *program) {
  return same_text(basename_of(program->words.items[0]), "java") &&
         program->source.main_file != NULL && has_extension(program->source.main_file, ".java");
}

static Words with_options(const Program *program, Words options) {
  const Words words = program->words;
  return words_joined(words_joined(WORDS(words.items[0]), options),
                      words_of(words.items + 1, words.count - 1));
}

Words idle_java(const Program *program) { return with_options(program, WORDS("--dry-run")); }

// The recorder names classes, and not files. One that has no file of its name is in the main file.
static const char *file_of_class(const SourceCode *source, const char *name) {
  const char *const outer = copy_text(name, strcspn(name, "$"));
  if (source->home != NULL) {
    const char *const path = format("%s.java", replace_all(outer, ".", "/"));
    FOR_EVERY(file, WORDS(path, basename_of(path))) {
      if (is_file(path_join(source->home, file))) {
        return path_join(source->home, file);
      }
    }
  }
  const char *const simple = strrchr(outer, '.') != NULL ? strrchr(outer, '.') + 1 : outer;
  return strstr(source->bytes, simple) != NULL ? source->main_file : NULL;
}

// Of "a.Main$Reader.next", "Reader.next"; and of "Main.main", "main".
static const char *short_name(const char *class_name, const char *method) {
  const char *const last = split(class_name, ".$").items[split(class_name, ".$").count - 1];
  return same_text(method, "main") ? method : format("%s.%s", last, method);
}

static Frame frame_on_line(RuntimeSamples *samples, const char *line) {
  Frame frame = {.function = copy_text(line, strcspn(line, "("))};
  const char *const dot = strrchr(frame.function, '.');
  const char *const number = strrchr(line, ':');
  if (dot == NULL || dot == frame.function || number == NULL || starts_with(line, "java.") ||
      starts_with(line, "jdk.") || starts_with(line, "sun.")) {
    return frame;
  }
  const char *const class_name = copy_text(frame.function, (size_t)(dot - frame.function));
  const char *const file = file_of_class(&samples->timed->program->source, class_name);
  if (file != NULL) {
    frame.site = own_site(&samples->resolver, file, strtoull(number + 1, NULL, 10),
                          short_name(class_name, dot + 1));
  }
  return frame;
}

static double time_of_day_ms(const char *text) {
  const Words parts = split(text, ":");
  double seconds = 0;
  for (size_t i = 0; i < SMALLER(parts.count, 3); i++) {
    seconds = 60 * seconds + strtod(parts.items[i], NULL);
  }
  return 1000 * seconds;
}

static double duration_ms(const char *text) {
  char *unit;
  const double amount = strtod(text, &unit);
  return same_text(unit, " s") ? 1000 * amount : same_text(unit, " ms") ? amount : 0;
}

static FlightEvents read_events(RuntimeSamples *samples, const char *text) {
  FlightEvents events = {0};
  const char *previous = NULL;
  FOR_EVERY(line, split(text, "\n")) {
    if (starts_with(line, "jdk.")) {
      APPEND(events, (FlightEvent){.heading = line});
    }
    FlightEvent *const event = events.count > 0 ? &events.items[events.count - 1] : NULL;
    if (event == NULL || same_text(line, previous)) { // a recursion repeats its frame
      continue;
    }
    if (starts_with(line, "  startTime = ")) {
      event->at_ms = time_of_day_ms(strchr(line, '=') + 1);
    } else if (starts_with(line, "  duration = ")) {
      event->duration_ms = duration_ms(strchr(line, '=') + 1);
    } else if (*line == '"') {
      const FlightEvent thread = {.heading = event->heading, .at_ms = event->at_ms};
      APPEND(events, thread);
    } else if (starts_with(line, "   java.lang.Thread.State: ")) {
      event->waits = !ends_with(line, "RUNNABLE");
    } else if (starts_with(line, "\tat ")) {
      APPEND(event->frames, frame_on_line(samples, line + strlen("\tat ")));
    } else if (starts_with(line, "    ")) {
      APPEND(event->frames, frame_on_line(samples, trim(line)));
    }
    previous = line;
  }
  SORT_BY(event, events, event.at_ms);
  return events;
}

// A sample stands for the time since the one before. But the recorder takes none in some code, as
// where arrays are copied. Such gaps go to the next thread dump, which is less exact but never
// fails. A pause for garbage goes to the line whose allocation called for it.
static void add_slices(RuntimeSamples *samples, FlightEvents events) {
  static const double MOST_SAMPLE_MS = 2;
  static const double MOST_DUMP_MS = 100; // beyond that, it slept
  double last_ms = NAN;
  double unseen_ms = 0;
  Sites allocating = {0};
  FOR_EACH(event, events) {
    const Sites stack = sites_of(event->frames);
    if (starts_with(event->heading, "jdk.AllocationRequiringGC")) {
      allocating = stack;
    } else if (starts_with(event->heading, "jdk.GCPhasePause") && allocating.count > 0) {
      APPEND(
          samples->slices,
          (Slice){.stack = allocating, .activity = ACTIVITY_ALLOCATION, .ms = event->duration_ms});
      unseen_ms -= event->duration_ms;
    } else if (stack.count > 0 && !event->waits) {
      const bool is_dump = starts_with(event->heading, "jdk.ThreadDump");
      unseen_ms += fmin(fmax(event->at_ms - last_ms, 0), MOST_DUMP_MS);
      last_ms = event->at_ms;
      const double ms = fmin(fmax(unseen_ms, 0.1), is_dump ? MOST_DUMP_MS : MOST_SAMPLE_MS);
      unseen_ms -= ms;
      const Activity in_library = activity_of_stack(event->frames, -1);
      APPEND(samples->slices,
             (Slice){.stack = stack,
                     .activity = with_own_streams(event->frames, in_library),
                     .in_system_call = starts_with(event->frames.items[0].function, "java.io.File"),
                     .ms = ms});
      samples->count++;
    }
  }
}

// The file is written when the program ends, or else after `duration`.
static Trial record(const RuntimeSamples *samples, const char *settings, const char *recording) {
  const Cell *const timed = samples->timed;
  const double seconds = ceil(samples->stop_ms / 1000);
  const char *const duration =
      record_is_timed(&timed->record) ? "" : format(",duration=%.0fs", seconds);
  Program recorded = *timed->program;
  recorded.heap = (Heap){0}; // its words would replace these
  recorded.words = with_options(
      &recorded, WORDS("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints",
                       format("-XX:FlightRecorderOptions=repository=%s", parent_folder(recording)),
                       format("-XX:StartFlightRecording=settings=%s,filename=%s%s", settings,
                              recording, duration)));
  Rules rules = timed->rules;
  rules.stop_ms = rules.slowdown * (1000 * seconds + RECORDER_MS);
  return run_in_place_of(timed, &recorded, rules);
}

// Gives what `jfr` prints, or NULL.
static const char *print_recording(const Program *program, const char *recording) {
  const char *const jfr = path_join(parent_folder(absolute_path(program->words.items[0])), "jfr");
  const char *const printed = format("%s.txt", recording);
  const Completion completion = process_run(
      &(Command){.words = WORDS(jfr, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                                "-J-XX:-UsePerfData", "print", "--stack-depth", "64", recording),
                 .output = printed,
                 .environment = program->environment,
                 .seconds = 60});
  return succeeded(&completion) ? read_file(printed) : NULL;
}

void sample_java(RuntimeSamples *samples) {
  const char *const folder = scratch_path("flight");
  const char *const settings = path_join(folder, "settings.jfc");
  const char *const recording = path_join(folder, "recording.jfr");
  make_folders(folder);
  write_file(settings, SETTINGS);
  const Trial trial = record(samples, settings, recording);
  if (!is_file(recording) || file_size(recording) == 0) {
    samples->failure = format("under Java's Flight Recorder, it %s",
                              trial.complaint != NULL ? trial.complaint : "left no recording");
  } else {
    const char *const text = print_recording(samples->timed->program, recording);
    if (text != NULL) {
      add_slices(samples, read_events(samples, text));
    } else {
      samples->failure = "the JDK's tool jfr is missing, or cannot read the recording";
    }
  }
  remove_tree(folder);
}
