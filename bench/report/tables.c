#include "report/tables.h"

#include "base/units.h"
#include "measure/trial.h"
#include "report/findings.h"

static const char *const MISSING = "not measured";

static const char *verdict_cell(const Outline *outline, const Standing *standing) {
  const char *const label = standing_label(standing);
  if (!standing_judged(standing) ||
      !(row_is_timed(standing->worst) || standing->worst->record.status == STATUS_STOPPED)) {
    return standing->worst != NULL && standing->worst->record.status == STATUS_NOT_RETRIED ? "(TLE)"
                                                                                           : label;
  }
  if (standing->verdict == VERDICT_MLE) {
    return format("%s %s", label, show_kib(standing->peak_kib));
  }
  return row_is_timed(standing->worst)
             ? format("%s %s", label, show_number(median(standing->worst->record.ms)))
             : format("%s > %s", label, show_number(STOP_FACTOR * outline->limits.cpu_ms));
}

Table verdicts_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, format("<%s", outline->name));
  const Words readers = reader_names(results);
  FOR_EVERY(reader, readers) {
    APPEND(table.items[0], format("<%s", reader != NULL ? reader : "verdict"));
  }
  FOR_EACH(impl, outline->impls) {
    Words row = WORDS(impl->name);
    bool asked_for = false;
    FOR_EVERY(reader, readers) {
      const Standing standing = standing_of(results, outline, impl->name, reader);
      APPEND(row, verdict_cell(outline, &standing));
      asked_for = asked_for || standing.worst != NULL;
    }
    if (asked_for) {
      APPEND(table, row);
    }
  }
  return table;
}

static const char *time_cell(const Results *results, const Outline *outline, Kind kind,
                             const char *impl, const char *reader) {
  const Row *const row = find_row(results, outline_key(outline, kind, impl, reader));
  const char *const time = show_row_time(outline, row);
  return row != NULL && row->checked_length != 0
             ? format("%s; checked at N = %s", time, show_count(row->checked_length))
             : time;
}

Table ladder_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, "implementation", "idea", ">kernel alone", ">whole program", ">wall time",
            ">peak memory");
  const char *const reader = results->default_reader;
  FOR_EACH(impl, outline->impls) {
    const Standing standing = standing_of(results, outline, impl->name, reader);
    TABLE_ROW(table, impl->name, impl->summary,
              time_cell(results, outline, KIND_KERNEL, impl->name, NULL),
              time_cell(results, outline, KIND_PROGRAM, impl->name, reader),
              time_cell(results, outline, KIND_WALL, impl->name, reader),
              standing.peak_kib > 0 ? show_kib(standing.peak_kib) : MISSING);
  }
  return table;
}

static void append_counts(Words *cells, const Row *row, size_t events) {
  for (size_t event = 0; event < events; event++) {
    APPEND(*cells, row != NULL && row->record.status == STATUS_OK
                       ? show_per_value(row, (Event)event)
                       : "not counted");
  }
}

Table counts_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, "implementation", ">instructions", ">branch misses", ">32 KiB cache misses",
            ">1 MiB cache misses", ">rotated ÷ repeated time");
  FOR_EACH(impl, outline->impls) {
    const Row *const counts = find_counts(results, outline, impl->name, NULL);
    const Row *const rotated =
        find_timed(results, outline_key(outline, KIND_KERNEL, impl->name, NULL));
    const Row *const repeated =
        find_timed(results, outline_key(outline, KIND_REPEATED, impl->name, NULL));
    if (counts == NULL) {
      continue;
    }
    Words cells = WORDS(counts->key.length == outline->length
                            ? impl->name
                            : format("%s, at N = %s", impl->name, show_count(counts->key.length)));
    append_counts(&cells, counts, EVENTS);
    APPEND(cells, rotated != NULL && repeated != NULL
                      ? show_ratio(record_ratio(&rotated->record, &repeated->record))
                      : MISSING);
    APPEND(table, cells);
  }
  return table;
}

Table capacity_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, "implementation", ">largest N that fits", ">its time", ">its memory",
            "what stops it");
  FOR_EACH(impl, outline->impls) {
    const Fit capacity = find_capacity(results, outline, impl->name);
    const Row *const fitting = capacity.fitting;
    const char *const obstacle =
        capacity.failing != NULL
            ? format("%s, at N = %s", limits_missed(capacity.failing, outline->limits),
                     show_count(capacity.failing->key.length))
            : "neither limit: it accepts no larger input";
    if (fitting != NULL) {
      TABLE_ROW(table, impl->name, show_count(fitting->key.length), show_row_time(outline, fitting),
                show_kib(record_peak_kib(&fitting->record)), obstacle);
    } else if (capacity.failing != NULL) {
      TABLE_ROW(table, impl->name, "none", "", "", obstacle);
    }
  }
  return table;
}

