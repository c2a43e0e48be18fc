// The tables that everything else walks: complete, and with no name that leads nowhere.
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "support/suite.h"
#include "validate.h"

static bool file_has_line_with(const char *path, const char *text) {
  FILE *const file = fopen(path, "r");
  assert_non_null(file);
  bool found = false;
  for (char line[256]; !found && fgets(line, sizeof line, file) != NULL;) {
    found = strstr(line, text) != NULL;
  }
  fclose(file);
  return found;
}

// Counts the files in impl/FOLDER that define PREFIX_<the file's name>. Each must have a row.
static size_t count_variant_files(const char *folder, const char *prefix, const Problem *problem) {
  char pattern[PATH_MAX];
  snprintf(pattern, sizeof pattern, "impl/%s/*.c", folder);
  glob_t files;
  assert_int_equal(glob(pattern, 0, NULL, &files), 0);
  size_t count = 0;
  FOR_ROWS(path, files.gl_pathv, files.gl_pathc) {
    char name[64];
    char definition[160];
    assert_int_equal(sscanf(strrchr(*path, '/'), "/%63[^.]", name), 1);
    snprintf(definition, sizeof definition, " %s_%s(", prefix, name);
    for (char *dash; (dash = strchr(name, '_')) != NULL;) {
      *dash = '-';
    }
    if (file_has_line_with(*path, definition)) {
      trying("%s, which needs a row named %s", *path, name);
      assert_true(problem != NULL ? impl_named(problem, name) != NULL : reader_named(name) != NULL);
      count++;
    }
  }
  globfree(&files);
  trying("impl/%s, which needs a file for each row", folder);
  return count;
}

static void files_and_rows_match(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  assert_int_equal(count_variant_files(problem->name, problem->name, problem), problem->impl_count);
  assert_int_equal(count_variant_files("read", "scan", NULL), reader_count);
}

static void rows_are_distinct(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  assert_ptr_equal(kit_named(problem->name), variant.kit);
  FOR_ROWS(impl, problem->impls, problem->impl_count) {
    trying("implementation %s", impl->name);
    assert_ptr_equal(impl_named(problem, impl->name), impl);
    assert_true(impl->kernel != NULL || impl->needs > cpu_detect());
    FOR_ROWS(earlier, problem->impls, impl - problem->impls) {
      assert_true(impl->kernel == NULL || impl->kernel != earlier->kernel);
    }
  }
  FOR_ROWS(shape, variant.kit->shapes, variant.kit->shape_count) {
    trying("shape %s", shape->name);
    assert_ptr_equal(shape_named(variant.kit, shape->name), shape);
  }
}

static void assert_portable(const Impl *impl, uint32_t length) {
  assert_true(impl != NULL && impl->needs == CPU_BASELINE && impl_serves(impl, length));
}

static void references_and_defaults_serve_every_input(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  const uint32_t lengths[] = {problem->length.statement.max, problem->length.accepted.max};
  FOR_ALL(length, lengths) {
    trying("n = %" PRIu32, *length);
    assert_portable(impl_reference(problem, *length), *length);
    assert_portable(impl_default(problem, CPU_BASELINE, *length), *length);
  }
  FOR_ROWS(impl, problem->impls, problem->impl_count) {
    trying("the ceiling of %s", impl->name);
    assert_true(impl_serves(impl, problem->length.statement.max));
    assert_true(impl->checked_length <= problem->length.statement.max);
  }
}

static void assert_contender(const Problem *problem, Contender contender, uint32_t length) {
  trying("a comparison of %s with %s", contender.impl != NULL ? contender.impl : "nothing",
         contender.reader != NULL ? contender.reader : "nothing");
  assert_true(contender.impl != NULL || contender.reader != NULL);
  assert_true(contender.reader == NULL || reader_named(contender.reader) != NULL);
  if (contender.impl != NULL) {
    const Impl *const impl = impl_named(problem, contender.impl);
    assert_true(impl != NULL && impl_serves(impl, length));
  }
}

static void names_resolve(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  assert_non_null(problem->preferred[0]);
  FOR_ALL(name, problem->preferred) {
    trying("preferred %s", *name != NULL ? *name : "");
    assert_true(*name == NULL || impl_named(problem, *name) != NULL);
  }
  FOR_ROWS(comparison, problem->comparisons, problem->comparison_count) {
    assert_contender(problem, comparison->baseline, comparison->length);
    assert_contender(problem, comparison->challenger, comparison->length);
  }
  trying("the kit's shapes and examples");
  assert_string_equal(variant.kit->shapes[0].name, "random");
  assert_non_null(shape_named(variant.kit, variant.kit->timing_shape));
  assert_true(variant.kit->example_count > 0);
}

static void small_shapes_keep_the_statement(Variant variant) {
  const Range lengths = variant.kit->problem->length.statement;
  FOR_ROWS(shape, variant.kit->shapes, variant.kit->shape_count) {
    for (uint32_t length = lengths.min; length <= lengths.max && length < 1500;
         length += 1 + length / 8) {
      trying("%s --n %" PRIu32 " --seed %" PRIu32, shape->name, length, length);
      Instance instance = shape_generate(shape, length, length);
      assert_true(shape->breaks_promise || instance_keeps_statement(variant.kit, &instance));
      instance_free(&instance);
    }
  }
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {
      CHECK(files_and_rows_match),
      CHECK(rows_are_distinct),
      CHECK(references_and_defaults_serve_every_input),
      CHECK(names_resolve),
      CHECK(small_shapes_keep_the_statement),
  };
  return run_checks(EACH_PROBLEM, checks, COUNT_OF(checks), argv);
}
