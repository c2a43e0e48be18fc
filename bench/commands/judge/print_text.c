#include <math.h>

#include "commands/judge/parts.h"
#include "measure/describe.h"

enum { SHOWN_COMPILER_LINES = 30, MOST_ROWS_OF_A_GROUP = 20 };

static const char *show_headroom(double cost, double limit) {
  return cost <= limit ? format("%.0f%%", floor(100 * (1 - cost / limit))) : "none";
}

// ", N = 2,000", or nothing for a test without one.
static const char *show_length(const Cell *result) {
  const char *const letter = result->task->length.name;
  return result->test->length > 0 ? format(", %s = %s", letter, show_count(result->test->length))
                                  : "";
}

static const char *row_name(Cells row) {
  const size_t failed = COUNT(result, row, cell_verdict(result) > VERDICT_BORDERLINE);
  return row.count == 1 ? case_title(row.items[0]->test)
                        : format("%s, %s%zu tests", group_name(row.items[0]->test->group),
                                 failed > 0 ? format("%zu of ", failed) : "", row.count);
}

static void add_row(Table *table, Cells row, const JudgeRequest *request) {
  const Cell *const slowest = nearest_time_limit(row);
  const Cell *const largest = nearest_memory_limit(row);
  const uint64_t peak_kib = record_peak_kib(&largest->record);
  const Verdict verdict = worst_verdict(row);
  // A wrong answer gets no time, so its row ends there.
  const bool failed = record_failed(&slowest_of(row)->record);
  TABLE_ROW(*table, row_name(row), verdict_name(verdict), failed ? NULL : show_cell_time(slowest),
            request->answers_only ? ""
            : slowest->last.stop != STOP_NONE
                ? "none"
                : show_headroom(cell_ms(slowest), slowest->rules.limits.cpu_ms),
            show_kib(peak_kib),
            request->answers_only
                ? ""
                : show_headroom((double)peak_kib, (double)largest->rules.limits.memory_kib),
            slowest->record.ms.count > 0 ? format("%zu", slowest->record.ms.count) : "");
}

// Generated small tests share a row. So do many given ones, for as long as they pass.
static bool shares_row(Cells results, size_t first, size_t next) {
  const Group group = results.items[first]->test->group;
  const size_t members = COUNT(result, results, result->test->group == group);
  return results.items[next]->test->group == group &&
         ((group >= GROUP_EDGE && group <= GROUP_MEDIUM) ||
          (members > MOST_ROWS_OF_A_GROUP &&
           cell_verdict(results.items[first]) == cell_verdict(results.items[next])));
}

static void print_cases(const Judgement *judgement, bool each_case) {
  const Cells results = judgement->results;
  Table table = {0};
  TABLE_ROW(table, "test", "verdict", ">time", ">headroom", ">memory", ">headroom", ">runs");
  for (size_t first = 0, end = 1; end <= results.count; end++) {
    if (each_case || end == results.count || !shares_row(results, first, end)) {
      add_row(&table, (Cells){.items = results.items + first, .count = end - first},
              &judgement->request);
      first = end;
    }
  }
  table_print(&table, stdout);
  const size_t total = judgement->request.tests.count;
  if (results.count < total) {
    printf("%zu of %zu tests %s not run.\n", total - results.count, total,
           total - results.count == 1 ? "was" : "were");
  }
}

static void print_heading(const Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  printf("%s for %s", printable(request->program->name), request->task->outline.name);
  if (request->program->build.command != NULL) {
    printf(", built with %s", request->program->build.command);
  }
  if (judgement->reads != NULL) {
    printf("; it reads %s and writes %s", judgement->reads, judgement->writes);
  }
  printf(".\n%s %s and %s. %s\n",
         request->answers_only ? "Only its answers are judged. A run may take" : "Limits:",
         show_duration(request->rules.limits.cpu_ms), show_kib(request->rules.limits.memory_kib),
         describe_instruments(request->rules));
  print_notes(judgement->notes);
  putchar('\n');
}

static void print_accepted(const Judgement *judgement) {
  const Cell *const slowest = nearest_time_limit(judgement->results);
  const Cell *const largest = nearest_memory_limit(judgement->results);
  const uint64_t peak_kib = record_peak_kib(&largest->record);
  if (judgement->request.answers_only) {
    printf("%s: every answer is right. At worst it takes %s and %s.\n",
           verdict_name(judgement->verdict), show_cell_time(slowest), show_kib(peak_kib));
    return;
  }
  printf("%s: at worst %s (headroom: %s) and %s (headroom: %s).\n",
         verdict_name(judgement->verdict), show_cell_time(slowest),
         show_headroom(cell_ms(slowest), slowest->rules.limits.cpu_ms), show_kib(peak_kib),
         show_headroom((double)peak_kib, (double)largest->rules.limits.memory_kib));
  if (judgement->verdict == VERDICT_BORDERLINE) {
    puts("Every answer is right, but it is too close to a limit to call.");
  }
  if (judgement->ladder.count < 2) {
    return;
  }
  printf("\nIts place among the problem's own solutions, measured on %s:\n",
         case_title(judgement->ladder.items[0]->test));
  Table table = {0};
  TABLE_ROW(table, ">place", "solution", "verdict", ">time", ">memory", "");
  FOR_EVERY(rung, judgement->ladder) {
    const bool yours = rung->program == judgement->request.program;
    TABLE_ROW(table, format("%zu", table.count), rung->program->name,
              verdict_name(cell_verdict(rung)), show_cell_time(rung),
              show_kib(record_peak_kib(&rung->record)), yours ? "<- yours" : "");
  }
  table_print(&table, stdout);
}

