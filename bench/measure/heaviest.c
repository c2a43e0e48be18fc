#include "measure/heaviest.h"

// Shrinks a size in bytes to less than any vote.
static const double TIE_BREAK = 1e-12;

// Copies of a case share its file.
static bool is_on(const Cell *cell, const Case *input) {
  return same_text(cell->test->path, input->path);
}

static double vote(Cells cells, const Cell *longest, const Case *input) {
  FOR_EVERY(cell, cells) {
    if (is_on(cell, input)) {
      return cell_ms(cell) / cell_ms(longest);
    }
  }
  return 0;
}

// A test that is still to be generated has no size.
static double weight_of(const Case *input, ProgramRuns runs, Cells longest) {
  const bool is_made = input->path != NULL && is_file(input->path);
  double weight = is_made ? TIE_BREAK * (double)file_size(input->path) : 0;
  for (size_t i = 0; i < runs.count; i++) {
    weight += vote(runs.items[i], longest.items[i], input);
  }
  return weight;
}

Cases inputs_worth_timing(Cases inputs, ProgramRuns runs, size_t most) {
  const Cells longest = MAP(Cells, cells, runs, longest_running(cells));
  Cases sorted = {0};
  APPEND_ALL(sorted, inputs);
  SORT_BY(input, sorted, -weight_of(input, runs, longest));
  Cases chosen = {0};
  for (size_t i = 0; i < sorted.count; i++) {
    const Case *const input = sorted.items[i];
    const bool is_a_slowest = ANY(cell, longest, cell != NULL && is_on(cell, input));
    if (i < most || input->shape != NULL || is_a_slowest) {
      APPEND(chosen, input);
    }
  }
  return chosen;
}

Words names_worth_timing(const Task *task, size_t most) {
  Words names = {0};
  if (task->outline.timing_shape != NULL) {
    APPEND(names, task->outline.timing_shape);
  }
  FOR_EACH(shape, task->outline.shapes) {
    words_add_once(&names, shape->name);
  }
  const Cases given = FILTER(Cases, test, task->tests, test->group == GROUP_GIVEN);
  FOR_EVERY(test, inputs_worth_timing(given, (ProgramRuns){0}, most)) {
    words_add_once(&names, test->name);
  }
  return names;
}
