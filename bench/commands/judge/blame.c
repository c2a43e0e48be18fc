// Where a program's time or memory goes. Samples of its run say so, as for `explain`.
//
// Memory cannot be sampled, nor can an interpreter. There, if the task has readers, the same
// numbers are fed to it plain, and padded to several times the bytes. The algorithm's work is
// unchanged, so the difference is the price of fetching bytes. For the price of converting them,
// the most alike of the task's readers stands in.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "commands/judge/parts.h"
#include "load/language/submission.h"
#include "measure/profile/profile.h"

enum { PADDED_TIMES = 3 }; // the padded file's size, against the plain one's

static const double PROBE_MS = 25;
static const double ROUNDS_SECONDS = 1;
static const double READING_SHARE = 0.5;    // from here up, reading is to blame
static const double ALGORITHM_SHARE = 0.35; // from here down, the algorithm is
static const double STEEP_EXPONENT = 1.5;

// The header stays as it is, and each value gets `filler` in front.
static const Case *padded_copy(const Case *plain, char filler) {
  const uint64_t width = (PADDED_TIMES - 1) * file_size(plain->path) / plain->length;
  Case *const padded = NEW(Case, *plain);
  padded->path = scratch_path("padded.in");
  FILE *const stream = create_file(padded->path);
  bool past_header = false;
  bool at_start = false;
  for (const char *byte = read_file(plain->path); *byte != '\0'; byte++) {
    for (uint64_t i = 0; past_header && at_start && i < width; i++) {
      fputc(filler, stream);
    }
    fputc(*byte, stream);
    past_header = past_header || *byte == '\n';
    at_start = isspace((uint8_t)*byte);
  }
  finish_file(stream, padded->path);
  return padded;
}

// These are names in C and C++, and they survive in an executable's symbols.
static bool converts_by_library(const Program *program) {
  const Words names = WORDS("scanf", "cin>>", "cin >>", "3cin", "fstream", "istream");
  return ANY(name, names,
             memmem(program->source.bytes, program->source.size, name, strlen(name)) != NULL);
}

// Noise only ever adds, so this is the least that it has cost. NAN after a wrong answer.
static double least_cost(const Cell *probe, Resource resource) {
  const Samples costs = resource == RESOURCE_TIME ? probe->record.ms : probe->record.peak_kib;
  return record_is_timed(&probe->record) && costs.count > 0 ? quantile(costs, 0) : NAN;
}

// The part of its cost, above the fixed one, that reading takes. NAN if that cannot be told.
static double share_on_input(const Cell *result, const Case *plain, const Growth *growth) {
  // The plainest reader calls the library for each number, and the next loops over bytes.
  const Task *const task = result->task;
  const bool library = converts_by_library(result->program);
  const Program *const alike =
      task_program(task, task->outline.default_impl, task->readers.items[library ? 0 : 1].name);
  enum { PLAIN, BLANKS, ZEROS, FASTEST, ALIKE, PROBES };
  Cell *probes[PROBES] = {cell_on(task, result->program, plain, result->rules),
                          cell_on(task, result->program, padded_copy(plain, ' '), result->rules),
                          cell_on(task, result->program, padded_copy(plain, '0'), result->rules),
                          cell_on(task, task->usual, plain, result->rules),
                          cell_on(task, alike, plain, result->rules)};
  for (size_t i = 0; i < PROBES; i++) {
    probes[i]->quota = INTERVAL_SAMPLES;
  }
  sample((Cells){.items = probes, .count = PROBES}, (Plan){.seconds = ROUNDS_SECONDS});
  const Resource resource = growth->resource;
  const Cell *const padded = probes[record_is_timed(&probes[BLANKS]->record) ? BLANKS : ZEROS];
  const double added = (double)file_size(padded->test->path) / (double)file_size(plain->path) - 1;
  const double bytes = (least_cost(padded, resource) - least_cost(probes[PLAIN], resource)) / added;
  const double own_cost = least_cost(probes[PLAIN], resource) - growth->fixed_cost;
  const double converting = resource == RESOURCE_TIME ? least_cost(probes[ALIKE], resource) -
                                                            least_cost(probes[FASTEST], resource)
                                                      : 0;
  if (!(own_cost > 0) || (isnan(bytes) && converting < READING_SHARE * own_cost)) {
    return NAN;
  }
  // A byte loop fetches and converts in one, so there the two figures overlap.
  return (library ? fmax(bytes, 0) + converting : fmax(bytes, converting)) / own_cost;
}

