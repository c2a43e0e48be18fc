#include "judge/print.h"
#include "base/table.h"
#include "base/units.h"

static void print_entrants(const Separation *separation) {
  Table table = {0};
  TABLE_ROW(table, "solution", "should", "worst test", ">time", ">memory", "");
  FOR_EACH(entrant, separation->entrants) {
    const Trial *const trial = &entrant->worst->trial;
    const bool faulty = is_faulty(trial->verdict);
    TABLE_ROW(table, entrant->solution.name, entrant->wanted ? "pass" : "fail",
              test_name(entrant->worst->test), faulty ? "" : show_time_of(entrant->worst),
              faulty ? "" : show_kib(trial->run.peak_kib),
              faulty || trial->verdict == VERDICT_MLE ? verdict_name(trial->verdict) : "");
  }
  table_print(&table, stdout);
  printf("%s\n\n", describe_instruments(separation->rules));
}

static void print_entrant(const char *role, const Entrant *entrant) {
  printf("%s: %s, %s on %s.\n", role, printable(entrant->solution.name),
         show_time_of(entrant->worst), test_name(entrant->worst->test));
}

static void print_range(const Separation *separation) {
  const Entrant *const rejected = separation->fastest_rejected;
  if (rejected == NULL) {
    printf("Safe limits: %s or more, as every rejected solution fails whatever the limit.\n",
           show_duration(separation->least_ms));
    return;
  }
  const bool open_ended = was_stopped(rejected->worst);
  printf("Safe limits: %s to %s%s (%g times the first, to the second over %g).\n",
         show_duration(separation->least_ms), open_ended ? "at least " : "",
         show_duration(separation->most_ms), separation->margins.accept,
         separation->margins.reject);
  const double limit_ms = separation->rules.limits.cpu_ms;
  printf("A limit of %s is %s.\n", show_duration(limit_ms),
         limit_ms < separation->least_ms   ? "too tight"
         : limit_ms <= separation->most_ms ? "safe"
         : open_ended                      ? "past what was measured"
                                           : "too loose");
}

static void print_opening(const Separation *separation) {
  const Field *const field = &separation->slowest_accepted->solution.kit->problem->length;
  printf("No safe limit at %s = %s: it would have to be at least %s and at most %s.\n", field->name,
         show_count(field->statement.max), show_duration(separation->least_ms),
         show_duration(separation->most_ms));
  if (separation->opening_length == 0) {
    printf("None appears up to %s = %s (extrapolated): their times do not grow far enough apart.\n",
           field->name, show_count(field->accepted.max));
  } else {
    printf("One appears at about %s = %s (%s).\n", field->name,
           show_count(separation->opening_length),
           separation->opening_extrapolated ? "extrapolated" : "between measured lengths");
  }
}

void print_separation(const Separation *separation) {
  print_entrants(separation);
  if (separation->unfit != NULL) {
    const Result *const failed = separation->unfit->worst;
    printf("No safe limit: %s should pass, but gets %s on %s. 'headroom judge' says why.\n",
           printable(separation->unfit->solution.name), verdict_name(failed->trial.verdict),
           test_name(failed->test));
    return;
  }
  print_entrant("Slowest accepted", separation->slowest_accepted);
  if (separation->fastest_rejected != NULL) {
    print_entrant("Fastest rejected", separation->fastest_rejected);
  }
  (has_safe_limit(separation) ? print_range : print_opening)(separation);
}
