#include "commands/race/sweep.h"

#include <math.h>

#include "measure/describe.h"
#include "measure/workload.h"
#include "report/drawing.h"

static const double SECONDS_A_SIZE = 2;

// NULL if it had been dropped.
static const Competitor *competitor_at(const SweepSize *size, const Competitor *entered) {
  FOR_EACH(competitor, size->race->competitors) {
    if (competitor->place == entered->place) {
      return competitor;
    }
  }
  return NULL;
}

// The size at which it was stopped, or NULL.
static const SweepSize *dropped_at(const Sweep *sweep, const Competitor *entered) {
  FOR_EACH(size, sweep->sizes) {
    const Competitor *const competitor = competitor_at(size, entered);
    if (competitor != NULL && was_cut_off(competitor)) {
      return size;
    }
  }
  return NULL;
}

Race *new_race(const Sweep *sweep) {
  Race *const race = NEW(Race, sweep->entry);
  race->competitors =
      FILTER(Competitors, each, sweep->entry.competitors, dropped_at(sweep, &each) == NULL);
  return race;
}

Race *sweep_next_race(const Sweep *sweep) {
  Race *const race = new_race(sweep);
  race->usual_seconds = SECONDS_A_SIZE;
  race->spares_slow = true;
  if (sweep->sizes.count > 0) {
    race->checks = (Cases){0};
  }
  return race->competitors.count > 0 ? race : NULL;
}

// One that is left alone has beaten those that were dropped.
static const char *winner_of(const Sweep *sweep, const Race *race) {
  const bool is_last_left = race->competitors.count == 1 && sweep->entry.competitors.count > 1;
  return race->decided || (is_last_left && !was_cut_off(race->leader)) ? race->leader->name : NULL;
}

SizeWinners sweep_winners(const Sweep *sweep) {
  return MAP(SizeWinners, size, sweep->sizes,
             (SizeWinner){.length = size.length, .name = winner_of(sweep, size.race)});
}

// The runner-up's time over the leader's.
static Estimate lead_of(const Race *race) {
  return race->runner_up != NULL ? worst_case_ratio(race->runner_up, race->leader)
                                 : (Estimate){.value = NAN, .low = NAN, .high = NAN, .rough = true};
}

static Estimate time_of(const Cell *cell) {
  return record_is_timed(&cell->record) ? median_estimate(cell->record.ms)
                                        : (Estimate){.value = cell_ms(cell), .rough = true};
}

static const char *time_at(const SweepSize *size, const Competitor *entered) {
  const Competitor *const competitor = competitor_at(size, entered);
  if (competitor == NULL) {
    return "dropped";
  }
  const Cell *const worst = worst_runs(competitor);
  const bool is_rough = record_is_timed(&worst->record) && time_of(worst).rough;
  return format("%s%s", show_cell_time(worst), is_rough ? ROUGH_MARK : "");
}

static Table sweep_table(const Sweep *sweep) {
  Words heading = WORDS(">N");
  FOR_EACH(competitor, sweep->entry.competitors) {
    APPEND(heading, format(">%s", letter_of(competitor)));
  }
  Table table = {0};
  APPEND(table, WORDS_AND(heading, "winner", ">second ÷ fastest"));
  FOR_EACH(size, sweep->sizes) {
    Words row = WORDS(show_count(size->length));
    FOR_EACH(competitor, sweep->entry.competitors) {
      APPEND(row, time_at(size, competitor));
    }
    const char *const winner = winner_of(sweep, size->race);
    APPEND(table,
           WORDS_AND(row, winner != NULL ? winner : "none", show_bounded(lead_of(size->race))));
  }
  return table;
}

static Words sweep_notes(const Sweep *sweep) {
  Words notes = task_notes(sweep->entry.task);
  Cases work = {0};
  FOR_EACH(size, sweep->sizes) {
    APPEND_ALL(work, timed_work(size->race));
  }
  APPEND_ALL(notes, describe_short_rotations(work));
  FOR_EACH(competitor, sweep->entry.competitors) {
    const SweepSize *const size = dropped_at(sweep, competitor);
    if (size != NULL) {
      const Cell *const stopped = competitor_at(size, competitor)->stopped;
      APPEND(notes,
             format("%s was dropped at N = %s, where it %s.", competitor->name,
                    show_count(size->length),
                    stopped->record.out_of_memory ? "took too much memory" : "was too slow"));
    }
  }
  return notes;
}

