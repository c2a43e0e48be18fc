#include "judge/blame.h"

#include <math.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/units.h"
#include "validate.h"

enum {
  PADDED_TIMES = 3, // the padded file's size, against the plain one's
  PROBE_MS = 25,
  MOST_ROUNDS = 7,
};

static const double ROUNDS_SECONDS = 1;
static const double READING_SHARE = 0.5;    // from here up, reading is to blame
static const double ALGORITHM_SHARE = 0.35; // from here down, the algorithm is
static const double STEEP_EXPONENT = 1.5;

// A program on an input, and the least that it has cost: noise only ever adds.
typedef struct Probe {
  const Solution *solution;
  const Case *input;
  double cost;
} Probe;

const char *cause_name(Cause cause) {
  static const char *const names[] = {"unclear", "reading", "algorithm", "start-up", "waiting"};
  return names[cause];
}

// In alternating runs. A probe that gives a wrong answer costs NAN.
static void measure_probes(Probe *probes, size_t count, Resource resource, Rules rules) {
  const double deadline = seconds_now() + ROUNDS_SECONDS;
  for (size_t round = 0; round < MOST_ROUNDS && (round < 2 || seconds_now() < deadline); round++) {
    for (Probe *probe = probes; probe < probes + count; probe++) {
      if (isnan(probe->cost)) {
        continue;
      }
      const Trial trial = trial_run(probe->solution, probe->input, rules);
      const double cost = trial_answered(&trial, probe->input) ? trial_cost(&trial, resource) : NAN;
      probe->cost = round > 0 && probe->cost < cost ? probe->cost : cost;
    }
  }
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

// These are names in C and C++, and they survive in an executable's symbols.
static bool converts_by_library(const Solution *solution) {
  const Words names = WORDS("scanf", "cin>>", "cin >>", "3cin", "fstream", "istream");
  FOR_EACH(name, names) {
    if (solution_mentions(solution, *name)) {
      return true;
    }
  }
  return false;
}

// What the bytes of the plain input cost, judging by the padded one.
static double cost_of_bytes(Probe plain, Probe padded) {
  const double added =
      (double)file_size(padded.input->path) / (double)file_size(plain.input->path) - 1;
  return (padded.cost - plain.cost) / added;
}

// The part of its cost, above the fixed one, that reading takes. NAN if that cannot be told.
static double share_on_input(const Solution *solution, const Case *plain, const Growth *growth,
                             Rules rules) {
  // Our plainest reader calls the library for each number, and the next loops over bytes.
  const bool library = converts_by_library(solution);
  const Pair usual = default_pair(solution->kit);
  const Solution fastest = solution_of_pair(usual);
  const Solution alike = solution_of_pair((Pair){usual.kit, usual.impl, &readers[library ? 0 : 1]});
  const Case blanks = padded_copy(plain, ' ');
  const Case zeros = padded_copy(plain, '0');
  enum { PLAIN, BLANKS, ZEROS, FASTEST, ALIKE };
  Probe probes[] = {{solution, plain, 0},
                    {solution, &blanks, 0},
                    {solution, &zeros, 0},
                    {&fastest, plain, 0},
                    {&alike, plain, 0}};
  measure_probes(probes, COUNT_OF(probes), growth->resource, rules);
  const double own_cost = probes[PLAIN].cost - growth->fixed_cost;
  const double bytes =
      cost_of_bytes(probes[PLAIN], probes[isnan(probes[BLANKS].cost) ? ZEROS : BLANKS]);
  const double converting =
      growth->resource == RESOURCE_TIME ? probes[ALIKE].cost - probes[FASTEST].cost : 0;
  if (!(own_cost > 0) || (isnan(bytes) && converting < READING_SHARE * own_cost)) {
    return NAN;
  }
  // A byte loop fetches and converts in one, so there the two figures overlap.
  return (library ? fmax(bytes, 0) + converting : fmax(bytes, converting)) / own_cost;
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
  return lawful ? share_on_input(solution, &plain, growth, rules) : NAN;
}

// `share_over` is the part of its cost that lies above the limit.
static Blame blame_by_share(const Solution *solution, const Growth *growth, double share,
                            double share_over) {
  const char *const resource = growth->resource == RESOURCE_TIME ? "time" : "memory";
  const char *const evidence =
      share < 0.05 ? format("reading takes under 5%% of its %s", resource)
      : share > 0.9
          ? format("reading takes nearly all of its %s", resource)
          : format("reading takes about %.0f%% of its %s", 5 * round(20 * share), resource);
  if (share >= READING_SHARE || (share > ALGORITHM_SHARE && share > share_over)) {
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
  return blame_by_share(solution, growth, share_of_reading(solution, result, growth, rules),
                        was_stopped(result) ? 1 : (cost - limit) / (cost - growth->fixed_cost));
}
