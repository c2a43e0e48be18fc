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

static void print_range(const Separation *separation) {
  const Solution *const rejected = separation->fastest_rejected;
  if (rejected == NULL) {
    printf("Safe limits: %s or more, as %s.\n", show_duration(separation->least_ms),
           separation->solutions.items[separation->solutions.count - 1].wanted
               ? "no solution is meant to be too slow"
               : "every rejected solution fails whatever the limit");
    return;
  }
  const bool open_ended = rejected->worst->last.stop != STOP_NONE;
  printf("Safe limits: %s to %s%s (from %g times the slowest accepted time, to the fastest "
         "rejected time divided by %g).\n",
         show_duration(separation->least_ms), open_ended ? "at least " : "",
         show_duration(separation->most_ms), separation->margins.accept,
         separation->margins.reject);
  const double limit_ms = separation->rules.limits.cpu_ms;
  printf("A limit of %s%s is %s.\n", show_duration(limit_ms),
         separation->task->outline.limits.cpu_ms == 0 ? ", which the format's rule derives," : "",
         limit_ms < separation->least_ms   ? "too tight"
         : limit_ms <= separation->most_ms ? "safe"
         : open_ended                      ? "above the times that were measured"
                                           : "too loose");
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

void print_separation_json(const Separation *separation) {
  json_t *const solutions = JSON_ARRAY(solution, separation->solutions, solution_json(solution));
  const bool safe = has_safe_limit(separation);
  print_json(json_pack("{sb so so so sb so so so so}", "safe", safe, "min_ms",
                       json_measure(safe ? separation->least_ms : NAN), "max_ms",
                       json_measure(safe ? separation->most_ms : NAN), "appears_at_n",
                       json_count(separation->opening_length), "extrapolated",
                       separation->opening_extrapolated, "limits", rules_json(separation->rules),
                       "slowest_accepted", solution_json(separation->slowest_accepted),
                       "fastest_rejected", solution_json(separation->fastest_rejected), "solutions",
                       solutions));
}
