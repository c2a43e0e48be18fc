#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/table.h"
#include "base/units.h"
#include "judge/print.h"

enum { SHOWN_ANSWER_BYTES = 60, SHOWN_INPUT_BYTES = 300, SHOWN_COMPILER_LINES = 30 };

const char *test_name(const Test *test) {
  return format("%s %s", group_name(test->group), printable(test->input.name));
}

const char *show_time_of(const Result *result) {
  return format("%s%s", was_stopped(result) ? "more than " : "",
                show_duration(result->trial.cpu_ms));
}

const char *show_answer(const Trial *trial) {
  const Completion *const completion = &trial->run.completion;
  const char *const text = trim(completion->out);
  const char *const rest = strlen(text) > SHOWN_ANSWER_BYTES                ? "..."
                           : strlen(completion->out) < completion->out_size ? "(a zero byte)"
                                                                            : "";
  return printable(format("%.*s%s", SHOWN_ANSWER_BYTES, text, rest));
}

const char *describe_instruments(Rules rules) {
  return format("Time is user + system CPU%s. Memory is the peak resident set.",
                rules.slowdown == 1 ? "" : format(", times %g for the judge", rules.slowdown));
}

static const char *show_headroom(double cost, double limit) {
  return cost <= limit ? format("%.0f%%", floor(100 * (1 - cost / limit))) : "none";
}

static void add_row(Table *table, const char *name, const Judgement *part, Limits limits) {
  const double cpu_ms = part->slowest->trial.cpu_ms;
  const uint64_t peak_kib = part->heaviest->trial.run.peak_kib;
  if (is_faulty(part->verdict)) { // a wrong answer gets no time
    TABLE_ROW(*table, name, verdict_name(part->verdict));
    return;
  }
  TABLE_ROW(*table, name, verdict_name(part->verdict), show_time_of(part->slowest),
            was_stopped(part->slowest) ? "none" : show_headroom(cpu_ms, limits.cpu_ms),
            show_kib(peak_kib), show_headroom((double)peak_kib, (double)limits.memory_kib));
}

// The results from `first` on that share its row.
static Results row_from(Result *first, const Result *end, bool each_case) {
  const TestGroup group = first->test->group;
  Results row = {first, 1};
  while (!each_case && group >= GROUP_EDGE && group <= GROUP_MEDIUM && first + row.count < end &&
         first[row.count].test->group == group) {
    row.count++;
  }
  return row;
}

static const char *row_name(Results row) {
  size_t failed = 0;
  FOR_EACH(result, row) {
    failed += result->trial.verdict > VERDICT_BORDERLINE ? 1 : 0;
  }
  return row.count == 1 ? test_name(row.items->test)
                        : format("%s, %s%zu tests", group_name(row.items->test->group),
                                 failed > 0 ? format("%zu of ", failed) : "", row.count);
}

static void print_cases(const Findings *findings, bool each_case) {
  const Results results = findings->judgement.results;
  Table table = {0};
  TABLE_ROW(table, "test", "verdict", ">time", ">headroom", ">memory", ">headroom");
  for (size_t first = 0; first < results.count;) {
    const Results row = row_from(results.items + first, results.items + results.count, each_case);
    const Judgement part = judgement_of(row);
    add_row(&table, row_name(row), &part, findings->rules.limits);
    first += row.count;
  }
  table_print(&table, stdout);
  if (results.count < findings->suite->tests.count) {
    printf("%zu of %zu tests were not run.\n", findings->suite->tests.count - results.count,
           findings->suite->tests.count);
  }
}

