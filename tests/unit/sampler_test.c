// The sampler on a simulated machine.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "report/results/results.h"
#include "support/machine.h"

enum { RUNS = 2000 };

// What a program of 1 ms would take at a moment of this run chosen at random.
static double true_median(void) {
  Samples times = {0};
  const double drift = machine.drift;
  const double length_ms = machine.now_ms;
  while (times.count < 1000) {
    boot();
    machine.drift = drift;
    const double moment_ms = uniform() * length_ms;
    machine.now_ms = machine.spell_ends_ms = moment_ms;
    APPEND(times, slowness());
  }
  return median(times);
}

static bool covers(Estimate estimate, double truth) {
  assert_false(estimate.rough);
  return estimate.low <= truth && truth <= estimate.high;
}

static void assert_coverage(const char *what, size_t covered, size_t total) {
  print_message("%s: covered %.1f%% of %zu\n", what, 100.0 * (double)covered / (double)total,
                total);
  assert_true(100 * covered >= 94 * total);
}

static void intervals_of_a_study_cover_the_truth(void **state) {
  (void)state;
  for (size_t quota = PASSES; quota <= ROUNDS; quota *= 2) {
    size_t ratios = 0;
    size_t times = 0;
    for (size_t run = 0; run < RUNS; run++) {
      Arena temporary;
      arena_begin(&temporary);
      boot();
      Cells pair = {0};
      APPEND(pair, simulated(30, quota));
      APPEND(pair, simulated(10, ROUNDS));
      sample_in_a_study(pair);
      ratios += covers(record_ratio(&pair.items[0]->record, &pair.items[1]->record), 3);
      times += covers(record_time(&pair.items[0]->record), 30 * true_median());
      arena_end(&temporary);
    }
    assert_coverage(format("a ratio from %zu rounds", quota), ratios, RUNS);
    assert_coverage(format("a time from %zu rounds", quota), times, RUNS);
  }
}

typedef struct Outcomes {
  size_t covered;
  size_t covered_unpaid; // by an interval that ignores the looks
  size_t alarms;
  size_t pairs;
} Outcomes;

static Outcomes ask_about_the_line(double truth) {
  Outcomes outcomes = {0};
  for (size_t run = 0; run < RUNS; run++) {
    Arena temporary;
    arena_begin(&temporary);
    boot();
    const Samples ratios = sample_ratio(simulated(3 * truth, 0), simulated(3, 0), 1.1,
                                        random_next(&machine.random), 0);
    outcomes.covered += covers(sequential_estimate(ratios), truth);
    outcomes.covered_unpaid += covers(median_estimate(ratios), truth);
    outcomes.alarms += test_ratio(ratios, 1.1) == RATIO_ABOVE;
    outcomes.pairs += ratios.count;
    arena_end(&temporary);
  }
  assert_coverage(format("a ratio of %g, stopped early", truth), outcomes.covered, RUNS);
  return outcomes;
}

static void stopping_early_is_paid_for(void **state) {
  (void)state;
  const Outcomes twins = ask_about_the_line(1);
  assert_int_equal(twins.alarms, 0);
  assert_true(twins.pairs < 12 * RUNS);
  assert_true(100 * ask_about_the_line(1.2).alarms >= 99 * RUNS);
  ask_about_the_line(1.08);
  ask_about_the_line(1.12);
  // On the line, stopping favours exactly the intervals that miss.
  assert_true(100 * ask_about_the_line(1.1).covered_unpaid < 90 * RUNS);
}

static Cells asked_to_fit(const double *ms, size_t count) {
  Cells *const cases = NEW(Cells, {0});
  for (size_t i = 0; i < count; i++) {
    APPEND(*cases, simulated(ms[i], 0));
    cases->items[i]->question = until_verdict;
    cases->items[i]->peers = cases;
  }
  return *cases;
}

static void an_interval_covers_too_where_a_verdict_set_the_count(void **state) {
  (void)state;
  size_t covered = 0;
  size_t total = 0;
  while (total < RUNS) {
    Arena temporary;
    arena_begin(&temporary);
    boot();
    const double ms = LIMITS.cpu_ms * (0.65 + 0.5 * uniform());
    const Cells cases = asked_to_fit(&ms, 1);
    sample_in_a_study(cases);
    const Estimate time = record_time(&cases.items[0]->record);
    total += !time.rough;
    covered += !time.rough && covers(time, ms * true_median());
    arena_end(&temporary);
  }
  assert_coverage("a time near the limit", covered, total);
}

// The context lists its times, and the last goes on for ever.
static Trial run_scripted(const Cell *cell) {
  const Samples *const script = cell->context;
  machine.runs++;
  return (Trial){.ms = script->items[SMALLER(cell->record.ms.count, script->count - 1)],
                 .peak_kib = 1000};
}

#define SCRIPT(...) \
  { .items = (double[]){__VA_ARGS__}, .count = sizeof((double[]){__VA_ARGS__}) / sizeof(double) }

