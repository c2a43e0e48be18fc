#include <math.h>

#include "base/json.h"
#include "judge/print.h"

static json_t *json_words(Words words) {
  json_t *const array = json_array();
  FOR_EACH(word, words) {
    json_array_append_new(array, json_text(*word));
  }
  return array;
}

// Null for 0, which stands for none.
static json_t *json_length(uint32_t length) {
  return length > 0 ? json_integer(length) : json_null();
}

// A wrong answer gets no time.
static json_t *json_time(const Trial *trial) {
  return json_measure(is_faulty(trial->verdict) ? NAN : trial->cpu_ms);
}

static json_t *json_result(const char *name, const Result *result) {
  const Trial *const trial = &result->trial;
  return json_pack("{so sI ss so sI sb}", "name", json_text(name), "n",
                   (json_int_t)result->test->input.length, "verdict", verdict_name(trial->verdict),
                   "cpu_ms", json_time(trial), "peak_kib", (json_int_t)trial->run.peak_kib,
                   "stopped", was_stopped(result));
}

static json_t *json_cases(Results results) {
  json_t *const cases = json_array();
  FOR_EACH(result, results) {
    json_array_append_new(cases, json_result(test_name(result->test), result));
  }
  return cases;
}

static json_t *json_ladder(Ladder ladder) {
  json_t *const rungs = json_array();
  FOR_EACH(rung, ladder) {
    json_t *const row = json_result(rung->solution.name, &rung->result);
    json_object_set_new(row, "yours", json_boolean(rung->solution.impl == NULL));
    json_array_append_new(rungs, row);
  }
  return rungs;
}

static json_t *json_overrun(const Findings *findings) {
  const Overrun *const overrun = &findings->diagnosis.overrun;
  if (overrun->blame.evidence == NULL) {
    return json_null();
  }
  const Growth *const growth = &overrun->growth;
  const Pair remedy = overrun->remedy.pair;
  return json_pack("{so so so so ss ss so}", "times_limit",
                   json_measure(trial_cost(&findings->judgement.culprit->trial, growth->resource) /
                                limit_on(growth->resource, findings->rules.limits)),
                   "exponent", json_measure(growth_reach(growth) > 0 ? growth->exponent : NAN),
                   "measured_up_to_n", json_length(growth_reach(growth)), "largest_n",
                   json_length(overrun->largest_length), "blame", cause_name(overrun->blame.cause),
                   "evidence", overrun->blame.evidence, "simplest_passing",
                   json_text(remedy.impl != NULL ? pair_name(remedy) : NULL));
}

static json_t *json_failure(const Findings *findings) {
  const Failure *const failure = &findings->diagnosis.failure;
  if (failure->input.path == NULL) {
    return json_null();
  }
  const Completion *const completion = &failure->trial.run.completion;
  return json_pack("{so sI sb sI so si si so}", "input", json_text(findings->saved_input), "n",
                   (json_int_t)failure->input.length, "minimal", failure->minimal, "expected",
                   (json_int_t)failure->input.answer, "actual",
                   json_text(show_answer(&failure->trial)), "signal", completion->signal, "status",
                   completion->status, "reproduce", json_text(findings->reproduce));
}

static json_t *json_rules(Rules rules) {
  return json_pack("{sf sI sf}", "cpu_ms", rules.limits.cpu_ms, "memory_kib",
                   (json_int_t)rules.limits.memory_kib, "speed", rules.slowdown);
}

void print_findings_json(const Findings *findings) {
  const Judgement *const judgement = &findings->judgement;
  const Diagnosis *const diagnosis = &findings->diagnosis;
  const bool ran = judgement->verdict != VERDICT_CE;
  json_t *const root = json_pack(
      "{ss so so so so so}", "verdict", verdict_name(judgement->verdict), "cpu_ms",
      json_measure(ran ? judgement->slowest->trial.cpu_ms : NAN), "peak_kib",
      ran ? json_integer((json_int_t)judgement->heaviest->trial.run.peak_kib) : json_null(),
      "limits", json_rules(findings->rules), "reads", json_text(diagnosis->reads), "writes",
      json_text(diagnosis->writes));
  json_object_set_new(root, "compiler_message", json_text(findings->solution->build.error));
  json_object_set_new(root, "failure", json_failure(findings));
  json_object_set_new(root, "overrun", json_overrun(findings));
  json_object_set_new(root, "hints", json_words(diagnosis->hints));
  json_object_set_new(root, "notes", json_words(findings->suite->notes));
  json_object_set_new(root, "ladder", json_ladder(diagnosis->ladder));
  json_object_set_new(root, "cases", json_cases(judgement->results));
  fputs(json_finish(root), stdout);
}

static json_t *json_entrant(const Entrant *entrant) {
  if (entrant == NULL) {
    return json_null();
  }
  json_t *const row = json_result(entrant->solution.name, entrant->worst);
  json_object_set_new(row, "test", json_text(test_name(entrant->worst->test)));
  json_object_set_new(row, "accept", json_boolean(entrant->wanted));
  return row;
}

void print_separation_json(const Separation *separation) {
  json_t *const solutions = json_array();
  FOR_EACH(entrant, separation->entrants) {
    json_array_append_new(solutions, json_entrant(entrant));
  }
  const bool safe = has_safe_limit(separation);
  json_t *const root =
      json_pack("{sb so so so sb so so so so}", "safe", safe, "min_ms",
                json_measure(safe ? separation->least_ms : NAN), "max_ms",
                json_measure(safe ? separation->most_ms : NAN), "appears_at_n",
                json_length(separation->opening_length), "extrapolated",
                separation->opening_extrapolated, "limits", json_rules(separation->rules),
                "slowest_accepted", json_entrant(separation->slowest_accepted), "fastest_rejected",
                json_entrant(separation->fastest_rejected), "solutions", solutions);
  fputs(json_finish(root), stdout);
}
