// Which programs of a study can be compared, on which inputs, and how each did there.
#include <math.h>
#include <string.h>

#include "measure/describe.h"
#include "report/picker.h"
#include "report/prose.h"

static Rows rows_of(View view, Kind kind) {
  return FILTER(Rows, row, view.results->rows,
                row->key.kind == kind && same_text(row->key.problem, view.outline->name));
}

static bool is_of(const Row *row, Key program) {
  return same_text(row->key.impl, program.impl) && same_text(row->key.reader, program.reader);
}

static Verdict verdict_in(const Lineup *lineup, Key program) {
  const OverallResult overall = overall_result_of(lineup->view, program.impl, program.reader);
  return overall.judged && lineup->kind == judged_kind(lineup->view.outline) ? overall.verdict
                                                                             : VERDICT_AC;
}

Lineup lineup_of(View view, Kind kind) {
  Lineup lineup = {.view = view, .kind = kind};
  const Rows all = rows_of(view, kind);
  const Rows rows = FILTER(Rows, row, all, row->record.status != STATUS_SKIPPED);
  FOR_EACH(impl, view.outline->impls) {
    FOR_EVERY(reader, reader_names(view.results)) {
      const Key program = {.kind = kind,
                           .problem = view.outline->name,
                           .impl = impl->name,
                           .reader = kind == KIND_PROGRAM ? reader : NULL};
      if (ANY(row, rows, is_of(row, program)) &&
          !ANY(known, lineup.programs, same_key(known.key, program))) {
        const Entrant entrant = {.key = program,
                                 .place = lineup.programs.count,
                                 .verdict = verdict_in(&lineup, program)};
        APPEND(lineup.programs, entrant);
      }
    }
  }
  return lineup;
}

static Outing outing_of_row(const Lineup *lineup, const Row *row) {
  const Outline *const outline = lineup->view.outline;
  const Record *const record = &row->record;
  Outing outing = {.timed = record_is_timed(record) ? row : NULL,
                   .text = show_row_estimate(outline, row),
                   .can_race = !record_failed(record) && record->status != STATUS_SKIPPED};
  if (record->status == STATUS_NOT_RETRIED) {
    outing.text = "not run, since it is known to be too slow";
  } else if (record->status == STATUS_STOPPED && !record->out_of_memory) {
    outing.text = format("stopped: %s", outing.text);
  }
  return outing;
}

// Of its one run on that test, among others' runs; or NULL.
static const GridEntry *screening_of(const RunGrid *grid, Key key) {
  if (grid == NULL || !words_contain(grid->tests, key.shape)) {
    return NULL;
  }
  const GridRow *const row = find_named(NAMED(grid->rows), key.impl);
  const GridEntry *const entry =
      row != NULL ? &row->entries[require_index(NAMED(grid->tests), "test", key.shape)] : NULL;
  return entry != NULL && entry->was_run ? entry : NULL;
}

// Such a time is too rough to enter a ratio.
static Outing outing_of_screening(const GridEntry *entry) {
  if (entry->verdict > VERDICT_TLE || entry->is_asleep) {
    return (Outing){.text = format("no time: %s", verdict_name(entry->verdict))};
  }
  return (Outing){.text = format(entry->stopped ? "stopped: more than %s"
                                                : "%s" ROUGH_MARK ", beside other runs",
                                 show_duration(entry->ms)),
                  .can_race = true};
}

static Outing outing_of(const Lineup *lineup, Key key) {
  const Outline *const outline = lineup->view.outline;
  const Row *const row = find_row(lineup->view.results, key);
  if (row != NULL) {
    return outing_of_row(lineup, row);
  }
  const GridEntry *const screening = screening_of(outline->grid, key);
  if (screening != NULL && (key.length == 0 || key.length == outline->length)) {
    return outing_of_screening(screening);
  }
  // Past the statement's N, it may not take the input at all.
  return (Outing){.text = "not measured", .can_race = key.length <= outline->length};
}

static void fill_heat(Heat *heat, const Lineup *lineup) {
  FOR_EVERY(program, lineup->programs) {
    Key key = program.key;
    key.shape = heat->shape;
    key.length = heat->length;
    Outing outing = outing_of(lineup, key);
    outing.program = program;
    outing.can_race &= program.verdict < VERDICT_WA; // a race ends at a wrong answer
    APPEND(heat->outings, outing);
  }
  SORT_BY(each, heat->outings, each.timed != NULL ? median(each.timed->record.ms) : INFINITY);
}

static Heats inputs_of(const Lineup *lineup) {
  const Outline *const outline = lineup->view.outline;
  const Rows rows = rows_of(lineup->view, lineup->kind);
  Heats heats = {0};
  FOR_EACH(shape, outline->shapes) {
    const Rows own = FILTER(Rows, row, rows, same_text(row->key.shape, shape->name));
    SORT_BY(row, own, row->key.length);
    for (size_t i = 1; i < own.count; i++) { // the second row at each length makes a heat
      const uint32_t length = own.items[i]->key.length;
      if (own.items[i - 1]->key.length == length &&
          (i == 1 || own.items[i - 2]->key.length != length)) {
        APPEND(heats, (Heat){.shape = shape->name, .length = length});
      }
    }
  }
  if (outline->grid != NULL) {
    FOR_EVERY(test, outline->grid->tests) {
      const bool is_scaled_down = strstr(test, ", N = ") != NULL; // no name that `race` would take
      if (!is_scaled_down && !ANY(heat, heats, same_text(heat.shape, test))) {
        APPEND(heats, (Heat){.shape = test});
      }
    }
  }
  return heats;
}

Heats heats_of(const Lineup *lineup) {
  const Heats heats = inputs_of(lineup);
  FOR_EACH(heat, heats) {
    fill_heat(heat, lineup);
  }
  return heats;
}
