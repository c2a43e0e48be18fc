// A package's solutions, each beside the verdict that is expected of it.
#include <math.h>

#include "measure/describe.h"
#include "verify/verify.h"

// A slowest test gets the runs for an interval only if they take less than this.
static const double INTERVAL_BUDGET_MS = 3000;

Verification verify_solutions(Task *task, Cases tests) {
  Verification verification = {task, run_all_suites(task, tests, 0.8), tests.count};
  Subjects quoted = {0};
  FOR_EACH(suite, verification.suites) {
    Subject *const slowest = suite->decisive;
    if (slowest != NULL && record_is_timed(&slowest->record) &&
        subject_ms(slowest) * (double)INTERVAL_SAMPLES <= INTERVAL_BUDGET_MS) {
      slowest->quota = LARGER(slowest->quota, INTERVAL_SAMPLES);
      APPEND(quoted, slowest);
    }
  }
  progress_stage("timing each on its slowest test, in turn", 1);
  sample(quoted, (Plan){.shows_progress = true});
  FOR_EACH(suite, verification.suites) {
    if (suite->decisive != NULL) { // those runs may have opened the question again
      sample(suite->results, (Plan){0});
      const SuiteResult again = conclude_suite(suite->program, suite->results);
      *suite = again.verdict != suite->verdict ? again : *suite;
    }
  }
  progress_clear();
  return verification;
}

static bool is_skipped(const SuiteResult *suite) { return suite->program->impl.unavailable; }

static const char *verdict_word(const SuiteResult *suite) {
  return is_skipped(suite) ? "skipped" : verdict_name(suite->verdict);
}

static bool is_too_close(const SuiteResult *suite) {
  return !suite->as_expected && suite->verdict == VERDICT_BORDERLINE;
}

ExitCode verification_code(const Verification *verification) {
  ExitCode code = EXIT_FINE;
  FOR_EACH(suite, verification->suites) {
    if (!suite->as_expected && !is_too_close(suite)) {
      return EXIT_CHECK_FAILED;
    }
    code = is_too_close(suite) ? EXIT_TOO_CLOSE : code;
  }
  return code;
}

static bool has_time(const SuiteResult *suite) {
  return suite->decisive != NULL && suite->verdict < VERDICT_WA;
}

static const char *time_cell(const Subject *worst) {
  if (!record_is_timed(&worst->record)) {
    return worst->last.stop == STOP_MEMORY ? "" : show_subject_time(worst);
  }
  const Estimate time = median_estimate(worst->record.ms);
  return time.rough ? format("%s" ROUGH_MARK, show_duration(time.value))
                    : format("%s (%s to %s)", show_duration(time.value), show_duration(time.low),
                             show_duration(time.high));
}

// Of the memory where that fails it or is the nearer, and otherwise of the time.
static const char *margin_cell(const SuiteResult *suite, Limits limits) {
  const Subject *const worst = suite->decisive;
  const double memory = (double)highest_peak_kib(suite->results) / (double)limits.memory_kib;
  const double time = subject_ms(worst) / limits.cpu_ms;
  const bool of_memory =
      suite->verdict == VERDICT_MLE || (time < 1 && memory > time && memory > 0.5);
  const double share = of_memory ? memory : time;
  if (worst->last.stop != STOP_NONE && share <= 1) {
    return of_memory ? "out of memory" : "";
  }
  return format("%s%s× %s%s", worst->last.stop != STOP_NONE ? "at least " : "",
                show_number(fmax(share, 1 / share)), share > 1 ? "over" : "under",
                of_memory ? ", in memory" : "");
}

static Words row_of(const SuiteResult *suite, Limits limits) {
  const Program *const program = suite->program;
  const char *const expected = program->impl.expected.name;
  const Subject *const worst = suite->decisive;
  const bool timed = has_time(suite);
  return WORDS(program->name, expected != NULL ? expected : "", verdict_word(suite),
               worst != NULL ? worst->test->name : "", timed ? time_cell(worst) : "",
               timed ? show_kib(highest_peak_kib(suite->results)) : "",
               timed ? margin_cell(suite, limits) : "",
               suite->as_expected    ? ""
               : is_too_close(suite) ? "too close"
                                     : "FAIL");
}

// What became of it, as a clause.
static const char *explanation(const SuiteResult *suite) {
  const Program *const program = suite->program;
  const Subject *const worst = suite->decisive;
  if (worst == NULL) {
    return is_skipped(suite) ? program->impl.needs : program->build_error;
  }
  if (suite->verdict == VERDICT_AC) {
    return "it passes every test";
  }
  return format("on %s it %s", worst->test->name,
                trial_stalled(&worst->last, worst->rules) ? describe_stall(&worst->last)
                : record_failed(&worst->record) || worst->last.refused_memory
                    ? worst->last.complaint
                    : format("takes %s and %s", show_subject_time(worst),
                             show_kib(record_peak_kib(&worst->record))));
}

