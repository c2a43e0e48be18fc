// The judge's limits, for the pair that a solver picks by itself. Noise only ever adds, so the best
// of several runs misses a limit only if the code does.
#include <math.h>

#include "base/units.h"
#include "gate/checks.h"
#include "gate/probing.h"

// False after a wrong answer. A run that was stopped counts with what it had used by then.
static bool best_of_runs(const Match *match, Row *row, Feed *feed, Standing *best) {
  const Command command = {
      .words = WORDS(build_program(&match->builds[TREE], feed->problem), feed->paths[KIND_READER])};
  const RunLimits stops = {.cpu_ms = STOP_FACTOR * match->limits.cpu_ms};
  *best = (Standing){.cpu_ms = INFINITY, .peak_kib = UINT64_MAX};
  for (size_t i = 0; i < LIMIT_RUNS; i++) {
    const Run run = run_measured(&command, stops);
    if (run.stop != STOP_CPU && note_fault(match, row, TREE, solver_fault(match, &run, feed))) {
      return false;
    }
    best->cpu_ms = fmin(best->cpu_ms, run.cpu_ms);
    best->peak_kib = run.peak_kib < best->peak_kib ? run.peak_kib : best->peak_kib;
  }
  return true;
}

static const char *describe_miss(Standing best, Limits limits) {
  if (best.cpu_ms > limits.cpu_ms) {
    return format("%s%s, over the limit of %s",
                  best.cpu_ms >= STOP_FACTOR * limits.cpu_ms ? "at least " : "",
                  show_duration(best.cpu_ms), show_duration(limits.cpu_ms));
  }
  if (best.peak_kib > limits.memory_kib) {
    return format("%s, over the limit of %s", show_kib(best.peak_kib), show_kib(limits.memory_kib));
  }
  return NULL;
}

Standing check_limits(Match *match, const ListedProblem *problem) {
  Row row = {.subject = {format("%s/default", problem->name), .problem = problem->name}};
  Standing worst = {.problem = problem->name};
  for (size_t i = 0; i < problem->shapes.count && row.findings.count == 0; i++) {
    const char *const shape = problem->shapes.items[i];
    Feed *const feed = feeds_of(match, problem->name, shape, problem->max_length, 1).items[0];
    Standing best;
    if (!best_of_runs(match, &row, feed, &best)) {
      worst = (Standing){.problem = problem->name};
      break;
    }
    worst.cpu_ms = fmax(worst.cpu_ms, best.cpu_ms);
    worst.peak_kib = best.peak_kib > worst.peak_kib ? best.peak_kib : worst.peak_kib;
    const char *const miss = describe_miss(best, match->limits);
    if (miss != NULL) {
      row_fault(&row, CHECK_LIMIT,
                format("the best of %d runs on %s took %s", LIMIT_RUNS, shape, miss));
    }
  }
  if (row.findings.count > 0) {
    APPEND(match->rows, row);
  }
  return worst;
}
