#include "measure/score_steps.h"

#include <math.h>

#include "measure/replay.h"
#include "measure/score.h"

static double score_in(const Task *task, Replays replays, Gap gap) {
  Arena temporary;
  arena_begin(&temporary);
  const Cells results = results_under(replays, middle_of(gap));
  const double score = grade_subtask(task->subtasks.items[0], results, VERDICT_AC).score;
  arena_end(&temporary);
  return score;
}

static Words groups_of(Replays replays) {
  Words groups = {0};
  FOR_EACH(replay, replays) {
    const Subtask *const group = replay->run->test->subtask;
    if (group != NULL && !is_ignored(group) && *group->name != '\0') {
      words_add_once(&groups, group->name);
    }
  }
  words_sort(groups);
  return groups;
}

ScoreSteps score_steps_of(Cells results, Cases tests) {
  const Task *const task = results.items[0]->task;
  const double factor = time_factor_of(task, results.items[0]->program);
  const Replays replays = replays_of(results, tests);
  const double stop_ms = first_stop_ms(replays);
  const Gaps gaps = gaps_between(replays);
  ScoreSteps steps = {.known_ms = INFINITY};
  double score = score_in(task, replays, gaps.items[0]);
  APPEND(steps.rising, (ScoreStep){.score = score});
  for (size_t i = 1; i < gaps.count; i++) {
    const double before = score;
    score = score_in(task, replays, gaps.items[i]);
    if (scores_between(score, before, before)) {
      continue;
    }
    const Replays deciding = deciding_runs(replays, gaps.items[i - 1], gaps.items[i]);
    const Replay slowest = deciding.items[deciding.count - 1];
    if (slowest.ms >= stop_ms) {
      steps.stopped = slowest.run;
      steps.known_ms = deciding.items[0].ms / factor;
      break;
    }
    APPEND(steps.rising, (ScoreStep){.from_ms = slowest.ms / factor,
                                     .score = score,
                                     .run = slowest.run,
                                     .groups = groups_of(deciding)});
  }
  return steps;
}

const ScoreStep *step_at(const ScoreSteps *steps, double limit_ms) {
  const ScoreStep *found = steps->rising.items;
  FOR_EACH(step, steps->rising) {
    if (step->from_ms <= limit_ms) {
      found = step;
    }
  }
  return found;
}
