// The study's tables.
#include "report/prose.h"

// More shapes than this that tie for the worst say nothing.
enum { MOST_TIED = 3 };

static const char *const MISSING = "not measured";

static const char *verdict_cell(const Outline *outline, const OverallResult *overall) {
  if (!overall->judged) {
    return show_row_time(outline, overall->worst);
  }
  const Record *const worst = &overall->worst->record;
  const char *const label = verdict_name(overall->verdict);
  if (record_failed(worst) || worst->status == STATUS_NOT_RETRIED) {
    return record_failed(worst) ? label : "(TLE)";
  }
  if (overall->verdict == VERDICT_MLE) {
    return format("%s %s", label, show_kib(overall->peak_kib));
  }
  return record_is_timed(worst)
             ? format("%s %s%s", label, show_number(median(worst->ms)),
                      worst->ms.count < INTERVAL_SAMPLES ? ROUGH_MARK : "")
             : format("%s > %s", label,
                      show_number(stopping_ms(limits_on(outline, overall->worst->key))));
}

static void add_verdicts(Table *table, View view) {
  TABLE_ROW(*table, format("<%s", view.outline->name));
  const Words readers = reader_names(view.results);
  FOR_EVERY(reader, readers) {
    APPEND(table->items[0], format("<%s", reader != NULL ? reader : "verdict"));
  }
  FOR_EACH(impl, view.outline->impls) {
    Words row = WORDS(impl->name);
    bool asked_for = false;
    FOR_EVERY(reader, readers) {
      const OverallResult overall = overall_result_of(view, impl->name, reader);
      APPEND(row, verdict_cell(view.outline, &overall));
      asked_for = asked_for || overall.worst != NULL;
    }
    if (asked_for) {
      APPEND(*table, row);
    }
  }
}

// Why an implementation lacks a row at full size.
static const char *absence(View view, const char *impl) {
  const Row *const whole = usual_row(view, KIND_PROGRAM, impl, view.results->default_reader);
  return whole != NULL && whole->record.status == STATUS_STOPPED ? "too slow" : MISSING;
}

static const char *time_cell(View view, Kind kind, const char *impl, const char *reader) {
  const Row *const row = usual_row(view, kind, impl, reader);
  const char *const time = row != NULL ? show_row_time(view.outline, row) : absence(view, impl);
  return row != NULL && row->checked_length != 0
             ? format("%s; checked at N = %s", time, show_count(row->checked_length))
             : time;
}

static const char *with_reader(View view, const char *heading) {
  const char *const reader = view.results->default_reader;
  return reader != NULL ? format("%s, with %s", heading, reader) : heading;
}

static void add_ladder(Table *table, View view) {
  const char *const reader = view.results->default_reader;
  TABLE_ROW(*table, "implementation", "idea", ">kernel alone", with_reader(view, ">whole program"),
            with_reader(view, ">wall time"), with_reader(view, ">peak memory"));
  FOR_EACH(impl, view.outline->impls) {
    const OverallResult overall = overall_result_of(view, impl->name, reader);
    const bool skipped = overall.worst != NULL && !overall.judged;
    Words row = WORDS(impl->name, impl->summary, time_cell(view, KIND_KERNEL, impl->name, NULL),
                      time_cell(view, KIND_PROGRAM, impl->name, reader));
    if (!skipped) {
      APPEND(row, time_cell(view, KIND_WALL, impl->name, reader));
      APPEND(row, overall.peak_kib > 0 ? show_kib(overall.peak_kib) : MISSING);
    }
    APPEND(*table, row);
  }
}

static const char *count_cell(const Row *row, Event event) {
  return row != NULL && row->record.status == STATUS_OK ? show_per_value(row, event)
                                                        : "not counted";
}

static const char *rotation_cell(View view, const char *impl) {
  const Row *const rotated = timed_row(view, KIND_KERNEL, impl, NULL);
  const Row *const repeated = timed_row(view, KIND_REPEATED, impl, NULL);
  if (rotated != NULL && repeated != NULL) {
    return show_ratio(row_ratio(rotated, repeated));
  }
  return rotated != NULL && median(rotated->record.ms) >= REPEATED_SAMPLE_MS ? "too long to repeat"
                                                                             : absence(view, impl);
}

static void add_counts(Table *table, View view) {
  TABLE_ROW(*table, "implementation", ">instructions", ">branch misses", ">32 KiB cache misses",
            ">1 MiB cache misses");
  const bool repeats = !view.outline->of_kernels;
  if (repeats) {
    APPEND(table->items[0], ">rotated ÷ repeated time");
  }
  FOR_EACH(impl, view.outline->impls) {
    const Row *const counts = find_counts(view, impl->name, NULL);
    const Row *const rotated = timed_row(view, KIND_KERNEL, impl->name, NULL);
    if (counts != NULL && (counts->record.status == STATUS_OK || rotated != NULL)) {
      TABLE_ROW(*table,
                counts->key.length == view.outline->length || counts->key.length == 0
                    ? impl->name
                    : format("%s, at N = %s", impl->name, show_count(counts->key.length)),
                count_cell(counts, EVENT_INSTRUCTIONS), count_cell(counts, EVENT_BRANCH_MISSES),
                count_cell(counts, EVENT_L1_MISSES), count_cell(counts, EVENT_L2_MISSES));
      if (repeats) {
        APPEND(table->items[table->count - 1], rotation_cell(view, impl->name));
      }
    }
  }
}