static void print_heading(const Findings *findings) {
  const Solution *const solution = findings->solution;
  const Diagnosis *const diagnosis = &findings->diagnosis;
  printf("%s for %s", printable(solution->name), solution->kit->problem->name);
  if (solution->build.command != NULL) {
    printf(", built with %s", solution->build.command);
  }
  if (diagnosis->reads != NULL) {
    printf("; it reads %s and writes %s", diagnosis->reads, diagnosis->writes);
  }
  printf(".\nLimits: %s and %s. %s\n", show_duration(findings->rules.limits.cpu_ms),
         show_kib(findings->rules.limits.memory_kib), describe_instruments(findings->rules));
  FOR_EACH(note, findings->suite->notes) {
    printf("Note: %s\n", printable(*note));
  }
  putchar('\n');
}

static void print_indented(const char *text, size_t most_lines) {
  const Words lines = split(text, "\n");
  for (size_t i = 0; i < lines.count && i < most_lines; i++) {
    printf("  %s\n", printable(lines.items[i]));
  }
  if (lines.count > most_lines) {
    printf("  (%zu more lines)\n", lines.count - most_lines);
  }
}

static void print_accepted(const Findings *findings) {
  const Judgement *const judgement = &findings->judgement;
  const Limits limits = findings->rules.limits;
  const uint64_t peak_kib = judgement->heaviest->trial.run.peak_kib;
  printf("%s: at worst %s (headroom: %s) and %s (headroom: %s).\n",
         verdict_name(judgement->verdict), show_time_of(judgement->slowest),
         show_headroom(judgement->slowest->trial.cpu_ms, limits.cpu_ms), show_kib(peak_kib),
         show_headroom((double)peak_kib, (double)limits.memory_kib));
  if (judgement->verdict == VERDICT_BORDERLINE) {
    puts("Every answer is right, but it is too close to a limit to call.");
  }
  const Ladder ladder = findings->diagnosis.ladder;
  printf("\nIts place on the ladder, measured on %s:\n", test_name(ladder.items->result.test));
  Table table = {0};
  TABLE_ROW(table, ">place", "solution", "verdict", ">time", ">memory", "");
  FOR_EACH(rung, ladder) {
    const Trial *const trial = &rung->result.trial;
    TABLE_ROW(table, format("%td", rung - ladder.items + 1), rung->solution.name,
              verdict_name(trial->verdict), show_time_of(&rung->result),
              show_kib(trial->run.peak_kib), rung->solution.impl == NULL ? "<- yours" : "");
  }
  table_print(&table, stdout);
}

static const char *show_against_limit(Resource resource, double cost, Limits limits) {
  return format("%s, %s times the limit",
                resource == RESOURCE_TIME ? show_duration(cost) : show_kib((uint64_t)cost),
                show_number(cost / limit_on(resource, limits)));
}

static void print_growth(const Findings *findings) {
  const Overrun *const overrun = &findings->diagnosis.overrun;
  const Growth *const growth = &overrun->growth;
  const char *const letter = findings->solution->kit->problem->length.name;
  const uint32_t length = findings->judgement.culprit->test->input.length;
  if (growth_reach(growth) > 0 && !isnan(growth->exponent)) {
    printf("Growth: its %s grows as %s^%.1f, measured up to %s = %s.\n",
           growth->resource == RESOURCE_TIME ? "time" : "memory", letter, growth->exponent, letter,
           show_count(growth_reach(growth)));
    if (growth_reach(growth) < length) {
      printf("At %s = %s it would take %s (extrapolated).\n", letter, show_count(length),
             show_against_limit(growth->resource, growth_cost_at(growth, length),
                                findings->rules.limits));
    }
  }
  if (overrun->largest_length > 0) {
    printf("Largest %s that fits: about %s%s.\n", letter, show_count(overrun->largest_length),
           overrun->largest_length > growth_reach(growth) ? " (extrapolated)" : "");
  }
}

