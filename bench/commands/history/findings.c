// What a history comes to: faster or slower. Counts of instructions do not rank speed.
#include <math.h>

#include "commands/history/history.h"

static bool is_change_of_time(const HistoryStep *step) {
  return step->of == CHECK_TIME && !isnan(step->ratio) && step->input != NULL;
}

HistorySteps time_steps(const Timeline *timeline) {
  const HistorySteps steps = FILTER(HistorySteps, step, timeline->steps, is_change_of_time(&step));
  SORT_BY(step, steps, step.commit);
  return steps;
}

static const char *show_time_ratio(double ratio) {
  if (ratio >= 2 || ratio < 0.05) {
    return format("%s× the time", show_number(ratio));
  }
  return format("%.0f%% %s time", 100 * fabs(ratio - 1), ratio < 1 ? "less" : "more");
}

// NULL for a step of instructions or of memory.
static const char *describe_step(const History *history, const Timeline *timeline,
                                 const HistoryStep *step) {
  const char *const hash = history->commits.items[step->commit].hash;
  if (is_change_of_time(step)) {
    return format("got %s at %.7s (%s on %s)", step->ratio < 1 ? "faster" : "slower", hash,
                  show_time_ratio(step->ratio), step->input);
  }
  if (!isnan(step->ratio)) {
    return NULL;
  }
  switch (timeline->observations[step->commit].kind) {
  case OBSERVED_WRONG:
    return format("went wrong at %.7s", hash);
  case OBSERVED_STOPPED:
    return format("had to be stopped at %.7s", hash);
  default:
    return format("worked again at %.7s", hash);
  }
}

static const char *describe_timeline(const History *history, const Timeline *timeline) {
  const HistorySteps steps = MAP(HistorySteps, step, timeline->steps, step);
  SORT_BY(step, steps, step.commit);
  Words clauses = {0};
  Words others = {0};
  FOR_EACH(step, steps) {
    const char *const clause = describe_step(history, timeline, step);
    if (clause != NULL) {
      APPEND(clauses, clause);
    } else {
      words_add_once(&others, check_names[step->of]);
    }
  }
  if (clauses.count > 0) {
    return format("%s %s.", timeline->name, join(clauses, ", then "));
  }
  return format("%s %s, but its %s changed.", timeline->name,
                timeline->uncompared.count > 0 ? "could not be timed at every commit"
                                               : "got neither clearly faster nor clearly slower",
                join(others, " and "));
}

Words history_findings(const History *history) {
  Words sentences = {0};
  FOR_EACH(timeline, history->timelines) {
    if (timeline->steps.count > 0) {
      APPEND(sentences, describe_timeline(history, timeline));
    }
  }
  return sentences;
}
