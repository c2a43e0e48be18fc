// The causes of an overrun that show in its tests and its growth. For any other, it asks `explain`.
#include <math.h>

#include "commands/judge/parts.h"

static Blame blame(const char *cause, const char *evidence) {
  return (Blame){.cause = cause, .evidence = evidence};
}

static Blame blame_on_small_test(const Cell *result, Resource resource) {
  if (result->last.stop == STOP_MEMORY) {
    return blame("algorithm",
                 "it runs out of memory even on a small test, so look at what it allocates");
  }
  if (result->last.stop != STOP_NONE) {
    return blame("unclear", "it does not finish even a small test, so look for an endless loop");
  }
  if (result->test->group == GROUP_EXAMPLE) {
    return blame("start-up", resource == RESOURCE_TIME
                                 ? "it is too slow even on an example"
                                 : "it touches too much memory even on an example");
  }
  return blame("algorithm", "the test is too small for reading to matter");
}

static Blame blame_on_given_test(const Cell *result, const Growth *growth) {
  const Blame explained = explain_cost(result, growth);
  if (explained.cause != NULL) {
    return explained;
  }
  return blame("unclear",
               result->task->outline.shapes.count > 0
                   ? "growth is measured on generated shapes, and none failed"
                   : "growth is measured on generated shapes, and the problem has no generator");
}

static Blame blame_on_shape(const Cell *result, const Growth *growth) {
  const bool is_time = growth->resource == RESOURCE_TIME;
  if (growth_reach(growth) == 0 && result->last.stop == STOP_MEMORY) {
    return blame("start-up", "it runs out of memory even on the shortest input");
  }
  if (growth_reach(growth) == 0) {
    return blame("unclear", "it failed on the shortest input of that shape");
  }
  const double limit = limit_on(growth->resource, result->rules.limits);
  const double cost = cell_cost(result, growth->resource);
  if (growth->fixed_cost > limit || growth->fixed_cost > 0.75 * cost) {
    return blame("start-up", format("it takes %s even on the shortest input",
                                    show_cost(growth->resource, growth->fixed_cost)));
  }
  if (growth_cost_at(growth, result->test->length) < fmin(limit, cost / 3)) {
    return blame("unclear", format("shorter inputs of that shape are cheap, so look for %s or an "
                                   "overflow that happens only at this size",
                                   is_time ? "an endless loop" : "an allocation"));
  }
  return explain_cost(result, growth);
}

Blame find_blame(const Cell *result, const Growth *growth) {
  if (growth->resource == RESOURCE_TIME && result->last.deadlock != DEADLOCK_NONE) {
    static const char *const remedies[] = {
        [DEADLOCK_READING] = "flush after each line, as with fflush(stdout), endl or flush=True, "
                             "and read only what the interactor will send",
        [DEADLOCK_WRITING] = "read each reply before you write much more",
        [DEADLOCK_TALKING] = "look for a loop of queries that never ends"};
    return blame("waiting", remedies[result->last.deadlock]);
  }
  if (growth->resource == RESOURCE_TIME && trial_stalled(&result->last, result->rules)) {
    return blame("waiting", result->last.stop == STOP_SIGNAL
                                ? "a stopped process waits for ever; look for SIGSTOP"
                                : "it sleeps, or is blocked on something other than its input");
  }
  if (result->test->shape != NULL) {
    return blame_on_shape(result, growth);
  }
  return result->test->group >= GROUP_GIVEN ? blame_on_given_test(result, growth)
                                            : blame_on_small_test(result, growth->resource);
}
