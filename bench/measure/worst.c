#include "measure/worst.h"

Verdict worst_verdict(Cells cells) {
  return HIGHEST(Verdict, cell, cells,
                 record_rank(&cell->record) > 0 ? cell_verdict(cell) : VERDICT_AC);
}

bool took_longer(const Cell *first, const Cell *second) {
  const bool are_alike =
      (first->sharers > 0) == (second->sharers > 0) || cell_verdict(first) != cell_verdict(second);
  return are_alike ? cell_ms(first) > cell_ms(second) : first->first_ms > second->first_ms;
}

Cell *slowest_of(Cells cells) {
  Cell *slowest = NULL;
  FOR_EVERY(cell, cells) {
    const bool both_timed =
        slowest != NULL && record_is_timed(&cell->record) && record_is_timed(&slowest->record);
    if (slowest == NULL ||
        (both_timed ? took_longer(cell, slowest)
                    : record_rank(&cell->record) > record_rank(&slowest->record))) {
      slowest = cell;
    }
  }
  return slowest;
}

Cell *deciding_test(Cells cells) {
  const Cells large = FILTER(
      Cells, cell, cells, cell->test->group >= GROUP_LARGEST || cell->record.status != STATUS_OK);
  return slowest_of(large.count > 0 ? large : cells);
}

const Cell *culprit_of(Cells cells) {
  const Cell *culprit = cells.items[0];
  FOR_EVERY(cell, cells) {
    const int order = ORDER_OF(cell_verdict(cell), cell_verdict(culprit));
    culprit =
        order > 0 || (order == 0 && cell->test->length < culprit->test->length) ? cell : culprit;
  }
  return culprit;
}

Cell *longest_running(Cells cells) {
  Cell *longest = NULL;
  FOR_EVERY(cell, cells) {
    if (longest == NULL || took_longer(cell, longest)) {
      longest = cell;
    }
  }
  return longest;
}

Cell *nearest_time_limit(Cells cells) {
  Cell *nearest = NULL;
  FOR_EVERY(cell, cells) {
    const double limit_ms = cell->rules.limits.cpu_ms;
    if (nearest == NULL ||
        (limit_ms == nearest->rules.limits.cpu_ms
             ? took_longer(cell, nearest)
             : cell_ms(cell) / limit_ms > cell_ms(nearest) / nearest->rules.limits.cpu_ms)) {
      nearest = cell;
    }
  }
  return nearest;
}

Cell *nearest_memory_limit(Cells cells) {
  return BEST(cell, cells,
              (double)record_peak_kib(&cell->record) / (double)cell->rules.limits.memory_kib);
}

uint64_t highest_peak_kib(Cells cells) {
  return HIGHEST(uint64_t, cell, cells, record_peak_kib(&cell->record));
}