// On an input long enough to time, and short enough that padded it is no larger than the test.
static double share_of_reading(const Cell *result, const Growth *growth) {
  uint32_t length = result->test->length / (PADDED_TIMES + 1);
  if (growth->resource == RESOURCE_TIME) {
    length = growth_largest_within(growth, growth->fixed_cost + PROBE_MS * result->rules.slowdown,
                                   length);
  }
  length = SMALLER(length, growth_reach(growth));
  if (length == 0 || result->task->readers.count < 2) {
    return NAN;
  }
  const Case *const plain = task_case(result->task, result->test->shape, length, FIRST_SEED);
  return plain->invalid ? NAN : share_on_input(result, plain, growth);
}

// `share_over` is the part of its cost that lies above the limit.
static Blame blame_by_share(const Program *program, const Growth *growth, double share,
                            double share_over) {
  const char *const resource = growth->resource == RESOURCE_TIME ? "time" : "memory";
  const char *const evidence =
      share < 0.05 ? format("reading takes under 5%% of its %s", resource)
      : share > 0.9
          ? format("reading takes nearly all of its %s", resource)
          : format("reading takes about %.0f%% of its %s", 5 * round(20 * share), resource);
  if (share >= READING_SHARE || (share > ALGORITHM_SHARE && share > share_over)) {
    return (Blame){"reading", evidence};
  }
  if (growth->exponent >= STEEP_EXPONENT) {
    return (Blame){"algorithm", format("its %s grows much faster than its input", resource)};
  }
  if (program->build.interpreted) {
    return (Blame){"interpreter",
                   format("its %s grows about as fast as its input, but an interpreter is slow "
                          "at both reading and computing",
                          resource)};
  }
  if (isnan(share)) {
    return isnan(growth->exponent)
               ? (Blame){"unclear", "the cost of its reading could not be measured separately"}
               : (Blame){"constant",
                         format("its %s grows about as fast as N, so each step, or reading each "
                                "value, costs too much",
                                resource)};
  }
  return (Blame){share <= ALGORITHM_SHARE ? "algorithm" : "unclear", evidence};
}

static const char *describe_share(const Profile *profile, Activity purpose,
                                  const Program *program) {
  const Site *const site = hottest_site(profile, purpose);
  const double share = purpose_ms(profile, purpose) / SUM(double, slice, profile->slices, slice.ms);
  return format("%s %s %.0f%% of its time%s", activity_names[purpose],
                purpose == ACTIVITY_PAGE_FAULTS ? "take" : "takes", 100 * share,
                site != NULL
                    ? format(", most of it at %s", describe_site(site, program->source.main_file))
                    : "");
}

