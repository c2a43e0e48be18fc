// What verify found, for a person.
#include <math.h>
#include <string.h>

#include "commands/verify/parts.h"

static const char *show_time(const Cell *worst) {
  if (!record_is_timed(&worst->record)) {
    return worst->last.stop == STOP_MEMORY ? "" : show_cell_time(worst);
  }
  return show_time_estimate(median_estimate(worst->record.ms));
}

// Of the memory where that fails it or is the nearer, and otherwise of the time.
static const char *show_margin(const SuiteResult *suite) {
  const Cell *const worst = suite->decisive;
  const double time = cell_ms(worst) / worst->rules.limits.cpu_ms;
  const Cell *const largest = nearest_memory_limit(suite->results);
  const double memory =
      (double)record_peak_kib(&largest->record) / (double)largest->rules.limits.memory_kib;
  const bool of_memory =
      suite->verdict == VERDICT_MLE || (time < 1 && memory > time && memory > 0.5);
  const double share = of_memory ? memory : time;
  if (worst->last.stop != STOP_NONE && share <= 1) {
    return of_memory ? "out of memory" : "";
  }
  const bool has_factor = time_factor_of(worst->task, worst->program) != 1;
  const char *const limit =
      has_factor ? format(" %s", show_duration(worst->rules.limits.cpu_ms)) : "";
  return format("%s%s× %s%s", worst->last.stop != STOP_NONE ? "at least " : "",
                show_number(fmax(share, 1 / share)), share > 1 ? "over" : "under",
                of_memory ? ", in memory" : limit);
}

static const char *status_word(const SuiteResult *suite) {
  if (is_unconfirmed(suite)) {
    return "unconfirmed";
  }
  if (suite->as_expected) {
    return "";
  }
  return is_too_close(suite) ? "too close" : "FAIL";
}

static Words row_of(const SuiteResult *suite) {
  const char *const expected = suite->program->impl.expected.name;
  const Cell *const worst = suite->decisive;
  const Words verdict = WORDS(suite->program->name, expected != NULL ? expected : "",
                              verdict_word(suite), worst != NULL ? test_title(worst->test) : "");
  if (!has_time(suite)) {
    return WORDS_AND(verdict, "", "", "", status_word(suite));
  }
  return WORDS_AND(verdict, mark_if_remembered(show_time(worst), worst),
                   show_kib(highest_peak_kib(suite->results)), show_margin(suite),
                   status_word(suite));
}

static void print_refusals(const char *title, const char *prefix, Words refusals) {
  enum { SHOWN_INPUTS = 20 };
  for (size_t i = 0; i < SMALLER(refusals.count, SHOWN_INPUTS); i++) {
    printf("%s: invalid input %s%s\n", title, prefix, refusals.items[i]);
  }
  if (refusals.count > SHOWN_INPUTS) {
    printf("%s: %zu more inputs are invalid. --json lists them all.\n", title,
           refusals.count - SHOWN_INPUTS);
  }
}

static void print_invalid_inputs(const Verification *verification, const char *prefix) {
  const InputCheck *const inputs = &verification->inputs;
  print_refusals("Warning", prefix, inputs->tolerated);
  print_refusals("FAIL", prefix, inputs->refused);
  FOR_EVERY(name, inputs->accepted) {
    printf("FAIL: %s%s should be invalid, but no validator refuses it.\n", prefix, name);
  }
  if (inputs->unchecked.count + verification->task->unchecked.count > 0) {
    printf("Unconfirmed: the inputs of %s, because a %s could not run.\n",
           verification->task->outline.name,
           inputs->unchecked.count > 0 ? "validator" : "generator");
  }
}

static Words skipped_for(const Verification *verification, const char *why, const char *prefix) {
  Words names = {0};
  FOR_EACH(suite, verification->suites) {
    if (is_skipped(suite) && same_text(explain_suite(suite), why)) {
      APPEND(names, format("%s%s", prefix, suite->program->name));
    }
  }
  return names;
}

