#include "support/suite.h"

#include <string.h>

#include "cpu_cap.h"

#ifdef HEADROOM_SANITIZE
#include <sanitizer/asan_interface.h>

// Kernels allocate megabytes for each input. Zeroing their shadow is faster than mapping it anew.
const char *__asan_default_options(void) { return "clear_shadow_mmap_threshold=100000000"; }
#endif

enum { MAX_CHECKS = 32, EXIT_SKIPPED = 77 };

typedef struct Suite {
  const Check *checks;
  size_t check_count;
  const char *selection; // a row's name, "--list" or NULL
  size_t run;
  size_t skipped;
  size_t failed;
} Suite;

static Variant variant;
static bool row_skipped;
static char variant_name[128];
static char input_name[256];

void trying(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(input_name, sizeof input_name, format, arguments);
  va_end(arguments);
}

void skip_row(void) {
  row_skipped = true;
  skip();
}

void assert_contains(const char *text, const char *part) {
  if (strstr(text, part) == NULL) {
    fail_msg("\"%s\" lacks \"%s\"", text, part);
  }
}

static void name_unfinished_input(void) {
  if (input_name[0] != '\0') {
    fprintf(stderr, "%s failed on: %s\n", variant_name, input_name);
  }
  input_name[0] = '\0';
}

static void run_check(void **state) {
  ((const Check *)*state)->run(variant);
  input_name[0] = '\0';
}

static int after_check(void **state) {
  (void)state;
  name_unfinished_input();
  return 0;
}

static void visit(Suite *suite, Variant row, const char *group, const char *name, CpuLevel needs) {
  variant = row;
  row_skipped = false;
  snprintf(variant_name, sizeof variant_name, "%s%s%s", group, *group != '\0' ? "/" : "", name);
  if (suite->selection != NULL && strcmp(suite->selection, "--list") == 0) {
    puts(variant_name);
    suite->run++;
    return;
  }
  if (suite->selection != NULL && strcmp(suite->selection, variant_name) != 0) {
    return;
  }
  if (needs > cpu_level()) {
    printf("[  SKIPPED ] %s needs %s\n", variant_name, cpu_level_name(needs));
    suite->skipped++;
    return;
  }
  struct CMUnitTest tests[MAX_CHECKS];
  for (size_t i = 0; i < suite->check_count; i++) {
    tests[i] = (struct CMUnitTest){suite->checks[i].name, run_check, NULL, after_check,
                                   (void *)&suite->checks[i]};
  }
  printf("[  VARIANT ] %s\n", variant_name);
  suite->failed +=
      _cmocka_run_group_tests(variant_name, tests, suite->check_count, NULL, NULL) != 0;
  suite->skipped += row_skipped ? 1 : 0;
  suite->run += row_skipped ? 0 : 1;
}

int run_checks(Walk walk, const Check *checks, size_t count, char **argv) {
  if (!cpu_cap_is_valid(argv[0]) || count > MAX_CHECKS) {
    return 2;
  }
#ifdef HEADROOM_SANITIZE
  __sanitizer_set_death_callback(name_unfinished_input);
#endif
  Suite suite = {checks, count, .selection = argv[1]};
  FOR_ROWS(reader, readers, walk == EACH_READER ? reader_count : 0) {
    visit(&suite, (Variant){.reader = reader}, "", reader->name, reader->needs);
  }
  FOR_ROWS(kit, kits, kit_count) {
    const Problem *const problem = (*kit)->problem;
    if (walk == EACH_PROBLEM) {
      visit(&suite, (Variant){.kit = *kit}, "", problem->name, CPU_BASELINE);
    }
    FOR_ROWS(impl, problem->impls, walk == EACH_IMPL ? problem->impl_count : 0) {
      visit(&suite, (Variant){*kit, .impl = impl}, problem->name, impl->name, impl->needs);
    }
  }
  if (suite.run + suite.skipped == 0) {
    fprintf(stderr, "%s: no such row; --list names them\n", argv[0]);
    return 2;
  }
  return suite.failed > 0 ? 1 : suite.run == 0 ? EXIT_SKIPPED : 0;
}
