// headroom-probe: the kernel runner with only libc, for valgrind and for the builds of commits.
// The gate calls the probes of other commits, and ignores the lines and the trailing fields that it
// does not know. Any other change needs a new protocol number, here and in load/version/solvers.h,
// and puts all earlier commits out of the gate's reach.
//
//   headroom-probe list
//     protocol 2
//     reader NAME AVAILABLE
//     problem NAME MIN_LENGTH MAX_LENGTH TIMING_SHAPE SHAPE,SHAPE...
//     kernel PROBLEM NAME AVAILABLE CHECKED_LENGTH MAX_LENGTH     (MAX_LENGTH is 0 for none)
//   headroom-probe gen PROBLEM SHAPE LENGTH SEED STEM
//     writes STEM.in for readers and solvers, and STEM.raw for kernels
//   headroom-probe check PROBLEM NAME [LENGTH]
//     exits 1, saying where, if the kernel disagrees with the brute force on a tiny input. With
//     LENGTH, which is for the gate's self-test, its answers at that length are spoilt
//   headroom-probe [OPTION] kernel|reader PROBLEM NAME PASSES FILE...
//     see programs/runner/runner.h. A reader's answer is a checksum of its values
//
// The NAME "-" is the reference kernel, or the careful reader.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_cap.h"
#include "programs/runner/builtin/builtin.h"
#include "read/readers.h"

static void list_problem(const Kit *kit) {
  const Problem *const problem = kit->problem;
  printf("problem %s %" PRIu32 " %" PRIu32 " %s ", problem->name, problem->length.statement.min,
         problem->length.statement.max, kit->timing_shape);
  for (size_t i = 0; i < kit->shape_count; i++) {
    printf("%s%c", kit->shapes[i].name, i + 1 < kit->shape_count ? ',' : '\n');
  }
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    printf("kernel %s %s %d %" PRIu32 " %" PRIu32 "\n", problem->name, impl->name,
           impl->needs <= cpu_level(), impl_checked_length(problem, impl), impl->max_length);
  }
}

static void list(void) {
  puts("protocol 2");
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    printf("reader %s %d\n", reader->name, reader->needs <= cpu_level());
  }
  for (size_t i = 0; i < kit_count; i++) {
    list_problem(kits[i]);
  }
}

static void generate(const Kit *kit, char *const *arguments) {
  const Shape *const shape = shape_named(kit, arguments[0]);
  const uint64_t length = runner_number(arguments[1]);
  if (shape == NULL || length < kit->problem->length.accepted.min ||
      length > kit->problem->length.accepted.max) {
    runner_refuse(arguments[0], "no such shape, or not of that length");
  }
  Instance instance = shape_generate(shape, (uint32_t)length, runner_number(arguments[2]));
  sample_write(kit, &instance, arguments[3]);
  instance_free(&instance);
}

static void check_one(const Kit *kit, Kernel *kernel, const Shape *shape, uint32_t length,
                      uint64_t seed, bool spoilt) {
  Instance instance = shape_generate(shape, length, seed);
  const int64_t answer = instance_run(&instance, kernel).answer + spoilt;
  const int64_t expected = kit->brute_force(&instance);
  instance_free(&instance);
  if (answer != expected) {
    fprintf(stderr,
            "gave %" PRId64 " on %s --n %" PRIu32 " --seed %" PRIu64 ", expected %" PRId64 "\n",
            answer, shape->name, length, seed, expected);
    exit(1);
  }
}

static void check(const Kit *kit, const char *name, uint64_t spoilt_length) {
  for (uint32_t length = kit->problem->length.statement.min; length <= BRUTE_FORCE_LENGTH;
       length++) {
    Kernel *const kernel = lookup_kernel(kit->problem, name, length);
    // The last two lengths cost the brute force many times all the others.
    const uint64_t seeds = length + 2 <= BRUTE_FORCE_LENGTH ? 8 : 3;
    for (size_t i = 0; i < kit->shape_count * seeds; i++) {
      check_one(kit, kernel, &kit->shapes[i / seeds], length, DEFAULT_SEED + i % seeds,
                length == spoilt_length);
    }
  }
}

static bool is(const char *word, const char *expected) { return strcmp(word, expected) == 0; }

int main(int argc, char **argv) {
  if (!cpu_cap_is_valid("headroom-probe")) {
    return 2;
  }
  if (argc == 2 && is(argv[1], "--version")) {
    puts("headroom-probe (headroom) " HEADROOM_VERSION);
  } else if (argc == 2 && is(argv[1], "list")) {
    list();
  } else if (argc == 7 && is(argv[1], "gen")) {
    generate(lookup_kit(argv[2]), argv + 3);
  } else if ((argc == 4 || argc == 5) && is(argv[1], "check")) {
    check(lookup_kit(argv[2]), argv[3], argc == 5 ? runner_number(argv[4]) : UINT64_MAX);
  } else {
    answer_request(argv + 1, NULL);
  }
  return fflush(stdout) == 0 ? 0 : 2;
}
