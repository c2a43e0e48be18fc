// A race's outcome: for a person, as JSON and as a figure.
#include <math.h>

#include "commands/race/race.h"
#include "measure/describe.h"
#include "measure/workload.h"
#include "report/drawing.h"
#include "report/prose.h"

const char *letter_of(const Competitor *competitor) {
  return format("%c", (char)('A' + competitor->place));
}

static const char *show_time(const Cell *cell) {
  return cell != NULL ? show_cell_time(cell) : "not run";
}

// A built-in kernel has none of its own.
static uint64_t peak_kib_of(const Cell *cell) {
  return cell != NULL && !is_solver_part(cell->program) ? record_peak_kib(&cell->record) : 0;
}

static uint64_t competitor_kib(const Competitor *competitor) {
  uint64_t highest = 0;
  for (size_t i = 0; i < competitor->cells.count; i++) {
    highest = LARGER(highest, peak_kib_of(runs_on(competitor, i)));
  }
  return highest;
}

const char *show_bounded(Estimate ratio) {
  if (isnan(ratio.value) || (ratio.low == 0 && isinf(ratio.high))) {
    return "";
  }
  if (isinf(ratio.high)) {
    return format("more than %s×", show_number(ratio.value));
  }
  if (ratio.low == 0) {
    return format("less than %s×", show_number(ratio.value));
  }
  return ratio.low == ratio.high ? format("%s×" ROUGH_MARK, show_number(ratio.value))
                                 : show_ratio(ratio);
}

// The row past the inputs is the worst case.
static Words row_of(const Race *race, size_t input) {
  const Competitor *const first = race->competitors.items;
  const bool last = input == race->inputs.count;
  Words row = WORDS(last ? "worst case" : race->inputs.items[input]->name);
  FOR_EACH(competitor, race->competitors) {
    APPEND(row, show_time(last ? worst_runs(competitor) : runs_on(competitor, input)));
  }
  for (const Competitor *competitor = first + 1; competitor < first + race->competitors.count;
       competitor++) {
    APPEND(row, show_bounded(last ? worst_case_ratio(competitor, first)
                                  : ratio_on(competitor, first, input)));
  }
  FOR_EACH(competitor, race->competitors) {
    const uint64_t kib =
        last ? competitor_kib(competitor) : peak_kib_of(runs_on(competitor, input));
    APPEND(row, kib > 0 ? show_kib(kib) : "");
  }
  return row;
}

static Table race_table(const Race *race) {
  Words heading = WORDS("input");
  FOR_EACH(competitor, race->competitors) {
    APPEND(heading, format(">%s", letter_of(competitor)));
  }
  for (size_t i = 1; i < race->competitors.count; i++) {
    APPEND(heading, format(">%s ÷ %s", letter_of(&race->competitors.items[i]),
                           letter_of(race->competitors.items)));
  }
  FOR_EACH(competitor, race->competitors) {
    APPEND(heading,
           competitor_kib(competitor) > 0 ? format(">%s's memory", letter_of(competitor)) : "");
  }
  Table table = {0};
  APPEND(table, heading);
  for (size_t i = 0; i < race->inputs.count + (race->inputs.count > 1); i++) {
    APPEND(table, row_of(race, race->inputs.count > 1 ? i : race->inputs.count));
  }
  table.items[1].items[0] = race->inputs.items[0]->name;
  return table;
}

// "; B leads on rising and falling", or nothing.
static const char *leads_of(const Race *race, const Competitor *competitor,
                            const Competitor *other) {
  Words inputs = {0};
  for (size_t i = 0; i < race->inputs.count && race->inputs.count > 1; i++) {
    const Estimate ratio = ratio_on(other, competitor, i);
    if (!ratio.rough && ratio.low > WINNING_MARGIN) {
      APPEND(inputs, race->inputs.items[i]->name);
    }
  }
  return inputs.count > 0 ? format("; %s leads on %s", competitor->name, join(inputs, ", ")) : "";
}

static const char *conclusion(const Race *race) {
  const Competitor *const leader = race->leader;
  if (race->runner_up == NULL) {
    return format("No winner: only %s is left.", leader->name);
  }
  const Estimate lead = worst_case_ratio(race->runner_up, leader);
  const char *const ratio = show_bounded(lead);
  const char *const basis =
      race->inputs.count > 1 ? "by worst case" : format("on %s", race->inputs.items[0]->name);
  if (leader->stopped != NULL) {
    return "No winner: every one of them was stopped. Try a smaller --n.";
  }
  const char *leads = race->decided ? "" : leads_of(race, leader, race->runner_up);
  FOR_EACH(competitor, race->competitors) {
    leads = format("%s%s", leads, competitor != leader ? leads_of(race, competitor, leader) : "");
  }
  if (race->decided) {
    return format("%s wins %s: it is %s as fast as %s%s.", leader->name, basis, ratio,
                  race->runner_up->name, leads);
  }
  const char *const why = lead.rough || lead.low > WINNING_MARGIN
                              ? "but from too few rounds; raise --seconds"
                              : "and to win, the whole interval must show a lead of more than 2%";
  return format("Too close to call %s: %s takes %s as long as %s, %s%s.", basis,
                race->runner_up->name, ratio, leader->name, why, leads);
}

// A race's own rules hold no limits, so these ask the task for those of each test.
static void note_memory(Words *notes, const Race *race, const Competitor *competitor) {
  for (size_t i = 0; i < race->inputs.count; i++) {
    const Limits limits = limits_for(race->task, NULL, race->inputs.items[i]);
    if (memory_verdict(peak_kib_of(runs_on(competitor, i)), limits) == VERDICT_MLE) {
      APPEND(*notes, format("%s is over the memory limit of %s.", competitor->name,
                            show_kib(limits.memory_kib)));
      return;
    }
  }
}

