// What is expected of solutions, and the subtasks that they are judged in, for any format.
#include "load/package/contents.h"

// As with `judge`, the worst verdict of any test is the solution's.
const Expectation *plain_expectation(const char *name) {
  static const struct {
    const char *folder;
    Expectation expected;
  } rows[] = {
      {"accepted", {"AC", SOME_AC, .required = 0}},
      {"time_limit_exceeded", {"TLE", SOME_TLE, .required = SOME_TLE}},
      {"memory_limit_exceeded", {"MLE", SOME_TLE | SOME_MLE, .required = SOME_MLE}},
      {"wrong_answer", {"WA", SOME_TLE | SOME_MLE | SOME_WA, .required = SOME_WA}},
      {"run_time_error", {"RE", SOME_FAILURE, .required = SOME_RE}},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    if (same_text(name, rows[i].folder) || same_text(name, rows[i].expected.name)) {
      return &rows[i].expected;
    }
  }
  return NULL;
}

Requirement rule_of(Expectation expected) {
  return (Requirement){.forbidden = SOME_FAILURE & ~expected.permitted,
                       .required = expected.required,
                       .lower_bound = must_pass(expected),
                       .upper_bound = expected.required == SOME_TLE};
}

// The narrowest set of failures that one of the rules asks for.
static uint32_t required_by(Requirements rules) {
  uint32_t required = 0;
  FOR_EACH(rule, rules) {
    if (rule->required != 0 && (rule->required & SOME_AC) == 0 &&
        (required == 0 || (rule->required & ~required) == 0)) {
      required = rule->required;
    }
  }
  return required;
}

Expectation expectation_of(const Contents *contents, Expectation filed, Requirements rules) {
  const Expectation loose = {"any", SOME_ANY, .rules = rules};
  const uint32_t permitted = FOLD(uint32_t, some, filed.permitted & SOME_CE, spec, contents->specs,
                                  some | permitted_on(loose, spec.test.name)) |
                             (contents->specs.count == 0 ? permitted_on(loose, "") : 0);
  const uint32_t wanted = required_by(rules);
  const uint32_t required = (wanted & permitted) != 0 ? wanted & permitted : wanted;
  const bool as_filed =
      required == filed.required && (required != 0 || permitted == (filed.permitted | SOME_AC));
  const char *const name = as_filed                   ? filed.name
                           : required == SOME_FAILURE ? "rejected"
                           : required != 0            ? name_verdicts(required)
                           : permitted == SOME_ANY    ? "any"
                           : permitted == 0           ? "nothing"
                                                      : name_verdicts(permitted);
  return (Expectation){name, permitted, required, rules, filed.unapplied};
}

Subtask *add_subtask(Contents *contents, Subtask subtask) {
  Subtask *const added = NEW(Subtask, subtask);
  APPEND(contents->task.subtasks, added);
  return added;
}

void add_dependency(Subtask *subtask, const Subtask *needed) {
  Subtasks all = {0};
  APPEND(all, needed);
  APPEND_ALL(all, needed->needs);
  FOR_EVERY(each, all) {
    if (!ANY(known, subtask->needs, known == each)) {
      APPEND(subtask->needs, each);
    }
  }
}
