// What verify found, for a person and as JSON.
#include <math.h>
#include <string.h>

#include "commands/verify/verify.h"
#include "measure/describe.h"
#include "measure/score.h"

static const char *verdict_word(const SuiteResult *suite) {
  return is_skipped(suite) ? "skipped" : verdict_name(suite->verdict);
}

static bool has_time(const SuiteResult *suite) {
  return suite->decisive != NULL && !record_failed(&suite->decisive->record);
}

static size_t count_reused(const SuiteResult *suite) {
  return COUNT(result, suite->results, result->is_remembered);
}

static const char *time_cell(const Cell *worst) {
  if (!record_is_timed(&worst->record)) {
    return worst->last.stop == STOP_MEMORY ? "" : show_cell_time(worst);
  }
  return show_time_estimate(median_estimate(worst->record.ms));
}

// Of the memory where that fails it or is the nearer, and otherwise of the time.
static const char *margin_cell(const SuiteResult *suite) {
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
  return format("%s%s× %s%s", worst->last.stop != STOP_NONE ? "at least " : "",
                show_number(fmax(share, 1 / share)), share > 1 ? "over" : "under",
                of_memory ? ", in memory" : "");
}

static Words row_of(const SuiteResult *suite) {
  const Program *const program = suite->program;
  const char *const expected = program->impl.expected.name;
  const Cell *const worst = suite->decisive;
  const bool timed = has_time(suite);
  return WORDS(program->name, expected != NULL ? expected : "", verdict_word(suite),
               worst == NULL ? ""
               : worst->test->group == GROUP_MEDIUM
                   ? format("%s, N = %s", worst->test->name, show_count(worst->test->length))
                   : worst->test->name,
               timed ? mark_if_remembered(time_cell(worst), worst) : "",
               timed ? show_kib(highest_peak_kib(suite->results)) : "",
               timed ? margin_cell(suite) : "",
               is_unconfirmed(suite) ? "unconfirmed"
               : suite->as_expected  ? ""
               : is_too_close(suite) ? "too close"
                                     : "FAIL");
}

// What became of it, as a clause.
static const char *explanation(const SuiteResult *suite) {
  const Program *const program = suite->program;
  const Cell *const worst = suite->decisive;
  if (worst == NULL) {
    return !is_skipped(suite)                 ? program->build.error
           : program_skipped(program) != NULL ? program_skipped(program)
                                              : "every test is too large for it";
  }
  const char *const outcome = suite->verdict == VERDICT_AC
                                  ? "it passes every test"
                                  : format("on %s it %s", worst->test->name, describe_fault(worst));
  if (suite->broken_rule != NULL) {
    return format("%s; %s", suite->broken_rule, outcome);
  }
  const Expectation expected = program->impl.expected;
  const uint32_t permitted = permitted_on(expected, worst->test->name);
  return contradicts(worst) && permits(expected, suite->verdict) && expected.name != NULL
             ? format("%s, where %s%s is permitted",
                      suite->verdict == VERDICT_AC ? format("it passes %s", worst->test->name)
                                                   : outcome,
                      permitted != 0 ? "only " : "no verdict", name_verdicts(permitted))
             : outcome;
}

// What its package's own tools only warn of.
static Words cautions(const Task *task, const SuiteResult *suite) {
  const Expectation expected = suite->program->impl.expected;
  const char *const name = suite->program->name;
  Words notes = {0};
  const char *const missed = missed_margins(suite);
  if (missed != NULL && suite->as_expected) {
    APPEND(notes, format("%s is close to the time limit: %s.", name, missed));
  }
  if (suite->as_expected && suite->verdict == VERDICT_AC &&
      ANY(rule, expected.rules, rule.partial)) {
    APPEND(notes, format("%s is filed as partly right, but passes every test.", name));
  }
  const double score = total_score(task, suite);
  const double best = isfinite(score) ? task->subtasks.items[0]->points : INFINITY;
  if (suite->as_expected && must_pass(expected) && isfinite(best) &&
      !scores_between(score, best, best)) {
    APPEND(notes, format("%s scores %s, and the best score is %s.", name, show_points(score),
                         show_points(best)));
  }
  const Cell *const ignored =
      FIND(result, suite->results,
           is_ignored(result->test->subtask) && cell_verdict(result) > VERDICT_BORDERLINE);
  return WORDS_AND(notes,
                   ignored != NULL && must_pass(expected)
                       ? format("%s fails %s, which does not count.", name, ignored->test->name)
                       : NULL);
}

static size_t most_tests(const Verification *verification) {
  return HIGHEST(size_t, suite, verification->suites,
                 suite.program->impl.checked_length == 0 ? suite.tests.count : 0);
}

static Words remarks(const Verification *verification) {
  Words notes = words_joined(verification->task->outline.notes, verification->inputs.unchecked);
  Words cut_short = {0};
  FOR_EACH(suite, verification->suites) {
    APPEND_ALL(notes, remarks_on(suite->program, suite->results));
    APPEND_ALL(notes, cautions(verification->task, suite));
    if (suite->results.count > 0 && suite->results.count < suite->tests.count) {
      APPEND(cut_short, format("%s (%zu of %zu)", suite->program->name, suite->results.count,
                               suite->tests.count));
    }
  }
  add_list(&notes, "These exceeded a limit, so they were not run on every test", cut_short);
  return notes;
}

