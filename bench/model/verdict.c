#include "model/verdict.h"

#include <string.h>

const char *const verdict_names[VERDICT_CE + 1] = {"AC", "BORDERLINE", "TLE", "MLE",
                                                   "WA", "RE",         "CE"};

const char *verdict_name(Verdict verdict) { return verdict_names[verdict]; }

const char *name_verdicts(uint32_t verdicts) {
  Words names = {0};
  for (Verdict verdict = VERDICT_AC; verdict <= VERDICT_CE; verdict++) {
    if ((verdicts >> verdict & 1) != 0 && (verdict != VERDICT_MLE || (verdicts & SOME_RE) == 0)) {
      APPEND(names, verdict_name(verdict));
    }
  }
  return join(names, " or ");
}

static int compare_with_name(const void *test, const void *name) {
  return strcmp(test, *(const char *const *)name);
}

bool rule_covers(const Requirement *rule, const char *test) {
  return rule->scope == NULL ||
         (rule->tests.count > 0 && bsearch(test, (const void *)rule->tests.items, rule->tests.count,
                                           ITEM_SIZE(rule->tests), compare_with_name) != NULL);
}

uint32_t permitted_on(Expectation expected, const char *test) {
  const uint32_t usual = expected.name != NULL ? expected.permitted : SOME_TLE | SOME_MLE;
  uint32_t permitted = usual | SOME_AC;
  FOR_EACH(rule, expected.rules) {
    if (rule_covers(rule, test)) {
      permitted &= ~rule->forbidden;
    }
  }
  return permitted;
}

bool is_permitted(uint32_t permitted, Verdict verdict) {
  const uint32_t possible = verdict == VERDICT_BORDERLINE ? SOME_AC | SOME_TLE : 1U << verdict;
  return (permitted & possible) == possible;
}

bool is_lower_bound(Expectation expected, const char *test) {
  FOR_EACH(rule, expected.rules) {
    if (rule->lower_bound && (test == NULL || rule_covers(rule, test))) {
      return true;
    }
  }
  return expected.rules.count == 0 && must_pass(expected);
}

bool is_upper_bound(Expectation expected) {
  return expected.rules.count == 0 ? expected.required == SOME_TLE
                                   : ANY(rule, expected.rules, rule.upper_bound);
}

bool permits(Expectation expected, Verdict verdict) {
  const uint32_t permitted = expected.name != NULL ? expected.permitted : SOME_TLE | SOME_MLE;
  return verdict == VERDICT_AC ||
         (permitted >> (verdict == VERDICT_BORDERLINE ? VERDICT_TLE : verdict) & 1) != 0;
}

bool must_pass(Expectation expected) {
  return expected.name != NULL && (expected.permitted & SOME_FAILURE) == 0;
}

bool is_meant_to_fail(Expectation expected) {
  return (expected.required & (SOME_FAILURE | SOME_CE)) != 0 || may_be_wrong(expected);
}

bool may_be_wrong(Expectation expected) {
  return permits(expected, VERDICT_WA) || permits(expected, VERDICT_RE);
}
