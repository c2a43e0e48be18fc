#include "measure/describe.h"

#include <math.h>

#include "measure/score.h"

const char *show_cell_time(const Cell *cell) {
  if (trial_stalled(&cell->last, cell->rules)) {
    return "asleep";
  }
  return format("%s%s", cell->last.stop != STOP_NONE ? "more than " : "",
                show_duration(cell_ms(cell)));
}

const char *mark_if_remembered(const char *time, const Cell *cell) {
  return cell->is_remembered && *time != '\0' ? format("%s" REMEMBERED_MARK, time) : time;
}

const char *show_time_estimate(Estimate time) {
  return time.rough ? format("%s" ROUGH_MARK, show_duration(time.value))
                    : format("%s (%s to %s)", show_duration(time.value), show_duration(time.low),
                             show_duration(time.high));
}

const char *describe_fault(const Cell *cell) {
  const Record *const record = &cell->record;
  const Limits limits = cell->rules.limits;
  const Verdict verdict = cell_verdict(cell);
  if (trial_stalled(&cell->last, cell->rules)) {
    return describe_stall(&cell->last);
  }
  const bool hangs =
      record_failed(record) && is_own_kernel(cell->program) && cell->last.stop != STOP_NONE;
  if (verdict >= VERDICT_WA || cell->last.refused_memory || hangs) {
    return cell->last.complaint;
  }
  const char *const also =
      record_failed(record) ? format("; it also %s", cell->last.complaint) : "";
  if (verdict == VERDICT_MLE ||
      (verdict == VERDICT_BORDERLINE && time_verdict(record->ms, limits) == VERDICT_AC)) {
    return format("took %s at its highest peak, against a limit of %s%s",
                  show_kib(record_peak_kib(record)), show_kib(limits.memory_kib), also);
  }
  return format("took %s, against a limit of %s%s",
                record->ms.count > 1
                    ? format("%s (the %s percentile of %zu runs)",
                             show_duration(deciding_ms(record->ms, limits)),
                             verdict == VERDICT_TLE ? "10th" : "90th", record->ms.count)
                    : show_cell_time(cell),
                show_duration(limits.cpu_ms), also);
}

const char *describe_instruments(const Outline *outline, Rules rules) {
  if (outline->of_kernels) {
    return KERNEL_INSTRUMENTS;
  }
  return format("Time is user + system CPU%s. Memory is the peak resident set.",
                rules.slowdown == 1 ? "" : format(", times %g for the judge", rules.slowdown));
}

const char *describe_stall(const Trial *trial) {
  return trial->stop == STOP_SIGNAL || trial->deadlock != DEADLOCK_NONE
             ? trial->complaint
             : format("slept or was blocked, and was stopped after %s on the clock",
                      show_duration(trial->wall_ms));
}

void print_short_input(const Case *test) {
  print_indented(file_size(test->path) <= SHOWN_INPUT_BYTES ? read_file(test->path) : "",
                 SHOWN_INPUT_BYTES);
}

static const Cell *first_that(Cells results, bool (*condition)(const Cell *result)) {
  FOR_EVERY(result, results) {
    if (result->last.status == STATUS_OK && condition(result)) {
      return result;
    }
  }
  return NULL;
}

static bool lacks_points(const Cell *result) {
  const Points points = result->last.points;
  return isfinite(points.full) && points.earned < points.full * (1 - POINTS_ERROR);
}

static bool slept_long(const Cell *result) {
  return result->last.asleep_ms > fmax(result->rules.limits.cpu_ms / 2, 250);
}

Words describe_deadlocks(const Program *program, Cells results) {
  FOR_EVERY(result, results) {
    if (result->last.deadlock != DEADLOCK_NONE) {
      return WORDS(format("%s %s.", program->name, result->last.complaint));
    }
  }
  return (Words){0};
}

Words remarks_on(const Program *program, Cells results) {
  Words remarks = {0};
  const Cell *const partial = first_that(results, lacks_points);
  if (partial != NULL) {
    APPEND(remarks, format("%s passes %s with only %s of %s points.", program->name,
                           partial->test->name, show_points(partial->last.points.earned),
                           show_points(partial->last.points.full)));
  }
  if (ANY(result, results, result->last.marked)) {
    APPEND(remarks,
           format("%s prints a byte-order mark. headroom ignored it, but a judge may reject it.",
                  program->name));
  }
  if (permits(program->impl.expected, VERDICT_TLE)) { // otherwise that is said as its fault
    APPEND_ALL(remarks, describe_deadlocks(program, results));
  }
  const Cell *const slept = first_that(results, slept_long);
  if (slept != NULL) {
    APPEND(remarks,
           format("%s sleeps for %s on %s. That is not CPU time, but a judge may count it.",
                  program->name, show_duration(slept->last.asleep_ms), slept->test->name));
  }
  return remarks;
}

json_t *cell_json(const char *name, const Cell *cell, Verdict verdict) {
  const Record *const record = &cell->record;
  return json_pack("{so so ss so sI sb sI}", "name", json_text(name), "n",
                   json_count(cell->test->length), "verdict", verdict_name(verdict), "cpu_ms",
                   json_measure(record_failed(record) ? NAN : cell_ms(cell)), "peak_kib",
                   (json_int_t)record_peak_kib(record), "stopped", cell->last.stop != STOP_NONE,
                   "timed_runs", (json_int_t)record->ms.count);
}

json_t *limits_json(Limits limits) {
  return json_pack("{sf sI}", "cpu_ms", limits.cpu_ms, "memory_kib", (json_int_t)limits.memory_kib);
}

json_t *rules_json(Rules rules) {
  json_t *const object = limits_json(rules.limits);
  json_object_set_new(object, "speed", json_real(rules.slowdown));
  return object;
}
