#include "measure/describe.h"

#include <math.h>

const char *show_subject_time(const Subject *subject) {
  if (trial_stalled(&subject->last, subject->rules)) {
    return "asleep";
  }
  return format("%s%s", subject->last.stop != STOP_NONE ? "more than " : "",
                show_duration(subject_ms(subject)));
}

const char *describe_instruments(Rules rules) {
  return format("Time is user + system CPU%s. Memory is the peak resident set.",
                rules.slowdown == 1 ? "" : format(", times %g for the judge", rules.slowdown));
}

const char *describe_stall(const Trial *trial) {
  return trial->stop == STOP_SIGNAL
             ? trial->complaint
             : format("slept or was blocked, and was stopped after %s on the clock",
                      show_duration(trial->wall_ms));
}

Words remarks_on(const Program *program, Subjects results) {
  const char *marked = NULL;
  const char *slept = NULL;
  FOR_EVERY(result, results) {
    const Trial *const trial = &result->last;
    if (marked == NULL && trial->marked) {
      marked = format("%s prints a byte-order mark. It was passed over, but a judge may reject it.",
                      program->name);
    }
    if (slept == NULL && trial->status == STATUS_OK &&
        trial->asleep_ms > fmax(result->rules.limits.cpu_ms / 2, 250)) {
      slept = format("%s sleeps for %s on %s. That is no CPU time, but a judge may count it.",
                     program->name, show_duration(trial->asleep_ms), result->test->name);
    }
  }
  return words_joined(WORDS(marked), WORDS(slept));
}

json_t *subject_json(const char *name, const Subject *subject, Verdict verdict) {
  const Record *const record = &subject->record;
  return json_pack("{so so ss so sI sb sI}", "name", json_text(name), "n",
                   json_count(subject->test->length), "verdict", verdict_name(verdict), "cpu_ms",
                   json_measure(record_failed(record) ? NAN : subject_ms(subject)), "peak_kib",
                   (json_int_t)record_peak_kib(record), "stopped", subject->last.stop != STOP_NONE,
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
