#include "gate/match.h"

static uint32_t smaller(uint32_t first, uint32_t second) { return first < second ? first : second; }

// The one that the study times, and the last of the others: kits end with their most awkward.
static Words two_shapes(const ListedProblem *problem) {
  for (size_t i = problem->shapes.count; i-- > 0;) {
    if (!same_text(problem->shapes.items[i], problem->timing_shape)) {
      return WORDS(problem->timing_shape, problem->shapes.items[i]);
    }
  }
  return WORDS(problem->timing_shape);
}

static bool valgrind_runs(const Build *build, const char *row) {
  const Subject *const subject = listed_subject(&build->under_valgrind, row);
  return subject != NULL && subject->available;
}

static Row plan_row(const Match *match, const Subject *subject) {
  const Build *const builds = match->builds;
  const Subject *const before = listed_subject(&builds[BASE].listing, subject->row);
  Row row = {*subject, .in_side = {[BASE] = before != NULL, [TREE] = true}};
  if (before == NULL) {
    return row;
  }
  if (!before->available || !subject->available) {
    row.skipped = "this CPU cannot run it";
    return row;
  }
  row.subject.length = smaller(before->length, subject->length);
  row.countable =
      valgrind_runs(&builds[BASE], subject->row) && valgrind_runs(&builds[TREE], subject->row);
  const Words shapes = two_shapes(listed_problem(&builds[TREE].listing, subject->problem));
  FOR_EACH(shape, shapes) {
    APPEND(row.shapes, (Figures){.shape = *shape});
  }
  return row;
}

static bool is_wanted(const Subject *subject, const char *problem) {
  return problem == NULL || same_text(subject->problem, problem);
}

void match_plan(Match *match, const char *problem) {
  const Listing *const tree = &match->builds[TREE].listing;
  match->rows = (Rows){0};
  FOR_EACH(subject, tree->subjects) {
    if (is_wanted(subject, problem)) {
      APPEND(match->rows, plan_row(match, subject));
    }
  }
  FOR_EACH(subject, match->builds[BASE].listing.subjects) {
    if (is_wanted(subject, problem) && listed_subject(tree, subject->row) == NULL) {
      APPEND(match->rows, (Row){*subject, .in_side = {[BASE] = true}});
    }
  }
}

uint32_t match_small_length(const Match *match, const Row *row) {
  enum { FRACTION = 8, CEILING = 2000 };
  const uint32_t least =
      listed_problem(&match->builds[TREE].listing, row->subject.problem)->min_length;
  const uint32_t length = smaller(row->subject.length / FRACTION, CEILING);
  return length > least ? length : least;
}
