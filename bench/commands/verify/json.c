// What verify found, as JSON.
#include <math.h>

#include "commands/verify/parts.h"

static json_t *solution_json(const Verification *verification, const SuiteResult *suite) {
  const Task *const task = task_of(verification, suite);
  const Cell *const worst = suite->decisive;
  const bool timed = has_time(suite);
  const Estimate time = timed && record_is_timed(&worst->record) ? median_estimate(worst->record.ms)
                                                                 : (Estimate){.rough = true};
  const size_t runs = SUM(size_t, result, suite->results, LARGER(result->record.ms.count, 1));
  json_t *const solution = json_pack(
      "{ss so ss so so sb so so so sb sI sI so so so so sI}", "name", suite->program->name,
      "expected", json_text(suite->program->impl.expected.name), "verdict", verdict_word(suite),
      "cpu_ms", json_measure(timed ? cell_ms(worst) : NAN), "peak_kib",
      json_count(highest_peak_kib(suite->results)), "as_expected",
      suite->as_expected && !is_unconfirmed(suite), "test",
      json_text(worst != NULL ? worst->test->name : NULL), "low_ms",
      json_measure(time.rough ? NAN : time.low), "high_ms",
      json_measure(time.rough ? NAN : time.high), "stopped",
      worst != NULL && worst->last.stop != STOP_NONE, "tests_run", (json_int_t)suite->results.count,
      "runs", (json_int_t)runs, "detail", json_text(explain_suite(suite)), "score",
      json_measure(total_score(task, suite)), "groups", subtasks_json(task, suite), "unapplied",
      json_texts(suite->program->impl.expected.unapplied), "reused",
      (json_int_t)count_reused(suite));
  json_object_set_new(solution, "language", json_text(suite->program->impl.language));
  json_object_set_new(solution, "limit_ms",
                      json_measure(worst != NULL ? worst->rules.limits.cpu_ms : NAN));
  if (verification->request.fills_table) {
    json_object_set_new(solution, "results", results_json(suite));
  }
  return solution;
}

static json_t *verification_json(const Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  json_t *const solutions =
      JSON_ARRAY(suite, verification->suites, solution_json(verification, suite));
  const InputCheck *const inputs = &verification->inputs;
  json_t *const validation =
      json_pack("{sI so so so}", "checked", (json_int_t)inputs->checked, "refused",
                json_texts(words_joined(inputs->refused, inputs->tolerated)), "unchecked",
                json_texts(inputs->unchecked), "not_refused", json_texts(inputs->accepted));
  json_t *const root = json_pack(
      "{ss ss sb so sI so so so}", "name", outline->name, "problem", outline->name, "passed",
      verification_code(verification) == EXIT_FINE, "limits", limits_json(outline->limits), "tests",
      (json_int_t)most_tests(verification), "notes", json_texts(verification_notes(verification)),
      "solutions", solutions, "validation", validation);
  if (verification->request.fills_table) {
    json_object_set_new(root, "coverage", coverage_json(verification));
  }
  return root;
}

json_t *verifications_json(Verifications all) {
  json_t *const problems = JSON_ARRAY(verification, all, verification_json(verification));
  json_t *const root = all.count == 1 ? json_copy(json_array_get(problems, 0))
                                      : json_pack("{sO}", "problems", problems);
  json_decref(problems);
  json_object_set_new(root, "impls", answers_json(all));
  return root;
}
