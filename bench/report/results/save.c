// Results as JSON.
#include "measure/describe.h"
#include "report/results/results.h"

// For "o*", which leaves out a key whose value is NULL.
static json_t *true_if(bool holds) { return holds ? json_true() : NULL; }
static json_t *count_if_any(uint64_t count) { return count > 0 ? json_count(count) : NULL; }

static json_t *own_limits_json(Limits own) {
  if (own.cpu_ms == 0 && own.memory_kib == 0) {
    return NULL;
  }
  return json_pack("{so* so*}", "cpu_ms", own.cpu_ms > 0 ? json_real(own.cpu_ms) : NULL,
                   "memory_kib", count_if_any(own.memory_kib));
}

static json_t *entries_json(Entries entries) {
  return JSON_ARRAY(
      entry, entries,
      json_pack(
          "{so so* ss* ss* so* so* so* so* so* so}", "name", json_text(entry->name), "language",
          entry->language != NULL ? json_text(entry->language) : NULL, "source_digest",
          entry->source_digest, "expected", entry->expected.name, "may_be_wrong",
          true_if(may_be_wrong(entry->expected)), "may_break_limits",
          true_if(!may_be_wrong(entry->expected) &&
                  (entry->expected.permitted & SOME_FAILURE) != 0),
          "as_expected",
          entry->as_expected != AGREEMENT_UNKNOWN
              ? json_boolean(entry->as_expected == AGREEMENT_YES)
              : NULL,
          "test", true_if(entry->is_test), "limits", own_limits_json(entry->limits), "summary",
          json_text(format("%s%s", entry->summary,
                           entry->breaks_promise ? "; breaks the statement's constraints" : ""))));
}

static json_t *contender_json(Contender contender) {
  return json_pack("{ss* ss*}", "impl", contender.impl, "reader", contender.reader);
}

static json_t *samples_if_any(Samples samples, bool whole) {
  if (samples.count == 0) {
    return NULL;
  }
  return JSON_ARRAY(sample, samples,
                    whole ? json_integer((json_int_t)*sample) : json_real(*sample));
}

static json_t *bound_json(Bound bound) {
  if (bound.solution == NULL) {
    return NULL;
  }
  return json_pack("{so sf sf sf sb sb}", "solution", json_text(bound.solution), "run_ms",
                   bound.run_ms, "margin", bound.margin, "time_factor", bound.time_factor,
                   "stopped", bound.stopped, "accepted", bound.accepted);
}

static json_t *safe_limits_json(const SafeLimits *limits) {
  if (limits == NULL) {
    return json_null();
  }
  return json_pack("{so* so* so*}", "lower", bound_json(limits->lower), "upper",
                   bound_json(limits->upper), "unfit",
                   limits->unfit != NULL ? json_text(limits->unfit) : NULL);
}

static json_t *grid_entry_json(GridEntry entry) {
  if (!entry.was_run) {
    return json_null();
  }
  return json_pack("{ss so sb sb sb}", "verdict", verdict_name(entry.verdict), "cpu_ms",
                   json_measure(entry.ms), "stopped", entry.stopped, "asleep", entry.is_asleep,
                   "ignored", entry.is_ignored);
}

static json_t *grid_json(const RunGrid *grid) {
  if (grid == NULL) {
    return NULL;
  }
  json_t *const solutions = json_array();
  FOR_EACH(row, grid->rows) {
    json_t *const results = json_array();
    for (size_t test = 0; test < grid->tests.count; test++) {
      json_array_append_new(results, grid_entry_json(row->entries[test]));
    }
    json_array_append_new(solutions,
                          json_pack("{so so so}", "name", json_text(row->solution), "expected",
                                    json_text(row->expected), "results", results));
  }
  return json_pack("{so so}", "tests", json_texts(grid->tests), "solutions", solutions);
}

static json_t *caches_json(CacheMarks caches) {
  if (caches.count == 0) {
    return NULL;
  }
  return JSON_ARRAY(cache, caches,
                    json_pack("{ss sI sf}", "name", cache->name, "kib", (json_int_t)cache->kib, "n",
                              cache->length));
}

static json_t *time_factors_json(TimeFactors factors) {
  if (factors.count == 0) {
    return NULL;
  }
  return JSON_ARRAY(
      each, factors,
      json_pack("{so sf}", "language", json_text(each->language), "factor", each->factor));
}

static json_t *outline_json(const Outline *outline) {
  json_t *const comparisons = JSON_ARRAY(
      comparison, outline->comparisons,
      json_pack("{ss* so so sf sI}", "headline", comparison->headline, "baseline",
                contender_json(comparison->baseline), "challenger",
                contender_json(comparison->challenger), "target", comparison->target, "n",
                (json_int_t)(comparison->length != 0 ? comparison->length : outline->length)));
  return json_pack(
      "{ss ss so* so so* ss ss ss so so so so* so so* so* so*}", "name", outline->name, "summary",
      outline->summary, "n", count_if_any(outline->length), "limits", limits_json(outline->limits),
      "time_factors", time_factors_json(outline->time_factors), "timing_shape",
      outline->timing_shape, "reference", outline->reference, "default_impl", outline->default_impl,
      "impls", entries_json(outline->impls), "shapes", entries_json(outline->shapes), "comparisons",
      comparisons, "notes", outline->notes.count > 0 ? json_texts(outline->notes) : NULL,
      "safe_limits", safe_limits_json(outline->safe_limits), "table", grid_json(outline->grid),
      "kernels", true_if(outline->of_kernels), "caches", caches_json(outline->caches));
}

