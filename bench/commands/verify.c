#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"
#include "base/table.h"
#include "commands/command.h"
#include "commands/names.h"
#include "problem/cases.h"
#include "problem/pairs.h"
#include "process/runner.h"

// What became of one implementation, over all its readers and cases.
typedef struct Tally {
  const Kit *kit;
  const Impl *impl;
  size_t passed;
  size_t skipped;
  Words failures;
} Tally;

typedef LIST_OF(Tally) Tallies;

static Cases built_in_cases(const Kit *kit, const Impl *impl) {
  Cases cases = cases_of_examples(kit);
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    APPEND(cases, case_of_shape(kit, shape, impl_checked_length(kit->problem, impl), DEFAULT_SEED));
  }
  return cases;
}

static bool worth_waiting_for(const Impl *impl, const Case *test) {
  return impl_serves(impl, test->length) &&
         (impl->checked_length == 0 || test->length <= 4 * impl->checked_length);
}

static void check(Tally *tally, Pair pair, const Case *test) {
  if (!pair_available(pair) || !worth_waiting_for(pair.impl, test)) {
    tally->skipped++;
    return;
  }
  const Command command = pair_command(pair, test->path);
  const Run run = run_measured(&command, (RunLimits){0});
  if (run_answered(&run, test->answer)) {
    tally->passed++;
  } else {
    APPEND(tally->failures, format("%s %s on %s: %s", pair.kit->problem->name, pair_name(pair),
                                   test->name, describe_wrong_run(&run, test->answer)));
  }
}

static void verify_problem(Tallies *tallies, const Kit *kit, const char *folder) {
  const Problem *const problem = kit->problem;
  const Cases given = folder != NULL ? cases_of_folder(kit, folder) : (Cases){0};
  progress_stage(format("verifying %s", problem->name), 1);
  for (size_t i = 0; i < problem->impl_count; i++) {
    Tally tally = {kit, .impl = &problem->impls[i]};
    const Cases cases = folder != NULL ? given : built_in_cases(kit, tally.impl);
    for (size_t j = 0; j < reader_count; j++) {
      FOR_EACH(test, cases) {
        check(&tally, (Pair){kit, tally.impl, &readers[j]}, test);
      }
      progress_step(i * reader_count + j + 1, problem->impl_count * reader_count);
    }
    APPEND(*tallies, tally);
  }
  cases_discard();
}

static void print_tallies(Tallies tallies) {
  enum { SHOWN = 3 };
  Table table = {0};
  TABLE_ROW(table, "problem", "implementation", ">passed", ">failed", ">skipped");
  size_t totals[3] = {0};
  FOR_EACH(tally, tallies) {
    for (size_t i = 0; i < tally->failures.count && i < SHOWN; i++) {
      printf("FAIL: %s\n", tally->failures.items[i]);
    }
    TABLE_ROW(table, tally->kit->problem->name, tally->impl->name, format("%zu", tally->passed),
              format("%zu", tally->failures.count), format("%zu", tally->skipped));
    totals[0] += tally->passed;
    totals[1] += tally->failures.count;
    totals[2] += tally->skipped;
  }
  table_print(&table, stdout);
  if (totals[2] > 0) {
    puts("Skipped: pairs that this CPU cannot run, and tests too large for an implementation.");
  }
  printf("%zu passed, %zu failed, %zu skipped\n", totals[0], totals[1], totals[2]);
}

static void print_tallies_json(Tallies tallies) {
  json_t *const rows = json_array();
  FOR_EACH(tally, tallies) {
    json_t *const failures = json_array();
    FOR_EACH(failure, tally->failures) {
      json_array_append_new(failures, json_text(*failure));
    }
    json_array_append_new(rows,
                          json_pack("{ss ss sI sI so}", "problem", tally->kit->problem->name,
                                    "impl", tally->impl->name, "passed", (json_int_t)tally->passed,
                                    "skipped", (json_int_t)tally->skipped, "failures", failures));
  }
  fputs(json_finish(json_pack("{so}", "impls", rows)), stdout);
}

// The folder of one problem's tests: a subfolder of its name, or with PROBLEM given, DIR itself.
static const char *tests_folder(const char *folder, const Kit *kit, bool named) {
  const char *const subfolder = path_join(folder, kit->problem->name);
  return is_folder(subfolder) ? subfolder : named ? folder : NULL;
}

static ExitCode run_verify(const Invocation *invocation) {
  const bool named = invocation->operands.count > 0;
  const Kits selected = select_kits(named ? invocation->operands.items[0] : NULL);
  const char *const tests = option_text(invocation, "tests", NULL);
  Tallies tallies = {0};
  progress_begin((double)selected.count);
  FOR_EACH(kit, selected) {
    const char *const folder = tests != NULL ? tests_folder(tests, *kit, named) : NULL;
    if (tests == NULL || folder != NULL) {
      verify_problem(&tallies, *kit, folder);
    }
  }
  progress_clear();
  if (tallies.count == 0) {
    fail(EXIT_TROUBLE,
         "%s has no subfolder named after a problem; say whose tests it holds, as in "
         "'headroom verify PROBLEM --tests DIR'",
         tests);
  }
  (option_given(invocation, "json") ? print_tallies_json : print_tallies)(tallies);
  FOR_EACH(tally, tallies) {
    if (tally->failures.count > 0) {
      return EXIT_CHECK_FAILED;
    }
  }
  return EXIT_FINE;
}

const Subcommand verify_command = {
    .name = "verify",
    .operands = "[PROBLEM]",
    .max_operands = 1,
    .summary = "Check every pair on the examples and max-size shapes, or on a folder of tests",
    .example = "headroom verify profit --tests my-tests",
    .options = {{"tests", "DIR",
                 "NAME.in with NAME.out, .ok or .ans; or a subfolder for each problem"},
                JSON_OPTION},
    .run = run_verify,
};