// `prefix` goes before the name of each solution.
static void print_exceptions(const Verification *verification, const char *prefix) {
  enum { SHOWN_LINES = 12 };
  Words reasons = {0};
  print_invalid_inputs(verification, prefix);
  FOR_EACH(suite, verification->suites) {
    const Program *const program = suite->program;
    const char *const why = explain_suite(suite);
    const bool long_why = strchr(why, '\n') != NULL;
    if (is_skipped(suite) && !words_contain(reasons, why)) {
      printf("Skipped %s: %s.\n", join(skipped_for(verification, why, prefix), ", "), why);
      APPEND(reasons, why);
    } else if (!suite->as_expected) {
      printf("%s %s%s %s: %s\n", is_too_close(suite) ? "Too close to call:" : "FAIL:", prefix,
             program->name, describe_surprise(suite), long_why ? "" : printable(why));
      print_indented(long_why ? why : "", SHOWN_LINES);
    }
    if (suite->doubt != NULL && suite->decisive != NULL) {
      printf("Unconfirmed: %s%s: %s.\n", prefix, program->name, printable(suite->doubt));
    }
    if (suite->lacks_tests) {
      printf("Unconfirmed: %s%s is %s on these tests, and may need the others to be %s.\n", prefix,
             program->name, verdict_word(suite), program->impl.expected.name);
    }
    if (suite->decisive != NULL && program->impl.expected.unapplied.count > 0) {
      printf("Unconfirmed: %s%s, because headroom did not apply %s.\n", prefix, program->name,
             printable(join(program->impl.expected.unapplied, "; nor ")));
    }
  }
}

static void print_solutions(Verifications all, bool named) {
  const Words heading = WORDS("solution", "expected", "verdict", "worst test",
                              ">time (95% interval)", ">memory", ">against the limit", "");
  Table table = {0};
  APPEND(table, named ? words_joined(WORDS("problem"), heading) : heading);
  bool rough = false;
  bool remembered = false;
  FOR_EACH(verification, FILTER(Verifications, each, all, !lacks_data(each.task))) {
    FOR_EACH(suite, verification->suites) {
      const Words row = row_of(suite);
      APPEND(table, named ? words_joined(WORDS(verification->task->outline.name), row) : row);
      rough = rough || strstr(row.items[4], ROUGH_MARK) != NULL;
      remembered = remembered || count_reused(suite) > 0;
    }
  }
  if (table.count == 1 && ANY(each, all, lacks_data(each.task))) {
    return;
  }
  table_print(&table, stdout);
  if (rough) {
    puts(ROUGH_MARK " marks a time from fewer than six runs, which were enough for the verdict.");
  }
  if (remembered) {
    puts(REMEMBERED_LEGEND);
  }
  puts("");
}

static void print_totals(Verifications all) {
  size_t total = 0;
  size_t skipped = 0;
  size_t surprising = 0;
  size_t unconfirmed = 0;
  FOR_EACH(verification, all) {
    FOR_EACH(suite, verification->suites) {
      total++;
      skipped += is_skipped(suite);
      surprising += !suite->as_expected;
      unconfirmed += is_unconfirmed(suite) && !is_skipped(suite);
    }
  }
  printf("%zu as expected, %zu not, %zu skipped%s\n", total - surprising - skipped - unconfirmed,
         surprising, skipped, unconfirmed > 0 ? format(", %zu unconfirmed", unconfirmed) : "");
}

static void print_missing_data(Verifications all) {
  MissingData missing = {0};
  FOR_EACH(each, all) {
    add_missing_data(&missing, each->task, each->suites.count);
  }
  FOR_EVERY(line, describe_all_missing_data(missing)) {
    puts(line);
  }
}

// With `named`, each row and each remark says which problem it is of.
static void print_findings(Verifications all, bool named) {
  print_solutions(all, named);
  FOR_EACH(each, all) {
    print_run_table(each);
  }
  FOR_EACH(each, all) {
    print_subtasks(each, named ? format("%s/", each->task->outline.name) : "");
  }
  FOR_EACH(each, all) {
    print_notes(named ? notes_with_name(&each->task->outline, verification_notes(each))
                      : verification_notes(each));
  }
  FOR_EACH(each, all) {
    print_exceptions(each, named ? format("%s/", each->task->outline.name) : "");
  }
  print_missing_data(all);
  print_totals(all);
}

void print_verifications_together(Verifications all, Words errors) {
  if (all.count > 0) {
    printf("%zu problem%s, each within its own limits.\n%s\n\n", all.count,
           all.count > 1 ? "s" : "",
           describe_instruments(&all.items->task->outline,
                                judge_rules(all.items->task->outline.limits, 1)));
    print_findings(all, true);
  } else if (errors.count == 0) {
    print_totals(all);
  }
  FOR_EVERY(error, errors) {
    puts(error);
  }
}

static void print_verification(Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  printf("%s, %s: %s test%s, within %s and %s.\n%s\n\n", outline->name, outline->summary,
         show_count(most_tests(verification)), most_tests(verification) == 1 ? "" : "s",
         show_duration(outline->limits.cpu_ms), show_kib(outline->limits.memory_kib),
         describe_instruments(outline, judge_rules(outline->limits, 1)));
  print_findings((Verifications){.items = verification, .count = 1}, false);
}

void print_verifications(Verifications all) {
  FOR_EACH(verification, all) {
    fputs(verification > all.items ? "\n" : "", stdout);
    print_verification(verification);
  }
  print_answers(all);
}
