// The two things that are measured alone: a kernel and a reader.
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "programs/runner/builtin/builtin.h"
#include "solve.h"

#define NO_ANSWER UINT64_MAX

void allocate_as_a_new_process(void) {
  enum { GLIBC_DEFAULT = 128 * 1024 }; // once set, it no longer adapts to what was freed
  mallopt(M_MMAP_THRESHOLD, GLIBC_DEFAULT);
  mallopt(M_TRIM_THRESHOLD, GLIBC_DEFAULT);
  malloc_trim(0);
}

void allocate_with_reuse(void) {
  enum { KEPT_BYTES = 16 << 20 };
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}

static uint64_t checksum_values(uint64_t checksum, const uint32_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    checksum = (checksum + values[i] + 1) * UINT64_C(0x9E3779B97F4A7C15);
  }
  return checksum;
}

uint64_t checksum_of(const Instance *instance) {
  return checksum_values(0, instance->values, instance->header.length) >> 1;
}

// Reads the whole file, with every check on. False on a refusal. `checksum` may be NULL.
static bool read_alone(const PartInput *input, uint64_t *checksum) {
  static Reading reading;
  const Problem *const problem = input->problem;
  lseek(input->file, 0, SEEK_SET);
  reading_open(&reading, input->file, input->scan);
  Header header;
  if (read_header(problem, &reading, &header)) {
    Source *const source = reading_values(&reading, &problem->value, header.length);
    for (Block block; (block = source->next(source)).count > 0;) {
      if (checksum != NULL) {
        *checksum = checksum_values(*checksum, block.values, block.count);
      }
    }
  }
  const bool accepted = reading_finish(&reading);
  reading_close(&reading);
  return accepted;
}

PartInput reader_input(const Problem *problem, Scan *scan, int file) {
  PartInput input = {.problem = problem, .scan = scan, .file = file};
  uint64_t checksum = 0;
  input.checksum = read_alone(&input, &checksum) ? checksum >> 1 : NO_ANSWER;
  return input;
}

uint64_t call_kernel(const void *input) {
  const PartInput *const own = input;
  const Outcome outcome = instance_run(&own->instance, own->kernel);
  return outcome.solved ? (uint64_t)outcome.answer : NO_ANSWER;
}

uint64_t call_reader(const void *input) {
  const PartInput *const own = input;
  return read_alone(own, NULL) ? own->checksum : NO_ANSWER;
}

uint64_t call_floor(const void *input) {
  static Input stream;
  const PartInput *const own = input;
  lseek(own->file, 0, SEEK_SET);
  input_open(&stream, own->file);
  input_skip_all(&stream);
  return 0;
}

static PartInput load_input(bool is_kernel, const Problem *problem, const char *name,
                            const char *path) {
  if (is_kernel) {
    const Instance instance = sample_load(problem, path);
    return (PartInput){.kernel = lookup_kernel(problem, name, instance.header.length),
                       .instance = instance};
  }
  const int file = open(path, O_RDONLY);
  if (file < 0) {
    runner_refuse(path, strerror(errno));
  }
  return reader_input(problem, lookup_scan(name), file);
}

void answer_request(char *const *words, MicroTimer *timer) {
  Request request = {0};
  words = runner_read_option(&request, words);
  const bool is_kernel = words[0] != NULL && strcmp(words[0], "kernel") == 0;
  if (words[0] == NULL || (!is_kernel && strcmp(words[0], "reader") != 0) || words[1] == NULL ||
      words[2] == NULL) {
    runner_refuse("usage", "expected kernel|reader PROBLEM NAME PASSES FILE...");
  }
  const Problem *const problem = lookup_kit(words[1])->problem;
  runner_read_work(&request, words + 3);
  allocate_as_a_new_process();
  PartInput *const inputs = calloc(request.file_count, sizeof *inputs);
  if (inputs == NULL) {
    runner_refuse("the inputs", strerror(errno));
  }
  for (size_t i = 0; i < request.file_count; i++) {
    inputs[i] = load_input(is_kernel, problem, words[2], request.paths[i]);
  }
  static Rotation rotation; // it owns the inputs until the program ends
  rotation = runner_rotation(is_kernel ? call_kernel : call_reader, inputs, sizeof *inputs,
                             request.file_count);
  rotation.is_signed = true;
  if (request.passes > 0) {
    runner_make_passes(&rotation, &request);
  } else if (timer != NULL) {
    runner_reply_timing(runner_time(&rotation, timer, SAMPLE_SECONDS));
  } else {
    runner_refuse("0", "only headroom-micro can choose the number of passes");
  }
}
