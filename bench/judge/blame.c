#include "judge/blame.h"

#include <inttypes.h>
#include <math.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/units.h"
#include "validate.h"

enum {
  PADDED_TIMES = 3, // the padded file's size, against the plain one's
  PROBE_MS = 40,
  MOST_ROUNDS = 7,
};

static const double ROUNDS_SECONDS = 0.7;
static const double READING_SHARE = 0.5;    // from here up, reading is to blame
static const double ALGORITHM_SHARE = 0.35; // from here down, the algorithm is
static const double STEEP_EXPONENT = 1.5;

// Two runs that differ only in how the numbers are read.
typedef struct Contrast {
  const Solution *solutions[2];
  const Case *inputs[2];
} Contrast;

const char *cause_name(Cause cause) {
  static const char *const names[] = {"unclear", "reading", "algorithm", "start-up"};
  return names[cause];
}

// Gives each side's least cost over alternating runs, as noise only adds. False on a wrong answer.
static bool measure_contrast(Contrast contrast, Resource resource, Rules rules, double costs[2]) {
  const double deadline = seconds_now() + ROUNDS_SECONDS;
  costs[0] = costs[1] = INFINITY;
  for (size_t round = 0; round < MOST_ROUNDS && (round < 2 || seconds_now() < deadline); round++) {
    for (size_t side = 0; side < 2; side++) {
      const Trial trial = trial_run(contrast.solutions[side], contrast.inputs[side], rules);
      if (!trial_answered(&trial, contrast.inputs[side])) {
        return false;
      }
      costs[side] = fmin(costs[side], trial_cost(&trial, resource));
    }
  }
  return true;
}

// The header stays as it is, and each value gets `filler` in front.
static Case padded_copy(const Case *plain, char filler) {
  const uint64_t width = (PADDED_TIMES - 1) * file_size(plain->path) / plain->length;
  Case padded = *plain;
  padded.path = scratch_path("padded.in");
  FILE *const stream = create_file(padded.path);
  bool past_header = false;
  bool at_start = false;
  for (const char *byte = read_file(plain->path); *byte != '\0'; byte++) {
    for (uint64_t i = 0; past_header && at_start && i < width; i++) {
      fputc(filler, stream);
    }
    fputc(*byte, stream);
    past_header = past_header || *byte == '\n';
    at_start = is_blank((uint8_t)*byte);
  }
  finish_file(stream, padded.path);
  return padded;
}

// The part of the cost above the fixed one that follows the number of bytes. NAN if the program
// takes neither extra blanks nor leading zeros.
static double share_of_bytes(const Solution *solution, const Case *plain, const Growth *growth,
                             Rules rules) {
  for (const char *filler = " 0"; *filler != '\0'; filler++) {
    const Case padded = padded_copy(plain, *filler);
    const double added = (double)file_size(padded.path) / (double)file_size(plain->path) - 1;
    double costs[2];
    if (measure_contrast((Contrast){{solution, solution}, {plain, &padded}}, growth->resource,
                         rules, costs) &&
        costs[0] > growth->fixed_cost) {
      return fmax(costs[1] - costs[0], 0) / added / (costs[0] - growth->fixed_cost);
    }
  }
  return NAN;
}

// The part of its time that a library call for each number would take.
static double share_of_calls(const Solution *solution, const Case *plain, const Growth *growth,
                             Rules rules) {
  const Pair fast = default_pair(solution->kit);
  const Solution fastest = solution_of_pair(fast);
  const Solution plainest = solution_of_pair((Pair){fast.kit, fast.impl, &readers[0]});
  double ours[2];
  double theirs[2];
  if (!measure_contrast((Contrast){{&fastest, &plainest}, {plain, plain}}, RESOURCE_TIME, rules,
                        ours) ||
      !measure_contrast((Contrast){{solution, &plainest}, {plain, plain}}, RESOURCE_TIME, rules,
                        theirs) ||
      theirs[0] <= growth->fixed_cost) {
    return NAN;
  }
  return fmax(theirs[1] - ours[0], 0) / (theirs[0] - growth->fixed_cost);
}

