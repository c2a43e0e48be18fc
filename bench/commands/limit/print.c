#include <math.h>

#include "commands/limit/parts.h"
#include "measure/describe.h"

static const char *should(const Solution *solution) {
  const Expectation expected = solution->program->impl.expected;
  if (must_pass(expected)) {
    return "pass";
  }
  if (solution->role == ROLE_SCORED) {
    return "";
  }
  if (intended_score(solution->program) != NULL) {
    return format("score %s", intended_score(solution->program));
  }
  if (same_text(expected.name, "any") && !is_upper_bound(expected)) {
    return "meet its rules";
  }
  return solution->role == ROLE_REJECT || is_upper_bound(expected) ? "fail"
                                                                   : format("be %s", expected.name);
}

static Words notes_of(const Separation *separation) {
  return words_joined(separation->task->outline.notes,
                      words_joined(separation->unchecked, separation->unscored));
}

static void print_solutions(const Separation *separation) {
  Table table = {0};
  TABLE_ROW(table, "solution", "should", "timed on", ">time", ">memory", "");
  FOR_EACH(solution, separation->solutions) {
    const Cell *const shown = solution->shown;
    const Verdict verdict = cell_verdict(shown);
    const bool faulty = record_failed(&shown->record);
    TABLE_ROW(table, solution->program->name, should(solution), case_title(shown->test),
              faulty ? "" : show_cell_time(shown),
              faulty ? "" : show_kib(record_peak_kib(&shown->record)),
              verdict >= VERDICT_MLE ? verdict_name(verdict) : "");
  }
  table_print(&table, stdout);
  puts(describe_instruments(&separation->task->outline, separation->rules));
  print_notes(notes_of(separation));
  putchar('\n');
}

static const char *show_bound(Bound bound) {
  if (bound.solution == NULL) {
    return "-";
  }
  const char *const group = group_of(bound.run);
  return format("%s%s, %s%s", printable(bound.solution),
                group != NULL ? format(" in %s", printable(group)) : "",
                bound.stopped ? "more than " : "", show_duration(bound.run_ms));
}

static const char *rate_limit(const Separation *separation) {
  const SafeLimits *const limits = &separation->limits;
  const double limit_ms = separation->rules.limits.cpu_ms;
  if (limit_ms < least_safe_ms(limits)) {
    return "too tight";
  }
  if (limit_ms <= most_safe_ms(limits)) {
    return "safe";
  }
  return limits->upper.stopped ? "above the times that were measured" : "too loose";
}

static const char *show_range(const SafeLimits *limits) {
  const char *const least = show_duration(least_safe_ms(limits));
  if (limits->upper.solution == NULL) {
    return format("%s or more", least);
  }
  return format("%s to %s%s", least, limits->upper.stopped ? "at least " : "",
                show_duration(most_safe_ms(limits)));
}

static void print_range(const Separation *separation) {
  const SafeLimits *const limits = &separation->limits;
  if (limits->upper.solution == NULL) {
    printf("Safe limits: %s, as %s.\n", show_range(limits),
           ANY(each, separation->solutions, same_text(should(&each), "fail"))
               ? "every rejected solution fails whatever the limit"
               : "no solution is meant to be too slow");
    return;
  }
  printf("Safe limits: %s (from %g times the slowest %s, to the fastest "
         "rejected time divided by %g).\n",
         show_range(limits), limits->lower.margin,
         limits->lower.accepted ? "accepted time" : "time that must fit", limits->upper.margin);
  printf("A limit of %s%s is %s.\n", show_duration(separation->rules.limits.cpu_ms),
         separation->task->outline.limits.cpu_ms == 0 ? ", which the format's rule derives," : "",
         rate_limit(separation));
}

static void print_opening(const Separation *separation) {
  const Field *const field = &separation->task->length;
  printf("No safe limit%s: it would have to be at least %s and at most %s.\n",
         field->name != NULL ? format(" at %s = %s", field->name, show_count(field->statement.max))
                             : "",
         show_duration(least_safe_ms(&separation->limits)),
         show_duration(most_safe_ms(&separation->limits)));
  if (field->name == NULL) {
    puts("The problem has no N, so nothing can be said of larger inputs.");
  } else if (separation->opening_length == 0) {
    printf("There is none up to %s = %s either (extrapolated): their times stay too close.\n",
           field->name, show_count(field->accepted.max));
  } else {
    printf("There is a safe limit from about %s = %s (%s).\n", field->name,
           show_count(separation->opening_length),
           separation->opening_extrapolated ? "extrapolated" : "between measured lengths");
  }
}

