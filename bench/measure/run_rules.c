#include "measure/run_rules.h"

#include <math.h>

enum {
  LEAST_STACK_KIB = 128, // with less, the kernel may not start a program at all
  USUAL_STACK_KIB = 8192,
  OUTPUT_LIMIT_KIB = 16384,
  FLOOD_BYTES = 1 << 20,
};

static const double STOP_FACTOR = 5;
static const double LEAST_STOP_MS = 250;    // growth needs runs that can be timed
static const double MOST_OVERRUN_MS = 1000; // nobody waits for five times a loose limit
static const double WALL_GRACE_MS = 500;    // for a busy machine

double stopping_ms(Limits limits) {
  return fmin(STOP_FACTOR * limits.cpu_ms, limits.cpu_ms + MOST_OVERRUN_MS);
}

static uint64_t stack_kib_for(Limits limits, Manner manner) {
  return LARGER(limits.memory_kib, manner == RUN_TRUSTED ? USUAL_STACK_KIB : LEAST_STACK_KIB);
}

Rules plain_rules(Limits limits, double stop_ms) {
  return (Rules){.limits = limits,
                 .slowdown = 1,
                 .stop_ms = stop_ms,
                 .manner = RUN_TRUSTED,
                 .stack_kib = stack_kib_for(limits, RUN_TRUSTED)};
}

Rules judge_rules(Limits limits, double slowdown) {
  const double stop_ms = stopping_ms((Limits){.cpu_ms = limits.cpu_ms / slowdown});
  return (Rules){.limits = limits,
                 .slowdown = slowdown,
                 .stop_ms = slowdown * fmax(stop_ms, LEAST_STOP_MS),
                 .manner = RUN_AS_JUDGE,
                 .stack_kib = stack_kib_for(limits, RUN_AS_JUDGE)};
}

Rules task_rules(const Task *task, double slowdown) {
  Rules rules = judge_rules(task->outline.limits, slowdown);
  rules.screening = task->screening;
  return rules;
}

Rules without_recall(Rules rules) {
  if (rules.screening == SCREEN_OR_RECALL) {
    rules.screening = SCREEN_AND_KEEP;
  }
  return rules;
}

Rules rules_within(const Task *task, Rules rules, Limits own) {
  const Limits usual = task->outline.limits;
  if (own.cpu_ms > 0 && rules.limits.cpu_ms == usual.cpu_ms) {
    rules.limits.cpu_ms = own.cpu_ms;
    if (rules.stop_ms > 0) {
      rules.stop_ms = fmax(rules.stop_ms, judge_rules(rules.limits, rules.slowdown).stop_ms);
    }
  }
  if (own.memory_kib > 0 && rules.limits.memory_kib == usual.memory_kib) {
    rules.limits.memory_kib = own.memory_kib;
    rules.stack_kib = stack_kib_for(rules.limits, rules.manner);
  }
  return rules;
}

static uint64_t allowance(const Case *test) {
  return test->answer != NULL ? 2 * file_size(test->answer) : 0;
}

uint64_t output_cap_kib(const Task *task, const Case *test) {
  return task->output_kib > 0 ? LARGER(task->output_kib, allowance(test) / 1024)
                              : OUTPUT_LIMIT_KIB + allowance(test) / 1024;
}

bool is_flood(const Task *task, const Case *test, uint64_t bytes) {
  return bytes >= SMALLER(FLOOD_BYTES + allowance(test), 1024 * output_cap_kib(task, test));
}

RunLimits stops_for(const Task *task, const Case *test, Rules rules) {
  RunLimits limits = {.cpu_ms = rules.stop_ms / rules.slowdown,
                      .stack_kib = rules.stack_kib,
                      .output_kib = output_cap_kib(task, test),
                      .judged_kib = rules.limits.memory_kib,
                      .traces_children = !rules.is_tracer};
  if (rules.manner == RUN_TRUSTED) {
    limits.wall_ms = limits.cpu_ms > 0 ? 10000 + 10 * limits.cpu_ms : 0;
  } else {
    limits.wall_ms = 2 * limits.cpu_ms + WALL_GRACE_MS;
    // A package's margin lets it compute for longer, but not sleep for longer.
    const double usual_stop_ms = judge_rules(rules.limits, rules.slowdown).stop_ms;
    limits.asleep_ms = rules.margin > 0 ? 2 * usual_stop_ms / rules.slowdown + WALL_GRACE_MS : 0;
    limits.memory_kib = rules.limits.memory_kib + MEMORY_OVERRUN_KIB;
  }
  return limits;
}
