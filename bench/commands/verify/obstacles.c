#include "commands/verify/obstacles.h"

#include <string.h>

#include "commands/verify/parts.h"

enum { NAME_BYTES = 28, ERROR_BYTES = 64 };

static void add_fault(Obstacles *obstacles, const char *kind, const char *summary, Words details) {
  APPEND(*obstacles,
         (Obstacle){.kind = kind, .is_fault = true, .summary = summary, .details = details});
}

static void add_gap(Obstacles *obstacles, const char *kind, const char *summary, Words details) {
  APPEND(*obstacles, (Obstacle){.kind = kind, .summary = summary, .details = details});
}

static const char *counted(size_t count, const char *noun) {
  return format("%s %s%s", show_count(count), noun, count == 1 ? "" : "s");
}

static const char *first_line(const char *text) { return copy_text(text, strcspn(text, "\n")); }

static const char *short_name(const char *name) { return shorten(basename_of(name), NAME_BYTES); }

// Whole clauses, unless the first is too long.
static const char *first_clauses(const char *text) {
  for (size_t end = ERROR_BYTES; strlen(text) > ERROR_BYTES && end > 0; end--) {
    if (starts_with(text + end, ", ")) {
      return copy_text(text, end);
    }
  }
  return shorten(text, ERROR_BYTES);
}

// An error may start with a path, whose folders say least in a few words.
static const char *error_in_short(const char *error, const char *name) {
  const char *const line = first_line(error);
  const char *const folder = format("%s/", basename_of(name));
  const char *const found = strstr(line, folder);
  const bool is_place = found != NULL && found < line + strcspn(line, ":");
  return first_clauses(is_place ? found + strlen(folder) : line);
}

// One by its name, and several by their number.
static const char *name_solutions(SuiteResults suites) {
  return suites.count == 1 ? short_name(suites.items[0].program->name)
                           : counted(suites.count, "solution");
}

static const char *describe_suite(const SuiteResult *suite) {
  const Program *const program = suite->program;
  if (!suite->as_expected) {
    return format("%s %s: %s", program->name, describe_surprise(suite),
                  first_line(explain_suite(suite)));
  }
  if (suite->decisive != NULL && program->impl.expected.unapplied.count > 0) {
    return format("%s: headroom did not apply %s", program->name,
                  join(program->impl.expected.unapplied, "; nor "));
  }
  return format("%s: %s", program->name,
                suite->lacks_tests ? "its verdict may need the tests that were left out"
                                   : first_line(explain_suite(suite)));
}

static Words describe_suites(SuiteResults suites) {
  return MAP(Words, suite, suites, describe_suite(&suite));
}

static void add_solution_faults(Obstacles *obstacles, const Verification *verification) {
  const SuiteResults all = verification->suites;
  const SuiteResults wrong =
      FILTER(SuiteResults, suite, all, !suite.as_expected && !is_too_close(&suite));
  const SuiteResults close =
      FILTER(SuiteResults, suite, all,
             is_too_close(&suite) ||
                 (suite.verdict == VERDICT_BORDERLINE && must_pass(suite.program->impl.expected)));
  if (!ANY(program, verification->task->programs, must_pass(program->impl.expected))) {
    add_fault(obstacles, "no_accepted", "no solution is filed as accepted", (Words){0});
  }
  if (wrong.count > 0) {
    const char *const surprise = describe_surprise(wrong.items);
    const bool is_brief = wrong.count == 1 && strstr(surprise, "but not") == NULL;
    add_fault(obstacles, "unexpected",
              format("%s %s", name_solutions(wrong), is_brief ? surprise : "not as expected"),
              describe_suites(wrong));
  }
  if (close.count > 0) {
    add_fault(obstacles, "borderline", format("%s too close to a limit", name_solutions(close)),
              describe_suites(close));
  }
}

static void add_input_faults(Obstacles *obstacles, const InputCheck *inputs) {
  if (inputs->refused.count > 0) {
    add_fault(obstacles, "invalid_input", counted(inputs->refused.count, "invalid input"),
              inputs->refused);
  }
  if (inputs->accepted.count > 0) {
    add_fault(obstacles, "lax_validator",
              format("the validator accepts %s", counted(inputs->accepted.count, "invalid input")),
              inputs->accepted);
  }
}