static void assert_settled(Samples first, Samples second, Verdict verdict, size_t runs) {
  const Cells cases = asked_to_fit((const double[]){0, 0}, 2);
  cases.items[0]->instrument = cases.items[1]->instrument = run_scripted;
  cases.items[0]->context = &first;
  cases.items[1]->context = &second;
  boot();
  sample_seeded(cases, 0);
  assert_int_equal(worst_verdict(cases), verdict);
  assert_int_equal(machine.runs, runs);
}

static void once_one_test_is_too_slow_no_other_is_repeated(void **state) {
  (void)state;
  const Cells cases = asked_to_fit((const double[]){0, 0}, 2);
  cases.items[0]->instrument = cases.items[1]->instrument = run_scripted;
  cases.items[0]->context = &(Samples)SCRIPT(1100);
  cases.items[1]->context = &(Samples)SCRIPT(1300);
  boot();
  sample_seeded((Cells){.items = cases.items, .count = 1}, 0);
  assert_int_equal(machine.runs, 3);
  sample_seeded(cases, 0);
  assert_int_equal(machine.runs, 3 + 1);
}

static void only_runs_that_could_change_the_verdict_are_repeated(void **state) {
  (void)state;
  const Samples quick = SCRIPT(10);
  assert_settled((Samples)SCRIPT(450), quick, VERDICT_AC, 1 + 1);
  assert_settled((Samples)SCRIPT(600), quick, VERDICT_AC, 3 + 1);
  assert_settled((Samples)SCRIPT(900), (Samples)SCRIPT(800), VERDICT_AC, 3 + 1);
  assert_settled((Samples)SCRIPT(1100), quick, VERDICT_TLE, 3 + 1);
  // Too near, or too scattered, for three runs.
  assert_settled((Samples)SCRIPT(970), quick, VERDICT_AC, 6 + 1);
  assert_settled((Samples)SCRIPT(1100, 1200), quick, VERDICT_TLE, 6 + 1);
  assert_settled((Samples)SCRIPT(2400), (Samples)SCRIPT(2300), VERDICT_TLE, 2 + 1);
  assert_settled((Samples)SCRIPT(950, 1050, 950, 1050, 990), quick, VERDICT_BORDERLINE, 12 + 1);
  // One stall condemns nothing.
  assert_settled((Samples)SCRIPT(2100, 100), quick, VERDICT_AC, 7 + 1);
}

static void samples_are_spread_over_every_pass_and_have_partners(void **state) {
  (void)state;
  Cells cells = {0};
  for (size_t quota = PASSES; quota <= ROUNDS; quota *= 2) {
    APPEND(cells, simulated(1, quota));
  }
  sample_seeded(cells, ROUNDS);
  FOR_EVERY(cell, cells) {
    const Record *const record = &cell->record;
    assert_int_equal(record->ms.count, cell->quota);
    for (size_t i = 0; i < cell->quota; i++) {
      assert_int_equal(record->passes.items[i], i * PASSES / cell->quota);
    }
    assert_int_equal(paired_ratios(&cells.items[0]->record, record).count, PASSES);
  }
  assert_true(record_ratio(&sampled(simulated(1, 5))->record, &cells.items[3]->record).rough);
}

// Of eight shapes, the first takes `factor` times as long as the others.
static size_t runs_that_name_one_worst_shape(double factor, size_t runs) {
  size_t named = 0;
  for (size_t run = 0; run < runs; run++) {
    Arena temporary;
    arena_begin(&temporary);
    Outline outline = {.name = "p", .limits = LIMITS};
    Results results = {0};
    Cells shapes = {0};
    boot();
    while (shapes.count < 8) {
      APPEND(outline.shapes, (Entry){.name = format("%zu", shapes.count)});
      APPEND(shapes, simulated(shapes.count == 0 ? 10 * factor : 10, 24));
    }
    sample_in_a_study(shapes);
    for (size_t i = 0; i < 8; i++) {
      results_add(&results, (Key){.kind = KIND_PROGRAM,
                                  .problem = "p",
                                  .impl = "i",
                                  .shape = outline.shapes.items[i].name})
          ->record = shapes.items[i]->record;
    }
    const OverallResult overall = overall_result_of((View){&results, &outline}, "i", NULL);
    named += worst_shapes(&overall).count == 1;
    arena_end(&temporary);
  }
  return named;
}

static void equal_shapes_have_no_worst(void **state) {
  (void)state;
  assert_true(runs_that_name_one_worst_shape(1, 200) <= 2);
  assert_true(runs_that_name_one_worst_shape(1.3, 200) >= 196);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(intervals_of_a_study_cover_the_truth),
      cmocka_unit_test(stopping_early_is_paid_for),
      cmocka_unit_test(an_interval_covers_too_where_a_verdict_set_the_count),
      cmocka_unit_test(once_one_test_is_too_slow_no_other_is_repeated),
      cmocka_unit_test(only_runs_that_could_change_the_verdict_are_repeated),
      cmocka_unit_test(samples_are_spread_over_every_pass_and_have_partners),
      cmocka_unit_test(equal_shapes_have_no_worst),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