// Zeroed if it has no lines. `exponent` is NAN where its growth is unknown.
static Blame blame_by_samples(const Cell *result, double exponent) {
  static const double SAMPLING_SECONDS = 0.3;
  if (!can_be_sampled(result->program)) {
    return (Blame){0};
  }
  Cell twin = *result;
  twin.program = rebuilt_with_lines(result->task, result->program);
  const Profile profile = profile_of(&twin, SAMPLING_SECONDS);
  if (profile.left_out != NULL) {
    return (Blame){0};
  }
  Activity most = ACTIVITY_COMPUTING;
  for (Activity purpose = 0; purpose < ACTIVITIES; purpose++) {
    most = purpose_ms(&profile, purpose) > purpose_ms(&profile, most) ? purpose : most;
  }
  const char *const evidence = describe_share(&profile, most, twin.program);
  if (most == ACTIVITY_READING || most == ACTIVITY_WRITING || most == ACTIVITY_START_UP) {
    return (Blame){activity_names[most], evidence};
  }
  return exponent >= STEEP_EXPONENT
             ? (Blame){"algorithm",
                       format("its time grows much faster than its input; %s", evidence)}
         : isnan(exponent)
             ? (Blame){"unclear", format("%s; its growth could not be measured", evidence)}
             : (Blame){"constant", format("its time grows about as fast as N; %s", evidence)};
}

static Blame blame_without_shape(const Cell *result, Resource resource) {
  if (result->test->group >= GROUP_GIVEN) {
    return (Blame){
        "unclear",
        result->task->outline.shapes.count > 0
            ? "growth is measured on generated shapes, and none failed"
            : "growth is measured on generated shapes, and the problem has no generator"};
  }
  if (result->last.stop == STOP_MEMORY) {
    return (Blame){"algorithm",
                   "it runs out of memory even on a small test, so look at what it allocates"};
  }
  if (result->last.stop != STOP_NONE) {
    return (Blame){"unclear", "it does not finish even a small test, so look for an endless loop"};
  }
  if (result->test->group == GROUP_EXAMPLE) {
    return (Blame){"start-up", resource == RESOURCE_TIME
                                   ? "it is too slow even on an example"
                                   : "it touches too much memory even on an example"};
  }
  return (Blame){"algorithm", "the test is too small for reading to matter"};
}

Blame find_blame(const Cell *result, const Growth *growth) {
  if (growth->resource == RESOURCE_TIME && trial_stalled(&result->last, result->rules)) {
    return (Blame){"waiting", result->last.stop == STOP_SIGNAL
                                  ? "a stopped process waits for ever; look for SIGSTOP"
                                  : "it sleeps, or is blocked on something other than its input"};
  }
  if (result->test->shape == NULL) {
    const bool sampled = growth->resource == RESOURCE_TIME && result->test->group >= GROUP_GIVEN;
    const Blame blame = sampled ? blame_by_samples(result, NAN) : (Blame){0};
    return blame.cause != NULL ? blame : blame_without_shape(result, growth->resource);
  }
  if (growth_reach(growth) == 0 && result->last.stop == STOP_MEMORY) {
    return (Blame){"start-up", "it runs out of memory even on the shortest input"};
  }
  if (growth_reach(growth) == 0) {
    return (Blame){"unclear", "it failed on the shortest input of that shape"};
  }
  const double limit = limit_on(growth->resource, result->rules.limits);
  const double cost = cell_cost(result, growth->resource);
  if (growth->fixed_cost > limit || growth->fixed_cost > 0.75 * cost) {
    return (Blame){"start-up", format("it takes %s even on the shortest input",
                                      growth->resource == RESOURCE_TIME
                                          ? show_duration(growth->fixed_cost)
                                          : show_kib((uint64_t)growth->fixed_cost))};
  }
  if (growth_cost_at(growth, result->test->length) < fmin(limit, cost / 3)) {
    return (Blame){"unclear",
                   format("shorter inputs of that shape are cheap, so look for %s or an "
                          "overflow that happens only at this size",
                          growth->resource == RESOURCE_TIME ? "an endless loop" : "an allocation")};
  }
  const Blame blame =
      growth->resource == RESOURCE_TIME ? blame_by_samples(result, growth->exponent) : (Blame){0};
  return blame.cause != NULL
             ? blame
             : blame_by_share(result->program, growth, share_of_reading(result, growth),
                              result->last.stop != STOP_NONE
                                  ? 1
                                  : (cost - limit) / (cost - growth->fixed_cost));
}