// Of a search that has some row. One that never passed the full N was made for a program that
// breaks a limit there.
static const char *what_stops(View view, const Row *fitting, const Row *failing) {
  if (failing != NULL) {
    return format("%s, at N = %s",
                  limits_missed(&failing->record, limits_on(view.outline, failing->key)),
                  show_count(failing->key.length));
  }
  return fitting->key.length > view.outline->length ? "neither limit: it accepts no larger input"
                                                    : "a limit, at the full N";
}

static void add_capacity(Table *table, View view) {
  const char *const reader = view.results->default_reader;
  TABLE_ROW(*table, has_pairs(view.results) ? "program" : "solution", ">largest N: at least",
            ">and under", ">its time", ">its memory", "what stops it");
  FOR_EACH(impl, view.outline->impls) {
    const Capacity capacity = find_capacity(view, impl->name, reader);
    const Row *const fitting = (const Row *)capacity.fitting;
    const Row *const failing = (const Row *)capacity.failing;
    if (fitting != NULL || failing != NULL) {
      const Key key = (fitting != NULL ? fitting : failing)->key;
      TABLE_ROW(*table,
                has_pairs(view.results) ? key_name(key)
                                        : format("%s, on %s", impl->name, key.shape),
                fitting != NULL ? show_count(fitting->key.length) : "none",
                failing != NULL ? show_count(failing->key.length) : "",
                fitting != NULL ? show_row_time(view.outline, fitting) : "",
                fitting != NULL ? show_kib(record_peak_kib(&fitting->record)) : "",
                what_stops(view, fitting, failing));
    }
  }
}

// What students write: the implementations whose largest N was sought with the plainest reader.
static void add_plain_programs(Table *table, View view) {
  const char *const reader = reader_names(view.results).items[0];
  TABLE_ROW(*table, format("<%s", view.outline->name), "verdict", "slowest input measured",
            ">its time", ">largest N that fits", "what stops it");
  FOR_EACH(impl, view.outline->impls) {
    const Capacity capacity = find_capacity(view, impl->name, reader);
    const OverallResult overall = overall_result_of(view, impl->name, reader);
    const Row *const fitting = (const Row *)capacity.fitting;
    if (overall.judged && (fitting != NULL || capacity.failing != NULL)) {
      const bool was_run = overall.worst->record.status != STATUS_NOT_RETRIED;
      TABLE_ROW(*table, key_name(overall.key), was_run ? verdict_name(overall.verdict) : "(TLE)",
                was_run ? overall.worst->key.shape : "not run at full size",
                was_run ? show_row_time(view.outline, overall.worst) : "",
                fitting != NULL ? show_count(fitting->key.length) : "none",
                what_stops(view, fitting, (const Row *)capacity.failing));
    }
  }
}

// The few shapes that may be its worst; none if no few stand out.
static Words telling_shapes(const OverallResult *overall) {
  const Words shapes = overall->judged ? worst_shapes(overall) : (Words){0};
  return shapes.count <= MOST_TIED && shapes.count < overall->rows.count ? shapes : (Words){0};
}

static void add_shapes(Table *table, View view) {
  TABLE_ROW(*table, has_pairs(view.results) ? "shape" : "input", "what it is");
  FOR_EACH(shape, view.outline->shapes) {
    TABLE_ROW(*table, shape->name, shape->summary, "");
  }
  if (view.results->quick) {
    return;
  }
  APPEND(table->items[0], with_reader(view, "worst for"));
  FOR_EACH(impl, view.outline->impls) {
    const OverallResult overall = overall_result_of(view, impl->name, view.results->default_reader);
    const Words telling = telling_shapes(&overall);
    const Words shapes =
        FILTER(Words, shape, telling, find_named(NAMED(view.outline->shapes), shape) != NULL);
    FOR_EVERY(shape, shapes) {
      const char **const cell =
          &table->items[1 + require_index(NAMED(view.outline->shapes), "shape", shape)].items[2];
      *cell = format("%s%s%s%s", *cell, **cell != '\0' ? ", " : "", impl->name,
                     shapes.count > 1 ? " (tied)" : "");
    }
  }
}

static const char *worst_input_cell(const OverallResult *overall) {
  const Words shapes = telling_shapes(overall);
  if (shapes.count > 0) {
    return join(shapes, " or ");
  }
  return overall->rows.count > 1 ? "none stands out" : overall->worst->key.shape;
}

