// Wall time of whole programs, by hyperfine. It would take all the runs of one command before the
// next, so it is called for each sample.
#include <string.h>
#include <unistd.h>

#include "commands/bench/measurement.h"
#include "model/run_folder.h"

#define LEAST_HYPERFINE "1.13"

// The report shows the wall times with the default reader, on the timing shape.
static const Allowance IN_THE_REPORT = {.least = QUICK_ROUNDS, .ms = 30, .most = INTERVAL_SAMPLES};
static const Allowance ONLY_SAVED = {.least = 1, .ms = 30, .most = INTERVAL_SAMPLES};

// In milliseconds; or 0, with what went wrong in `trouble`.
static double run_hyperfine(Command command, const char **trouble) {
  const char *const path = scratch_path("hyperfine.json");
  const Completion completion = process_run(
      &(Command){.words = WORDS("hyperfine", "--shell=none", "--style=none", "--runs=1",
                                format("--export-json=%s", path), shell_command(command.words)),
                 .folder = command.folder,
                 .environment = command.environment,
                 .seconds = 60});
  json_t *const root = json_load_file(path, 0, NULL);
  const json_t *const times =
      json_object_get(json_array_get(json_object_get(root, "results"), 0), "times");
  const double ms = succeeded(&completion) ? 1000 * json_number_value(json_array_get(times, 0)) : 0;
  *trouble = succeeded(&completion) ? "did not export the time that it was asked for"
                                    : describe_ending(&completion);
  json_decref(root);
  remove_tree(path);
  return ms;
}

const char *hyperfine_version(Error *error) {
  const char *const version = tool_version("hyperfine", "hyperfine", error);
  if (version != NULL && strverscmp(version, LEAST_HYPERFINE) < 0) {
    return set_error(error,
                     "hyperfine %s is too old: headroom needs " LEAST_HYPERFINE
                     " or later, which can start a program without a shell",
                     version);
  }
  const char *trouble;
  if (run_hyperfine((Command){.words = WORDS(sibling_program("headroom-floor"))}, &trouble) <= 0) {
    set_tool_error(error, "hyperfine", "hyperfine", trouble);
  }
  return version;
}

// The measurement's context is the same program under the runner. hyperfine checks nothing, so it
// gets only the input on which that was last seen to be right.
static Trial time_on_the_wall(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const Cell *const checked = measurement->context;
  Arena temporary;
  arena_begin(&temporary);
  const char *trouble;
  Command command = run_command(checked->task, checked->program, checked->test, false);
  const int input = command.input != NULL ? sealed_copy(command.input) : -1;
  if (input >= 0) { // hyperfine 1.15 cannot feed it
    command.words = fed_words(command.words, input, checked->rules.stack_kib);
  }
  const double ms = run_hyperfine(command, &trouble);
  if (input >= 0) {
    close(input);
  }
  if (command.folder != NULL) {
    remove_tree(command.folder);
  }
  Trial trial =
      ms > 0 ? (Trial){.ms = ms} : tool_gave_up("hyperfine", measurement->row.key, trouble);
  trial = trial_kept_in(temporary.outer, trial);
  arena_end(&temporary);
  return trial;
}

static size_t once_checked(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const Cell *const checked = measurement->context;
  return record_is_timed(&checked->record) ? as_allowed(cell) : 0;
}

// For the rows that get an interval on the timing shape, and the default's on all.
void plan_wall_times(Study *study, const Task *task) {
  if (task->referee != NULL) {
    Outline *const outline = find_named(NAMED(study->results->outlines), task->outline.name);
    APPEND(outline->notes,
           format("Wall times are left out: hyperfine cannot run a problem that is %s.",
                  describe_referee(task->referee)));
    return;
  }
  study->block++;
  for (size_t i = 0, count = study->measurements.count; i < count; i++) {
    Measurement *const checked = study->measurements.items[i];
    Key key = checked->row.key;
    const bool timing = same_text(key.shape, task->outline.timing_shape);
    if (checked->cell.task == task && key.kind == KIND_PROGRAM &&
        (key.length == task->outline.length || key.length == 0) &&
        checked->allowance.least >= INTERVAL_SAMPLES &&
        (timing || checked->cell.program == task->usual)) {
      key.kind = KIND_WALL;
      const bool is_shown = timing && program_is_lead(task, checked->cell.program);
      Measurement *const measurement = add_measurement(
          study, task, NULL, key, is_shown || study->results->quick ? IN_THE_REPORT : ONLY_SAVED);
      measurement->context = &checked->cell;
      measurement->cell.question = once_checked;
      measurement->cell.instrument = time_on_the_wall;
    }
  }
}
