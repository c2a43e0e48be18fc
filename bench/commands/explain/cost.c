// The cause of one program's cost. The evidence is the same as for `explain` with one program, and
// its growth tells an algorithm from a constant.
#include "commands/explain/cost.h"

#include <math.h>

#include "commands/explain/explain.h"
#include "load/language/submission.h"

static const double SAMPLING_SECONDS = 0.3;
static const double ALGORITHM_SHARE = 0.35; // of reading; from here down, the algorithm is to blame
static const double STEEP_EXPONENT = 1.5;

static Blame blame_activity(const Evidence *evidence, HotLines lines, Activity activity) {
  const double share = activity_ms(&evidence->profile, activity) / cell_ms(evidence->timed);
  Blame blame = {.cause = activity_names[activity],
                 .evidence =
                     format("%s %s %.0f%% of its time", activity_names[activity],
                            activity == ACTIVITY_PAGE_FAULTS ? "take" : "takes", 100 * share)};
  const HotLine *const line = line_with_most(lines, activity);
  if (line != NULL) {
    const bool has_most =
        line->by_activity[activity] >= activity_ms(&evidence->profile, activity) / 2;
    blame.file = line->site->file;
    blame.evidence =
        format("%s, %s at %s", blame.evidence, has_most ? "most of it" : "the largest part",
               describe_site(line->site, evidence->timed->program->source.main_file));
  }
  return blame;
}

// Growth tells an algorithm from a constant.
static Blame with_growth(Blame blame, const Program *program, double exponent) {
  if (isnan(exponent)) {
    blame.cause = "unclear";
    blame.evidence = format("%s; its growth could not be measured", blame.evidence);
  } else if (exponent >= STEEP_EXPONENT) {
    blame.cause = "algorithm";
    blame.evidence = format("its time grows much faster than its input; %s", blame.evidence);
  } else {
    blame.cause = program->build.interpreted ? "interpreter" : "constant";
    blame.evidence = format("its time grows about as fast as N; %s", blame.evidence);
  }
  return blame;
}

static Blame blame_by_samples(const Evidence *evidence, double exponent) {
  const Activity leading = leading_activity(&evidence->profile);
  const HotLines lines = rank_lines(evidence, NULL);
  Blame blame = blame_activity(evidence, lines, leading);
  if (leading != ACTIVITY_READING && leading != ACTIVITY_WRITING && leading != ACTIVITY_START_UP) {
    blame = with_growth(blame, evidence->timed->program, exponent);
  }
  const char *const remedy = remedy_for(evidence, lines, leading);
  if (remedy != NULL) {
    blame.evidence = format("%s; try %s", blame.evidence, remedy);
  }
  return blame;
}

static const char *describe_reading(double share, const char *resource) {
  if (share < 0.05) {
    return format("reading takes under 5%% of its %s", resource);
  }
  if (share > 0.9) {
    return format("reading takes nearly all of its %s", resource);
  }
  return format("reading takes about %.0f%% of its %s", 5 * round(20 * share), resource);
}

// The part of its cost, above the fixed one, that lies over the limit.
static double share_over_limit(const Cell *result, const Growth *growth) {
  if (result->last.stop != STOP_NONE) {
    return 1;
  }
  const double cost = cell_cost(result, growth->resource);
  return (cost - limit_on(growth->resource, result->rules.limits)) / (cost - growth->fixed_cost);
}

static Blame blame_without_samples(const Cell *result, const Growth *growth) {
  const char *const resource = growth->resource == RESOURCE_TIME ? "time" : "memory";
  const double share = share_of_reading(result, growth);
  if (share >= READING_SHARE ||
      (share > ALGORITHM_SHARE && share > share_over_limit(result, growth))) {
    return (Blame){.cause = "reading", .evidence = describe_reading(share, resource)};
  }
  if (growth->exponent >= STEEP_EXPONENT) {
    return (Blame){.cause = "algorithm",
                   .evidence = format("its %s grows much faster than its input", resource)};
  }
  if (result->program->build.interpreted) {
    return (Blame){.cause = "interpreter",
                   .evidence =
                       format("its %s grows about as fast as its input, but an interpreter is slow "
                              "at both reading and computing",
                              resource)};
  }
  if (!isnan(share)) {
    return (Blame){.cause = share <= ALGORITHM_SHARE ? "algorithm" : "unclear",
                   .evidence = describe_reading(share, resource)};
  }
  if (isnan(growth->exponent)) {
    return (Blame){.cause = "unclear",
                   .evidence = "the cost of its reading could not be measured separately"};
  }
  return (Blame){.cause = "constant",
                 .evidence =
                     format("its %s grows about as fast as N, so each step, or reading each "
                            "value, costs too much",
                            resource)};
}

Blame explain_cost(const Cell *result, const Growth *growth) {
  const bool has_growth = growth_reach(growth) > 0;
  if (growth->resource == RESOURCE_TIME && can_be_sampled(result->program)) {
    Cell twin = *result;
    twin.program = rebuilt_with_lines(result->task, result->program);
    const Evidence evidence = sample_runs(twin.program->name, &twin, SAMPLING_SECONDS);
    if (evidence.profile.left_out == NULL) {
      return blame_by_samples(&evidence, has_growth ? growth->exponent : NAN);
    }
  }
  return has_growth ? blame_without_samples(result, growth) : (Blame){0};
}