// These are names in C and C++, and they survive in an executable's symbols.
static bool reads_through_library(const Solution *solution) {
  return solution_mentions(solution, "scanf") || solution_mentions(solution, "cin") ||
         solution_mentions(solution, "fstream") || solution_mentions(solution, "istream");
}

// Long enough to time, and short enough that padded it is no larger than the test itself.
static uint32_t probe_length(const Result *result, const Growth *growth, Rules rules) {
  const uint32_t longest = result->test->input.length / (PADDED_TIMES + 1);
  const uint32_t length =
      growth->resource == RESOURCE_TIME
          ? growth_largest_within(growth, growth->fixed_cost + PROBE_MS * rules.slowdown, longest)
          : longest;
  return length < growth_reach(growth) ? length : growth_reach(growth);
}

// Gives NAN where it cannot be measured.
static double share_of_reading(const Solution *solution, const Result *result, const Growth *growth,
                               Rules rules) {
  const uint32_t length = probe_length(result, growth, rules);
  if (length == 0) {
    return NAN;
  }
  Instance instance = shape_generate(result->test->shape, length, DEFAULT_SEED);
  const bool lawful = instance_keeps_statement(solution->kit, &instance);
  const Case plain = case_of_instance(solution->kit, &instance, "probe");
  instance_free(&instance);
  const double bytes = lawful ? share_of_bytes(solution, &plain, growth, rules) : NAN;
  // Calls take time in proportion to the length, and so cannot explain steeper growth.
  if (!lawful || growth->resource != RESOURCE_TIME || growth->exponent >= STEEP_EXPONENT) {
    return bytes;
  }
  const double calls = share_of_calls(solution, &plain, growth, rules);
  if (reads_through_library(solution)) {
    return fmax(bytes, calls);
  }
  return isnan(bytes) && calls <= ALGORITHM_SHARE ? calls : bytes;
}

static Blame blame_by_share(const Solution *solution, const Growth *growth, double share) {
  const char *const resource = growth->resource == RESOURCE_TIME ? "time" : "memory";
  const char *const evidence =
      share < 0.05 ? format("reading takes under 5%% of its %s", resource)
      : share > 0.9
          ? format("reading takes nearly all of its %s", resource)
          : format("reading takes about %.0f%% of its %s", 5 * round(20 * share), resource);
  if (share >= READING_SHARE) {
    return (Blame){CAUSE_READING, evidence};
  }
  if (growth->exponent >= STEEP_EXPONENT) {
    return (Blame){CAUSE_ALGORITHM, format("its %s grows much faster than its input", resource)};
  }
  if (isnan(share)) {
    return (Blame){CAUSE_UNCLEAR, "the cost of its reading could not be measured apart"};
  }
  if (solution->interpreted) {
    return (Blame){CAUSE_UNCLEAR, "an interpreter pays for each number, read or computed alike"};
  }
  return (Blame){share <= ALGORITHM_SHARE ? CAUSE_ALGORITHM : CAUSE_UNCLEAR, evidence};
}

Blame find_blame(const Solution *solution, const Result *result, const Growth *growth,
                 Rules rules) {
  if (growth_reach(growth) == 0) {
    return (Blame){CAUSE_UNCLEAR, "it gave no answer on the shortest input of that shape"};
  }
  const double limit = limit_on(growth->resource, rules.limits);
  const double cost = trial_cost(&result->trial, growth->resource);
  if (growth->fixed_cost > limit || growth->fixed_cost > 0.75 * cost) {
    return (Blame){CAUSE_START_UP, format("it takes %s even on the shortest input",
                                          growth->resource == RESOURCE_TIME
                                              ? show_duration(growth->fixed_cost)
                                              : show_kib((uint64_t)growth->fixed_cost))};
  }
  if (growth_cost_at(growth, result->test->input.length) < fmin(limit, cost / 3)) {
    return (Blame){CAUSE_UNCLEAR, "shorter inputs of that shape are cheap, so look for an endless "
                                  "loop or an overflow that only this size meets"};
  }
  return blame_by_share(solution, growth, share_of_reading(solution, result, growth, rules));
}
