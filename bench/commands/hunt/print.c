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
  const bool has_groups = ANY(result, hunt->results, result->group != NULL);
  const Words heading = has_groups ? WORDS("solution", "group") : WORDS("solution");
  Table table = {0};
  APPEND(table, WORDS_AND(heading, "verdict", ">slowest test", ">worst input", ">memory",
                          ">inputs tried", ">known valid", "saved as"));
  FOR_EVERY(result, hunt->results) {
    const Cell *const worst = result->worst;
    Words row = WORDS(result->program->name);
    if (has_groups) {
      APPEND(row, result->group != NULL ? printable(result->group->name) : "all");
    }
    APPEND(table, WORDS_AND(row, verdict_shown(result),
                            has_time(test_shown(result)) ? show_cell_time(test_shown(result)) : "",
                            has_time(worst) && result->dispute == NULL ? show_cell_time(worst) : "",
                            peak_kib_of(result) > 0 ? show_kib(peak_kib_of(result)) : "",
                            show_count(inputs_tried(result)), show_count(result->valid),
                            result->saved != NULL ? printable(result->saved) : ""));
  }
  return table;
}

static size_t count_outcome(const Hunt *hunt, HuntOutcome outcome) {
  return COUNT(result, hunt->results, hunt_outcome(result) == outcome);
}

static bool was_reached(const Hunt *hunt, const Program *program) {
  return words_contain(hunt->passing_no_group, program->name) ||
         ANY(result, hunt->results, result->program == program);
}

Words describe_weak_groups(const Hunt *hunt) {
  Words sentences = {0};
  FOR_EVERY(group, hunt->request.task->subtasks) {
    Words names = {0};
    FOR_EVERY(result, hunt->results) {
      if (result->group == group && shows_weak_tests(result)) {
        APPEND(names, result->program->name);
      }
    }
    add_list(&sentences, format("Weak tests in %s let these pass", describe_group(group)), names);
  }
  return sentences;
}

const char *hunt_conclusion(const Hunt *hunt) {
  const size_t disputed = count_outcome(hunt, HUNT_DISPUTED);
  const size_t undecided = count_outcome(hunt, HUNT_UNDECIDED);
  const size_t unreached = COUNT(program, hunt->request.programs, !was_reached(hunt, program));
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
  FOR_EVERY(sentence, describe_weak_groups(hunt)) {
    puts(sentence);
  }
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

static json_t *group_json(const Subtask *group) {
  return json_text(group != NULL ? group->name : NULL);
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
      "{so ss ss so so so so so sb so so so so so sI sI sI sI sI sb sb so so so sb sf sb}", "name",
      json_text(result->program->name), "verdict", verdict_word(result), "outcome",
      outcomes[hunt_outcome(result)], "tests_ms", time_json(test_shown(result)), "found_ms",
      time_json(worst), "peak_kib", json_count(peak_kib_of(result)), "input",
      json_text(result->saved), "how", json_text(worst != NULL ? result->how : NULL), "stopped",
      worst != NULL && worst->last.stop != STOP_NONE, "ratio",
      json_measure(paired ? result->ratio.value : NAN), "ratio_low",
      json_measure(paired ? result->ratio.low : NAN), "ratio_high",
      json_measure(paired ? result->ratio.high : NAN), "agreeing",
      json_texts(voters_beside(result, true)), "disagreeing",
      json_texts(voters_beside(result, false)), "tried", (json_int_t)inputs_tried(result),
      "unvalidated", (json_int_t)result->unvalidated, "refused", (json_int_t)result->refused,
      "checked", (json_int_t)result->checked, "unchecked", (json_int_t)result->unchecked,
      "exhausted", result->exhausted, "finished", result->finished, "detail",
      json_text(join(describe_result(result), " ")), "group", group_json(result->group), "valid_in",
      group_json(group_of_input(result)), "weak_tests", shows_weak_tests(result), "seconds",
      result->seconds, "suspect_validator", poll_against_validator(result) != NULL);
}

json_t *hunt_json(const Hunt *hunt) {
  const Outline *const outline = &hunt->request.task->outline;
  return json_pack("{so sI sf so so so}", "problem", json_text(outline->name), "seed",
                   (json_int_t)hunt->request.seed, "seconds", hunt->request.seconds, "limits",
                   limits_json(outline->limits), "notes", json_texts(hunt_notes(hunt)), "solutions",
                   JSON_ARRAY(result, hunt->results, result_json(*result)));
}
