#include "gate/gate.h"
#include "measure/describe.h"

static json_t *sides_json(const uint64_t values[SIDES]) {
  return json_pack("{sI sI}", "base", (json_int_t)values[BASE], "tree", (json_int_t)values[TREE]);
}

static json_t *counts_json(const Figures *figures) {
  json_t *const counts = json_array();
  const Tally tallies[] = {figures->small, figures->large};
  for (const Tally *tally = tallies; tally < tallies + 2; tally++) {
    if (tally->instructions[TREE] > 0) {
      json_t *const count = sides_json(tally->instructions);
      json_object_set_new(count, "n", json_count(tally->length));
      json_array_append_new(counts, count);
    }
  }
  return counts;
}

static json_t *time_json(const Figures *figures) {
  if (figures->pairs == 0) {
    return json_null();
  }
  return json_pack("{so so so sI}", "ratio", json_measure(figures->time.value), "low",
                   json_measure(figures->time.low), "high", json_measure(figures->time.high),
                   "pairs", (json_int_t)figures->pairs);
}

static json_t *figures_json(const Figures *figures) {
  return json_pack("{so so so so}", "shape", json_text(figures->shape), "instructions",
                   counts_json(figures), "peak_kib",
                   figures->peak_kib[BASE] > 0 ? sides_json(figures->peak_kib) : json_null(),
                   "time", time_json(figures));
}

static json_t *findings_json(Findings findings) {
  JSON_ARRAY_OF(array, finding, findings,
                json_pack("{ss so so}", "check", check_names[finding->check], "text",
                          json_text(finding->text), "shape",
                          json_text(finding->figures != NULL ? finding->figures->shape : NULL)));
  return array;
}

static json_t *duel_json(const Duel *duel) {
  JSON_ARRAY_OF(shapes, figures, duel->shapes, figures_json(figures));
  return json_pack("{so ss sb so so so so}", "row", json_text(duel->name), "result",
                   ruling_names[duel_ruling(duel)], "unchanged", duel->unchanged, "reason",
                   json_text(duel->excuse), "findings", findings_json(duel->findings), "gains",
                   findings_json(duel->gains), "shapes", shapes);
}

static json_t *clearance_json(const Clearance *clearance) {
  const bool answered = clearance->cpu_ms > 0;
  return json_pack("{so so so}", "problem", json_text(clearance->problem), "cpu_ms",
                   answered ? json_measure(clearance->cpu_ms) : json_null(), "peak_kib",
                   answered ? json_integer((json_int_t)clearance->peak_kib) : json_null());
}

const char *summary_json(const Gate *gate) {
  JSON_ARRAY_OF(rows, duel, gate->match.duels, duel_json(duel));
  JSON_ARRAY_OF(defaults, clearance, gate->clearances, clearance_json(clearance));
  return json_finish(json_pack(
      "{si sb ss sb sb sb so so so so so so}", "format", 1, "passed",
      gate_count(gate, RULING_FAIL) == 0, "base", gate->base, "same_as_base", gate->same_as_base,
      "timed", gate->timed, "timed_uncounted", gate->timed || gate->times_uncounted, "valgrind",
      json_text(gate->valgrind), "limits", limits_json(gate->limits), "rows", rows, "defaults",
      defaults, "unchecked", json_texts(summary_unchecked(gate)), "advice",
      json_texts(summary_advice(gate))));
}
