#include <math.h>

#include "commands/judge/parts.h"
#include "measure/describe.h"

enum { SHOWN_COMPILER_LINES = 30 };

// ", N = 2,000", or nothing for a test without one.
static const char *show_length(const Cell *result) {
  const char *const letter = result->task->length.name;
  return result->test->length > 0 ? format(", %s = %s", letter, show_count(result->test->length))
                                  : "";
}

static void print_heading(const Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  printf("%s for %s", printable(request->program->name), request->task->outline.name);
  if (request->program->build.command != NULL) {
    printf(", built with %s", request->program->build.command);
  }
  if (judgement->diagnosis.reads != NULL) {
    printf("; it reads %s and writes %s", judgement->diagnosis.reads, judgement->diagnosis.writes);
  }
  printf(".\n%s %s and %s. %s\n",
         request->answers_only ? "Only its answers are judged. A run may take" : "Limits:",
         show_duration(limits_for(request->task, request->program, NULL).cpu_ms),
         show_kib(request->rules.limits.memory_kib),
         describe_instruments(&request->task->outline, request->rules));
  print_notes(judgement->notes);
  putchar('\n');
}

static void print_accepted(const Judgement *judgement) {
  const Cell *const slowest = nearest_time_limit(judgement->results);
  const Cell *const largest = nearest_memory_limit(judgement->results);
  const uint64_t peak_kib = record_peak_kib(&largest->record);
  if (judgement->request.answers_only) {
    printf("%s: every answer is right. At worst it takes %s and %s.\n",
           verdict_name(judgement->verdict), show_marked_time(slowest), show_kib(peak_kib));
    return;
  }
  printf("%s: at worst %s (headroom: %s) and %s (headroom: %s).\n",
         verdict_name(judgement->verdict), show_marked_time(slowest), time_headroom(slowest),
         show_kib(peak_kib), memory_headroom(largest));
  if (judgement->verdict == VERDICT_BORDERLINE) {
    puts("Every answer is right, but it is too close to a limit to call.");
  }
  if (judgement->diagnosis.ladder.count < 2) {
    return;
  }
  printf("\nIts place among the problem's own solutions, measured on %s:\n",
         case_title(judgement->diagnosis.ladder.items[0]->test));
  Table table = {0};
  TABLE_ROW(table, ">place", "solution", "verdict", ">time", ">memory", "");
  FOR_EVERY(rung, judgement->diagnosis.ladder) {
    const bool yours = rung->program == judgement->request.program;
    TABLE_ROW(table, format("%zu", table.count), rung->program->name,
              verdict_name(cell_verdict(rung)), show_marked_time(rung),
              show_kib(record_peak_kib(&rung->record)), yours ? "<- yours" : "");
  }
  table_print(&table, stdout);
}

static const char *show_against_limit(const char *shown, double cost, double limit) {
  return format("%s, %s times the limit", shown, show_number(cost / limit));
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
      const double cost = growth_cost_at(growth, length);
      printf("At %s = %s it would take %s (extrapolated).\n", letter, show_count(length),
             show_against_limit(show_cost(growth->resource, cost), cost,
                                limit_on(growth->resource, culprit->rules.limits)));
    }
  }
  if (overrun->largest_length > 0) {
    printf("Largest %s that fits: about %s%s.\n", letter,
           show_span(overrun->capacity.min, overrun->capacity.max),
           overrun->capacity.max > growth_reach(growth) ? " (extrapolated)" : "");
  }
}

static void print_excess(const Cell *culprit, Resource resource) {
  const Limits limits = culprit->rules.limits;
  if (resource == RESOURCE_TIME && trial_stalled(&culprit->last, culprit->rules)) {
    printf("it %s.\n", describe_stall(&culprit->last));
  } else if (culprit->last.refused_memory) {
    printf("it %s.\n", culprit->last.complaint);
  } else {
    const double cost = cell_cost(culprit, resource);
    const char *const shown = mark_if_remembered(show_cost(resource, cost), culprit);
    printf("%s%s.\n", culprit->last.stop != STOP_NONE ? "stopped at " : "",
           show_against_limit(shown, cost, limit_on(resource, limits)));
  }
  if (resource == RESOURCE_MEMORY && cell_ms(culprit) > limits.cpu_ms) {
    printf("It is over the time limit too: %s.\n", show_marked_time(culprit));
  }
  if (record_failed(&culprit->record)) {
    printf("It also %s.\n", printable(culprit->last.complaint));
  }
}

