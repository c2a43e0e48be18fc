#include "commands/regress/gate.h"
#include "measure/describe.h"

static json_t *sides_json(const uint64_t values[SIDES]) {
  return json_pack("{sI sI}", "base", (json_int_t)values[BASE], "tree", (json_int_t)values[TREE]);
}

static json_t *counts_json(const Costs *costs) {
  json_t *const counts = json_array();
  const CountPair pairs[] = {costs->small, costs->large};
  for (const CountPair *pair = pairs; pair < pairs + 2; pair++) {
    if (pair->instructions[TREE] > 0) {
      json_t *const count = sides_json(pair->instructions);
      json_object_set_new(count, "n", json_count(pair->length));
      json_array_append_new(counts, count);
    }
  }
  return counts;
}

static json_t *time_json(const Costs *costs) {
  if (costs->pairs == 0) {
    return json_null();
  }
  return json_pack("{so so so sI}", "ratio", json_measure(costs->time.value), "low",
                   json_measure(costs->time.low), "high", json_measure(costs->time.high), "pairs",
                   (json_int_t)costs->pairs);
}

static json_t *costs_json(const Costs *costs) {
  return json_pack("{so sb sb so so so}", "shape", json_text(costs->shape), "minor", costs->minor,
                   "count_varies", series_varies(&costs->series), "instructions",
                   counts_json(costs), "peak_kib",
                   costs->peak_kib[BASE] > 0 ? sides_json(costs->peak_kib) : json_null(), "time",
                   time_json(costs));
}

static json_t *findings_json(Findings findings) {
  return JSON_ARRAY(finding, findings,
                    json_pack("{ss so so}", "check", check_names[finding->check], "text",
                              json_text(finding->text), "shape",
                              json_text(finding->costs != NULL ? finding->costs->shape : NULL)));
}

static json_t *suspect_json(Suspect suspect) {
  if (suspect.line.file == NULL) {
    return json_null();
  }
  return json_pack("{so sI so so so sb}", "file", json_text(suspect.line.file), "line",
                   (json_int_t)suspect.line.line, "function", json_text(suspect.function), "commit",
                   json_text(suspect.commit), "text", json_text(suspect.line.text), "removed",
                   suspect.line.was_removed);
}

static json_t *row_json(const GateRow *row) {
  return json_pack("{so ss sb sb so so so so so so so sb so}", "row", json_text(row->name),
                   "result", result_names[row_result(row)], "unchanged", row->unchanged,
                   "passed_before", row->passed_before, "renamed_from",
                   json_text(row_former_name(row)), "outweighed", json_text(row->outweighed),
                   "explain", json_text(row->explain_line), "reason", json_text(row->excuse),
                   "findings", findings_json(row->findings), "gains", findings_json(row->gains),
                   "shapes", JSON_ARRAY(costs, row->shapes, costs_json(costs)), "reached",
                   !row->unreached, "suspect", suspect_json(row->suspect));
}

static json_t *limit_check_json(const GateRow *row) {
  const LimitCheck *const limit_check = &row->limit_check;
  const bool answered = limit_check->cpu_ms > 0;
  const double factor = time_factor_of(row->tasks[TREE], row->programs[TREE]);
  return json_pack("{so so so so*}", "problem", json_text(row->tasks[TREE]->outline.name), "cpu_ms",
                   answered ? json_measure(limit_check->cpu_ms) : json_null(), "peak_kib",
                   answered ? json_integer((json_int_t)limit_check->peak_kib) : json_null(),
                   "time_factor", factor != 1 ? json_real(factor) : NULL);
}

json_t *summary_json(const Gate *gate) {
  json_t *const rows = JSON_ARRAY(row, gate->pairing.rows, row_json(row));
  json_t *const defaults = JSON_ARRAY(row, default_rows(gate), limit_check_json(row));
  return json_pack("{si sb ss sb sb sb so so so so so so}", "format", 1, "passed",
                   gate_code(gate) == EXIT_FINE, "base", gate->base, "same_as_base",
                   gate->same_as_base, "timed", gate->timed, "timed_uncounted",
                   gate->timed || gate->times_uncounted, "valgrind", json_text(gate->valgrind),
                   "limits", limits_json(gate->limits), "rows", rows, "defaults", defaults,
                   "unchecked", json_texts(summary_unchecked(gate)), "advice",
                   json_texts(summary_advice(gate)));
}
