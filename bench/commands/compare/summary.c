// What changed, as tables, and on a terminal.
#include <math.h>

#include "commands/compare/comparison.h"
#include "report/prose.h"

// Counts of one build repeat more closely than this.
static const double INSTRUCTION_NOISE = 0.005;

const char *change_name(const TimeChange *change) {
  return format("%s %s", kind_names[change->key.kind], key_name(change->key));
}

const char *ratio_name(const Changes *changes) {
  return changes->relative ? "new ÷ old, each over its baseline" : "new ÷ old";
}

// Between two machines, a time may fall while the row loses against its baseline.
static const char *change_cell(const TimeChange *row) {
  const char *const direction = direction_of(row);
  return direction == NULL       ? ""
         : row->baseline == NULL ? direction
         : row->ratio.low > 1    ? "lost ground"
                                 : "gained ground";
}

Table changes_table(const Changes *changes, TimeChanges rows) {
  const bool counted = ANY(row, rows, !isnan(row.instructions));
  Table table = {0};
  APPEND(table, words_joined(WORDS("problem", "shape", "row", ">old", ">new",
                                   changes->relative ? "baseline" : NULL),
                             WORDS(format(">%s", ratio_name(changes)), "change",
                                   counted ? ">instructions" : NULL)));
  FOR_EACH(row, rows) {
    APPEND(table,
           words_joined(WORDS(row->key.problem, row->key.shape != NULL ? row->key.shape : "",
                              change_name(row), show_duration(row->old_ms),
                              show_duration(row->new_ms), row->baseline),
                        WORDS(show_ratio(row->ratio), change_cell(row),
                              isnan(row->instructions) ? NULL : show_change(row->instructions))));
  }
  return table;
}

static Section machines_section(const Changes *changes) {
  Table table = {0};
  TABLE_ROW(table, "problem", "shape", "baseline", ">old", ">new");
  FOR_EACH(row, changes->baselines) {
    TABLE_ROW(table, row->key.problem, row->key.shape, change_name(row), show_duration(row->old_ms),
              show_duration(row->new_ms));
  }
  return (Section){
      format("The two runs are from different machines (old: %s; new: %s). So each time is first "
             "divided by the time of a baseline in its own run, and a row can only gain or lose "
             "ground against that baseline. These are the baselines:",
             fact_text(changes->old_run, FACT_CPU), fact_text(changes->new_run, FACT_CPU)),
      table};
}

// Losses and then gains, each from the surest down.
static int compare_changes(const void *left, const void *right) {
  const Estimate first = ((const TimeChange *)left)->ratio;
  const Estimate second = ((const TimeChange *)right)->ratio;
  return first.high < 1 && second.high < 1 ? ORDER_OF(first.high, second.high)
                                           : ORDER_OF(second.low, first.low);
}

static Section moved_section(const Changes *changes) {
  const TimeChanges moved =
      FILTER(TimeChanges, change, changes->times, direction_of(&change) != NULL);
  const size_t losses = COUNT(change, moved, change.ratio.low > 1);
  const size_t unexplained =
      COUNT(change, moved, change.same_sources && changes->drift.controls > 0);
  SORT(moved, compare_changes);
  const char *const total = show_count(changes->times.count);
  return (Section){
      moved.count == 0
          ? format("No time changed beyond noise and drift. Rows compared: %s.", total)
          : format(
                "Rows that changed beyond noise and drift: %zu of %s (%zu slower, "
                "%zu faster%s).%s",
                moved.count, total, losses, moved.count - losses,
                changes->relative ? ", against their baselines" : "",
                unexplained > 0
                    ? format(" Of those, %zu ran the same sources, and may be chance.", unexplained)
                    : ""),
      changes_table(changes, moved)};
}

static Section verdicts_section(const Changes *changes) {
  Table table = {0};
  bool borderline = false;
  TABLE_ROW(table, "problem", "program", "old verdict", "new verdict", ">old time", ">new time");
  FOR_EACH(change, changes->verdicts) {
    TABLE_ROW(table, change->key.problem, key_name(change->key), verdict_name(change->old_verdict),
              verdict_name(change->new_verdict), change->old_time, change->new_time);
    borderline = borderline || change->old_verdict == VERDICT_BORDERLINE ||
                 change->new_verdict == VERDICT_BORDERLINE;
  }
  return (Section){table.count == 1 ? "No verdict changed."
                   : borderline
                       ? "These verdicts changed. Drift alone can move one to or from BORDERLINE."
                       : "These verdicts changed.",
                   table};
}

// Whoever edited a kernel looks for its row, whatever that shows.
static TimeChanges edited_parts(const Changes *changes) {
  return FILTER(TimeChanges, change, changes->times,
                change.key.kind != KIND_PROGRAM && change.first_shape &&
                    direction_of(&change) == NULL &&
                    (!change.same_sources || fabs(change.instructions - 1) > INSTRUCTION_NOISE));
}

Sections leading_sections(const Changes *changes) {
  Sections sections = {0};
  if (changes->relative) {
    APPEND(sections, machines_section(changes));
  }
  APPEND(sections, moved_section(changes));
  APPEND(sections, verdicts_section(changes));
  const TimeChanges edited = edited_parts(changes);
  if (edited.count > 0) {
    APPEND(sections, (Section){"The code of these rows may have changed, but their time shows no "
                               "clear change. Drift does not affect instruction counts.",
                               changes_table(changes, edited)});
  }
  const Table additions = additions_table(changes);
  if (additions.count > 1) {
    APPEND(sections, (Section){"These are new, so they have no old time.", additions});
  }
  return sections;
}

void print_changes(const Changes *changes) {
  FOR_EACH(section, leading_sections(changes)) {
    printf("%s\n\n", section->sentence);
    if (section->table.count > 1) {
      table_print(&section->table, stdout);
      putchar('\n');
    }
  }
  FOR_EVERY(caveat, caveats_of(changes)) {
    puts(printable(caveat));
  }
}
