#include "gate/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void row_fault(Row *row, Check check, const char *text) {
  if (!row_has_fault(row, check)) {
    APPEND(row->findings, (Finding){check, text});
  }
}

bool row_has_fault(const Row *row, Check check) {
  FOR_EACH(finding, row->findings) {
    if (finding->check == check) {
      return true;
    }
  }
  return false;
}

bool row_is_excusable(const Row *row) {
  return row->findings.count > 0 && !row_has_fault(row, CHECK_ANSWER) &&
         !row_has_fault(row, CHECK_LIMIT);
}

static bool gained(const Row *row) {
  const double line = 1 - GAIN_PERCENT / 100.0;
  FOR_EACH(figures, row->shapes) {
    if (instruction_ratio(figures) < line || (figures->pairs > 0 && time_fell(figures->time))) {
      return true;
    }
  }
  return false;
}

Status row_status(const Row *row) {
  if (row->findings.count > 0) {
    return row->excuse != NULL ? STATUS_ACCEPTED : STATUS_FAIL;
  }
  if (!row->in_side[BASE] || !row->in_side[TREE]) {
    return row->in_side[TREE] ? STATUS_NEW : STATUS_REMOVED;
  }
  if (row->skipped != NULL) {
    return STATUS_SKIPPED;
  }
  return gained(row) ? STATUS_FASTER : STATUS_OK;
}

const char *status_name(Status status) {
  static const char *const names[] = {"FAIL",   "accepted", "new",    "removed",
                                      "faster", "ok",       "skipped"};
  return names[status];
}

const char *check_name(Check check) {
  static const char *const names[] = {"answer",       "limit",  "growth",
                                      "instructions", "memory", "time"};
  return names[check];
}

double instruction_ratio(const Figures *figures) {
  return figures->large.length > 0 ? tally_ratio(figures->large) : NAN;
}

double time_ratio(const Figures *figures) { return figures->pairs > 0 ? figures->time.value : NAN; }

double peak_rise(const Figures *figures) {
  const uint64_t *const peaks = figures->peak_kib;
  return peaks[BASE] > 0 ? (double)peaks[TREE] - (double)peaks[BASE] : NAN;
}

const Figures *row_worst(const Row *row, double (*measure)(const Figures *)) {
  const Figures *worst = NULL;
  FOR_EACH(figures, row->shapes) {
    if (!isnan(measure(figures)) && (worst == NULL || measure(figures) > measure(worst))) {
      worst = figures;
    }
  }
  return worst;
}

// How much of what the gate allows the row has used up: 1 is at a line.
static double severity(const Row *row) {
  if (row->findings.count > 0 && !row_is_excusable(row)) {
    return INFINITY;
  }
  double worst = -INFINITY; // fmax passes over what was not measured
  FOR_EACH(figures, row->shapes) {
    worst = fmax(worst, (instruction_ratio(figures) - 1) * 100 / INSTRUCTION_PERCENT);
    worst = fmax(worst, (time_ratio(figures) - 1) * 100 / TIME_PERCENT);
    worst = fmax(worst, peak_rise(figures) / MEMORY_RISE_KIB);
  }
  return worst;
}

static int compare_rows(const void *left, const void *right) {
  const Row *const first = left;
  const Row *const second = right;
  if (row_status(first) != row_status(second)) {
    return row_status(first) < row_status(second) ? -1 : 1;
  }
  if (severity(first) != severity(second)) {
    return severity(first) > severity(second) ? -1 : 1;
  }
  return strcmp(first->subject.row, second->subject.row);
}

void sort_worst_first(Rows rows) { qsort(rows.items, rows.count, sizeof(Row), compare_rows); }

const char *show_change(double ratio) {
  const double percent = 100 * (ratio - 1);
  return fabs(percent) < 0.05 ? "0.0%" : format("%+.1f%%", percent);
}
