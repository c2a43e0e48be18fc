// One input to try: writing it, saying how it was made, and confirming a verdict on it.
#include <inttypes.h>

#include "commands/hunt/parts.h"

static Structure input_of(const CandidateInput *candidate) {
  const Structure *const base = &candidate->base->input;
  return candidate->counts.count > 0
             ? resize_input(base, candidate->counts, &(Random){candidate->seed})
             : copy_input(base);
}

bool write_candidate(const Inputs *inputs, const CandidateInput *candidate) {
  Arena temporary;
  arena_begin(&temporary);
  if (candidate->text != NULL) {
    write_file(inputs->path, candidate->text);
  } else if (candidate->borrowed != NULL) {
    write_file(inputs->path, read_file(candidate->borrowed->path));
  } else if (candidate->shape != NULL) {
    const Case test = {.name = candidate->shape,
                       .shape = candidate->shape,
                       .length = candidate->length,
                       .seed = candidate->seed};
    FILE *const stream = create_file(inputs->path);
    inputs->task->loader->print_input(inputs->task, &test, stream);
    finish_file(stream, inputs->path);
  } else {
    Structure input = input_of(candidate);
    FOR_EVERY(edit, candidate->edits) {
      apply_edit(&input, edit);
    }
    write_structure(&input, inputs->path);
  }
  arena_end(&temporary);
  return !take_error(inputs->task);
}

const char *describe_candidate(const CandidateInput *candidate) {
  if (candidate->text != NULL) {
    return "another input, with one character changed";
  }
  if (candidate->borrowed != NULL) {
    return format("%s, which is valid in this group too", describe_test(candidate->borrowed));
  }
  if (candidate->shape != NULL) {
    return format("the shape %s --n %" PRIu32 " --seed %" PRIu64, candidate->shape,
                  candidate->length, candidate->seed);
  }
  const Base *const base = candidate->base;
  Structure sized = base->input; // enough to number its lines
  sized.counts = MAP(InputCounts, count, base->input.counts, count);
  for (size_t i = 0; i < candidate->counts.count; i++) {
    sized.counts.items[i].value = candidate->counts.items[i];
  }
  const char *const start =
      candidate->counts.count > 0
          ? format("%s, drawn again with the %s%s", base->source,
                   describe_counts(&sized, candidate->counts), describe_cases(&sized))
          : base->how;
  const Words edits = MAP(Words, edit, candidate->edits, describe_edit(&sized, edit));
  return edits.count > 0 ? format("%s (from %s)", join(edits, "; then "), start) : start;
}

CandidateInput smaller_candidate(const Task *task, CandidateInput candidate, uint32_t most) {
  if (candidate.text != NULL || candidate.borrowed != NULL) {
    return (CandidateInput){0};
  }
  if (candidate.shape != NULL) {
    const bool fits = most < candidate.length && in_range(task->length.statement, most);
    candidate.length = most;
    return fits ? candidate : (CandidateInput){0};
  }
  const Structure *const input = &candidate.base->input;
  const Numbers before = candidate.counts.count > 0 ? candidate.counts : counts_of(input);
  candidate.counts = counts_up_to(input, most);
  return values_with(input, candidate.counts) < values_with(input, before) ? candidate
                                                                           : (CandidateInput){0};
}

Cell *confirm_verdict(const Task *task, const Program *program, const Case *test) {
  Cell *const cell = run_suite(task, program, (Cases){.items = &test, .count = 1},
                               judge_rules(task->outline.limits, 1), &MUST_PASS)
                         .items[0];
  // On a busy machine, a program may be stopped by the clock before it has had its time.
  const bool may_be_chance =
      trial_stalled(&cell->last, cell->rules) && cell->last.deadlock == DEADLOCK_NONE;
  return take_error(task) || may_be_chance ? NULL : cell;
}
