// The evidence as tables, and as JSON.
#include <math.h>

#include "commands/explain/explain.h"
#include "measure/describe.h"

double part_of_time(const Evidence *side, Activity activity) {
  const bool is_of_process =
      activity == ACTIVITY_START_UP || activity == ACTIVITY_READING || activity == ACTIVITY_WRITING;
  if (side->timed->program->part != PART_WHOLE && is_of_process &&
      activity_ms(&side->profile, activity) == 0) {
    return NAN;
  }
  if (side->profile.slices.count == 0) {
    return activity == ACTIVITY_START_UP ? side->start_up_ms : NAN;
  }
  return activity == ACTIVITY_PAGE_FAULTS && side->profile.lacks_page_faults
             ? NAN
             : activity_ms(&side->profile, activity);
}

static const char *show_part(double ms, double whole_ms) {
  if (isnan(ms)) {
    return "-";
  }
  return ms < whole_ms / 1000 ? "under 0.1%" : show_duration(ms);
}

static const char *or_dash(uint64_t count) { return count > 0 ? show_count(count) : "-"; }

static Words column_of(const Evidence *side) {
  Words column = WORDS(format(">%s", side->name), show_cell_time(side->timed));
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    APPEND(column, show_part(part_of_time(side, activity), cell_ms(side->timed)));
  }
  const char *const system = side->usage.system_ms > 0 ? show_duration(side->usage.system_ms) : "0";
  const bool is_whole = side->timed->program->part == PART_WHOLE;
  column = WORDS_AND(column, is_whole ? show_duration(side->usage.user_ms) : "-",
                     is_whole ? system : "-", or_dash(side->usage.page_faults),
                     or_dash(side->system_calls));
  for (Event event = 0; event < EVENTS; event++) {
    APPEND(column, side->simulated != NULL ? show_count(side->counts.events[event]) : "-");
    if (event == EVENT_INSTRUCTIONS) {
      APPEND(column, side->simulated != NULL ? show_count((uint64_t)side->computing[event]) : "-");
    }
  }
  return column;
}

Table evidence_table(const Explanation *explanation) {
  Words labels = WORDS("measure", "CPU time");
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    APPEND(labels, format("  in %s", activity_names[activity]));
  }
  labels =
      WORDS_AND(labels, "user time", "system time", "page faults", "system calls",
                "instructions (simulated)", "  of those, in computing", "branch misses (simulated)",
                "misses in 32 KiB (simulated)", "misses in 1 MiB (simulated)");
  Table table = MAP(Table, label, labels, WORDS(label));
  FOR_EACH(side, explanation->sides) {
    const Words column = column_of(side);
    for (size_t i = 0; i < column.count; i++) {
      APPEND(table.items[i], column.items[i]);
    }
  }
  Table known = {0};
  FOR_EVERY(row, table) {
    if (!same_text(row.items[1], "-") || !same_text(row.items[row.count - 1], "-")) {
      APPEND(known, row);
    }
  }
  return known;
}

Table lines_table(const Explanation *explanation) {
  enum { ROOM = 100 };
  Table table = {0};
  TABLE_ROW(table, explanation->sides.count == 1 ? ">of the time" : ">of the difference", "line",
            "function", "source");
  FOR_EVERY(line, hot_lines(explanation)) {
    const char *const text = line.site->text;
    TABLE_ROW(table, format("%.0f%%", 100 * line.share),
              format("%s:%u%s", basename_of(line.site->file), line.site->line,
                     line.changed ? " (changed)" : ""),
              line.site->function, plain_name(shorten(text, ROOM)));
  }
  return table;
}

Words explanation_notes(const Explanation *explanation) {
  Words notes = {0};
  FOR_EACH(side, explanation->sides) {
    APPEND_ALL(notes, side->left_out);
    if (side->simulated != NULL && side->simulated != side->timed) {
      words_add_once(
          &notes, format("The simulation ran at N = %s, since it would take too long at full size.",
                         show_count(side->simulated->test->length)));
    }
  }
  return notes;
}

void print_explanation(const Explanation *explanation) {
  const Table evidence = evidence_table(explanation);
  const Table lines = lines_table(explanation);
  const char *const advice = advice_of(explanation);
  printf("%s\n", printable(answer_of(explanation)));
  if (advice != NULL) {
    puts(advice);
  }
  putchar('\n');
  table_print(&evidence, stdout);
  if (lines.count > 1) {
    putchar('\n');
    table_print(&lines, stdout);
  }
  print_notes(explanation_notes(explanation));
}

static json_t *side_json(const Evidence *side) {
  static const char *const keys[ACTIVITIES] = {"start_up",   "reading",     "computing",
                                               "allocation", "page_faults", "writing"};
  json_t *const parts = json_object();
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    json_object_set_new(parts, keys[activity], json_measure(part_of_time(side, activity)));
  }
  const uint64_t *const events = side->counts.events;
  return json_pack(
      "{so so sb so so so so so so so so so sI}", "name", json_text(side->name), "cpu_ms",
      json_measure(cell_ms(side->timed)), "stopped", !record_is_timed(&side->timed->record),
      "user_ms", json_measure(side->usage.user_ms), "system_ms",
      json_measure(side->usage.system_ms), "page_faults", json_count(side->usage.page_faults),
      "system_calls", json_count(side->system_calls), "instructions",
      json_count(events[EVENT_INSTRUCTIONS]), "branch_misses",
      json_count(events[EVENT_BRANCH_MISSES]), "cache_misses", json_count(events[EVENT_L1_MISSES]),
      "last_level_misses", json_count(events[EVENT_L2_MISSES]), "parts_ms", parts, "samples",
      (json_int_t)side->profile.samples);
}

json_t *explanation_json(const Explanation *explanation) {
  const Evidence *const slower = explanation->slower;
  json_t *const shares = json_object();
  for (Cause cause = 0; cause < CAUSES; cause++) {
    if (explanation->shares[cause] >= 0.01) {
      json_object_set_new(shares, cause_names[cause], json_measure(explanation->shares[cause]));
    }
  }
  json_t *const hot =
      JSON_ARRAY(line, hot_lines(explanation),
                 json_pack("{so sI so so sb so}", "file", json_text(basename_of(line->site->file)),
                           "line", (json_int_t)line->site->line, "function",
                           json_text(line->site->function), "share", json_measure(line->share),
                           "changed", line->changed, "source", json_text(line->site->text)));
  return json_pack(
      "{so so so so so so so so so so}", "input", json_text(explanation->input->name), "answer",
      json_text(answer_of(explanation)), "advice", json_text(advice_of(explanation)), "slower",
      json_text(slower != NULL ? slower->name : NULL), "ratio",
      json_measure(explanation->ratio.value), "cause",
      json_text(slower != NULL ? cause_names[explanation->cause] : NULL), "shares", shares, "hot",
      hot, "contenders", JSON_ARRAY(side, explanation->sides, side_json(side)), "notes",
      json_texts(explanation_notes(explanation)));
}