Table shapes_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, "shape", "what it is", "worst for");
  FOR_EACH(shape, outline->shapes) {
    Words victims = {0};
    FOR_EACH(impl, outline->impls) {
      const Row *const worst =
          standing_of(results, outline, impl->name, results->default_reader).worst;
      if (worst != NULL && row_is_timed(worst) && same_text(worst->key.shape, shape->name) &&
          !results->quick) {
        APPEND(victims, impl->name);
      }
    }
    TABLE_ROW(table, shape->name, shape->summary, join(victims, ", "));
  }
  return table;
}

Table defaults_table(const Results *results, const Outline *outline) {
  (void)outline;
  Table table = {0};
  TABLE_ROW(table, "problem", "default pair", "verdict", "worst shape", ">CPU time",
            ">of the limit", ">peak memory");
  FOR_EACH(each, results->outlines) {
    const Standing standing =
        standing_of(results, each, each->default_impl, results->default_reader);
    if (standing_judged(&standing)) {
      const Row *const worst = standing.worst;
      TABLE_ROW(table, each->name, key_name(standing.key), standing_label(&standing),
                worst->key.shape, show_row_time(each, worst),
                row_is_timed(worst)
                    ? format("%.1f%%", 100 * median(worst->record.ms) / each->limits.cpu_ms)
                    : "",
                standing.peak_kib > 0 ? show_kib(standing.peak_kib) : "");
    }
  }
  return table;
}

static void add_target(Table *table, const Results *results, const char *what, Key from, Key to,
                       double target) {
  const Row *const baseline = find_timed(results, from);
  const Row *const challenger = find_timed(results, to);
  const char *measured = MISSING;
  const char *met = "";
  if (baseline != NULL && challenger != NULL) {
    const Estimate ratio = record_ratio(&baseline->record, &challenger->record);
    measured = show_ratio(ratio);
    met = ratio.low >= target ? "yes" : ratio.high < target ? "no" : "too close to call";
  }
  TABLE_ROW(*table, what, show_count(to.length), format("%s over %s", key_name(to), key_name(from)),
            format("%g×", target), measured, met);
}

// Readers are held to their aim on the longest numbers too.
static void add_targets(Table *table, const Results *results, const Outline *outline,
                        const Comparison *comparison) {
  const Key from = contender_key(outline, comparison, comparison->baseline);
  const Key to = contender_key(outline, comparison, comparison->challenger);
  add_target(table, results, format("%s %s", outline->name, kind_names[to.kind]), from, to,
             comparison->target);
  if (to.kind == KIND_READER) {
    const char *const digits = format("%d", MOST_DIGITS);
    add_target(table, results, format("reader, %s digits", digits), digits_key(from.reader, digits),
               digits_key(to.reader, digits), comparison->target);
  }
}

Table targets_table(const Results *results, const Outline *outline) {
  (void)outline;
  Table table = {0};
  TABLE_ROW(table, "what", ">N", "speed-up of", ">aim", ">measured", "met");
  FOR_EACH(each, results->outlines) {
    FOR_EACH(comparison, each->comparisons) {
      if (comparison->target > 0) {
        add_targets(&table, results, each, comparison);
      }
    }
  }
  return table;
}

Table readers_table(const Results *results, const Outline *outline) {
  Table table = {0};
  TABLE_ROW(table, "reader", "idea", ">instructions", ">branch misses");
  FOR_EACH(each, results->outlines) {
    APPEND(table.items[0], format(">%s", each->name));
  }
  for (size_t i = 0; i <= results->readers.count && results->readers.count > 0; i++) {
    const Entry reader = i < results->readers.count
                             ? results->readers.items[i]
                             : (Entry){FLOOR_READER, .summary = "reads, and parses nothing"};
    Words cells = WORDS(reader.name, reader.summary);
    append_counts(&cells, find_counts(results, outline, NULL, reader.name),
                  EVENT_BRANCH_MISSES + 1);
    FOR_EACH(each, results->outlines) {
      APPEND(cells, time_cell(results, each, KIND_READER, NULL, reader.name));
    }
    APPEND(table, cells);
  }
  return table;
}

Table machine_table(const Results *results, const Outline *outline) {
  (void)outline;
  Table table = {0};
  TABLE_ROW(table, "measured on", results->date);
  for (size_t fact = 0; fact < FACTS; fact++) {
    if (results->facts[fact] != NULL) {
      TABLE_ROW(table, fact_label((Fact)fact), results->facts[fact]);
    }
  }
  return table;
}