static json_t *key_json(Key key) {
  return json_pack("{ss ss* ss* ss* ss* so*}", "kind", kind_names[key.kind], "problem", key.problem,
                   "impl", key.impl, "reader", key.reader, "shape", key.shape, "n",
                   count_if_any(key.length));
}

static json_t *reason_json(const Reason *reason) {
  json_t *const shares = json_object();
  for (Cause cause = 0; cause < CAUSES; cause++) {
    if (reason->shares[cause] > 0) {
      json_object_set_new(shares, cause_names[cause], json_real(reason->shares[cause]));
    }
  }
  json_t *const lines =
      JSON_ARRAY(line, reason->lines,
                 json_pack("{so si so so sf}", "file", json_text(line->file), "line",
                           (int)line->line, "function", json_text(line->function), "text",
                           json_text(line->text), "share", line->share));
  return json_pack("{so so ss so so so}", "slower", key_json(reason->slower), "faster",
                   key_json(reason->faster), "cause", cause_names[reason->cause], "shares", shares,
                   "evidence", json_text(reason->evidence), "hot", lines);
}

static json_t *row_json(const Row *row) {
  const Record *const record = &row->record;
  json_t *const object = key_json(row->key);
  json_object_update_new(
      object,
      json_pack("{ss so* so* so* so* so* so* so* so*}", "status", status_names[record->status],
                "ms", samples_if_any(record->ms, false), "pass",
                samples_if_any(record->passes, true), "round", samples_if_any(record->rounds, true),
                "peak_kib", samples_if_any(record->peak_kib, true), "bytes",
                count_if_any(row->bytes), "checked_n", count_if_any(row->checked_length),
                "out_of_memory", true_if(record->out_of_memory), "detail",
                record->detail != NULL ? json_text(record->detail) : NULL));
  json_object_update_new(
      object, json_pack("{so* so* so* so* so*}", "within_memory_ms",
                        record->within_memory_ms > 0 ? json_real(record->within_memory_ms) : NULL,
                        "user_ms", samples_if_any(record->user_ms, false), "system_ms",
                        samples_if_any(record->system_ms, false), "page_faults",
                        samples_if_any(record->page_faults, true), "failed_ms",
                        record->failed_ms > 0 ? json_real(record->failed_ms) : NULL));
  for (size_t event = 0; event < EVENTS; event++) {
    json_object_update_new(
        object, json_pack("{so*}", event_names[event], count_if_any(row->events[event])));
  }
  return object;
}

static json_t *overall_json(const Outline *outline, const OverallResult *overall) {
  const Row *const worst = overall->worst;
  return json_pack(
      "{ss ss ss* ss ss so so sf so}", "problem", worst->key.problem, "impl", worst->key.impl,
      "reader", worst->key.reader, "verdict", verdict_name(overall->verdict), "worst_shape",
      worst->key.shape, "worst_shapes", json_texts(worst_shapes(overall)), "cpu_ms",
      record_is_timed(&worst->record) ? json_real(median(worst->record.ms)) : json_null(),
      "limit_ms", limits_on(outline, worst->key).cpu_ms, "peak_kib", json_count(overall->peak_kib));
}

static json_t *results_json(const Results *results) {
  json_t *const root =
      json_pack("{si ss sb so so s{} s{} s{}}", "format", RESULTS_FORMAT, "date", results->date,
                "quick", results->quick, "filter", json_text(results->filter), "limits",
                limits_json(results->outlines.items[0].limits), "machine", "build", "tools");
  for (size_t fact = 0; fact < FACTS; fact++) {
    json_object_set_new(json_object_get(root, fact_names[fact].group), fact_names[fact].key,
                        json_text(results->facts[fact]));
  }
  json_t *const outlines = JSON_ARRAY(outline, results->outlines, outline_json(outline));
  json_t *const verdicts = json_array();
  FOR_EACH(outline, results->outlines) {
    FOR_EACH(overall, overall_results_of((View){results, outline})) {
      json_array_append_new(verdicts, overall_json(outline, overall));
    }
  }
  json_t *const rows = JSON_ARRAY(row, results->rows, row_json(*row));
  json_t *const reasons =
      results->reasons.count > 0 ? JSON_ARRAY(reason, results->reasons, reason_json(reason)) : NULL;
  json_object_update_new(root, json_pack("{ss? so so so so* so}", "default_reader",
                                         results->default_reader, "readers",
                                         entries_json(results->readers), "problems", outlines,
                                         "verdicts", verdicts, "reasons", reasons, "rows", rows));
  return root;
}

// One line for each item of a list, so that the file can be read, searched and compared as text.
static void write_member(FILE *stream, const json_t *value) {
  const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6);
  if (!json_is_array(value)) {
    json_dumpf(value, stream, flags);
    return;
  }
  fputc('[', stream);
  for (size_t i = 0; i < json_array_size(value); i++) {
    fputs(i > 0 ? ",\n    " : "\n    ", stream);
    json_dumpf(json_array_get(value, i), stream, flags);
  }
  fputs("\n  ]", stream);
}

const char *results_to_json(const Results *results) {
  json_t *const root = results_json(results);
  FILE *const stream = text_begin();
  const char *before = "{";
  for (void *member = json_object_iter(root); member != NULL;
       member = json_object_iter_next(root, member)) {
    fprintf(stream, "%s\n  \"%s\": ", before, json_object_iter_key(member));
    write_member(stream, json_object_iter_value(member));
    before = ",";
  }
  fputs("\n}\n", stream);
  json_decref(root);
  return text_end(stream);
}