static bool has_rough_figure(Words row) { return ANY(text, row, ends_with(text, ROUGH_MARK)); }

void print_sweep(const Sweep *sweep) {
  const Table table = sweep_table(sweep);
  const Race *const first = sweep->sizes.items->race;
  print_competitors(sweep->entry.competitors);
  table_print(&table, stdout);
  printf("\n%s\nEach time is %s. Brackets show 95%% confidence intervals.%s\n",
         describe_timing(first),
         first->inputs.count > 1 ? "that of its slowest shape"
                                 : format("on %s", printable(first->inputs.items[0]->name)),
         ANY(row, table, has_rough_figure(row)) ? " " ROUGH_MARK
                                                  " marks a figure from fewer than six runs."
                                                : "");
  print_notes(sweep_notes(sweep));
  puts(printable(describe_winners(sweep_winners(sweep))));
}

static json_t *point_json(const SweepSize *size, const Competitor *competitor) {
  const Cell *const worst = worst_runs(competitor);
  const Estimate time = time_of(worst);
  return json_pack("{sI so so so so so sb}", "n", (json_int_t)size->length, "cpu_ms",
                   json_measure(time.value), "low_ms", json_measure(time.rough ? NAN : time.low),
                   "high_ms", json_measure(time.rough ? NAN : time.high), "peak_kib",
                   json_count(is_solver_part(worst->program) ? 0 : record_peak_kib(&worst->record)),
                   "worst_shape", json_text(worst->test->name), "stopped", was_cut_off(competitor));
}

static json_t *curve_json(const Sweep *sweep, const Competitor *entered) {
  json_t *const points = json_array();
  FOR_EACH(size, sweep->sizes) {
    if (competitor_at(size, entered) != NULL) {
      json_array_append_new(points, point_json(size, competitor_at(size, entered)));
    }
  }
  return json_pack("{so sb so}", "name", json_text(entered->name), "stopped",
                   dropped_at(sweep, entered) != NULL, "sizes", points);
}

static json_t *size_json(const Sweep *sweep, const SweepSize *size) {
  const Estimate lead = lead_of(size->race);
  return json_pack("{sI so so so so sb}", "n", (json_int_t)size->length, "winner",
                   json_text(winner_of(sweep, size->race)), "ratio", json_measure(lead.value),
                   "low", json_measure(lead.low), "high", json_measure(lead.high), "rough",
                   lead.rough);
}

static json_t *crossing_json(const Crossing *crossing) {
  return json_pack("{so so s[II]}", "below", json_text(crossing->below.name), "above",
                   json_text(crossing->above.name), "between", (json_int_t)crossing->below.length,
                   (json_int_t)crossing->above.length);
}

json_t *sweep_json(const Sweep *sweep) {
  const SizeWinners winners = sweep_winners(sweep);
  const char *const first = winners.items[0].name;
  const bool wins_everywhere = !ANY(size, winners, !same_text(size.name, first));
  return json_pack("{so so so so so so}", "winner", json_text(wins_everywhere ? first : NULL),
                   "conclusion", json_text(describe_winners(winners)), "notes",
                   json_texts(sweep_notes(sweep)), "crossings",
                   JSON_ARRAY(crossing, find_crossings(winners), crossing_json(crossing)), "sizes",
                   JSON_ARRAY(size, sweep->sizes, size_json(sweep, size)), "contenders",
                   JSON_ARRAY(competitor, sweep->entry.competitors, curve_json(sweep, competitor)));
}

const char *sweep_figure(const Sweep *sweep) {
  const Task *const task = sweep->entry.task;
  Plot plot =
      plot_begin(format("%s: what does one value cost?", task->outline.name),
                 "Medians with 95% intervals; lower is better. A level line is linear time.",
                 describe_winners(sweep_winners(sweep)));
  FOR_EACH(entered, sweep->entry.competitors) {
    FOR_EACH(size, sweep->sizes) {
      const Competitor *const competitor = competitor_at(size, entered);
      if (competitor != NULL && !was_cut_off(competitor)) {
        plot_cost_at(&plot, (Series){.name = entered->name, .style = entered->place}, size->length,
                     time_of(worst_runs(competitor)));
      }
    }
  }
  Outline outline = task->outline;
  outline.length = 0; // its sizes are the user's choice
  outline.caches =
      cache_marks(task, sweep->sizes.items[sweep->sizes.count - 1].race->inputs.items[0]);
  finish_growth_plot(&plot, &outline);
  return plot_draw(&plot, "growth");
}