// The answers of one implementation, over all its readers and tests.
typedef struct Answers {
  const char *impl;
  const char *problem;
  size_t passed;
  size_t skipped;
  Words failures;
} Answers;

typedef LIST_OF(Answers) AnswersList;

static AnswersList count_answers(Verifications all) {
  AnswersList list = {0};
  FOR_EACH(verification, all) {
    const char *const problem = verification->task->outline.name;
    FOR_EACH(suite, verification->suites) {
      const Program *const program = suite->program;
      if (suite == verification->suites.items ||
          !same_text(program->impl.name, suite[-1].program->impl.name)) {
        APPEND(list, (Answers){program->impl.name, .problem = problem});
      }
      Answers *const answers = &list.items[list.count - 1];
      answers->skipped += suite->tests.count - suite->results.count;
      FOR_EVERY(result, suite->results) {
        if (!is_ignored(result->test->subtask) &&
            is_unexpected_failure(program->impl.expected, &result->record, result->rules.limits)) {
          APPEND(answers->failures, format("%s %s on %s: %s", problem, program->name,
                                           result->test->name, result->last.complaint));
        } else {
          ++*(result->record.status == STATUS_STOPPED ? &answers->skipped : &answers->passed);
        }
      }
    }
  }
  return list;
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

// "is WA, expected AC". Where the verdict is among those that are expected, a rule is what it
// broke.
static const char *describe_surprise(const SuiteResult *suite) {
  const char *const expected = suite->program->impl.expected.name;
  const char *const verdict = verdict_word(suite);
  if (expected == NULL) {
    return format("is %s", verdict);
  }
  return same_text(expected, "any") || words_contain(split_blanks(expected), verdict)
             ? format("is %s, but not in the way that its package asks", verdict)
             : format("is %s, expected %s", verdict, expected);
}

// `prefix` goes before the name of each solution.
static void print_exceptions(const Verification *verification, const char *prefix) {
  enum { SHOWN_LINES = 12 };
  Words reasons = {0};
  print_invalid_inputs(verification, prefix);
  FOR_EACH(suite, verification->suites) {
    const Program *const program = suite->program;
    const char *const why = explanation(suite);
    const bool long_why = strchr(why, '\n') != NULL;
    if (is_skipped(suite) && !words_contain(reasons, why)) {
      const Words alike = MAP_IF(Words, other, verification->suites,
                                 is_skipped(&other) && same_text(explanation(&other), why),
                                 format("%s%s", prefix, other.program->name));
      printf("Skipped %s: %s.\n", join(alike, ", "), why);
      APPEND(reasons, why);
    } else if (!suite->as_expected) {
      printf("%s %s%s %s: %s\n", is_too_close(suite) ? "Too close to call:" : "FAIL:", prefix,
             program->name, describe_surprise(suite), long_why ? "" : printable(why));
      print_indented(long_why ? why : "", SHOWN_LINES);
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

// With `named`, each row and each remark says which problem it is of.
static void print_table(Verifications all, bool named) {
  Table table = {0};
  APPEND(table, words_joined(WORDS(named ? "problem" : NULL),
                             WORDS("solution", "expected", "verdict", "worst test",
                                   ">time (95% interval)", ">memory", ">against the limit", "")));
  size_t skipped = 0;
  size_t surprising = 0;
  size_t unconfirmed = 0;
  bool rough = false;
  bool remembered = false;
  FOR_EACH(verification, all) {
    const Outline *const outline = &verification->task->outline;
    FOR_EACH(suite, verification->suites) {
      const Words row = row_of(suite);
      APPEND(table, words_joined(WORDS(named ? outline->name : NULL), row));
      skipped += is_skipped(suite);
      surprising += !suite->as_expected;
      unconfirmed += is_unconfirmed(suite) && !is_skipped(suite);
      rough = rough || strstr(row.items[4], ROUGH_MARK) != NULL;
      remembered = remembered || count_reused(suite) > 0;
    }
  }
  table_print(&table, stdout);
  if (rough) {
    puts(ROUGH_MARK " marks a time from fewer than six runs, which were enough for the verdict.");
  }
  if (remembered) {
    puts(REMEMBERED_LEGEND);
  }
  puts("");
  FOR_EACH(each, all) {
    if (each->request.fills_table && each->suites.count > 0) {
      printf(
          "The verdict and the time on each test of %s. A time far from the limit is of one run, "
          "beside other runs:\n",
          each->task->outline.name);
      const RunGrid grid = grid_of(each);
      print_grid(&grid);
    }
  }
  FOR_EACH(each, all) {
    print_subtasks(each, named ? format("%s/", each->task->outline.name) : "");
  }
  FOR_EACH(each, all) {
    print_notes(named ? notes_with_name(&each->task->outline, remarks(each)) : remarks(each));
  }
  FOR_EACH(each, all) {
    print_exceptions(each, named ? format("%s/", each->task->outline.name) : "");
  }
  printf("%zu as expected, %zu not, %zu skipped%s\n",
         table.count - 1 - surprising - skipped - unconfirmed, surprising, skipped,
         unconfirmed > 0 ? format(", %zu unconfirmed", unconfirmed) : "");
}

void print_verifications_together(Verifications all, Words errors) {
  if (all.count > 0) {
    printf("%zu problem%s, each within its own limits.\n%s\n\n", all.count,
           all.count > 1 ? "s" : "",
           describe_instruments(judge_rules(all.items->task->outline.limits, 1)));
    print_table(all, true);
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
         describe_instruments(judge_rules(outline->limits, 1)));
  print_table((Verifications){.items = verification, .count = 1}, false);
}

// Where an implementation has several programs, its answers are also added up.
void print_verifications(Verifications all) {
  size_t programs = 0;
  FOR_EACH(verification, all) {
    fputs(verification > all.items ? "\n" : "", stdout);
    print_verification(verification);
    programs += verification->suites.count;
  }
  const AnswersList list = count_answers(all);
  Table table = {0};
  size_t totals[3] = {0};
  TABLE_ROW(table, "problem", "implementation", ">passed", ">failed", ">skipped");
  FOR_EACH(answers, list) {
    const size_t counts[] = {answers->passed, answers->failures.count, answers->skipped};
    TABLE_ROW(table, answers->problem, answers->impl);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
      APPEND(table.items[table.count - 1], format("%zu", counts[i]));
      totals[i] += counts[i];
    }
  }
  if (list.count < programs) {
    puts("\nThe answers of each implementation, over all its readers:");
    table_print(&table, stdout);
    printf("%zu passed, %zu failed, %zu skipped\n", totals[0], totals[1], totals[2]);
  }
}

static json_t *solution_json(const Verification *verification, const SuiteResult *suite) {
  const Task *const task = verification->task;
  const Cell *const worst = suite->decisive;
  const bool timed = has_time(suite);
  const Estimate time = timed && record_is_timed(&worst->record) ? median_estimate(worst->record.ms)
                                                                 : (Estimate){.rough = true};
  const size_t runs = SUM(size_t, result, suite->results, LARGER(result->record.ms.count, 1));
  json_t *const solution = json_pack(
      "{ss so ss so so sb so so so sb sI sI so so so so sI}", "name", suite->program->name,
      "expected", json_text(suite->program->impl.expected.name), "verdict", verdict_word(suite),
      "cpu_ms", json_measure(timed ? cell_ms(worst) : NAN), "peak_kib",
      json_count(highest_peak_kib(suite->results)), "as_expected",
      suite->as_expected && !is_unconfirmed(suite), "test",
      json_text(worst != NULL ? worst->test->name : NULL), "low_ms",
      json_measure(time.rough ? NAN : time.low), "high_ms",
      json_measure(time.rough ? NAN : time.high), "stopped",
      worst != NULL && worst->last.stop != STOP_NONE, "tests_run", (json_int_t)suite->results.count,
      "runs", (json_int_t)runs, "detail", json_text(explanation(suite)), "score",
      json_measure(total_score(task, suite)), "groups", subtasks_json(task, suite), "unapplied",
      json_texts(suite->program->impl.expected.unapplied), "reused",
      (json_int_t)count_reused(suite));
  if (verification->request.fills_table) {
    json_object_set_new(solution, "results", results_json(suite));
  }
  return solution;
}

static json_t *verification_json(const Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  json_t *const solutions =
      JSON_ARRAY(suite, verification->suites, solution_json(verification, suite));
  const InputCheck *const inputs = &verification->inputs;
  json_t *const validation =
      json_pack("{sI so so so}", "checked", (json_int_t)inputs->checked, "refused",
                json_texts(words_joined(inputs->refused, inputs->tolerated)), "unchecked",
                json_texts(inputs->unchecked), "not_refused", json_texts(inputs->accepted));
  json_t *const root = json_pack(
      "{ss ss sb so sI so so so}", "name", outline->name, "problem", outline->name, "passed",
      verification_code(verification) == EXIT_FINE, "limits", limits_json(outline->limits), "tests",
      (json_int_t)most_tests(verification), "notes", json_texts(remarks(verification)), "solutions",
      solutions, "validation", validation);
  if (verification->request.fills_table) {
    const RunGrid grid = grid_of(verification);
    json_object_set_new(root, "coverage", coverage_json(&grid));
  }
  return root;
}

json_t *verifications_json(Verifications all) {
  const AnswersList list = count_answers(all);
  json_t *const problems = JSON_ARRAY(verification, all, verification_json(verification));
  json_t *const impls = JSON_ARRAY(
      answers, list,
      json_pack("{ss ss sI sI so}", "problem", answers->problem, "impl", answers->impl, "passed",
                (json_int_t)answers->passed, "skipped", (json_int_t)answers->skipped, "failures",
                json_texts(answers->failures)));
  json_t *const root = all.count == 1 ? json_copy(json_array_get(problems, 0))
                                      : json_pack("{sO}", "problems", problems);
  json_decref(problems);
  json_object_set_new(root, "impls", impls);
  return root;
}
