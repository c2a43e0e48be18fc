#include "study/study.h"

#include <string.h>
#include <time.h>

#include "base/progress.h"
#include "cpu_cap.h"
#include "problem/cases.h"
#include "problem/pairs.h"

typedef struct Stage {
  const char *name;
  void (*run)(Study *study, const Kit *kit, const Subject *subject);
  double weight;       // its rough share of a full study
  double quick_weight; // 0 if a quick one leaves it out
} Stage;

static void study_problem_in_process(Study *study, const Kit *kit, const Subject *subject) {
  (void)subject;
  study_in_process(study, kit);
}

static const Stage stages[] = {
    {"whole programs", study_programs, 32, 3},
    {"wall times", study_wall_times, 3, 1},
    {"larger inputs", study_larger_inputs, 5, 0},
    {"kernels and readers alone", study_problem_in_process, 10, 2},
    {"instruction counts", study_counts, 3, 0},
};
static const double DIGITS_WEIGHT = 5;

Study study_begin(Limits limits, bool quick, const char *filter) {
  Study study = {{.limits = limits, .quick = quick, .filter = filter}, {DEFAULT_SEED}};
  Results *const results = &study.results;
  char date[sizeof "2000-01-01T00:00:00Z"];
  strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
  results->date = format("%s", date);
  for (size_t i = 0; i < reader_count; i++) {
    APPEND(results->readers, (Entry){readers[i].name, readers[i].summary});
  }
  results->default_reader = reader_default(cpu_level())->name;
  record_facts(results);
  return study;
}

bool study_wants(const Study *study, Key key) {
  const char *const filter = study->results.filter;
  return filter == NULL ||
         strstr(format("%s/%s", key.problem != NULL ? key.problem : "", key_name(key)), filter) !=
             NULL;
}

static Subject describe_problem(const Kit *kit) {
  const Problem *const problem = kit->problem;
  Subject subject = {
      problem->name,     problem->summary,   problem->length.statement.max,
      kit->timing_shape, problem->reference, .default_impl = default_pair(kit).impl->name};
  for (size_t i = 0; i < problem->impl_count; i++) {
    APPEND(subject.impls, (Entry){problem->impls[i].name, problem->impls[i].summary});
  }
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    APPEND(subject.shapes,
           (Entry){shape->name,
                   format("%s%s", shape->summary,
                          shape->breaks_promise ? "; breaks a promise of the statement" : "")});
  }
  for (size_t i = 0; i < problem->comparison_count; i++) {
    APPEND(subject.comparisons, problem->comparisons[i]);
  }
  return subject;
}

static bool wants_any_pair(const Study *study, const Kit *kit, const Subject *subject) {
  const Pairs pairs = pairs_of(kit);
  FOR_EACH(pair, pairs) {
    if (pair_available(*pair) &&
        study_wants(study,
                    subject_key(subject, KIND_PROGRAM, pair->impl->name, pair->reader->name))) {
      return true;
    }
  }
  return false;
}

static double stage_weight(const Study *study, const Stage *stage) {
  return study->results.quick ? stage->quick_weight : stage->weight;
}

void study_choose(Study *study, const Kit *const *selected, size_t count) {
  Results *const results = &study->results;
  for (size_t i = 0; i < count; i++) {
    const Subject subject = describe_problem(selected[i]);
    if (wants_any_pair(study, selected[i], &subject)) {
      APPEND(results->subjects, subject);
    }
  }
  if (results->subjects.count == 0) {
    fail(EXIT_TROUBLE,
         "--filter '%s' occurs in no PROBLEM/IMPL+READER that this CPU runs; see 'headroom list'",
         results->filter);
  }
}

void study_run(Study *study) {
  const Results *const results = &study->results;
  double total = results->quick ? 0 : DIGITS_WEIGHT;
  for (size_t i = 0; i < COUNT_OF(stages); i++) {
    total += stage_weight(study, &stages[i]) * (double)results->subjects.count;
  }
  progress_begin(total);
  FOR_EACH(subject, results->subjects) {
    for (const Stage *stage = stages; stage < stages + COUNT_OF(stages); stage++) {
      if (stage_weight(study, stage) > 0) {
        progress_stage(format("%s: %s", subject->name, stage->name), stage_weight(study, stage));
        stage->run(study, kit_named(subject->name), subject);
      }
    }
    cases_discard();
  }
  if (!results->quick) {
    progress_stage("readers by number length", DIGITS_WEIGHT);
    study_in_process(study, NULL);
  }
  progress_clear();
}
