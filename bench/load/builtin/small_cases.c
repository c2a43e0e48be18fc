// A kit's small cases. They come from a problem's bounds, so a new problem needs no code for them.
#include <inttypes.h>
#include <string.h>

#include "load/builtin/instances.h"
#include "validate.h"

enum { RANDOM_CASES = 80, RANDOM_ATTEMPTS = 20 * RANDOM_CASES };

// The values of an edge case: '0' is the least allowed, and '1' the greatest.
static const char *const PATTERNS[] = {"0", "1", "01", "10", "11", "010", "101"};

typedef LIST_OF(Instance) Instances;

static uint32_t clamp(Range range, uint64_t value) {
  return (uint32_t)LARGER(range.min, SMALLER(value, range.max));
}

static void repair(const Kit *kit, Instance *instance) {
  if (kit->repair != NULL) {
    kit->repair(instance);
  }
}

// Adds the instance, unless it breaks the statement, and frees it.
static bool offer(Cases *cases, const Kit *kit, Group group, const char *name, Instance instance) {
  const bool valid = instance_keeps_statement(kit, &instance);
  if (valid) {
    Case *const test = NEW(Case, {.name = name, .group = group});
    case_fill(test, kit, &instance);
    APPEND(*cases, test);
  }
  instance_free(&instance);
  return valid;
}

// Remembers a copy. Repairs and absent parameters make many edge cases alike.
static bool is_new(Instances *seen, const Instance *instance) {
  const size_t size = instance->header.length * sizeof *instance->values;
  FOR_EACH(known, *seen) {
    if (memcmp(&known->header, &instance->header, sizeof(Header)) == 0 &&
        memcmp(known->values, instance->values, size) == 0) {
      return false;
    }
  }
  APPEND(*seen, (Instance){instance->header, copy_of(instance->values, size)});
  return true;
}

static Instance extreme_instance(const Kit *kit, const char *pattern, uint32_t parameter) {
  const Range values = kit->problem->value.statement;
  Instance instance = instance_create(clamp(kit->problem->length.statement, strlen(pattern)));
  instance.header.parameter = parameter;
  for (uint32_t i = 0; i < instance.header.length; i++) {
    instance.values[i] = pattern[i % strlen(pattern)] == '0' ? values.min : values.max;
  }
  repair(kit, &instance);
  return instance;
}

// Each bound at its extremes, then the kit's own.
static void add_edge_cases(Cases *cases, const Kit *kit) {
  const Range range = kit->problem->parameter.statement;
  const uint32_t parameters[] = {range.min, clamp(range, range.min + 1ULL), range.max};
  Instances seen = {0};
  for (size_t i = 0; i < COUNT_OF(PATTERNS) * COUNT_OF(parameters); i++) {
    Instance instance = extreme_instance(kit, PATTERNS[i / COUNT_OF(parameters)],
                                         parameters[i % COUNT_OF(parameters)]);
    if (is_new(&seen, &instance)) {
      offer(cases, kit, GROUP_EDGE, format("extremes-%zu", seen.count), instance);
    } else {
      instance_free(&instance);
    }
  }
  for (size_t i = 0; i < kit->edge_count; i++) {
    Instance instance = instance_create(kit->edges[i].length);
    kit->edges[i].fill(&instance);
    offer(cases, kit, GROUP_EDGE, kit->edges[i].name, instance);
  }
}

// The low end of `range`, as wide as one of a few scales, or all of it.
static Range random_scale(Random *random, Range range) {
  static const uint64_t widths[] = {2, 5, 20, 1000, 100000, UINT32_MAX};
  const uint64_t width = widths[random_between(random, 0, COUNT_OF(widths) - 1)];
  return (Range){range.min, clamp(range, range.min + width)};
}

static Instance random_instance(const Kit *kit, Random *random, uint32_t longest) {
  const Problem *const problem = kit->problem;
  Instance instance =
      instance_create(clamp(problem->length.statement, random_between(random, 2, longest)));
  const Range parameters = random_scale(random, problem->parameter.statement);
  instance.header.parameter = random_between(random, parameters.min, parameters.max);
  const Range values = random_scale(random, problem->value.statement);
  fill_uniform(&instance, random, values.min, values.max);
  repair(kit, &instance);
  return instance;
}

// Seeded, at several scales of value, so that ties are as common as large numbers.
static void add_random_cases(Cases *cases, const Kit *kit) {
  Random random = {DEFAULT_SEED};
  uint32_t added = 0;
  for (uint32_t attempt = 0; attempt < RANDOM_ATTEMPTS && added < RANDOM_CASES; attempt++) {
    added += offer(cases, kit, GROUP_RANDOM, format("random-%" PRIu32, added + 1),
                   random_instance(kit, &random, 4 + added * added / 64));
  }
}

Cases kit_small_cases(const Task *task) {
  Cases cases = {0};
  add_edge_cases(&cases, kit_of(task));
  add_random_cases(&cases, kit_of(task));
  return cases;
}

Cases kit_examples(const Task *task) {
  const Kit *const kit = kit_of(task);
  Cases cases = {0};
  for (const Example *example = kit->examples; example < kit->examples + kit->example_count;
       example++) {
    Case *const test = NEW(Case, {.name = example->name,
                                  .path = scratch_path("example.in"),
                                  .answer = scratch_path("example.out"),
                                  .checker = check_tokens});
    write_file(test->path, example->text);
    write_file(test->answer, format("%" PRId64 "\n", example->answer));
    kit_adopt(task, test);
    APPEND(cases, test);
  }
  return cases;
}