static void print_remedy(Cells runs) {
  if (runs.count == 0) {
    puts("No other solution of the problem passes these limits on this machine.");
    return;
  }
  const Program *const remedy = runs.items[0]->program;
  printf("The problem's first solution that passes: %s (%s), in %s and %s.\n", remedy->name,
         remedy->impl.summary, show_marked_time(longest_running(runs)),
         show_kib(highest_peak_kib(runs)));
  print_indented(shell_command(remedy->export_words), 1);
}

static void print_overrun(const Judgement *judgement) {
  const Overrun *const overrun = &judgement->diagnosis.overrun;
  print_excess(judgement->culprit, overrun->growth.resource);
  if (judgement->diagnosis.is_remembered) {
    puts("What follows is remembered from an earlier run.");
  }
  print_growth(overrun);
  printf("Cause: %s (%s).\n", overrun->blame.cause, overrun->blame.evidence);
  if (judgement->request.answers_only) {
    return;
  }
  print_remedy(overrun->remedy);
  if (!record_failed(&judgement->culprit->record) && same_text(overrun->blame.cause, "start-up")) {
    puts("To check only its answers, with much higher limits, add --answers-only.");
  }
}

static void print_failure(const Judgement *judgement) {
  const Cell *const failure = judgement->diagnosis.failure;
  const bool shown = file_size(failure->test->path) <= SHOWN_INPUT_BYTES;
  const bool replaced = failure->test != judgement->culprit->test;
  const char *how = "";
  if (judgement->diagnosis.minimal) {
    how = ", the smallest that was found";
  } else if (replaced) {
    how = ", made smaller until time ran out";
  }
  printf("Failing input%s%s%s\n", how, show_length(failure), shown ? ":" : ".");
  print_short_input(failure->test);
  if (judgement->interaction.path != NULL) {
    print_interaction(&judgement->interaction);
  } else if (failure->last.status == STATUS_WRONG) {
    printf("Expected: %s\nActual:   %s\n", file_start(failure->test->answer),
           failure->last.printed != NULL ? failure->last.printed : "(nothing)");
  }
  if (failure->last.status == STATUS_WRONG && replaced) {
    printf("On that input it %s.\n", failure->last.complaint);
  }
  if (judgement->saved_input != NULL) {
    const char *const dialogue = judgement->saved_interaction;
    printf("Saved as %s%s. To reproduce:\n  %s\n", printable(judgement->saved_input),
           dialogue != NULL ? format(" and %s", printable(dialogue)) : "", judgement->reproduce);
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
    printf("it %s.\n", printable(judgement->diagnosis.failure->last.complaint));
  } else {
    print_overrun(judgement);
  }
  if (judgement->diagnosis.failure != NULL) {
    print_failure(judgement);
  }
}

static bool any_is_remembered(Cells cells) { return ANY(cell, cells, cell->is_remembered); }

void print_judgement(const Judgement *judgement, bool each_case) {
  const Program *const program = judgement->request.program;
  if (judgement->verdict == VERDICT_CE) {
    printf("CE: %s does not build with %s.\n", printable(program->name),
           program->build.command != NULL ? program->build.command : "its own command");
    print_indented(program->build.error, SHOWN_COMPILER_LINES);
  } else {
    print_heading(judgement);
    print_tests(judgement, each_case);
    putchar('\n');
    if (judgement->verdict <= VERDICT_BORDERLINE) {
      print_accepted(judgement);
    } else {
      print_rejected(judgement);
    }
  }
  FOR_EVERY(hint, judgement->diagnosis.hints) {
    printf("Hint: %s\n", printable(hint));
  }
  if (any_is_remembered(judgement->results) || any_is_remembered(judgement->diagnosis.ladder) ||
      any_is_remembered(judgement->diagnosis.overrun.remedy)) {
    puts(REMEMBERED_LEGEND);
  }
}
