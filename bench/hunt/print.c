// What a hunt found, for a person and as JSON.
#include <inttypes.h>
#include <math.h>

#include "hunt/parts.h"
#include "language/submission.h"
#include "measure/describe.h"

static const char *verdict_word(const HuntResult *result) {
  return was_skipped(result) ? "skipped" : verdict_name(result->verdict);
}

static bool has_time(const Subject *subject) {
  return subject != NULL && !record_failed(&subject->record);
}

static const Subject *test_shown(const HuntResult *result) {
  return result->slowest_test != NULL ? result->slowest_test : result->on_tests.decisive;
}

static uint64_t peak_kib_of(const HuntResult *result) {
  return result->worst != NULL ? record_peak_kib(&result->worst->record)
                               : highest_peak_kib(result->on_tests.results);
}

const char *hunt_heading(const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  return format("%s: up to %g s for each solution, with seed %s, against limits of %s and %s. %s",
                outline->name, hunt->request.seconds, format("%" PRIu64, hunt->request.seed),
                show_duration(outline->limits.cpu_ms), show_kib(outline->limits.memory_kib),
                describe_instruments(judge_rules(outline->limits, 1)));
}

Table hunt_table(const Hunt *hunt) {
  Table table = {0};
  TABLE_ROW(table, "solution", "verdict", ">slowest test", ">worst input", ">memory",
            ">inputs tried", "saved as");
  FOR_EVERY(result, hunt->results) {
    const Subject *const worst = result->worst;
    TABLE_ROW(table, result->program->name, verdict_word(result),
              has_time(test_shown(result)) ? show_subject_time(test_shown(result)) : "",
              has_time(worst) ? show_subject_time(worst) : "",
              peak_kib_of(result) > 0 ? show_kib(peak_kib_of(result)) : "",
              show_count(result->tried), result->saved != NULL ? printable(result->saved) : "");
  }
  return table;
}

static const char *describe_find(const HuntResult *result) {
  const Subject *const worst = result->worst;
  const Estimate ratio = result->ratio;
  if (result->verdict >= VERDICT_TLE) {
    return format("gets %s: it %s.", verdict_name(result->verdict),
                  printable(describe_fault(worst)));
  }
  const char *const lead = result->verdict == VERDICT_BORDERLINE ? "is too close to a limit to call"
                           : result->saved != NULL               ? "stays within the limits"
                                                                 : "holds";
  if (ratio.value > 0) {
    return format("%s. On its worst input it takes %s times as long as on its slowest test (95%% "
                  "interval %s to %s).",
                  lead, show_number(ratio.value), show_number(ratio.low), show_number(ratio.high));
  }
  return format(
      "%s. On its worst input it takes %s and %s, against at most %s and %s on the tests.", lead,
      show_subject_time(worst), show_kib(peak_kib_of(result)),
      show_subject_time(result->slowest_test),
      show_kib(highest_peak_kib(result->on_tests.results)));
}

static const char *describe_without_find(const HuntResult *result) {
  const Program *const program = result->program;
  const Subject *const decisive = result->on_tests.decisive;
  if (was_skipped(result)) {
    return format("is skipped: %s.", program_skipped(program) != NULL
                                         ? program_skipped(program)
                                         : "every test is too large for it");
  }
  if (decisive == NULL) {
    return format("does not build: %s", first_complaint(program->build_error));
  }
  if (result->verdict >= VERDICT_TLE) {
    return format("already gets %s on the test %s: it %s.", verdict_name(result->verdict),
                  decisive->test->name, printable(describe_fault(decisive)));
  }
  return result->tried > 0
             ? format("holds. It was tried on %s new input%s, and none was clearly worse than its "
                      "tests.",
                      show_count(result->tried), result->tried > 1 ? "s" : "")
             : "was not hunted: no valid input could be made in time. Try more --seconds.";
}

Words describe_result(const HuntResult *result) {
  Words sentences =
      WORDS(format("%s %s", result->program->name,
                   result->worst != NULL ? describe_find(result) : describe_without_find(result)));
  if (result->worst != NULL) {
    APPEND(sentences, format("The input: %s.", printable(result->how)));
  }
  if (result->agreeing.count > 0) {
    APPEND(sentences, format("These accepted solutions give the same answer, so the reference "
                             "may be the wrong one: %s.",
                             join(result->agreeing, ", ")));
  }
  if (result->also_wrong.count > 0) {
    APPEND(sentences, format("These accepted solutions give yet another answer, so the validator "
                             "may allow more than the statement does: %s.",
                             join(result->also_wrong, ", ")));
  }
  if (result->saved != NULL && result->lacks_answer) {
    APPEND(sentences, "It has no .ans file, because no accepted solution answered it in time.");
  }
  if (result->unchecked > 0) {
    APPEND(sentences, format("Its answer was not checked on %s valid input%s, because the "
                             "reference solution or the checker failed there.",
                             show_count(result->unchecked), result->unchecked > 1 ? "s" : ""));
  }
  if (!result->finished) {
    APPEND(sentences, "Its hunt was interrupted.");
  }
  return sentences;
}

const char *hunt_conclusion(const Hunt *hunt) {
  const size_t broken = COUNT(result, hunt->results, is_broken(result));
  const size_t held =
      COUNT(result, hunt->results, !is_broken(result) && result->finished && result->tried > 0);
  return format("%zu broken, %zu held, %zu not hunted", broken, held,
                hunt->request.programs.count - broken - held);
}

void print_hunt(const Hunt *hunt) {
  const Table table = hunt_table(hunt);
  printf("%s\n\n", replace_all(hunt_heading(hunt), ". Time", ".\nTime"));
  table_print(&table, stdout);
  FOR_EVERY(result, hunt->results) {
    printf("\n%s\n", join(describe_result(result), "\n  "));
    if (result->worst != NULL && result->verdict >= VERDICT_WA) {
      print_short_input(result->worst->test);
    }
  }
  putchar('\n');
  print_notes(hunt->notes);
  puts(hunt_conclusion(hunt));
}

static json_t *time_json(const Subject *subject) {
  return json_measure(subject != NULL ? subject_ms(subject) : NAN);
}

static json_t *result_json(const HuntResult *result) {
  const Subject *const worst = result->worst;
  const bool paired = worst != NULL && result->ratio.value > 0;
  return json_pack("{so ss so so so so so sb so so so so sI sI sI sb so}", "name",
                   json_text(result->program->name), "verdict", verdict_word(result), "tests_ms",
                   time_json(test_shown(result)), "found_ms", time_json(worst), "peak_kib",
                   json_count(peak_kib_of(result)), "input", json_text(result->saved), "how",
                   json_text(worst != NULL ? result->how : NULL), "stopped",
                   worst != NULL && worst->last.stop != STOP_NONE, "ratio",
                   json_measure(paired ? result->ratio.value : NAN), "ratio_low",
                   json_measure(paired ? result->ratio.low : NAN), "ratio_high",
                   json_measure(paired ? result->ratio.high : NAN), "agreeing",
                   json_texts(result->agreeing), "tried", (json_int_t)result->tried, "refused",
                   (json_int_t)result->refused, "unchecked", (json_int_t)result->unchecked,
                   "finished", result->finished, "detail",
                   json_text(join(describe_result(result), " ")));
}

json_t *hunt_json(const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  return json_pack("{so sI sf so so so}", "problem", json_text(outline->name), "seed",
                   (json_int_t)hunt->request.seed, "seconds", hunt->request.seconds, "limits",
                   limits_json(outline->limits), "notes", json_texts(hunt->notes), "solutions",
                   JSON_ARRAY(result, hunt->results, result_json(*result)));
}
