#include "study/cell.h"

#include <math.h>

#include "base/files.h"
#include "process/runner.h"

Cell cell_create(Study *study, const Kit *kit, Key key) {
  Cell cell = {results_row(&study->results, key), {.kit = kit}, shape_named(kit, key.shape)};
  if (key.kind != KIND_FLOOR) {
    cell.pair = (Pair){kit, impl_named(kit->problem, key.impl), reader_named(key.reader)};
    if (!pair_available(cell.pair)) {
      cell.row->status = STATUS_SKIPPED;
    }
  }
  return cell;
}

Case cell_case(const Cell *cell, size_t round) {
  return case_of_shape(cell->pair.kit, cell->shape, cell->row->key.length,
                       DEFAULT_SEED + round % ROTATION);
}

static void record(Row *row, const Run *run) {
  APPEND(row->ms, fmax(run->cpu_ms, 0.001));
  APPEND(row->peak_kib, (double)run->peak_kib);
}

static void sample_floor(const Cell *cell, const Case *test) {
  Command command = {.words = WORDS(sibling_program("headroom-floor"))};
  if (same_text(cell->row->key.impl, FLOOR_READ)) {
    APPEND(command.words, test->path);
  }
  const Run run = run_measured(&command, (RunLimits){0});
  if (!succeeded(&run.completion)) {
    fail(EXIT_TROUBLE, "headroom-floor %s", describe_ending(&run.completion));
  }
  record(cell->row, &run);
}

// A wrong answer gets no time, so the row loses the samples that it had.
static bool check_answer(Row *row, const Run *run, const Case *test) {
  if (run_answered(run, test->answer)) {
    return true;
  }
  const bool ended_well = succeeded(&run->completion);
  *row = (Row){row->key, ended_well ? STATUS_WRONG : STATUS_CRASHED,
               .detail = format(
                   "on %s: %s", test->name,
                   replace_all(describe_wrong_run(run, test->answer), test->path, "the input"))};
  return false;
}

// Its answer is still checked, at a size where it finishes.
static void mark_stopped(const Cell *cell, const Run *stopped) {
  Row *const row = cell->row;
  *row = (Row){row->key, .status = STATUS_STOPPED};
  APPEND(row->peak_kib, (double)stopped->peak_kib);
  if (row->key.kind == KIND_CAPACITY) {
    return;
  }
  const Case test =
      case_of_shape(cell->pair.kit, cell->shape,
                    impl_checked_length(cell->pair.kit->problem, cell->pair.impl), DEFAULT_SEED);
  const Command command = pair_command(cell->pair, test.path);
  const Run run = run_measured(&command, (RunLimits){0});
  if (check_answer(row, &run, &test)) {
    row->checked_length = test.length;
  }
}

void cell_sample(const Study *study, const Cell *cell, size_t round) {
  if (cell->row->status != STATUS_OK) {
    return;
  }
  const Case test = cell_case(cell, round);
  if (cell->row->key.kind == KIND_FLOOR) {
    sample_floor(cell, &test);
    return;
  }
  const double stop_ms = STOP_FACTOR * study->results.limits.cpu_ms;
  const RunLimits limits = {.cpu_ms = stop_ms, .wall_ms = 10000 + 10 * stop_ms, .output_kib = 1024};
  const Command command = pair_command(cell->pair, test.path);
  Run run = run_measured(&command, limits);
  // One stall of the machine must not condemn a pair: it is stopped only if it is stopped twice.
  if (run.stop == STOP_CPU && cell->pair.impl->checked_length == 0) {
    run = run_measured(&command, limits);
  }
  if (run.stop == STOP_CPU) {
    mark_stopped(cell, &run);
  } else if (check_answer(cell->row, &run, &test)) {
    record(cell->row, &run);
  }
}

void cells_sample(Study *study, Cells cells, size_t round) {
  uint32_t *const order = allocate(cells.count, sizeof *order);
  random_order(&study->order, order, (uint32_t)cells.count);
  for (size_t i = 0; i < cells.count; i++) {
    cell_sample(study, &cells.items[order[i]], round);
  }
}

double cell_load(const Study *study, const Cell *cell) {
  const Limits limits = study->results.limits;
  return row_is_timed(cell->row) ? fmax(median(cell->row->ms) / limits.cpu_ms,
                                        (double)row_peak_kib(cell->row) / (double)limits.memory_kib)
                                 : INFINITY;
}

static bool is_contender(Key key, Contender contender) {
  return same_text(key.impl, contender.impl) && same_text(key.reader, contender.reader);
}

bool pair_featured(const Results *results, const Subject *subject, Key key) {
  // `compare` sets rows against the reference with the plainest reader.
  bool featured =
      same_text(key.impl, subject->default_impl) ||
      same_text(key.reader, results->default_reader) || results->filter != NULL ||
      (same_text(key.shape, subject->timing_shape) &&
       is_contender(key, (Contender){subject->reference, results->readers.items[0].name}));
  FOR_EACH(comparison, subject->comparisons) {
    featured = featured || is_contender(key, comparison->baseline) ||
               is_contender(key, comparison->challenger);
  }
  return featured;
}
