// The slowest and the largest input of a search so far: confirming one, and reporting it.
#include <math.h>

#include "commands/hunt/search.h"

enum { MOST_FINAL_PAIRS = 60, LEAST_GROWTH_KIB = 1024 };

// A step of a climb must be this much slower, or this much larger, than the worst so far.
static const double STEP = 1.03;
static const double MEMORY_STEP = 1.1;

// Runs shorter than this are noisy and cheap, so they get more pairs.
static const double SHORT_MS = 25;

static Cell *again(const Cell *cell, size_t quota) {
  Cell *const fresh = cell_on(cell->task, cell->program, cell->test, cell->rules);
  fresh->quota = quota;
  return fresh;
}

// Twice as much matters unless it is nothing beside the limit. Near the limit, less does too.
static bool matters(const Search *search, double found, double on_tests, double limit) {
  const double least = search->hunt->request.min_ratio;
  return least > 0 ? found >= least * on_tests
                   : (found >= 2 * on_tests && found - on_tests >= 0.05 * limit) ||
                         (found >= 1.15 * on_tests && found >= limit / 2);
}

static bool matters_for_memory(const Search *search) {
  return search->largest.cell != NULL &&
         matters(search, (double)record_peak_kib(&search->largest.cell->record),
                 (double)highest_peak_kib(search->result->on_tests.results),
                 (double)search->largest.cell->rules.limits.memory_kib);
}

static void report(Search *search, Find find, bool is_find) {
  HuntResult *const result = search->result;
  result->worst = find.cell;
  result->how = describe_candidate(&find.candidate);
  result->verdict = is_find ? LARGER(cell_verdict(find.cell), result->on_tests.verdict)
                            : result->on_tests.verdict;
  if (is_find) {
    save_find(search->hunt, result);
  } else {
    withdraw_find(result);
  }
}

// The slowest input is the one to show, unless only the largest matters.
static void report_worst(Search *search, bool is_slower) {
  const Cell *const slowest = search->slowest.cell;
  const bool slow_find =
      is_slower && (cell_verdict(slowest) > search->result->on_tests.verdict ||
                    matters(search, cell_ms(slowest), cell_ms(search->result->slowest_test),
                            slowest->rules.limits.cpu_ms));
  if (!slow_find && matters_for_memory(search)) {
    search->result->ratio = (Estimate){0};
    report(search, search->largest, true);
  } else if (is_slower) {
    report(search, search->slowest, slow_find);
  } else {
    withdraw_find(search->result);
    search->result->worst = NULL;
    search->result->verdict = search->result->on_tests.verdict;
  }
}

bool has_slower_input(const Search *search) {
  return search->slowest.cell->test->group == GROUP_USER;
}

// Its cell gets files of its own, in place of those of the find before.
static void keep(Find *find, CandidateInput candidate, Cell *cell) {
  const Case *const old = find->cell != NULL ? find->cell->test : NULL;
  if (old != NULL && old->group == GROUP_USER) {
    remove_tree(old->path);
    remove_tree(old->answer);
  }
  *find = (Find){.candidate = candidate, .cell = NEW(Cell, *cell)};
  find->cell->test = keep_case(cell->test, describe_candidate(&candidate));
}

// It gives up as soon as the new input no longer looks slower. A run over the time limit does not
// end it: an input near the limit would be lost.
static size_t until_step_settled(const Cell *cell) {
  Cell *const *const sides = cell->peers->items;
  const Samples ratios = paired_ratios(&sides[0]->record, &sides[1]->record);
  if (ratios.count == 0 || median(ratios) <= STEP) {
    return 1;
  }
  return SMALLER(ratios.count + 1, cell_ms(sides[0]) < SHORT_MS ? 2 * INTERVAL_SAMPLES : 3);
}

static Cells pair_of(Cell *first, Cell *second) {
  Cells both = {0};
  APPEND(both, first);
  APPEND(both, second);
  return both;
}

bool try_step(Search *search, CandidateInput candidate, const Case *test) {
  const Cells *const both =
      NEW(Cells, pair_of(hunted_cell(search, test), again(search->slowest.cell, 1)));
  FOR_EVERY(cell, *both) {
    cell->question = until_step_settled;
    cell->peers = both;
  }
  sample(*both, (Plan){0});
  const Samples ratios = paired_ratios(&both->items[0]->record, &both->items[1]->record);
  if (!take_error(task_of(search)) && ratios.count > 1 && median(ratios) > STEP &&
      quantile(ratios, 0.25) > 1) {
    keep(&search->slowest, candidate, both->items[0]);
    report_worst(search, true);
    progress_rename(format("hunting %s: %s so far", result_title(search->result),
                           show_duration(cell_ms(both->items[0]))));
  }
  return both->items[0]->record.status == STATUS_OK;
}

bool is_larger(const Search *search, uint64_t peak_kib) {
  const Cell *const known = search->largest.cell;
  const uint64_t most = known != NULL ? record_peak_kib(&known->record)
                                      : highest_peak_kib(search->result->on_tests.results);
  return (double)peak_kib > MEMORY_STEP * (double)most && peak_kib > most + LEAST_GROWTH_KIB;
}

bool looks_slower(const Search *search, double ms) {
  return ms > STEP * cell_ms(search->slowest.cell);
}

void keep_largest(Search *search, CandidateInput candidate, Cell *run) {
  keep(&search->largest, candidate, run);
  report_worst(search, has_slower_input(search));
}

void keep_breaking(Search *search, CandidateInput candidate, Cell *run) {
  Find find = {0};
  keep(&find, candidate, run);
  report(search, find, true);
}

// New runs, since those that chose this input may have been lucky.
bool conclude_search(Search *search) {
  HuntResult *const result = search->result;
  const double pair_ms = cell_ms(search->slowest.cell) + cell_ms(result->slowest_test);
  const double affordable = 1000 * MEASURING_SHARE * result->seconds / (pair_ms + 2);
  const size_t pairs = (size_t)fmin(fmax(affordable, INTERVAL_SAMPLES), MOST_FINAL_PAIRS);
  const Cells both =
      pair_of(again(search->slowest.cell, pairs), again(result->slowest_test, pairs));
  sample(both, (Plan){0});
  if (!take_error(task_of(search)) && record_is_timed(&both.items[0]->record) &&
      record_is_timed(&both.items[1]->record)) {
    search->slowest.cell = both.items[0];
    result->slowest_test = both.items[1];
    result->ratio = record_ratio(&both.items[0]->record, &both.items[1]->record);
    report_worst(search, result->ratio.low > 1);
  }
  return both.items[0]->record.status == STATUS_OK;
}

// One run each cannot tell which of the tests near the top is the slowest, and less so with
// neighbours.
Cell *find_slowest_test(Cells results, double seconds) {
  const Cell *const longest = longest_running(results);
  const double least_ms = (had_neighbours(longest) ? 0.4 : 0.6) * cell_ms(longest);
  Cells near = {0};
  FOR_EVERY(result, results) {
    if (cell_ms(result) > least_ms) {
      APPEND(near, again(result, 2 * INTERVAL_SAMPLES));
    }
  }
  sample(near, (Plan){.seconds = seconds});
  Cell *const slowest = longest_running(near);
  return record_is_timed(&slowest->record) ? slowest : longest_running(results);
}