static Words remarks(const Verification *verification) {
  Words notes = words_joined(verification->task->outline.notes, (Words){0});
  Words cut_short = {0};
  FOR_EACH(suite, verification->suites) {
    notes = words_joined(notes, remarks_on(suite->program, suite->results));
    if (suite->results.count > 0 && suite->results.count < verification->tests) {
      APPEND(cut_short, format("%s (%zu)", suite->program->name, suite->results.count));
    }
  }
  if (cut_short.count > 0) {
    APPEND(notes, format("These met only some of the tests, once past a limit: %s.",
                         join(cut_short, ", ")));
  }
  return notes;
}

static void print_exceptions(const Verification *verification) {
  enum { SHOWN_LINES = 12 };
  FOR_EACH(suite, verification->suites) {
    const Program *const program = suite->program;
    const Words lines = split(explanation(suite), "\n");
    if (is_skipped(suite)) {
      printf("Skipped %s: %s.\n", program->name, program->impl.needs);
    } else if (!suite->as_expected) {
      printf(
          "%s %s is %s%s: %s\n",
          is_too_close(suite) ? "Too close to call:" : "FAIL:", program->name, verdict_word(suite),
          program->impl.expected.name != NULL ? format(", expected %s", program->impl.expected.name)
                                              : "",
          lines.count == 1 ? printable(lines.items[0]) : "");
      for (size_t i = 0; lines.count > 1 && i < SMALLER(lines.count, SHOWN_LINES); i++) {
        printf("  %s\n", printable(lines.items[i]));
      }
    }
  }
}

void print_verification(const Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  printf("%s, %s: %s test%s, within %s and %s.\n%s\n\n", outline->name, outline->summary,
         show_count(verification->tests), verification->tests == 1 ? "" : "s",
         show_duration(outline->limits.cpu_ms), show_kib(outline->limits.memory_kib),
         describe_instruments(judge_rules(outline->limits, 1)));
  Table table = {0};
  TABLE_ROW(table, "solution", "expected", "verdict", "worst test", ">time (95% interval)",
            ">memory", ">against the limit", "");
  size_t skipped = 0;
  size_t surprising = 0;
  bool rough = false;
  FOR_EACH(suite, verification->suites) {
    APPEND(table, row_of(suite, outline->limits));
    skipped += is_skipped(suite);
    surprising += !suite->as_expected;
    rough = rough || ends_with(table.items[table.count - 1].items[4], ROUGH_MARK);
  }
  table_print(&table, stdout);
  printf("%s\n", rough ? ROUGH_MARK " from fewer than six runs: they settle its verdict.\n" : "");
  const Words notes = remarks(verification);
  FOR_EVERY(note, notes) {
    printf("Note: %s\n", printable(note));
  }
  print_exceptions(verification);
  printf("%zu as expected, %zu not, %zu skipped\n", table.count - 1 - surprising - skipped,
         surprising, skipped);
}

static json_t *solution_json(const SuiteResult *suite) {
  const Subject *const worst = suite->decisive;
  const bool timed = has_time(suite);
  const Estimate time = timed && record_is_timed(&worst->record) ? median_estimate(worst->record.ms)
                                                                 : (Estimate){.rough = true};
  size_t runs = 0;
  FOR_EVERY(result, suite->results) {
    runs += LARGER(result->record.ms.count, 1);
  }
  return json_pack("{ss so ss so so sb so so so sb sI sI so}", "name", suite->program->name,
                   "expected", json_text(suite->program->impl.expected.name), "verdict",
                   verdict_word(suite), "cpu_ms", json_measure(timed ? subject_ms(worst) : NAN),
                   "peak_kib", json_count(highest_peak_kib(suite->results)), "as_expected",
                   suite->as_expected, "test", json_text(worst != NULL ? worst->test->name : NULL),
                   "low_ms", json_measure(time.rough ? NAN : time.low), "high_ms",
                   json_measure(time.rough ? NAN : time.high), "stopped",
                   worst != NULL && worst->last.stop != STOP_NONE, "tests_run",
                   (json_int_t)suite->results.count, "runs", (json_int_t)runs, "detail",
                   json_text(explanation(suite)));
}

void print_verification_json(const Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  JSON_ARRAY_OF(solutions, suite, verification->suites, solution_json(suite));
  fputs(
      json_finish(json_pack("{ss sb so sI so so}", "problem", outline->name, "passed",
                            verification_code(verification) == EXIT_FINE, "limits",
                            limits_json(outline->limits), "tests", (json_int_t)verification->tests,
                            "notes", json_texts(remarks(verification)), "solutions", solutions)),
      stdout);
}
