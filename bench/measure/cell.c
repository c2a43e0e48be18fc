#include "measure/cell.h"

Cell *cell_on(const Task *task, const Program *program, const Case *test, Rules rules) {
  // Only alone can it be seen whether a commit's program opens a file of the working tree.
  if (program != NULL && is_of_a_commit(program->source.snapshot)) {
    rules.screening = MEASURE_ALONE;
  }
  return NEW(
      Cell,
      {.task = task,
       .program = program,
       .test = test,
       .rules = test != NULL ? rules_within(task, rules, own_limits(task, program, test)) : rules,
       .quota = 1});
}

Verdict cell_verdict(const Cell *cell) { return record_verdict(&cell->record, cell->rules.limits); }

static double mean(Samples samples) {
  return SUM(double, each, samples, each) / (double)samples.count;
}

Usage cell_usage(const Cell *cell) {
  const Record *const record = &cell->record;
  return record->user_ms.count > 0 ? (Usage){.user_ms = mean(record->user_ms),
                                             .system_ms = mean(record->system_ms),
                                             .page_faults = (uint64_t)mean(record->page_faults)}
                                   : cell->last.usage;
}

double cell_ms(const Cell *cell) {
  return record_is_timed(&cell->record) ? median(cell->record.ms) : cell->last.ms;
}

double cell_base_ms(const Cell *cell) {
  return cell_ms(cell) / time_factor_of(cell->task, cell->program);
}

bool is_over_by(const Cell *cell, double margin) {
  return cell->last.stop != STOP_NONE || cell_ms(cell) >= margin * cell->rules.limits.cpu_ms;
}
