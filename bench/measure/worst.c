#include "measure/worst.h"

typedef bool IsWorse(const Cell *first, const Cell *second);

static Cell *worst_by(Cells cells, IsWorse *is_worse) {
  Cell *worst = NULL;
  FOR_EVERY(cell, cells) {
    if (worst == NULL || is_worse(cell, worst)) {
      worst = cell;
    }
  }
  return worst;
}

Verdict worst_verdict(Cells cells) {
  Verdict worst = VERDICT_AC;
  FOR_EVERY(cell, cells) {
    if (record_rank(&cell->record) > 0 && cell_verdict(cell) > worst) {
      worst = cell_verdict(cell);
    }
  }
  return worst;
}

bool took_longer(const Cell *first, const Cell *second) {
  if (first->is_moot != second->is_moot && cell_verdict(first) == cell_verdict(second)) {
    return second->is_moot;
  }
  const bool are_alike =
      is_screened(first) == is_screened(second) || cell_verdict(first) != cell_verdict(second);
  return are_alike ? cell_ms(first) > cell_ms(second) : first->first_ms > second->first_ms;
}

static bool is_nearer_time_limit(const Cell *first, const Cell *second) {
  const double first_limit = first->rules.limits.cpu_ms;
  const double second_limit = second->rules.limits.cpu_ms;
  if (first_limit == second_limit) {
    return took_longer(first, second);
  }
  return cell_ms(first) / first_limit > cell_ms(second) / second_limit;
}

static double memory_share(const Cell *cell) {
  return (double)record_peak_kib(&cell->record) / (double)cell->rules.limits.memory_kib;
}

static bool is_nearer_memory_limit(const Cell *first, const Cell *second) {
  return memory_share(first) > memory_share(second);
}

static bool is_slower(const Cell *first, const Cell *second) {
  if (record_is_timed(&first->record) && record_is_timed(&second->record)) {
    return is_nearer_time_limit(first, second);
  }
  return record_rank(&first->record) > record_rank(&second->record);
}

static bool is_telling(const Cell *cell) {
  return cell->test->group >= GROUP_LARGEST || cell->record.status != STATUS_OK;
}

static bool is_more_telling(const Cell *first, const Cell *second) {
  return is_telling(first) != is_telling(second) ? is_telling(first) : is_slower(first, second);
}

static bool is_better_culprit(const Cell *first, const Cell *second) {
  if (cell_verdict(first) != cell_verdict(second)) {
    return cell_verdict(first) > cell_verdict(second);
  }
  return first->test->length < second->test->length;
}

bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits) {
  return record_failed(record) &&
         (expected.name == NULL || !permits(expected, record_verdict(record, limits)));
}

bool contradicts(const Cell *result) {
  const Expectation expected = result->program->impl.expected;
  return !is_ignored(result->test->subtask) &&
         (!is_permitted(permitted_on(expected, result->test->name), cell_verdict(result)) ||
          is_unexpected_failure(expected, &result->record, result->rules.limits));
}

static bool fails_as_required(const Cell *result) {
  const Verdict verdict = cell_verdict(result);
  return verdict != VERDICT_AC && (result->program->impl.expected.required & 1U << verdict) != 0;
}

static bool is_more_decisive(const Cell *first, const Cell *second) {
  if (is_ignored(first->test->subtask) != is_ignored(second->test->subtask)) {
    return is_ignored(second->test->subtask);
  }
  if (contradicts(first) != contradicts(second)) {
    return contradicts(first);
  }
  if (fails_as_required(first) != fails_as_required(second)) {
    return fails_as_required(first);
  }
  if (cell_verdict(first) != cell_verdict(second)) {
    return cell_verdict(first) > cell_verdict(second);
  }
  return cell_verdict(first) < VERDICT_MLE && took_longer(first, second);
}

Cell *slowest_of(Cells cells) { return worst_by(cells, is_slower); }
Cell *deciding_test(Cells cells) { return worst_by(cells, is_more_telling); }
const Cell *culprit_of(Cells cells) { return worst_by(cells, is_better_culprit); }
Cell *decisive_among(Cells results) { return worst_by(results, is_more_decisive); }
Cell *longest_running(Cells cells) { return worst_by(cells, took_longer); }
Cell *nearest_time_limit(Cells cells) { return worst_by(cells, is_nearer_time_limit); }
Cell *nearest_memory_limit(Cells cells) { return worst_by(cells, is_nearer_memory_limit); }

uint64_t highest_peak_kib(Cells cells) {
  return HIGHEST(uint64_t, cell, cells, record_peak_kib(&cell->record));
}