static void add_defaults(Table *table, View view) {
  TABLE_ROW(*table, "problem", "program", "verdict", input_heading(view.results), ">CPU time",
            ">of the limit", ">peak memory");
  FOR_EACH(outline, view.results->outlines) {
    const OverallResult overall = overall_result_of(
        (View){view.results, outline}, outline->default_impl, view.results->default_reader);
    if (overall.judged) {
      const Record *const worst = &overall.worst->record;
      const double limit_ms = limits_on(outline, overall.worst->key).cpu_ms;
      const char *const share = record_is_timed(worst) && overall.verdict != VERDICT_MLE
                                    ? format("%.1f%%", 100 * median(worst->ms) / limit_ms)
                                    : show_share(outline, &overall);
      TABLE_ROW(*table, outline->name, key_name(overall.key), verdict_name(overall.verdict),
                worst_input_cell(&overall), show_row_time(outline, overall.worst), share,
                overall.peak_kib > 0 ? show_kib(overall.peak_kib) : "");
    }
  }
}

static const char *whether_met(Estimate ratio, double target) {
  if (ratio.rough) {
    return "too few samples";
  }
  if (ratio.low >= target) {
    return "yes";
  }
  return ratio.high < target ? "no" : "too close to call";
}

static void add_target(Table *table, View view, const char *what, Key from, Key to, double target) {
  const Row *const baseline = find_timed(view.results, from);
  const Row *const challenger = find_row(view.results, to);
  const bool measured =
      baseline != NULL && challenger != NULL && record_is_timed(&challenger->record);
  const Estimate ratio = measured ? row_ratio(baseline, challenger) : (Estimate){0};
  TABLE_ROW(*table, what, show_count(to.length), format("%s over %s", key_name(to), key_name(from)),
            format("%g×", target),
            measured ? show_ratio(ratio)
                     : show_row_time(view.outline, baseline != NULL ? challenger : NULL),
            measured ? whether_met(ratio, target) : "");
}

// Readers are held to their aim on the longest numbers too.
static void add_targets(Table *table, View view) {
  TABLE_ROW(*table, "what", ">N", "speed-up of", ">aim", ">measured", "met");
  const char *const digits = format("%d", MOST_DIGITS);
  FOR_EACH(outline, view.results->outlines) {
    FOR_EACH(aim, outline->comparisons) {
      const Key from = contender_key(outline, aim, aim->baseline);
      const Key to = contender_key(outline, aim, aim->challenger);
      if (aim->target > 0) {
        add_target(table, view, format("%s %s", outline->name, kind_names[to.kind]), from, to,
                   aim->target);
      }
      if (aim->target > 0 && to.kind == KIND_READER) {
        add_target(table, view, format("reader, %s digits", digits),
                   digits_key(from.reader, digits), digits_key(to.reader, digits), aim->target);
      }
    }
  }
}

// The counts are those of the view's problem.
static void add_readers(Table *table, View view) {
  const Entries readers = view.results->readers;
  TABLE_ROW(*table, "reader", "idea", ">instructions", ">branch misses");
  FOR_EACH(outline, view.results->outlines) {
    APPEND(table->items[0], format(">%s", outline->name));
  }
  for (size_t i = 0; i <= readers.count && readers.count > 0; i++) {
    const Entry reader =
        i < readers.count ? readers.items[i]
                          : (Entry){.name = FLOOR_READER, .summary = "reads, and parses nothing"};
    const Row *const counts = find_counts(view, NULL, reader.name);
    TABLE_ROW(*table, reader.name, reader.summary, count_cell(counts, EVENT_INSTRUCTIONS),
              count_cell(counts, EVENT_BRANCH_MISSES));
    FOR_EACH(outline, view.results->outlines) {
      APPEND(table->items[i + 1],
             time_cell((View){view.results, outline}, KIND_READER, NULL, reader.name));
    }
  }
}

static void add_machine(Table *table, View view) {
  TABLE_ROW(*table, "fact", "value");
  TABLE_ROW(*table, "measured on", view.results->date);
  for (Fact fact = 0; fact < FACTS; fact++) {
    if (view.results->facts[fact] != NULL) {
      TABLE_ROW(*table, fact_label(fact), view.results->facts[fact]);
    }
  }
}

Table named_table(View view, const char *name) {
  static const struct {
    const char *name;
    void (*fill)(Table *table, View view);
  } tables[] = {
      {"verdicts", add_verdicts},
      {"ladder", add_ladder},
      {"counts", add_counts},
      {"capacity", add_capacity},
      {"shapes", add_shapes},
      {"defaults", add_defaults},
      {"targets", add_targets},
      {"readers", add_readers},
      {"machine", add_machine},
      {"solutions", add_solutions},
      {"race", add_race},
      {"curves", add_curves},
      {"plain", add_plain_programs},
      {"reasons", add_reasons},
      {"reader-reasons", add_reader_reasons},
      {"blamed-lines", add_blamed_lines},
  };
  Table table = {0};
  tables[require_index(NAMED_ARRAY(tables), "table", name)].fill(&table, view);
  return table;
}
