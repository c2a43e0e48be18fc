#include "measure/profile/tracing.h"

#include <string.h>

#include "measure/profile/profile.h"
#include "measure/profile/tracer.h"
#include "model/runner_settings.h"

Trial run_in_place_of(const Cell *timed, const Program *program, Rules rules) {
  Case test = *timed->test;
  test.checker = NULL;
  const Case *const slowest =
      reach_pass(timed->task, timed->program, &test, timed->rules, timed->last.pass);
  return trial_run(timed->task, program, slowest, rules);
}

const char *run_traced(const Cell *timed, Tracing tracing, const char **failure) {
  Program traced = *timed->program;
  traced.words = words_joined(WORDS(sibling_program("headroom-trace"), tracing.path,
                                    format("%u", tracing.period_us), format("%f", tracing.stop_ms)),
                              traced.words);
  traced.heap = (Heap){0}; // its words would replace the tracer's
  if (is_own_kernel(&traced)) {
    traced.environment = WORDS_AND(traced.environment, PROFILED_SETTING "=1");
  }
  Rules rules = timed->rules;
  rules.is_tracer = true;
  rules.stop_ms = rules.slowdown * (4 * tracing.stop_ms + 1000);
  const Trial trial = run_in_place_of(timed, &traced, rules);
  // A kernel that the tracer stopped has given no reply, and needs none.
  const bool has_ended =
      trial.stop == STOP_NONE && trial.signal == 0 && trial.exit_status == 0 && !trial.strayed;
  const char *const text = has_ended && is_file(tracing.path) ? read_file(tracing.path) : NULL;
  remove(tracing.path);
  if (text == NULL) {
    *failure = trial.exit_status == TRACER_REFUSED
                   ? "this system does not let one program trace another (ptrace)"
                   : format("when it was sampled, it %s", trial.complaint);
  }
  return text;
}

uint64_t count_system_calls(const Cell *timed) {
  const Tracing tracing = {.path = scratch_path("trace"), .stop_ms = 2 * native_ms(timed) + 1000};
  const char *failure;
  const char *const text =
      record_is_timed(&timed->record) ? run_traced(timed, tracing, &failure) : NULL;
  return text != NULL && strstr(text, "stopped") == NULL ? strtoull(text, NULL, 10) : 0;
}