static void print_unfit(const Cell *run) {
  const Expectation expected = run->program->impl.expected;
  if (must_pass(expected)) {
    printf("No safe limit: %s should pass, but gets %s on %s. 'headroom judge' says why.\n",
           printable(run->program->name), verdict_name(cell_verdict(run)), case_title(run->test));
  } else if (same_text(expected.name, "any")) {
    printf("No safe limit: %s breaks a rule of its package under every limit. 'headroom verify' "
           "says why.\n",
           printable(run->program->name));
  } else {
    printf("No safe limit: %s should be %s, and no limit gives it that verdict. 'headroom verify' "
           "says why.\n",
           printable(run->program->name), expected.name);
  }
}

static void print_bound(const char *title, Bound bound) {
  if (bound.run != NULL) {
    printf("%s: %s on %s%s.\n", title, show_bound(bound), case_title(bound.run->test),
           bound.time_factor != 1
               ? format(". Its language's factor of %g makes that %s", bound.time_factor,
                        show_duration(bound.run_ms / bound.time_factor))
               : "");
  }
}

void print_separation(const Separation *separation) {
  const SafeLimits *const limits = &separation->limits;
  print_solutions(separation);
  print_scores(separation);
  print_languages(separation);
  if (limits->unfit != NULL) {
    print_unfit(limits->unfit_run);
    return;
  }
  print_bound(limits->lower.accepted ? "Slowest accepted" : "Slowest that must fit", limits->lower);
  print_bound("Fastest rejected", limits->upper);
  if (has_safe_limit(limits)) {
    print_range(separation);
  } else {
    print_opening(separation);
  }
}

void print_separations(Separations all, Words errors) {
  Table table = {0};
  TABLE_ROW(table, "problem", "slowest accepted", "fastest rejected", "safe limits", ">its limit",
            "");
  FOR_EACH(each, all) {
    const SafeLimits *const limits = &each->limits;
    const bool safe = has_safe_limit(limits);
    TABLE_ROW(table, each->task->outline.name,
              limits->unfit != NULL
                  ? format("%s, %s", limits->unfit, verdict_name(cell_verdict(limits->unfit_run)))
                  : show_bound(limits->lower),
              show_bound(limits->upper), safe ? show_range(limits) : "none",
              show_duration(each->rules.limits.cpu_ms), safe ? rate_limit(each) : "FAIL");
  }
  table_print(&table, stdout);
  printf("%s\n",
         all.count > 0 ? describe_instruments(&all.items->task->outline, all.items->rules) : "");
  FOR_EACH(each, all) {
    print_notes(notes_with_name(&each->task->outline, notes_of(each)));
  }
  FOR_EVERY(error, errors) {
    puts(error);
  }
}

static json_t *run_json(const Cell *run) {
  if (run == NULL) {
    return json_null();
  }
  json_t *const row = cell_json(run->program->name, run, cell_verdict(run));
  json_object_set_new(row, "test", json_text(case_title(run->test)));
  json_object_set_new(row, "group", json_text(group_of(run)));
  json_object_set_new(row, "language", json_text(run->program->impl.language));
  json_object_set_new(row, "time_factor", json_real(time_factor_of(run->task, run->program)));
  json_object_set_new(row, "accept", json_boolean(must_pass(run->program->impl.expected)));
  return row;
}

json_t *separation_json(const Separation *separation) {
  const SafeLimits *const limits = &separation->limits;
  json_t *const solutions = JSON_ARRAY(solution, separation->solutions, run_json(solution->shown));
  const bool safe = has_safe_limit(limits);
  return json_pack(
      "{sb so so so sb so so so so so so so so}", "safe", safe, "min_ms",
      json_measure(safe ? least_safe_ms(limits) : NAN), "max_ms",
      json_measure(safe ? most_safe_ms(limits) : NAN), "appears_at_n",
      json_count(separation->opening_length), "extrapolated", separation->opening_extrapolated,
      "limits", rules_json(separation->rules), "slowest_accepted", run_json(limits->lower.run),
      "fastest_rejected", run_json(limits->upper.run), "solutions", solutions, "unchecked",
      json_texts(separation->unchecked), "scores", scores_json(separation), "same_scores",
      same_scores_json(separation), "languages", languages_json(separation));
}
