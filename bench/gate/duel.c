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

double measured_change(const Figures *figures, Check check) {
  if (check == CHECK_TIME) {
    return figures->pairs > 0 ? figures->time.value : NAN;
  }
  if (check == CHECK_MEMORY) {
    const uint64_t *const peaks = figures->peak_kib;
    return peaks[BASE] > 0 ? (double)peaks[TREE] - (double)peaks[BASE] : NAN;
  }
  return figures->large.instructions[TREE] > 0 ? tally_ratio(figures->large) : NAN;
}

// `direction` is 1 to keep the largest change, and -1 for the least.
static void keep_extreme(Findings *findings, Finding finding, double direction) {
  FOR_EACH(known, *findings) {
    if (known->check == finding.check) {
      if (finding.figures != NULL &&
          direction * measured_change(finding.figures, finding.check) >
              direction * measured_change(known->figures, known->check)) {
        *known = finding;
      }
      return;
    }
  }
  APPEND(*findings, finding);
}

void duel_fault(Duel *duel, Finding finding) { keep_extreme(&duel->findings, finding, 1); }
void duel_gain(Duel *duel, Finding finding) { keep_extreme(&duel->gains, finding, -1); }

const Finding *finding_of(Findings findings, Check check) {
  FOR_EACH(finding, findings) {
    if (finding->check == check) {
      return finding;
    }
  }
  return NULL;
}

bool duel_has_fault(const Duel *duel, Check check) {
  return finding_of(duel->findings, check) != NULL;
}

bool duel_is_excusable(const Duel *duel) {
  return duel->findings.count > 0 && !duel_has_fault(duel, CHECK_ANSWER) &&
         !duel_has_fault(duel, CHECK_LIMIT);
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
  return finding_of(duel->gains, CHECK_INSTRUCTIONS) != NULL ||
                 finding_of(duel->gains, CHECK_TIME) != NULL
             ? RULING_FASTER
             : RULING_OK;
}

const Figures *duel_worst(const Duel *duel, Check check) {
  const Figures *worst = NULL;
  FOR_EACH(figures, duel->shapes) {
    const double change = measured_change(figures, check);
    if (!isnan(change) && (worst == NULL || change > measured_change(worst, check))) {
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
    worst = fmax(worst, (measured_change(figures, CHECK_INSTRUCTIONS) - 1) * 100 /
                            (double)INSTRUCTION_PERCENT);
    worst = fmax(worst, (measured_change(figures, CHECK_TIME) - 1) * 100 / (double)TIME_PERCENT);
    worst = fmax(worst, measured_change(figures, CHECK_MEMORY) / MEMORY_RISE_KIB);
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

const char *show_rise(double kib) {
  return format("%s%s", kib > 0 ? "+" : kib < 0 ? "-" : "", show_kib((uint64_t)fabs(kib)));
}
