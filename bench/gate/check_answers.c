// Answers: against the base's reference at full length, and against brute force on tiny inputs.
#include <math.h>

#include "base/units.h"
#include "gate/checks.h"
#include "gate/probing.h"

static const double PATIENCE_MS = 30000;

typedef struct Attempt {
  Run run;
  const char *fault;
} Attempt;

static Attempt attempt(const Match *match, Side side, const Subject *subject, const char *shape,
                       double cpu_ms) {
  const Feeds feeds = feeds_of(match, subject->problem, shape, subject->length, 1);
  const Command command = {.words = probe_words(&match->builds[side], subject, feeds, 1)};
  const Run run = run_measured(&command, (RunLimits){.cpu_ms = cpu_ms});
  const char *const fault = probe_fault(match, &run.completion, subject->kind, feeds);
  return (Attempt){run, run.stop == STOP_CPU ? format("%s: stopped after %s of CPU time", fault,
                                                      show_duration(cpu_ms))
                                             : fault};
}

// The one opinion that still holds when a wrong reference has become part of the base.
static const char *brute_force_fault(const Match *match, const Subject *subject) {
  const Words words =
      WORDS(build_probe(&match->builds[TREE]), "check", subject->problem, subject->name);
  const Completion completion = process_run(&(Command){words, .seconds = 20});
  const char *const fault = ending_fault(&completion);
  if (fault == NULL) {
    return NULL;
  }
  return format("against the brute force it %s",
                completion.status == 1 ? trim(completion.err) : fault);
}

// Code that is too slow to finish can still show its growth on a shorter input.
static uint32_t length_that_finishes(const Match *match, const Row *row, const char *shape,
                                     double cpu_ms) {
  Subject shorter = row->subject;
  shorter.length = 4 * match_small_length(match, row);
  const bool finishes = shorter.length < row->subject.length &&
                        attempt(match, TREE, &shorter, shape, cpu_ms).fault == NULL;
  return finishes ? shorter.length : 0;
}

void check_answers(const Match *match, Row *row, Figures *figures) {
  const Subject *const subject = &row->subject;
  const Attempt base = attempt(match, BASE, subject, figures->shape, PATIENCE_MS);
  // Far beyond any noise, yet soon enough for code that has turned quadratic.
  const double allowed_ms =
      base.fault == NULL ? fmin(20 * base.run.cpu_ms + 1000, PATIENCE_MS) : PATIENCE_MS;
  const Attempt tree = attempt(match, TREE, subject, figures->shape, allowed_ms);
  if (note_fault(match, row, TREE, tree.fault)) {
    if (tree.run.stop == STOP_CPU && base.fault == NULL) {
      figures->count_length = length_that_finishes(match, row, figures->shape, allowed_ms);
    }
    return;
  }
  if (subject->kind == KIND_KERNEL && figures == row->shapes.items &&
      note_fault(match, row, TREE, brute_force_fault(match, subject))) {
    return;
  }
  if (base.fault != NULL) {
    row->skipped = "the base's answer was wrong, and is right now";
    return;
  }
  figures->comparable = true;
  figures->count_length = subject->length;
  figures->base_ms = probe_ms(&base.run.completion);
}
