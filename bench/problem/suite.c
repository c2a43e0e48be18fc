#include "problem/suite.h"

#include <inttypes.h>

#include "base/files.h"
#include "problem/small_cases.h"
#include "validate.h"

// At this fraction of the largest length, a quadratic solution still has its answers checked.
enum { MEDIUM_DIVISOR = 200 };

const char *group_name(TestGroup group) {
  static const char *const names[] = {"example", "edge", "small", "medium", "max", "yours"};
  return names[group];
}

bool suite_offer(Suite *suite, Test label, Instance *instance) {
  const bool lawful = instance_keeps_statement(suite->kit, instance);
  if (lawful) {
    label.input = case_of_instance(suite->kit, instance, label.input.name);
    APPEND(suite->tests, label);
  }
  instance_free(instance);
  return lawful;
}

static void add_examples(Suite *suite) {
  const Cases examples = cases_of_examples(suite->kit);
  for (size_t i = 0; i < examples.count; i++) {
    examples.items[i].name = suite->kit->examples[i].name;
    APPEND(suite->tests, (Test){GROUP_EXAMPLE, .input = examples.items[i]});
  }
}

static void add_shapes(Suite *suite, TestGroup group, uint32_t length) {
  const Kit *const kit = suite->kit;
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    if (!shape->breaks_promise && in_range(kit->problem->length.statement, length)) {
      Instance instance = shape_generate(shape, length, DEFAULT_SEED);
      suite_offer(suite, (Test){group, {.name = shape->name}, shape}, &instance);
    }
  }
}

Suite suite_built_in(const Kit *kit) {
  Suite suite = {.kit = kit};
  add_examples(&suite);
  add_edge_cases(&suite);
  add_random_cases(&suite);
  add_shapes(&suite, GROUP_MEDIUM, kit->problem->length.statement.max / MEDIUM_DIVISOR);
  add_shapes(&suite, GROUP_LARGEST, kit->problem->length.statement.max);
  return suite;
}

static bool offer_file(Suite *suite, const char *path, const char *name) {
  Instance instance = instance_load(suite->kit, path);
  return suite_offer(suite, (Test){GROUP_USER, .input = {.name = name}}, &instance);
}

_Noreturn static void fail_outside_statement(const Suite *suite, const char *what) {
  fail(EXIT_TROUBLE, "%s the statement's bounds or promises; 'headroom validate %s FILE' says how",
       what, suite->kit->problem->name);
}

void suite_add_file(Suite *suite, const char *path) {
  if (!offer_file(suite, path, path)) {
    fail_outside_statement(suite, format("%s breaks", path));
  }
}

void suite_add_folder(Suite *suite, const char *folder) {
  const char *const subfolder = path_join(folder, suite->kit->problem->name);
  const Cases given = cases_of_folder(suite->kit, is_folder(subfolder) ? subfolder : folder);
  const size_t count_before = suite->tests.count;
  FOR_EACH(test, given) {
    if (!offer_file(suite, test->path, test->name)) {
      APPEND(suite->notes,
             format("%s was left out: it breaks the statement's bounds or promises.", test->name));
      continue;
    }
    Case *const added = &suite->tests.items[suite->tests.count - 1].input;
    if (added->answer != test->answer) {
      APPEND(suite->notes,
             format("%s expects %" PRId64 ", but the reference solution answers %" PRId64 ".",
                    test->name, test->answer, added->answer));
      added->answer = test->answer;
    }
  }
  if (suite->tests.count == count_before) {
    fail_outside_statement(suite, format("every test in %s breaks", folder));
  }
}
