// What the text and the JSON both say.
#include <math.h>

#include "commands/verify/parts.h"
#include "measure/score.h"

bool is_skipped(const SuiteResult *suite) {
  return suite->decisive == NULL && suite->program->build.error == NULL && suite->doubt == NULL;
}

const char *verdict_word(const SuiteResult *suite) {
  if (suite->decisive == NULL && suite->doubt != NULL) {
    return "unconfirmed";
  }
  return is_skipped(suite) ? "skipped" : verdict_name(suite->verdict);
}

bool has_time(const SuiteResult *suite) {
  return suite->decisive != NULL && !record_failed(&suite->decisive->record) &&
         suite->fault_of_other_build == NULL;
}

size_t count_reused(const SuiteResult *suite) {
  return COUNT(result, suite->results, result->is_remembered);
}

const char *explain_suite(const SuiteResult *suite) {
  const Program *const program = suite->program;
  const Cell *const worst = suite->decisive;
  if (suite->doubt != NULL || suite->fault_of_other_build != NULL) {
    return suite->doubt != NULL ? suite->doubt : suite->fault_of_other_build;
  }
  if (is_skipped(suite)) {
    return program_skipped(program) != NULL ? program_skipped(program)
                                            : "every test is too large for it";
  }
  if (worst == NULL) {
    return program->build.error;
  }
  const char *const outcome = suite->verdict == VERDICT_AC
                                  ? "it passes every test"
                                  : format("on %s it %s", worst->test->name, describe_fault(worst));
  if (suite->broken_rule != NULL) {
    return format("%s; %s", suite->broken_rule, outcome);
  }
  const Expectation expected = program->impl.expected;
  if (!contradicts(worst) || !permits(expected, suite->verdict) || expected.name == NULL) {
    return outcome;
  }
  const uint32_t permitted = permitted_on(expected, worst->test->name);
  return format("%s, where %s%s is permitted",
                suite->verdict == VERDICT_AC ? format("it passes %s", worst->test->name) : outcome,
                permitted != 0 ? "only " : "no verdict", name_verdicts(permitted));
}

// Where the verdict is among those that are expected, a rule is what it
// broke.
const char *describe_surprise(const SuiteResult *suite) {
  const char *const expected = suite->program->impl.expected.name;
  const char *const verdict = verdict_word(suite);
  if (expected == NULL) {
    return format("is %s", verdict);
  }
  return same_text(expected, "any") || words_contain(split_blanks(expected), verdict)
             ? format("is %s, but not in the way that its package asks", verdict)
             : format("is %s, expected %s", verdict, expected);
}

// What its package's own tools only warn of.
static Words cautions(const Task *task, const SuiteResult *suite) {
  const Expectation expected = suite->program->impl.expected;
  const char *const name = suite->program->name;
  Words notes = {0};
  const char *const missed = missed_margins(suite);
  if (missed != NULL && suite->as_expected) {
    APPEND(notes, format("%s is close to the time limit: %s.", name, missed));
  }
  if (suite->as_expected && suite->verdict == VERDICT_AC &&
      ANY(rule, expected.rules, rule.partial)) {
    APPEND(notes, format("%s is filed as partly right, but passes every test.", name));
  }
  const double score = total_score(task, suite);
  const double best = isfinite(score) ? task->subtasks.items[0]->points : INFINITY;
  if (suite->as_expected && must_pass(expected) && isfinite(best) &&
      !scores_between(score, best, best)) {
    APPEND(notes, format("%s scores %s, and the best score is %s.", name, show_points(score),
                         show_points(best)));
  }
  FOR_EVERY(result, suite->results) {
    if (must_pass(expected) && is_ignored(result->test->subtask) &&
        cell_verdict(result) > VERDICT_BORDERLINE) {
      APPEND(notes, format("%s fails %s, which does not count.", name, result->test->name));
      break;
    }
  }
  return notes;
}

const Task *task_of(const Verification *verification, const SuiteResult *suite) {
  return is_own_kernel(suite->program) ? verification->kernels : verification->task;
}

size_t most_tests(const Verification *verification) {
  size_t most = 0;
  FOR_EACH(suite, verification->suites) {
    if (suite->program->impl.checked_length == 0) {
      most = LARGER(most, suite->tests.count);
    }
  }
  return most;
}

Words verification_notes(const Verification *verification) {
  Words notes = words_joined(verification->task->outline.notes, verification->inputs.unchecked);
  const Task *const kernels = verification->kernels;
  if (kernels != NULL) {
    APPEND_ALL(notes, stand_in_notes(kernels));
  }
  if (kernels != NULL && kernels != verification->task) {
    APPEND(notes, KERNEL_INSTRUMENTS);
  }
  Words cut_short = {0};
  FOR_EACH(suite, verification->suites) {
    APPEND_ALL(notes, remarks_on(suite->program, suite->results));
    APPEND_ALL(notes, cautions(task_of(verification, suite), suite));
    if (suite->results.count > 0 && suite->results.count < suite->tests.count) {
      APPEND(cut_short, format("%s (%zu of %zu)", suite->program->name, suite->results.count,
                               suite->tests.count));
    }
  }
  add_list(&notes, "These exceeded a limit, so they were not run on every test", cut_short);
  return notes;
}
