#include "commands/regress/forecast.h"

#include <math.h>

// As docs/figures.md measures it.
static const double USUAL_SECONDS = 25;

enum { FEW_TESTS = 2 };

static size_t reached_tests(const Gate *gate) {
  size_t count = 0;
  FOR_EACH(task, gate->pairing.sides[TREE]) {
    FOR_EVERY(program, task->programs) {
      count += task->library != NULL && row_is_wanted(&gate->pairing, task, program) &&
               !words_contain(gate->pairing.unreached, program->name);
    }
  }
  return count;
}

static size_t tests_to_run(const Gate *gate) {
  return ANY(task, gate->pairing.sides[TREE], lacks_data(&task)) ? 0 : reached_tests(gate);
}

static const char *show_wait(double seconds) {
  enum { MINUTE = 60, HOUR = 3600 };
  if (seconds <= MINUTE) {
    return "a minute";
  }
  return seconds < 2 * HOUR ? format("%.0f minutes", ceil(seconds / MINUTE))
                            : format("%.1f hours", seconds / HOUR);
}

Forecast forecast_begin(const Gate *gates, size_t count) {
  Forecast forecast = {0};
  size_t reached = 0;
  for (const Gate *gate = gates; gate < gates + count; gate++) {
    reached += reached_tests(gate);
    forecast.tests += tests_to_run(gate);
  }
  if (forecast.tests > FEW_TESTS) {
    fprintf(
        stderr,
        "headroom: the change reaches %s tests%s. That will take about %s, at the usual %.0f s for "
        "each; less where their programs come out the same. --shard K/N divides the work.\n",
        show_count(reached),
        reached > forecast.tests
            ? format(", and %s of them have their data here", show_count(forecast.tests))
            : "",
        show_wait(USUAL_SECONDS * (double)forecast.tests), USUAL_SECONDS);
  }
  return forecast;
}

void forecast_step(Forecast *forecast, const Gate *gate, const char *name) {
  const size_t own = tests_to_run(gate);
  if (own == 0 && ANY(task, gate->pairing.sides[TREE], task.library != NULL)) {
    return;
  }
  forecast->started = forecast->started > 0 ? forecast->started : seconds_now();
  const char *news = "";
  if (forecast->done > 0 && own > 0) {
    const double pace = (seconds_now() - forecast->started) / (double)forecast->done;
    news = format(" (%zu of %zu tests are done; about %s left)", forecast->done, forecast->tests,
                  show_wait(pace * (double)(forecast->tests - forecast->done)));
  }
  progress_stage(format("checking %s%s", name, news));
  forecast->done += own;
}
