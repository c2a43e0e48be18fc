#include "problem/verdict.h"

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {"AC", "BORDERLINE", "TLE", "MLE", "WA", "RE", "CE"};
  return names[verdict];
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
  return (expected.required & SOME_FAILURE) != 0 || may_be_wrong(expected);
}

bool may_be_wrong(Expectation expected) {
  return permits(expected, VERDICT_WA) || permits(expected, VERDICT_RE);
}
