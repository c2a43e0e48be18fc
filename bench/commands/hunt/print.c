// What a hunt found, for a person and as JSON.
#include <inttypes.h>
#include <math.h>

#include "commands/hunt/parts.h"
#include "measure/describe.h"

static const char *verdict_word(const HuntResult *result) {
  const HuntOutcome outcome = hunt_outcome(result);
  if (outcome == HUNT_NOT_RUN && result->program->build.error == NULL) {
    return "skipped";
  }
  return outcome == HUNT_DISPUTED ? "disputed" : verdict_name(result->verdict);
}

// An AC that shows nothing must not look like one that does.
static const char *verdict_shown(const HuntResult *result) {
  const bool is_idle = hunt_outcome(result) == HUNT_UNDECIDED && result->verdict == VERDICT_AC;
  return is_idle ? "undecided" : verdict_word(result);
}

static bool has_time(const Cell *cell) { return cell != NULL && !record_failed(&cell->record); }

static const Cell *test_shown(const HuntResult *result) {
  return result->slowest_test != NULL ? result->slowest_test : result->on_tests.decisive;
}

const char *hunt_heading(const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  return format("%s: up to %g s for each solution, with seed %s, against limits of %s and %s. %s",
                outline->name, hunt->request.seconds, format("%" PRIu64, hunt->request.seed),
                show_duration(outline->limits.cpu_ms), show_kib(outline->limits.memory_kib),
                describe_instruments(outline, judge_rules(outline->limits, 1)));
}

Table hunt_table(const Hunt *hunt) {
  Table table = {0};
  TABLE_ROW(table, "solution", "verdict", ">slowest test", ">worst input", ">memory",
            ">inputs tried", "saved as");
  FOR_EVERY(result, hunt->results) {
    const Cell *const worst = result->worst;
    TABLE_ROW(table, result->program->name, verdict_shown(result),
              has_time(test_shown(result)) ? show_cell_time(test_shown(result)) : "",
              has_time(worst) && result->dispute == NULL ? show_cell_time(worst) : "",
              peak_kib_of(result) > 0 ? show_kib(peak_kib_of(result)) : "",
              show_count(result->tried), result->saved != NULL ? printable(result->saved) : "");
  }
  return table;
}

static size_t count_outcome(const Hunt *hunt, HuntOutcome outcome) {
  return COUNT(result, hunt->results, hunt_outcome(result) == outcome);
}

const char *hunt_conclusion(const Hunt *hunt) {
  const size_t disputed = count_outcome(hunt, HUNT_DISPUTED);
  const size_t undecided = count_outcome(hunt, HUNT_UNDECIDED);
  const size_t unreached = hunt->request.programs.count - hunt->results.count;
  return format("%zu broken, %s%zu held, %s%zu not hunted", count_outcome(hunt, HUNT_BROKEN),
                disputed > 0 ? format("%zu disputed, ", disputed) : "",
                count_outcome(hunt, HUNT_HELD),
                undecided > 0 ? format("%zu undecided, ", undecided) : "",
                count_outcome(hunt, HUNT_NOT_RUN) + unreached);
}

void print_hunt(const Hunt *hunt) {
  const Table table = hunt_table(hunt);
  printf("%s\n\n", replace_all(hunt_heading(hunt), ". Time", ".\nTime"));
  table_print(&table, stdout);
  FOR_EVERY(result, hunt->results) {
    printf("\n%s\n", join(describe_result(result), "\n  "));
    if (result->worst != NULL && (result->verdict >= VERDICT_WA || result->dispute != NULL)) {
      print_short_input(result->worst->test);
    }
  }
  putchar('\n');
  print_notes(hunt_notes(hunt));
  puts(hunt_conclusion(hunt));
}

static json_t *time_json(const Cell *cell) {
  return json_measure(cell != NULL ? cell_ms(cell) : NAN);
}

// The other voters of its dispute whose answer is its own, or is not.
static Words voters_beside(const HuntResult *result, bool agreeing) {
  const Poll *const poll = result->dispute != NULL ? result->dispute : result->challenge;
  Words names = {0};
  if (poll == NULL) {
    return names;
  }
  const Vote *const own = vote_of(poll, result->program);
  FOR_EACH(vote, poll->votes) {
    if (vote != own && vote->program != NULL && (vote->camp == own->camp) == agreeing) {
      APPEND(names, vote->program->name);
    }
  }
  return names;
}

static json_t *result_json(const HuntResult *result) {
  static const char *const outcomes[] = {[HUNT_HELD] = "held",
                                         [HUNT_BROKEN] = "broken",
                                         [HUNT_DISPUTED] = "disputed",
                                         [HUNT_UNDECIDED] = "undecided",
                                         [HUNT_NOT_RUN] = "not hunted"};
  const Cell *const worst = result->worst;
  const bool paired = worst != NULL && result->ratio.value > 0;
  return json_pack(
      "{so ss ss so so so so so sb so so so so so sI sI sI sI sb sb so}", "name",
      json_text(result->program->name), "verdict", verdict_word(result), "outcome",
      outcomes[hunt_outcome(result)], "tests_ms", time_json(test_shown(result)), "found_ms",
      time_json(worst), "peak_kib", json_count(peak_kib_of(result)), "input",
      json_text(result->saved), "how", json_text(worst != NULL ? result->how : NULL), "stopped",
      worst != NULL && worst->last.stop != STOP_NONE, "ratio",
      json_measure(paired ? result->ratio.value : NAN), "ratio_low",
      json_measure(paired ? result->ratio.low : NAN), "ratio_high",
      json_measure(paired ? result->ratio.high : NAN), "agreeing",
      json_texts(voters_beside(result, true)), "disagreeing",
      json_texts(voters_beside(result, false)), "tried", (json_int_t)result->tried, "refused",
      (json_int_t)result->refused, "checked", (json_int_t)result->checked, "unchecked",
      (json_int_t)result->unchecked, "exhausted", result->exhausted, "finished", result->finished,
      "detail", json_text(join(describe_result(result), " ")));
}

json_t *hunt_json(const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  return json_pack("{so sI sf so so so}", "problem", json_text(outline->name), "seed",
                   (json_int_t)hunt->request.seed, "seconds", hunt->request.seconds, "limits",
                   limits_json(outline->limits), "notes", json_texts(hunt_notes(hunt)), "solutions",
                   JSON_ARRAY(result, hunt->results, result_json(*result)));
}