static void note_time(Words *notes, const Race *race, const Competitor *competitor) {
  const Cell *const worst = worst_runs(competitor);
  const Limits limits = limits_for(race->task, competitor->program, worst->test);
  if (competitor->stopped != NULL) {
    APPEND(*notes,
           format("%s was stopped on %s, and not run again.", competitor->name, worst->test->name));
  } else if (limits.cpu_ms > 0 && !is_solver_part(competitor->program) &&
             time_verdict(worst->record.ms, limits) == VERDICT_TLE) {
    APPEND(*notes, format("%s is over the time limit of %s.", competitor->name,
                          show_duration(limits.cpu_ms)));
  }
}

Cases timed_work(const Race *race) {
  Cases work = {0};
  FOR_EACH(competitor, race->competitors) {
    FOR_EVERY(cell, competitor->cells) {
      if (cell != NULL) {
        APPEND(work, cell->test);
      }
    }
  }
  return work;
}

static Words remarks(const Race *race) {
  Words notes = words_joined(task_notes(race->task), describe_short_rotations(timed_work(race)));
  FOR_EACH(competitor, race->competitors) {
    note_memory(&notes, race, competitor);
    note_time(&notes, race, competitor);
  }
  return notes;
}

static bool has_rough_ratio(Words row) { return ANY(text, row, ends_with(text, ROUGH_MARK)); }

void print_competitors(Competitors competitors) {
  FOR_EACH(competitor, competitors) {
    const char *const full = competitor->program->reader.name != NULL
                                 ? competitor->program->name
                                 : competitor->program->build.command;
    printf("%s: %s%s\n", letter_of(competitor), printable(competitor->name),
           full != NULL && !starts_with(competitor->name, full) ? format(" (%s)", full) : "");
  }
  putchar('\n');
}

const char *describe_timing(const Race *race) {
  const Outline *const outline = &race->task->outline;
  return is_solver_part(race->competitors.items->program)
             ? "Time is that of the kernel alone, without starting or reading."
             : describe_instruments(outline, plain_rules(outline->limits, 0));
}

void print_race(const Race *race) {
  const Table table = race_table(race);
  const bool rough = ANY(row, table, has_rough_ratio(row));
  print_competitors(race->competitors);
  table_print(&table, stdout);
  printf("\n%s Brackets show 95%% confidence intervals.%s\n", describe_timing(race),
         rough ? " " ROUGH_MARK " marks a ratio from fewer than six rounds, which has no interval."
               : "");
  print_notes(remarks(race));
  puts(printable(conclusion(race)));
}

static json_t *figures_json(const char *name, const Cell *cell, uint64_t peak_kib, Estimate ratio) {
  return json_pack("{so so so so so so sb sb}", "name", json_text(name), "cpu_ms",
                   json_measure(cell != NULL ? cell_ms(cell) : NAN), "peak_kib",
                   json_count(peak_kib), "ratio", json_measure(ratio.value), "low",
                   json_measure(ratio.low), "high", json_measure(ratio.high), "rough", ratio.rough,
                   "stopped", cell != NULL && cell->record.status == STATUS_STOPPED);
}

static json_t *competitor_json(const Race *race, const Competitor *competitor) {
  const Competitor *const first = race->competitors.items;
  json_t *const object =
      figures_json(competitor->name, worst_runs(competitor), competitor_kib(competitor),
                   competitor == first ? (Estimate){.value = 1, .low = 1, .high = 1, .rough = false}
                                       : worst_case_ratio(competitor, first));
  json_t *const shapes = json_array();
  for (size_t i = 0; i < race->inputs.count; i++) {
    const Cell *const cell = runs_on(competitor, i);
    json_t *const shape = figures_json(race->inputs.items[i]->name, cell, peak_kib_of(cell),
                                       ratio_on(competitor, first, i));
    json_object_set_new(shape, "shape", json_text(race->inputs.items[i]->name));
    json_array_append_new(shapes, shape);
  }
  json_object_set_new(object, "worst_shape", json_text(worst_runs(competitor)->test->name));
  json_object_set_new(object, "shapes", shapes);
  return object;
}

json_t *race_json(const Race *race) {
  json_t *const competitors =
      JSON_ARRAY(competitor, race->competitors, competitor_json(race, competitor));
  return json_pack("{so so so so}", "winner", json_text(race->decided ? race->leader->name : NULL),
                   "conclusion", json_text(conclusion(race)), "notes", json_texts(remarks(race)),
                   "contenders", competitors);
}

const char *race_figure(const Race *race) {
  const Competitor *const first = race->competitors.items;
  Plot plot =
      plot_begin(format("%s: which is faster?", race->task->outline.name),
                 format("Each against %s, with 95%% intervals. Left of the line is faster than it.",
                        first->name),
                 conclusion(race));
  for (const Competitor *competitor = first + 1; competitor < first + race->competitors.count;
       competitor++) {
    for (size_t i = 0; i <= race->inputs.count; i++) {
      const bool last = i == race->inputs.count;
      const Estimate ratio =
          last ? worst_case_ratio(competitor, first) : ratio_on(competitor, first, i);
      if (!isnan(ratio.value)) {
        plot_point(&plot,
                   (Series){.name = format("%s, %s", competitor->name,
                                           last ? "worst case" : race->inputs.items[i]->name),
                            .style = (size_t)(competitor - first) + 2},
                   (Point){.y = ratio,
                           .note = ratio.rough ? show_bounded(ratio)
                                               : format("%s×", show_number(ratio.value))});
      }
    }
  }
  extent_include(&plot.y, 0.7);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "x", "CPU time, as a ratio", plot.y);
  return plot_draw(&plot, "ratios");
}
