#include <math.h>

#include "commands/judge/parts.h"
#include "measure/describe.h"

static json_t *row_json(const char *name, const Cell *cell) {
  json_t *const row = cell_json(name, cell, cell_verdict(cell));
  json_object_set_new(row, "remembered", json_boolean(cell->is_remembered));
  return row;
}

static json_t *rung_json(const Judgement *judgement, const Cell *rung) {
  json_t *const row = row_json(rung->program->name, rung);
  json_object_set_new(row, "yours", json_boolean(rung->program == judgement->request.program));
  return row;
}

static json_t *overrun_json(const Judgement *judgement) {
  const Overrun *const overrun = &judgement->diagnosis.overrun;
  if (overrun->blame.cause == NULL) {
    return json_null();
  }
  const Growth *const growth = &overrun->growth;
  return json_pack(
      "{so so so so so so ss ss so sb}", "times_limit",
      json_measure(cell_cost(judgement->culprit, growth->resource) /
                   limit_on(growth->resource, judgement->culprit->rules.limits)),
      "exponent", json_measure(growth_reach(growth) > 0 ? growth->exponent : NAN),
      "measured_up_to_n", json_count(growth_reach(growth)), "largest_n",
      json_count(overrun->largest_length), "largest_n_low", json_count(overrun->capacity.min),
      "largest_n_high", json_count(overrun->capacity.max), "blame", overrun->blame.cause,
      "evidence", overrun->blame.evidence, "simplest_passing",
      json_text(overrun->remedy.count > 0 ? overrun->remedy.items[0]->program->name : NULL),
      "remembered", judgement->diagnosis.is_remembered || judgement->culprit->is_remembered);
}

// An answer that is one whole number is given as one.
static json_t *expected_json(const Case *test) {
  const char *const text = file_start(test->answer);
  char *end;
  const int64_t number = strtoll(text, &end, 10);
  return end > text && *end == '\0' && end - text < 19 ? json_integer(number) : json_text(text);
}

static json_t *failure_json(const Judgement *judgement) {
  const Cell *const failure = judgement->diagnosis.failure;
  if (failure == NULL) {
    return json_null();
  }
  json_t *const object =
      json_pack("{so so sb so so si si so}", "input", json_text(judgement->saved_input), "n",
                json_count(failure->test->length), "minimal", judgement->diagnosis.minimal,
                "expected", expected_json(failure->test), "actual",
                json_text(failure->last.printed != NULL ? failure->last.printed : ""), "signal",
                failure->last.signal, "status", failure->last.exit_status, "reproduce",
                json_text(judgement->reproduce));
  if (judgement->interaction.path != NULL) {
    json_object_update_new(
        object, json_pack("{so so sI}", "interaction", json_text(judgement->saved_interaction),
                          "dialogue", json_texts(shortened_interaction(&judgement->interaction)),
                          "pass", (json_int_t)failure->last.pass));
  }
  return object;
}

void print_judgement_json(const Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  const Cells results = judgement->results;
  json_t *const ladder = JSON_ARRAY(rung, judgement->diagnosis.ladder, rung_json(judgement, *rung));
  json_t *const cases = JSON_ARRAY(each, results, row_json(case_title((*each)->test), *each));
  const Cell *const longest = longest_running(results);
  const Rules rules = rules_within(request->task, request->rules,
                                   own_limits(request->task, request->program, NULL));
  print_json(json_pack(
      "{ss so sb so so so so so so so so so so so}", "verdict", verdict_name(judgement->verdict),
      "cpu_ms", json_measure(longest != NULL ? cell_ms(longest) : NAN), "remembered",
      longest != NULL && longest->is_remembered, "peak_kib", json_count(highest_peak_kib(results)),
      "limits", rules_json(rules), "reads", json_text(judgement->diagnosis.reads), "writes",
      json_text(judgement->diagnosis.writes), "compiler_message",
      json_text(request->program->build.error), "failure", failure_json(judgement), "overrun",
      overrun_json(judgement), "hints", json_texts(judgement->diagnosis.hints), "notes",
      json_texts(judgement->notes), "ladder", ladder, "cases", cases));
}