// One that is not as expected is an obstacle already, and says nothing of the limit.
static SafeLimits safe_limits_from(const Verification *verification) {
  SafeLimits limits = {0};
  FOR_EACH(suite, verification->suites) {
    if (suite->as_expected && suite->decisive != NULL && !is_own_kernel(suite->program) &&
        depends_on_limit(suite->program->impl.expected)) {
      const SafeLimits own = safe_limits_of(suite->program, suite->results, suite->tests,
                                            margins_of(verification->task));
      narrow_limits(&limits, &own);
    }
  }
  return limits;
}

// A limit that was derived from the accepted times has their margin. A run that was stopped might
// have gone on for ever.
static void add_limit_faults(Obstacles *obstacles, const Task *task, const SafeLimits *safe) {
  const double limit_ms = task->outline.limits.cpu_ms;
  const char *const limit = show_duration(limit_ms);
  if (!task->derivation.was_used && limit_ms < least_safe_ms(safe)) {
    add_fault(
        obstacles, "tight_limit",
        format("time limit tight for %s", short_name(safe->lower.solution)),
        WORDS(format("%s takes %s. A safe limit is at least %g times that, and the limit is %s",
                     safe->lower.solution, show_duration(safe->lower.run_ms), safe->lower.margin,
                     limit)));
  }
  if (!safe->upper.stopped && limit_ms > most_safe_ms(safe)) {
    add_fault(obstacles, "loose_limit",
              format("time limit loose for %s", short_name(safe->upper.solution)),
              WORDS(format("%s takes %s. It should miss the limit of %s by a factor of %g",
                           safe->upper.solution, show_duration(safe->upper.run_ms), limit,
                           safe->upper.margin)));
  }
}

static void add_solution_gaps(Obstacles *obstacles, const Verification *verification) {
  const SuiteResults all = verification->suites;
  const SuiteResults skipped = FILTER(SuiteResults, suite, all, is_skipped(&suite));
  const SuiteResults doubted = FILTER(
      SuiteResults, suite, all, suite.as_expected && is_unconfirmed(&suite) && !is_skipped(&suite));
  if (skipped.count > 0) {
    add_gap(obstacles, "skipped", format("%s skipped", name_solutions(skipped)),
            describe_suites(skipped));
  }
  if (doubted.count > 0) {
    add_gap(obstacles, "unconfirmed", format("%s not confirmed", name_solutions(doubted)),
            describe_suites(doubted));
  }
}

static void add_input_gaps(Obstacles *obstacles, const Verification *verification) {
  const InputCheck *const inputs = &verification->inputs;
  if (inputs->unchecked.count > 0) {
    add_gap(obstacles, "validator_skipped",
            format("%s did not run", counted(inputs->unchecked.count, "validator")),
            inputs->unchecked);
  }
  if (verification->task->unchecked.count > 0) {
    add_gap(obstacles, "generator_skipped", "some tests could not be made",
            verification->task->unchecked);
  }
}

// What only a run that was meant to be whole can be said to lack.
static void add_missing_checks(Obstacles *obstacles, const Verification *verification) {
  if (verification->inputs.checked + verification->inputs.unchecked.count == 0) {
    add_gap(obstacles, "no_validator", "no input validator", (Words){0});
  }
  if (verification->suites.count == 0) {
    add_gap(obstacles, "partial_run", "not run on every test",
            WORDS("'headroom verify' runs each solution on every test"));
  }
}

Readiness readiness_of(ProblemFindings findings) {
  const Verification *const verification = findings.verification;
  Obstacles obstacles = {0};
  if (findings.error != NULL) {
    add_fault(&obstacles, "error", error_in_short(findings.error, findings.name),
              split(findings.error, "\r\n"));
  } else if (verification == NULL) {
    add_gap(&obstacles, "partial_run", format("left out by %s", findings.shortcut), (Words){0});
  } else {
    const SafeLimits safe =
        findings.safe_limits != NULL ? *findings.safe_limits : safe_limits_from(verification);
    add_solution_faults(&obstacles, verification);
    if (findings.later_failures.count > 0 && obstacles.count == 0) {
      add_fault(&obstacles, "unexpected", "a solution failed while it was timed",
                findings.later_failures);
    }
    add_input_faults(&obstacles, &verification->inputs);
    add_limit_faults(&obstacles, verification->task, &safe);
    add_solution_gaps(&obstacles, verification);
    add_input_gaps(&obstacles, verification);
    if (findings.shortcut != NULL) {
      add_gap(&obstacles, "partial_run", format("only a run with %s", findings.shortcut),
              (Words){0});
    } else {
      add_missing_checks(&obstacles, verification);
    }
  }
  return (Readiness){.name = findings.name, .obstacles = obstacles};
}
