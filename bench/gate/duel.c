#include "gate/duel.h"

#include <math.h>
#include <string.h>

const char *const ruling_names[] = {"FAIL",   "accepted", "new",    "removed",
                                    "faster", "ok",       "skipped"};
const char *const check_names[] = {"answer", "limit", "growth", "instructions", "memory", "time"};

Subject *duel_subject(const Duel *duel, Side side, const Case *test) {
  const Task *const task = duel->tasks[TREE];
  return subject_on(task, duel->programs[side], test, plain_rules(task->outline.limits, 0));
}

void duel_fault(Duel *duel, Check check, const char *text) {
  if (!duel_has_fault(duel, check)) {
    APPEND(duel->findings, (Finding){check, text});
  }
}

bool duel_has_fault(const Duel *duel, Check check) {
  FOR_EACH(finding, duel->findings) {
    if (finding->check == check) {
      return true;
    }
  }
  return false;
}

bool duel_is_excusable(const Duel *duel) {
  return duel->findings.count > 0 && !duel_has_fault(duel, CHECK_ANSWER) &&
         !duel_has_fault(duel, CHECK_LIMIT);
}

static bool gained(const Duel *duel) {
  const double line = 1 - GAIN_PERCENT / 100.0;
  FOR_EACH(figures, duel->shapes) {
    if (instruction_ratio(figures) < line || (figures->pairs > 0 && time_fell(figures->time))) {
      return true;
    }
  }
  return false;
}

Ruling duel_ruling(const Duel *duel) {
  if (duel->findings.count > 0) {
    return duel->excuse != NULL ? RULING_ACCEPTED : RULING_FAIL;
  }
  if (duel->programs[BASE] == NULL || duel->programs[TREE] == NULL) {
    return duel->programs[TREE] != NULL ? RULING_NEW : RULING_REMOVED;
  }
  if (duel->skipped != NULL) {
    return RULING_SKIPPED;
  }
  return gained(duel) ? RULING_FASTER : RULING_OK;
}

double instruction_ratio(const Figures *figures) {
  return figures->large.instructions[TREE] > 0 ? tally_ratio(figures->large) : NAN;
}

double time_ratio(const Figures *figures) { return figures->pairs > 0 ? figures->time.value : NAN; }

double peak_rise(const Figures *figures) {
  const uint64_t *const peaks = figures->peak_kib;
  return peaks[BASE] > 0 ? (double)peaks[TREE] - (double)peaks[BASE] : NAN;
}

const Figures *duel_worst(const Duel *duel, double (*measure)(const Figures *)) {
  const Figures *worst = NULL;
  FOR_EACH(figures, duel->shapes) {
    if (!isnan(measure(figures)) && (worst == NULL || measure(figures) > measure(worst))) {
      worst = figures;
    }
  }
  return worst;
}

// How much of what the gate allows the duel has used up: 1 is at a line.
static double severity(const Duel *duel) {
  if (duel->findings.count > 0 && !duel_is_excusable(duel)) {
    return INFINITY;
  }
  double worst = -INFINITY; // fmax passes over what was not measured
  FOR_EACH(figures, duel->shapes) {
    worst = fmax(worst, (instruction_ratio(figures) - 1) * 100 / INSTRUCTION_PERCENT);
    worst = fmax(worst, (time_ratio(figures) - 1) * 100 / TIME_PERCENT);
    worst = fmax(worst, peak_rise(figures) / MEMORY_RISE_KIB);
  }
  return worst;
}

static int compare_duels(const void *left, const void *right) {
  const Duel *const first = left;
  const Duel *const second = right;
  const int order = duel_ruling(first) != duel_ruling(second)
                        ? ORDER_OF(duel_ruling(first), duel_ruling(second))
                        : ORDER_OF(severity(second), severity(first));
  return order != 0 ? order : strcmp(first->name, second->name);
}

void sort_worst_first(Duels duels) { SORT(duels, compare_duels); }

const char *show_change(double ratio) {
  const double percent = 100 * (ratio - 1);
  return fabs(percent) < 0.05 ? "0.0%" : format("%+.1f%%", percent);
}
