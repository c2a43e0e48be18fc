#include "commands/regress/count_change.h"

static CountChange test_fall(const CountSeries *series, double allowed) {
  if (series_rise(series).value >= -allowed) {
    return COUNT_SAME;
  }
  const CountSeries reversed = {
      .instructions = {[BASE] = series->instructions[TREE], [TREE] = series->instructions[BASE]}};
  const RatioTest fall = test_rise(&reversed, allowed);
  if (fall == RATIO_OPEN) {
    return COUNT_OPEN;
  }
  return fall == RATIO_ABOVE ? COUNT_FELL : COUNT_SAME;
}

static CountChange test_change(const CountSeries *series, CountQuestion question) {
  switch (test_rise(series, question.allowed_rise)) {
  case RATIO_OPEN:
    return COUNT_OPEN;
  case RATIO_ABOVE:
    return COUNT_ROSE;
  case RATIO_UNCLEAR:
    return COUNT_UNCLEAR;
  default:
    return test_fall(series, question.allowed_fall);
  }
}

CountChange settle_count(CountPair first, CountQuestion question, CountSeries *series) {
  *series = (CountSeries){0};
  series_add(series, first);
  const double rise = series_rise(series).value;
  if (!question.must_repeat && rise <= question.allowed_rise && rise >= -question.allowed_fall) {
    return COUNT_SAME;
  }
  while (test_change(series, question) == COUNT_OPEN) {
    const CountPair pair = question.count_again(question.context);
    if (pair.instructions[BASE] == 0 || pair.instructions[TREE] == 0) {
      return COUNT_OPEN;
    }
    series_add(series, pair);
  }
  return test_change(series, question);
}