static const char *show_against_limit(Resource resource, double cost, Limits limits) {
  return format("%s, %s times the limit",
                resource == RESOURCE_TIME ? show_duration(cost) : show_kib((uint64_t)cost),
                show_number(cost / limit_on(resource, limits)));
}

static void print_growth(const Overrun *overrun) {
  const Cell *const culprit = overrun->model;
  const Growth *const growth = &overrun->growth;
  const char *const letter = culprit->task->length.name;
  const uint32_t length = culprit->test->length;
  if (growth_reach(growth) > 0 && !isnan(growth->exponent)) {
    printf("Growth: its %s grows as %s^%.1f, measured on %s up to %s = %s.\n",
           growth->resource == RESOURCE_TIME ? "time" : "memory", letter, growth->exponent,
           culprit->test->shape, letter, show_count(growth_reach(growth)));
    if (growth_reach(growth) < length) {
      printf("At %s = %s it would take %s (extrapolated).\n", letter, show_count(length),
             show_against_limit(growth->resource, growth_cost_at(growth, length),
                                culprit->rules.limits));
    }
  }
  if (overrun->largest_length > 0) {
    printf("Largest %s that fits: about %s%s.\n", letter,
           show_span(overrun->capacity.min, overrun->capacity.max),
           overrun->capacity.max > growth_reach(growth) ? " (extrapolated)" : "");
  }
}

static void print_overrun(const Overrun *overrun, const Cell *culprit, bool answers_only) {
  const Resource resource = overrun->growth.resource;
  const Limits limits = culprit->rules.limits;
  if (resource == RESOURCE_TIME && trial_stalled(&culprit->last, culprit->rules)) {
    printf("it %s.\n", describe_stall(&culprit->last));
  } else if (culprit->last.refused_memory) {
    printf("it %s.\n", culprit->last.complaint);
  } else {
    printf("%s%s.\n", culprit->last.stop != STOP_NONE ? "stopped at " : "",
           show_against_limit(resource, cell_cost(culprit, resource), limits));
  }
  if (resource == RESOURCE_MEMORY && cell_ms(culprit) > limits.cpu_ms) {
    printf("It is over the time limit too: %s.\n", show_cell_time(culprit));
  }
  if (record_failed(&culprit->record)) {
    printf("It also %s.\n", printable(culprit->last.complaint));
  }
  print_growth(overrun);
  printf("Cause: %s (%s).\n", overrun->blame.cause, overrun->blame.evidence);
  if (overrun->remedy.count == 0) {
    fputs(answers_only ? ""
                       : "No other solution of the problem passes these limits on this machine.\n",
          stdout);
    return;
  }
  const Program *const remedy = overrun->remedy.items[0]->program;
  printf("The problem's first solution that passes: %s (%s), in %s and %s.\n", remedy->name,
         remedy->impl.summary, show_cell_time(longest_running(overrun->remedy)),
         show_kib(highest_peak_kib(overrun->remedy)));
  print_indented(shell_command(remedy->export_words), 1);
}

static void print_failure(const Judgement *judgement) {
  const Cell *const failure = judgement->failure;
  const bool shown = file_size(failure->test->path) <= SHOWN_INPUT_BYTES;
  const bool replaced = failure->test != judgement->culprit->test;
  printf("Failing input%s%s%s\n",
         judgement->minimal ? ", the smallest that was found"
         : replaced         ? ", made smaller until time ran out"
                            : "",
         show_length(failure), shown ? ":" : ".");
  print_short_input(failure->test);
  if (failure->last.status == STATUS_WRONG) {
    printf("Expected: %s\nActual:   %s\n", file_start(failure->test->answer),
           *failure->last.printed != '\0' ? failure->last.printed : "(nothing)");
  }
  if (failure->last.status == STATUS_WRONG && replaced) {
    printf("On that input it %s.\n", failure->last.complaint);
  }
  if (judgement->saved_input != NULL) {
    printf("Saved as %s. To reproduce:\n  %s\n", printable(judgement->saved_input),
           judgement->reproduce);
  } else {
    puts("It was not saved, as the folder cannot be written; --out chooses another.");
  }
}

static void print_rejected(const Judgement *judgement) {
  const Cell *const culprit = judgement->culprit;
  printf("%s on %s%s: ", verdict_name(judgement->verdict), case_title(culprit->test),
         show_length(culprit));
  if (judgement->verdict == VERDICT_WA) {
    printf("wrong answer: it %s.\n", culprit->last.complaint);
  } else if (judgement->verdict == VERDICT_RE) {
    printf("it %s.\n", printable(judgement->failure->last.complaint));
  } else {
    print_overrun(&judgement->overrun, culprit, judgement->request.answers_only);
    if (!judgement->request.answers_only && !record_failed(&culprit->record) &&
        same_text(judgement->overrun.blame.cause, "start-up")) {
      puts("To check only its answers, with much higher limits, add --answers-only.");
    }
  }
  if (judgement->failure != NULL) {
    print_failure(judgement);
  }
}

void print_judgement(const Judgement *judgement, bool each_case) {
  const Program *const program = judgement->request.program;
  if (judgement->verdict == VERDICT_CE) {
    printf("CE: %s does not build with %s.\n", printable(program->name),
           program->build.command != NULL ? program->build.command : "its own command");
    print_indented(program->build.error, SHOWN_COMPILER_LINES);
  } else {
    print_heading(judgement);
    print_cases(judgement, each_case);
    putchar('\n');
    (judgement->verdict <= VERDICT_BORDERLINE ? print_accepted : print_rejected)(judgement);
  }
  FOR_EVERY(hint, judgement->hints) {
    printf("Hint: %s\n", printable(hint));
  }
}
