#include "commands/regress/row.h"

#include <math.h>
#include <string.h>

const char *const result_names[] = {"FAIL",    "unconfirmed", "accepted", "new",
                                    "removed", "faster",      "ok",       "skipped"};
const char *const check_names[] = {"answer", "limit", "growth",    "instructions",
                                   "memory", "time",  "unmeasured"};

const char *row_former_name(const GateRow *row) {
  const Program *const base = row->programs[BASE];
  const Program *const tree = row->programs[TREE];
  if (base == NULL || tree == NULL || same_text(base->impl.name, tree->impl.name)) {
    return NULL;
  }
  return base->impl.name;
}

const Case *row_case(const GateRow *row, Side side, const Case *test) {
  if (side == TREE || !row->base_is_wrong) {
    return test;
  }
  Case *const unchecked = NEW(Case, *test);
  unchecked->checker = NULL;
  return unchecked;
}

Cell *row_cell(const GateRow *row, Side side, const Case *test) {
  const Task *const task = row->tasks[TREE];
  return cell_on(task, row->programs[side], row_case(row, side, test),
                 plain_rules(task->outline.limits, 0));
}

Limits row_limits(const GateRow *row, const Costs *costs) {
  const Task *const task = row->tasks[TREE];
  return limits_for(task, row->programs[TREE], find_test(task, costs->shape));
}

double measured_change(const Costs *costs, Check check) {
  if (check == CHECK_TIME) {
    return costs->pairs > 0 ? costs->time.value : NAN;
  }
  if (check == CHECK_MEMORY) {
    const uint64_t *const peaks = costs->peak_kib;
    return peaks[BASE] > 0 ? (double)peaks[TREE] - (double)peaks[BASE] : NAN;
  }
  return costs->large.instructions[TREE] > 0 ? count_ratio(costs->large) : NAN;
}

// `direction` is 1 for the largest change, and -1 for the least.
static bool is_more_extreme(Finding finding, Finding known, double direction) {
  if (finding.costs == NULL) {
    return false;
  }
  if (finding.costs->weight != known.costs->weight) {
    return finding.costs->weight > known.costs->weight;
  }
  return direction * measured_change(finding.costs, finding.check) >
         direction * measured_change(known.costs, known.check);
}

static void keep_extreme(Findings *findings, Finding finding, double direction) {
  FOR_EACH(known, *findings) {
    if (known->check == finding.check) {
      if (is_more_extreme(finding, *known, direction)) {
        *known = finding;
      }
      return;
    }
  }
  APPEND(*findings, finding);
}

void row_fault(GateRow *row, Finding finding) { keep_extreme(&row->findings, finding, 1); }
void row_gain(GateRow *row, Finding finding) { keep_extreme(&row->gains, finding, -1); }

void row_leave_unconfirmed(GateRow *row, const char *why) {
  row->unconfirmed = true;
  row_fault(row, (Finding){.check = CHECK_UNMEASURED, .text = why});
}

const Finding *finding_of(Findings findings, Check check) {
  FOR_EACH(finding, findings) {
    if (finding->check == check) {
      return finding;
    }
  }
  return NULL;
}

bool row_has_fault(const GateRow *row, Check check) {
  return finding_of(row->findings, check) != NULL;
}

bool row_is_excusable(const GateRow *row) {
  return row->findings.count > 0 && !row_has_fault(row, CHECK_ANSWER) &&
         !row_has_fault(row, CHECK_LIMIT);
}

RowResult row_result(const GateRow *row) {
  if (row->findings.count > 0) {
    const RowResult unexcused = row->unconfirmed ? RESULT_UNCONFIRMED : RESULT_FAIL;
    return row->excuse != NULL ? RESULT_ACCEPTED : unexcused;
  }
  if (row->programs[BASE] == NULL || row->programs[TREE] == NULL) {
    return row->programs[TREE] != NULL ? RESULT_NEW : RESULT_REMOVED;
  }
  if (row->skipped != NULL) {
    return RESULT_SKIPPED;
  }
  return finding_of(row->gains, CHECK_INSTRUCTIONS) != NULL ||
                 finding_of(row->gains, CHECK_TIME) != NULL ||
                 finding_of(row->gains, CHECK_LIMIT) != NULL
             ? RESULT_FASTER
             : RESULT_OK;
}

const Costs *largest_change(const GateRow *row, Check check) {
  const Costs *worst = NULL;
  FOR_EACH(costs, row->shapes) {
    const double change = measured_change(costs, check);
    if (!isnan(change) && !costs->minor &&
        (worst == NULL || change > measured_change(worst, check))) {
      worst = costs;
    }
  }
  return worst;
}

// How much of what the gate allows the row has used up: 1 is at a line.
static double severity(const GateRow *row) {
  if (row->findings.count > 0 && !row_is_excusable(row)) {
    return INFINITY;
  }
  double worst = -INFINITY; // fmax passes over what was not measured
  FOR_EACH(costs, FILTER(CostsList, each, row->shapes, !each.minor)) {
    worst = fmax(worst, (measured_change(costs, CHECK_INSTRUCTIONS) - 1) * 100 /
                            (double)INSTRUCTION_PERCENT);
    worst = fmax(worst, (measured_change(costs, CHECK_TIME) - 1) * 100 / (double)TIME_PERCENT);
    worst = fmax(worst, measured_change(costs, CHECK_MEMORY) / MEMORY_RISE_KIB);
  }
  return worst;
}

static int compare_rows(const void *left, const void *right) {
  const GateRow *const first = left;
  const GateRow *const second = right;
  const int order = row_result(first) != row_result(second)
                        ? ORDER_OF(row_result(first), row_result(second))
                        : ORDER_OF(severity(second), severity(first));
  return order != 0 ? order : strcmp(first->name, second->name);
}

void sort_worst_first(GateRows rows) { SORT(rows, compare_rows); }

const char *show_rise(double kib) {
  const char *const size = show_kib((uint64_t)fabs(kib));
  return kib == 0 ? size : format("%c%s", kib > 0 ? '+' : '-', size);
}
