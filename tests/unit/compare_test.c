// Pairs of runs on a simulated machine, whose speed also differs from one run to the next.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "commands/compare/comparison.h"
#include "support/machine.h"

enum { PAIRS = 100, IMPLS = 5, SHAPES = 4 };

typedef struct Version {
  size_t edited;    // the first this many implementations...
  double factor;    // ...take this many times as long
  bool announced;   // and have other digests
  double all_alike; // a factor on every row
} Version;

static Results simulated_run(Version version) {
  const double speed = version.all_alike * exp(0.12 * normal());
  Outline outline = {.name = "p", .limits = LIMITS, .timing_shape = "0"};
  for (size_t i = 0; i < IMPLS; i++) {
    APPEND(outline.impls,
           (Entry){.name = format("%zu", i),
                   .source_digest = i < version.edited && version.announced ? "new" : "old"});
  }
  Cells cells = {0};
  for (uint32_t shape = 0; shape < SHAPES; shape++) {
    APPEND(outline.shapes, (Entry){.name = format("%u", shape)});
    for (size_t i = 0; i < IMPLS; i++) {
      const double luck = exp(0.03 * normal());
      APPEND(cells, simulated(5 * speed * luck * (i < version.edited ? version.factor : 1),
                              shape == 0 ? 24 : PASSES));
      cells.items[cells.count - 1]->batch = shape;
    }
  }
  boot();
  sample_in_a_study(cells);
  Results results = {0};
  APPEND(results.outlines, outline);
  for (size_t i = 0; i < cells.count; i++) {
    results_add(&results, (Key){.kind = KIND_PROGRAM,
                                .problem = "p",
                                .impl = outline.impls.items[i % IMPLS].name,
                                .shape = outline.shapes.items[i / IMPLS].name})
        ->record = cells.items[i]->record;
  }
  return results;
}

// The percentages of rows that are called slower among the edited, and changed among the others.
typedef struct Calls {
  double found;
  double false_alarms;
} Calls;

static Calls calls_against(Version version) {
  Calls calls = {0};
  for (size_t pair = 0; pair < PAIRS; pair++) {
    Arena temporary;
    arena_begin(&temporary);
    const Results old_run = simulated_run((Version){.all_alike = 1});
    const Results new_run = simulated_run(version);
    const Changes changes = find_changes(&old_run, &new_run);
    assert_int_equal(changes.times.count, IMPLS * SHAPES);
    FOR_EACH(change, changes.times) {
      if (change->style < version.edited) {
        calls.found += same_text(direction_of(change), "slower");
      } else {
        calls.false_alarms += direction_of(change) != NULL;
      }
    }
    arena_end(&temporary);
  }
  calls.found *= 100 / (double)(LARGER(version.edited, 1) * PAIRS * SHAPES);
  calls.false_alarms *= 100 / (double)(LARGER(IMPLS - version.edited, 1) * PAIRS * SHAPES);
  print_message("found %.1f%%, false alarms %.1f%%\n", calls.found, calls.false_alarms);
  return calls;
}

static void one_build_shows_no_change(void **state) {
  (void)state;
  assert_true(calls_against((Version){.all_alike = 1}).false_alarms <= 5);
}

static void a_machine_that_slowed_is_no_change_of_the_code(void **state) {
  (void)state;
  assert_true(calls_against((Version){.all_alike = 1.8}).false_alarms <= 5);
}

static void twice_as_slow_is_found_whatever_the_digest_says(void **state) {
  (void)state;
  for (int announced = 0; announced < 2; announced++) {
    const Calls calls =
        calls_against((Version){.edited = 1, .factor = 2, .announced = announced, .all_alike = 1});
    assert_true(calls.found >= 90);
    assert_true(calls.false_alarms <= 5);
  }
}

// With no row left to vouch for the machine, it must not be taken for drift.
static void a_change_to_every_row_is_found(void **state) {
  (void)state;
  assert_true(
      calls_against((Version){.edited = IMPLS, .factor = 4, .announced = true, .all_alike = 1})
          .found >= 90);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_build_shows_no_change),
      cmocka_unit_test(a_machine_that_slowed_is_no_change_of_the_code),
      cmocka_unit_test(twice_as_slow_is_found_whatever_the_digest_says),
      cmocka_unit_test(a_change_to_every_row_is_found),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