static void print_overrun(const Findings *findings) {
  const Result *const culprit = findings->judgement.culprit;
  const Overrun *const overrun = &findings->diagnosis.overrun;
  const Resource resource = overrun->growth.resource;
  const Limits limits = findings->rules.limits;
  if (resource == RESOURCE_TIME && trial_stalled(&culprit->trial, findings->rules)) {
    printf("it was stopped after %s on the clock.\n", show_duration(culprit->trial.run.wall_ms));
  } else {
    printf("%s%s.\n", was_stopped(culprit) ? "stopped at " : "",
           show_against_limit(resource, trial_cost(&culprit->trial, resource), limits));
  }
  if (resource == RESOURCE_MEMORY && culprit->trial.cpu_ms > limits.cpu_ms) {
    printf("It is over the time limit too: %s.\n", show_time_of(culprit));
  }
  print_growth(findings);
  printf("To blame: %s (%s).\n", cause_name(overrun->blame.cause), overrun->blame.evidence);
  const Remedy *const remedy = &overrun->remedy;
  if (remedy->pair.impl == NULL) {
    puts("No rung of the ladder passes these limits on this machine.");
    return;
  }
  printf("Simplest rung that passes: %s (%s), in %s and %s.\n  headroom export %s --impl %s "
         "--reader %s\n",
         pair_name(remedy->pair), remedy->pair.impl->summary, show_duration(remedy->cpu_ms),
         show_kib(remedy->peak_kib), remedy->pair.kit->problem->name, remedy->pair.impl->name,
         remedy->pair.reader->name);
}

static void print_failure(const Findings *findings) {
  const Failure *const failure = &findings->diagnosis.failure;
  const bool shrunk =
      !same_text(failure->input.path, findings->judgement.culprit->test->input.path);
  printf("Failing input%s, %s = %s%s\n",
         failure->minimal ? ", shrunk as far as it goes"
         : shrunk         ? ", shrunk until time ran out"
                          : "",
         findings->solution->kit->problem->length.name, show_count(failure->input.length),
         file_size(failure->input.path) <= SHOWN_INPUT_BYTES ? ":" : ".");
  if (file_size(failure->input.path) <= SHOWN_INPUT_BYTES) {
    print_indented(read_file(failure->input.path), SHOWN_INPUT_BYTES);
  }
  if (failure->trial.verdict == VERDICT_WA) {
    const char *const answer = show_answer(&failure->trial);
    printf("Expected: %" PRId64 "\nActual:   %s\n", failure->input.answer,
           *answer != '\0' ? answer : "(nothing)");
  }
  if (findings->saved_input != NULL) {
    printf("Saved as %s. To reproduce:\n  %s\n", printable(findings->saved_input),
           findings->reproduce);
  } else {
    puts("It was not saved, as the folder cannot be written; --out chooses another.");
  }
}

static void print_rejected(const Findings *findings) {
  const Verdict verdict = findings->judgement.verdict;
  const Test *const test = findings->judgement.culprit->test;
  printf("%s on %s, %s = %s: ", verdict_name(verdict), test_name(test),
         findings->solution->kit->problem->length.name, show_count(test->input.length));
  if (verdict == VERDICT_WA) {
    puts("wrong answer.");
  } else if (verdict == VERDICT_RE) {
    printf("it %s.\n",
           printable(describe_ending(&findings->diagnosis.failure.trial.run.completion)));
  } else {
    print_overrun(findings);
  }
  if (findings->diagnosis.failure.input.path != NULL) {
    print_failure(findings);
  }
}

void print_findings(const Findings *findings, bool each_case) {
  if (findings->judgement.verdict == VERDICT_CE) {
    printf("CE: %s does not build with %s.\n", printable(findings->solution->name),
           findings->solution->build.command);
    print_indented(findings->solution->build.error, SHOWN_COMPILER_LINES);
  } else {
    print_heading(findings);
    print_cases(findings, each_case);
    putchar('\n');
    (findings->judgement.verdict <= VERDICT_BORDERLINE ? print_accepted : print_rejected)(findings);
  }
  FOR_EACH(hint, findings->diagnosis.hints) {
    printf("Hint: %s\n", printable(*hint));
  }
}
