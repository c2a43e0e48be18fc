#include <math.h>

#include "limit/separation.h"
#include "measure/describe.h"

static void print_solutions(const Separation *separation) {
  Table table = {0};
  TABLE_ROW(table, "solution", "should", "timed on", ">time", ">memory", "");
  FOR_EACH(solution, separation->solutions) {
    const Verdict verdict = subject_verdict(solution->worst);
    const bool faulty = record_failed(&solution->worst->record);
    TABLE_ROW(table, solution->program->name, solution->wanted ? "pass" : "fail",
              case_title(solution->worst->test), faulty ? "" : show_subject_time(solution->worst),
              faulty ? "" : show_kib(record_peak_kib(&solution->worst->record)),
              verdict >= VERDICT_MLE ? verdict_name(verdict) : "");
  }
  table_print(&table, stdout);
  puts(describe_instruments(separation->rules));
  print_notes(separation->task->outline.notes);
  putchar('\n');
}

static void print_solution(const char *role, const Solution *solution) {
  printf("%s: %s, %s on %s.\n", role, printable(solution->program->name),
         show_subject_time(solution->worst), case_title(solution->worst->test));
}

static bool is_open_ended(const Separation *separation) {
  return separation->fastest_rejected != NULL &&
         separation->fastest_rejected->worst->last.stop != STOP_NONE;
}

static const char *rate_limit(const Separation *separation) {
  const double limit_ms = separation->rules.limits.cpu_ms;
  return limit_ms < separation->least_ms   ? "too tight"
         : limit_ms <= separation->most_ms ? "safe"
         : is_open_ended(separation)       ? "above the times that were measured"
                                           : "too loose";
}

static const char *show_range(const Separation *separation) {
  return separation->fastest_rejected == NULL
             ? format("%s or more", show_duration(separation->least_ms))
             : format("%s to %s%s", show_duration(separation->least_ms),
                      is_open_ended(separation) ? "at least " : "",
                      show_duration(separation->most_ms));
}

static void print_range(const Separation *separation) {
  const Solution *const rejected = separation->fastest_rejected;
  if (rejected == NULL) {
    printf("Safe limits: %s, as %s.\n", show_range(separation),
           separation->solutions.items[separation->solutions.count - 1].wanted
               ? "no solution is meant to be too slow"
               : "every rejected solution fails whatever the limit");
    return;
  }
  printf("Safe limits: %s (from %g times the slowest accepted time, to the fastest "
         "rejected time divided by %g).\n",
         show_range(separation), separation->margins.accept, separation->margins.reject);
  const double limit_ms = separation->rules.limits.cpu_ms;
  printf("A limit of %s%s is %s.\n", show_duration(limit_ms),
         separation->task->outline.limits.cpu_ms == 0 ? ", which the format's rule derives," : "",
         rate_limit(separation));
}

static void print_opening(const Separation *separation) {
  const Field *const field = &separation->task->length;
  printf("No safe limit%s: it would have to be at least %s and at most %s.\n",
         field->name != NULL ? format(" at %s = %s", field->name, show_count(field->statement.max))
                             : "",
         show_duration(separation->least_ms), show_duration(separation->most_ms));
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

void print_separation(const Separation *separation) {
  print_solutions(separation);
  if (separation->unfit != NULL) {
    const Subject *const failed = separation->unfit->worst;
    printf("No safe limit: %s should pass, but gets %s on %s. 'headroom judge' says why.\n",
           printable(separation->unfit->program->name), verdict_name(subject_verdict(failed)),
           case_title(failed->test));
    return;
  }
  print_solution("Slowest accepted", separation->slowest_accepted);
  if (separation->fastest_rejected != NULL) {
    print_solution("Fastest rejected", separation->fastest_rejected);
  }
  (has_safe_limit(separation) ? print_range : print_opening)(separation);
}

static const char *show_solution(const Solution *solution) {
  return solution != NULL
             ? format("%s, %s", solution->program->name, show_subject_time(solution->worst))
             : "-";
}

void print_separations(Separations all, Words errors) {
  Table table = {0};
  TABLE_ROW(table, "problem", "slowest accepted", "fastest rejected", "safe limits", ">its limit",
            "");
  FOR_EACH(each, all) {
    const Solution *const unfit = each->unfit;
    TABLE_ROW(
        table, each->task->outline.name,
        unfit != NULL
            ? format("%s, %s", unfit->program->name, verdict_name(subject_verdict(unfit->worst)))
            : show_solution(each->slowest_accepted),
        show_solution(each->fastest_rejected), has_safe_limit(each) ? show_range(each) : "none",
        show_duration(each->rules.limits.cpu_ms), has_safe_limit(each) ? rate_limit(each) : "FAIL");
  }
  table_print(&table, stdout);
  printf("%s\n", all.count > 0 ? describe_instruments(all.items->rules) : "");
  FOR_EACH(each, all) {
    print_notes(notes_with_name(&each->task->outline, each->task->outline.notes));
  }
  FOR_EVERY(error, errors) {
    puts(error);
  }
}

static json_t *solution_json(const Solution *solution) {
  if (solution == NULL) {
    return json_null();
  }
  json_t *const row =
      subject_json(solution->program->name, solution->worst, subject_verdict(solution->worst));
  json_object_set_new(row, "test", json_text(case_title(solution->worst->test)));
  json_object_set_new(row, "accept", json_boolean(solution->wanted));
  return row;
}

json_t *separation_json(const Separation *separation) {
  json_t *const solutions = JSON_ARRAY(solution, separation->solutions, solution_json(solution));
  const bool safe = has_safe_limit(separation);
  return json_pack("{sb so so so sb so so so so}", "safe", safe, "min_ms",
                   json_measure(safe ? separation->least_ms : NAN), "max_ms",
                   json_measure(safe ? separation->most_ms : NAN), "appears_at_n",
                   json_count(separation->opening_length), "extrapolated",
                   separation->opening_extrapolated, "limits", rules_json(separation->rules),
                   "slowest_accepted", solution_json(separation->slowest_accepted),
                   "fastest_rejected", solution_json(separation->fastest_rejected), "solutions",
                   solutions);
}
