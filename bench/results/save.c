// Results as JSON.
#include "base/json.h"
#include "results/standing.h"

static json_t *entries_json(Entries entries) {
  json_t *const array = json_array();
  FOR_EACH(entry, entries) {
    json_array_append_new(array, json_pack("{so so}", "name", json_text(entry->name), "summary",
                                           json_text(entry->summary)));
  }
  return array;
}

static json_t *contender_json(Contender contender) {
  return json_pack("{ss* ss*}", "impl", contender.impl, "reader", contender.reader);
}

static json_t *subject_json(const Subject *subject) {
  json_t *const comparisons = json_array();
  FOR_EACH(comparison, subject->comparisons) {
    json_array_append_new(
        comparisons,
        json_pack("{ss* so so sf sI}", "headline", comparison->headline, "baseline",
                  contender_json(comparison->baseline), "challenger",
                  contender_json(comparison->challenger), "target", comparison->target, "n",
                  (json_int_t)(comparison->length != 0 ? comparison->length : subject->length)));
  }
  return json_pack("{ss ss sI ss ss ss so so so}", "name", subject->name, "summary",
                   subject->summary, "n", (json_int_t)subject->length, "timing_shape",
                   subject->timing_shape, "reference", subject->reference, "default_impl",
                   subject->default_impl, "impls", entries_json(subject->impls), "shapes",
                   entries_json(subject->shapes), "comparisons", comparisons);
}

static void set_count(json_t *object, const char *key, uint64_t count) {
  if (count != 0) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
  }
}

static void set_samples(json_t *object, const char *key, Samples samples, bool whole) {
  if (samples.count > 0) {
    json_t *const array = json_array();
    FOR_EACH(sample, samples) {
      json_array_append_new(array, whole ? json_integer((json_int_t)*sample) : json_real(*sample));
    }
    json_object_set_new(object, key, array);
  }
}

static json_t *row_json(const Row *row) {
  const Key key = row->key;
  json_t *const object =
      json_pack("{ss ss* ss* ss* ss* sI ss}", "kind", kind_names[key.kind], "problem", key.problem,
                "impl", key.impl, "reader", key.reader, "shape", key.shape, "n",
                (json_int_t)key.length, "status", status_names[row->status]);
  set_samples(object, "ms", row->ms, false);
  set_samples(object, "peak_kib", row->peak_kib, true);
  for (size_t event = 0; event < EVENTS; event++) {
    set_count(object, event_names[event], row->events[event]);
  }
  set_count(object, "bytes", row->bytes);
  set_count(object, "checked_n", row->checked_length);
  if (row->detail != NULL) {
    json_object_set_new(object, "detail", json_text(row->detail));
  }
  return object;
}

static json_t *verdicts_json(const Results *results) {
  json_t *const array = json_array();
  FOR_EACH(subject, results->subjects) {
    const Standings standings = standings_of(results, subject);
    FOR_EACH(standing, standings) {
      if (standing_judged(standing)) {
        const Row *const worst = standing->worst;
        json_array_append_new(
            array,
            json_pack("{ss ss ss ss ss so so}", "problem", subject->name, "impl", worst->key.impl,
                      "reader", worst->key.reader, "verdict", verdict_name(standing->verdict),
                      "worst_shape", worst->key.shape, "cpu_ms",
                      row_is_timed(worst) ? json_real(median(worst->ms)) : json_null(), "peak_kib",
                      standing->peak_kib > 0 ? json_integer((json_int_t)standing->peak_kib)
                                             : json_null()));
      }
    }
  }
  return array;
}

static json_t *results_json(const Results *results) {
  json_t *const root =
      json_pack("{si ss sb so s{sf sI}}", "format", RESULTS_FORMAT, "date", results->date, "quick",
                results->quick, "filter", json_text(results->filter), "limits", "cpu_ms",
                results->limits.cpu_ms, "memory_kib", (json_int_t)results->limits.memory_kib);
  for (size_t fact = 0; fact < FACTS; fact++) {
    const FactName name = fact_names[fact];
    if (json_object_get(root, name.group) == NULL) {
      json_object_set_new(root, name.group, json_object());
    }
    json_object_set_new(json_object_get(root, name.group), name.key,
                        json_text(results->facts[fact]));
  }
  json_t *const subjects = json_array();
  FOR_EACH(subject, results->subjects) {
    json_array_append_new(subjects, subject_json(subject));
  }
  json_t *const rows = json_array();
  FOR_EACH(row, results->rows) {
    json_array_append_new(rows, row_json(*row));
  }
  json_object_update_new(root,
                         json_pack("{ss so so so so}", "default_reader", results->default_reader,
                                   "readers", entries_json(results->readers), "problems", subjects,
                                   "verdicts", verdicts_json(results), "rows", rows));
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
  Writer writer;
  FILE *const stream = writer_open(&writer);
  const char *before = "{";
  for (void *member = json_object_iter(root); member != NULL;
       member = json_object_iter_next(root, member)) {
    fprintf(stream, "%s\n  \"%s\": ", before, json_object_iter_key(member));
    write_member(stream, json_object_iter_value(member));
    before = ",";
  }
  fputs("\n}\n", stream);
  json_decref(root);
  return writer_close(&writer);
}
