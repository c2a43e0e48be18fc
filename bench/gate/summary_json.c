#include "base/json.h"
#include "gate/summary.h"

static json_t *texts_json(Words texts) {
  json_t *const array = json_array();
  FOR_EACH(text, texts) {
    json_array_append_new(array, json_text(*text));
  }
  return array;
}

static json_t *sides_json(const uint64_t values[SIDES]) {
  return json_pack("{sI sI}", "base", (json_int_t)values[BASE], "tree", (json_int_t)values[TREE]);
}

static json_t *counts_json(const Figures *figures) {
  json_t *const counts = json_array();
  const Tally tallies[] = {figures->small, figures->large};
  for (const Tally *tally = tallies; tally < tallies + 2; tally++) {
    if (tally->length > 0) {
      json_t *const count = sides_json(tally->instructions);
      json_object_set_new(count, "n", json_integer(tally->length));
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

static json_t *row_json(const Row *row) {
  json_t *const findings = json_array();
  FOR_EACH(finding, row->findings) {
    json_array_append_new(findings, json_pack("{ss so}", "check", check_name(finding->check),
                                              "text", json_text(finding->text)));
  }
  json_t *const shapes = json_array();
  FOR_EACH(figures, row->shapes) {
    json_t *const peaks = figures->peak_kib[BASE] > 0 ? sides_json(figures->peak_kib) : json_null();
    json_array_append_new(shapes, json_pack("{so so so so}", "shape", json_text(figures->shape),
                                            "instructions", counts_json(figures), "peak_kib", peaks,
                                            "time", time_json(figures)));
  }
  return json_pack("{so ss so so so}", "row", json_text(row->subject.row), "result",
                   status_name(row_status(row)), "reason", json_text(row->excuse), "findings",
                   findings, "shapes", shapes);
}

static json_t *standing_json(const Standing *standing) {
  const bool answered = standing->cpu_ms > 0;
  return json_pack("{so so so}", "problem", json_text(standing->problem), "cpu_ms",
                   answered ? json_measure(standing->cpu_ms) : json_null(), "peak_kib",
                   answered ? json_integer((json_int_t)standing->peak_kib) : json_null());
}

const char *summary_json(const Gate *gate) {
  json_t *const rows = json_array();
  FOR_EACH(row, gate->match.rows) {
    json_array_append_new(rows, row_json(row));
  }
  json_t *const defaults = json_array();
  FOR_EACH(standing, gate->standings) {
    json_array_append_new(defaults, standing_json(standing));
  }
  const Limits limits = gate->match.limits;
  return json_finish(json_pack(
      "{si sb ss sb so s{sf sI} so so so so}", "format", 1, "passed",
      gate_count(gate, STATUS_FAIL) == 0, "base", gate->base, "timed", gate->timed, "valgrind",
      json_text(gate->valgrind), "limits", "cpu_ms", limits.cpu_ms, "memory_kib",
      (json_int_t)limits.memory_kib, "rows", rows, "defaults", defaults, "unchecked",
      texts_json(summary_unchecked(gate)), "advice", texts_json(summary_advice(gate))));
}
