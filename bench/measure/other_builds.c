#include "measure/other_builds.h"

#include "measure/describe.h"

// Sanitizers make a program several times slower and larger. Only one that hangs should be stopped.
enum { TIME_FACTOR = 10, LEAST_MS = 60000, MEMORY_FACTOR = 4 };

static Rules loose_rules(const Task *task, const Program *program) {
  const Limits own = limits_for(task, program, NULL);
  Rules rules = judge_rules((Limits){.cpu_ms = LARGER(TIME_FACTOR * own.cpu_ms, LEAST_MS),
                                     .memory_kib = MEMORY_FACTOR * own.memory_kib},
                            1);
  rules.stack_kib = judge_rules(own, 1).stack_kib;
  rules.screening = task->screening;
  return rules;
}

static void blame(SuiteResult *suite, const Program *build, Verdict verdict, const char *fault) {
  suite->as_expected = false;
  suite->verdict = verdict;
  suite->fault_of_other_build = format("built with '%s', %s", build->build.command, fault);
}

void check_other_builds(const Task *task, SuiteResults suites) {
  SuiteRuns runs = {0};
  LIST_OF(SuiteResult *) owners = {0};
  FOR_EACH(suite, suites) {
    FOR_EVERY(build, suite->program->other_builds) {
      if (suite->decisive == NULL || !suite->as_expected) {
        break;
      }
      if (build->build.error != NULL) {
        blame(suite, build, VERDICT_CE, format("it does not build:\n%s", build->build.error));
      } else {
        APPEND(runs, (SuiteRun){.task = task,
                                .program = build,
                                .tests = suite->tests,
                                .rules = loose_rules(task, suite->program)});
        APPEND(owners, suite);
      }
    }
  }
  run_suites(runs);
  for (size_t i = 0; i < runs.count; i++) {
    Cell *const worst = decisive_among(runs.items[i].results);
    if (worst != NULL && cell_verdict(worst) > VERDICT_BORDERLINE && owners.items[i]->as_expected) {
      blame(owners.items[i], worst->program, cell_verdict(worst),
            format("on %s it %s", worst->test->name, describe_fault(worst)));
      owners.items[i]->decisive = worst;
    }
  }
}
