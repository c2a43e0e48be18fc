#include "measure/score.h"

#include <math.h>

static const Cell *result_for(const Case *test, Cells results) {
  FOR_EVERY(result, results) {
    if (result->test == test) {
      return result;
    }
  }
  return NULL;
}

static Grade grade_test(const Case *test, Cells results, Verdict worst_pass) {
  const Cell *const result = result_for(test, results);
  const Verdict verdict = result != NULL ? cell_verdict(result) : VERDICT_CE;
  const bool passed = verdict <= worst_pass;
  if ((passed || verdict == VERDICT_WA) && result != NULL && result->last.points.given) {
    return (Grade){passed, result->last.points.earned};
  }
  return (Grade){passed, passed ? test->points : test->subtask->reject_points};
}

typedef LIST_OF(Grade) Grades;

static double aggregate(const Subtask *subtask, Grades parts) {
  if (parts.count == 0 || subtask->aggregation == SCORE_NONE) {
    return 0;
  }
  const double sum = SUM(double, part, parts, part.score);
  double least = INFINITY;
  double most = -INFINITY;
  FOR_EACH(part, parts) {
    least = fmin(least, part->score);
    most = fmax(most, part->score);
  }
  switch (subtask->aggregation) {
  case SCORE_AVERAGE:
    return sum / (double)parts.count;
  case SCORE_MIN:
    return least;
  case SCORE_MAX:
    return most;
  case SCORE_ALL_OR_NOTHING:
    return ANY(part, parts, !part.passed) ? 0 : subtask->points;
  default:
    return sum;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders of a package.
Grade grade_subtask(const Subtask *subtask, Cells results, Verdict worst_pass) {
  Grades parts = {0};
  Subtasks seen = {0};
  bool stopped = false;
  FOR_EVERY(test, results.items[0]->task->tests) {
    if (ANY(needed, subtask->needs, lies_in_subtask(test->subtask, needed)) &&
        !grade_test(test, results, worst_pass).passed) {
      return (Grade){0};
    }
    const Subtask *child = test->subtask;
    while (child != NULL && child != subtask && child->parent != subtask) {
      child = child->parent;
    }
    if (child == NULL || stopped ||
        (child != subtask && (child->ignored || ANY(known, seen, known == child)))) {
      continue;
    }
    const Grade part = child == subtask ? grade_test(test, results, worst_pass)
                                        : grade_subtask(child, results, worst_pass);

    stopped = !part.passed && subtask->stops_at_failure;
    APPEND(seen, child);
    APPEND(parts, part);
  }
  const size_t passed = COUNT(part, parts, part.passed);
  return (Grade){passed == parts.count || subtask->passing == PASS_ALWAYS ||
                     (subtask->passing == PASS_ANY && passed > 0),
                 aggregate(subtask, parts)};
}

bool is_scored(const Task *task) {
  return task->subtasks.count > 0 && task->subtasks.items[0]->aggregation != SCORE_NONE &&
         ANY(test, task->tests, test->subtask != NULL);
}

bool grades_each_test(const Subtask *subtask) {
  return subtask != NULL && !subtask->stops_at_failure &&
         (subtask->passing == PASS_ANY || subtask->aggregation == SCORE_SUM ||
          subtask->aggregation == SCORE_AVERAGE || subtask->aggregation == SCORE_MAX);
}

bool scores_between(double score, double least, double most) {
  const double error = POINTS_ERROR * fmax(1, fabs(score));
  return score >= least - error && score <= most + error;
}

const char *show_points(double points) { return format("%.9g", points); }
