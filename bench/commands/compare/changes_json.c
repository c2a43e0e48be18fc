#include "commands/compare/comparison.h"

static json_t *with_key(Key key, json_t *figures) {
  json_t *const row = json_pack("{ss ss ss? ss?}", "kind", kind_names[key.kind], "problem",
                                key.problem, "impl", key.impl, "reader", key.reader);
  json_object_update_new(row, figures);
  return row;
}

static json_t *time_json(const TimeChange *time) {
  return json_pack("{ss? sf sf so so so sb ss? so so}", "shape", time->key.shape, "old_ms",
                   time->old_ms, "new_ms", time->new_ms, "ratio", json_measure(time->ratio.value),
                   "low", json_measure(time->ratio.low), "high", json_measure(time->ratio.high),
                   "rough", time->ratio.rough, "change", direction_of(time), "resolution",
                   json_measure(resolution_of(time)), "instructions",
                   json_measure(time->instructions));
}

// A program stands once, so that its kind and its names are a key.
static json_t *rows_json(TimeChanges times) {
  json_t *const rows = json_array();
  json_t *shapes = NULL;
  FOR_EACH(time, times) {
    if (time->first_shape) {
      json_t *const row = with_key(time->key, time_json(time));
      shapes = json_array();
      json_object_set_new(row, "same_sources", json_boolean(time->same_sources));
      json_object_set_new(row, "shapes", shapes);
      json_array_append_new(rows, row);
    }
    json_array_append_new(shapes, time_json(time));
  }
  return rows;
}

const char *changes_json(const Changes *changes) {
  json_t *const verdicts = JSON_ARRAY(
      change, changes->verdicts,
      with_key(change->key, json_pack("{ss ss}", "old", verdict_name(change->old_verdict), "new",
                                      verdict_name(change->new_verdict))));
  return json_finish(json_pack("{sb so so so so so}", "relative", changes->relative, "resolution",
                               json_measure(resolution_quantile(changes, 0.5)), "settings",
                               json_texts(changes->settings), "caveats",
                               json_texts(caveats_of(changes)), "rows", rows_json(changes->times),
                               "changed_verdicts", verdicts));
}
