// What is expected of solutions, and the subtasks that they are judged in, for any format.
#include "load/package/contents.h"

// As with `judge`, the worst verdict of any test is the solution's.
const Expectation *plain_expectation(const char *name) {
  static const struct {
    const char *folder;
    Expectation expected;
  } rows[] = {
      {"accepted", {.name = "AC", .permitted = SOME_AC}},
      {"time_limit_exceeded", {.name = "TLE", .permitted = SOME_TLE, .required = SOME_TLE}},
      {"memory_limit_exceeded",
       {.name = "MLE", .permitted = SOME_TLE | SOME_MLE, .required = SOME_MLE}},
      {"wrong_answer",
       {.name = "WA", .permitted = SOME_TLE | SOME_MLE | SOME_WA, .required = SOME_WA}},
      {"run_time_error", {.name = "RE", .permitted = SOME_FAILURE, .required = SOME_RE}},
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

static const char *name_of(uint32_t permitted, uint32_t required) {
  if (required != 0) {
    return required == SOME_FAILURE ? "rejected" : name_verdicts(required);
  }
  if (permitted == 0) {
    return "nothing";
  }
  return permitted == SOME_ANY ? "any" : name_verdicts(permitted);
}

Expectation expectation_of(const Contents *contents, Expectation filed, Requirements rules) {
  const Expectation loose = {.name = "any", .permitted = SOME_ANY, .rules = rules};
  uint32_t permitted = filed.permitted & SOME_CE;
  FOR_EACH(spec, contents->specs) {
    permitted |= permitted_on(loose, spec->test.name);
  }
  if (contents->specs.count == 0) {
    permitted |= permitted_on(loose, "");
  }
  const uint32_t wanted = required_by(rules);
  const uint32_t required = (wanted & permitted) != 0 ? wanted & permitted : wanted;
  const bool as_filed =
      required == filed.required && (required != 0 || permitted == (filed.permitted | SOME_AC));
  return (Expectation){.name = as_filed ? filed.name : name_of(permitted, required),
                       .permitted = permitted,
                       .required = required,
                       .rules = rules,
                       .unapplied = filed.unapplied};
}

Subtask *subtask_named(const Contents *contents, const char *name) {
  FOR_EVERY(subtask, contents->subtasks) {
    if (same_text(subtask->name, name)) {
      return subtask;
    }
  }
  return NULL;
}

Subtask *add_subtask(Contents *contents, Subtask subtask) {
  Subtask *const added = NEW(Subtask, subtask);
  APPEND(contents->subtasks, added);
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
