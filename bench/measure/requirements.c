#include "measure/requirements.h"

#include "measure/score.h"

static bool counts_for(const Requirement *rule, const Case *test) {
  return rule_covers(rule, test->name) && (rule->scope != NULL || !is_ignored(test->subtask));
}

static Cells covered_by(const Requirement *rule, Cells results) {
  return FILTER(Cells, result, results, counts_for(rule, result->test));
}

static const char *place_of(const Requirement *rule) {
  return rule->scope != NULL ? format(" in %s", rule->scope) : "";
}

static bool is_among(const Cell *result, uint32_t verdicts, Verdict worst_pass) {
  const Verdict verdict = cell_verdict(result);
  const Verdict settled = verdict <= worst_pass           ? VERDICT_AC
                          : verdict == VERDICT_BORDERLINE ? VERDICT_TLE
                                                          : verdict;
  return (verdicts >> settled & 1) != 0;
}

static bool has_message(const Cell *result, const char *message) {
  const Words messages = result->task->messages;
  const char *const *const found = find_named(NAMED(messages), message);
  return found != NULL && (result->last.messages >> (found - messages.items) & 1) != 0;
}

// What one test is enough to meet.
static const char *lacking_test(const Requirement *rule, Cells covered, Verdict worst_pass) {
  if (rule->required != 0 && !ANY(result, covered, is_among(result, rule->required, worst_pass))) {
    return format("no test%s is %s", place_of(rule), name_verdicts(rule->required));
  }
  return rule->message != NULL && !ANY(result, covered, has_message(result, rule->message))
             ? format("the checker says '%s' of no test%s", rule->message, place_of(rule))
             : NULL;
}

const char *missed_margin(const Requirement *rule, Cells results) {
  const Cells slow =
      FILTER(Cells, result, covered_by(rule, results), cell_verdict(result) == VERDICT_TLE);
  if (!rule->upper_bound || slow.count == 0 || ANY(result, slow, result->last.stop != STOP_NONE)) {
    return NULL;
  }
  const Cell *const slowest = longest_running(slow);
  const double margin = slowest->task->derivation.reject_margin;
  return !is_over_by(slowest, margin)
             ? format("its slowest test%s takes %s, and the package asks for %g times the limit "
                      "(time_limit_to_tle, or time_safety_margin)",
                      place_of(rule), show_duration(cell_ms(slowest)), margin)
             : NULL;
}

bool rule_is_open(const Requirement *rule, Cells results) {
  Arena temporary;
  arena_begin(&temporary);
  const bool open = lacking_test(rule, covered_by(rule, results), VERDICT_BORDERLINE) != NULL ||
                    missed_margin(rule, results) != NULL;
  arena_end(&temporary);
  return open;
}

static const char *wrong_score(const Requirement *rule, Grade grade) {
  const double best = rule->scored->points;
  const char *const scores = format("it scores %s%s%s", show_points(grade.score),
                                    rule->scored->parent != NULL ? " in " : "", rule->scored->name);
  if (rule->partial) {
    return !grade.passed ? "the package's grading rejects it, so it gets no score"
           : scores_between(grade.score, best, best) ? format("%s, which is the full score", scores)
                                                     : NULL;
  }
  return scores_between(grade.score, rule->least, rule->most)
             ? NULL
             : format("%s, and not %s%s", scores, show_points(rule->least),
                      rule->most > rule->least ? format(" to %s", show_points(rule->most)) : "");
}

// A rule says nothing of other tests than the package's, such as those of --tests.
const char *broken_rule(const Requirement *rule, Cells results, Verdict worst_pass) {
  const Task *const task = results.items[0]->task;
  if (rule->scope != NULL && !ANY(test, task->tests, rule_covers(rule, test->name))) {
    return NULL;
  }
  const Cells covered = covered_by(rule, results);
  const Cells failures = FILTER(Cells, result, covered, cell_verdict(result) > worst_pass);
  const Cell *const first = failures.count > 0 ? failures.items[0] : NULL;
  if (rule->first_failure != 0 && first != NULL &&
      !is_among(first, rule->first_failure, worst_pass)) {
    return format("the first test that it fails, %s, is %s", first->test->name,
                  verdict_name(cell_verdict(first)));
  }
  const char *const lacking = lacking_test(rule, covered, worst_pass);
  if (lacking != NULL) {
    return lacking;
  }
  return rule->scored != NULL &&
                 ANY(test, task->tests, lies_in_subtask(test->subtask, rule->scored))
             ? wrong_score(rule, grade_subtask(rule->scored, results, worst_pass))
             : NULL;
}
