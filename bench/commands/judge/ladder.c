// The task's own programs beside the one that is judged, measured now and on the same machine.
#include <math.h>

#include "commands/judge/parts.h"

enum { LADDER_ROUNDS = 3 };

// For trying plainer readers, once an implementation is known to pass with the fastest.
static const double PLAINER_READER_SECONDS = 1.5;

// Every implementation with the default reader, and the reference with the plainest.
static bool is_rung(const Task *task, const Program *program) {
  if (program_is_lead(task, program)) {
    return !is_meant_to_fail(program->impl.expected);
  }
  return program == task_program(task, task->outline.reference, task->readers.items[0].name);
}

Cells measure_ladder(Cell *result) {
  // A rung far behind the program needs no exact figure.
  const Task *const task = result->task;
  Rules rules = without_recall(result->rules);
  rules.limits.cpu_ms = task->outline.limits.cpu_ms; // so that each rung gets its own
  const Limits near = {.cpu_ms = cell_ms(result), .memory_kib = rules.limits.memory_kib};
  Cells ladder = {0};
  FOR_EVERY(program, task->programs) {
    if (is_rung(task, program) && program_available(program) &&
        !same_program(program, result->program) &&
        result->test->length <= program_longest(task, program)) {
      Cell *const rung = cell_on(task, program, result->test, rules);
      rung->rules.stop_ms = fmax(judge_rules(near, rules.slowdown).stop_ms,
                                 fmin(rung->rules.stop_ms, 1.1 * rung->rules.limits.cpu_ms));
      rung->quota = LADDER_ROUNDS;
      APPEND(ladder, rung);
    }
  }
  // With more samples than it has, one that was screened or remembered starts again.
  result->quota = result->record.ms.count + LADDER_ROUNDS;
  APPEND(ladder, result);
  sample(ladder, (Plan){.shows_progress = true});
  SORT_BY(rung, ladder, cell_ms(rung));
  return ladder;
}

// Empty unless it passes.
static Cells try_program(const JudgeRequest *request, const Program *program, Cases tests) {
  if (!program_available(program) || is_meant_to_fail(program->impl.expected) ||
      same_program(program, request->program) ||
      program_checked_length(request->task, program) < request->task->outline.length) {
    return (Cells){0};
  }
  const Cells results = run_suite(request->task, program, tests, request->rules, NULL);
  return worst_verdict(results) == VERDICT_AC ? results : (Cells){0};
}

Cells simplest_passing(const JudgeRequest *request, const Case *failed) {
  const Task *const task = request->task;
  Cases tests = {0};
  APPEND(tests, failed);
  FOR_EVERY(test, request->tests) {
    if ((test->group == GROUP_LARGEST || test->group == GROUP_GIVEN) && test != failed) {
      APPEND(tests, test);
    }
  }
  FOR_EACH(impl, task->outline.impls) {
    // What fails with the fastest reader is not tried with the others.
    const Cells at_best =
        try_program(request, task_program(task, impl->name, task->default_reader), tests);
    if (at_best.count == 0) {
      continue;
    }
    const double deadline = seconds_now() + PLAINER_READER_SECONDS;
    FOR_EACH(reader, task->readers) {
      if (same_text(reader->name, task->default_reader) || seconds_now() > deadline) {
        break;
      }
      const Cells plainer =
          try_program(request, task_program(task, impl->name, reader->name), tests);
      if (plainer.count > 0) {
        return plainer;
      }
    }
    return at_best;
  }
  return (Cells){0};
}
