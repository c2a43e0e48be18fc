// What reading costs where no samples can say: in memory, and in an interpreter. If the task has
// readers, the same numbers are fed to the program plain, and padded to several times the bytes.
// The algorithm's work is unchanged, so the difference is the price of fetching bytes. For the
// price of converting them, the most alike of the task's readers stands in.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "commands/explain/cost.h"

enum { PADDED_TIMES = 3 }; // the padded file's size, against the plain one's

static const double PROBE_MS = 25;
static const double ROUNDS_SECONDS = 1;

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
  FOR_EVERY(name, names) {
    if (memmem(program->source.bytes, program->source.size, name, strlen(name)) != NULL) {
      return true;
    }
  }
  return false;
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
double share_of_reading(const Cell *result, const Growth *growth) {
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
