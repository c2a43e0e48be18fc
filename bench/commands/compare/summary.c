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
  if (direction == NULL) {
    return "";
  }
  if (row->baseline == NULL) {
    return direction;
  }
  return row->ratio.low > 1 ? "lost ground" : "gained ground";
}

static Words change_row(const TimeChange *change) {
  Words row =
      WORDS(change->key.problem, change->key.shape != NULL ? change->key.shape : "",
            change_name(change), show_duration(change->old_ms), show_duration(change->new_ms));
  if (change->baseline != NULL) {
    APPEND(row, change->baseline);
  }
  APPEND(row, show_ratio(change->ratio));
  APPEND(row, change_cell(change));
  if (!isnan(change->instructions)) {
    APPEND(row, show_change(change->instructions));
  }
  return row;
}

Table changes_table(const Changes *changes, TimeChanges rows) {
  Words heading = WORDS("problem", "shape", "row", ">old", ">new");
  if (changes->relative) {
    APPEND(heading, "baseline");
  }
  APPEND(heading, format(">%s", ratio_name(changes)));
  APPEND(heading, "change");
  if (ANY(row, rows, !isnan(row.instructions))) {
    APPEND(heading, ">instructions");
  }
  Table table = {0};
  APPEND(table, heading);
  FOR_EACH(row, rows) {
    APPEND(table, change_row(row));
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
      "Each time was first divided by that of a baseline in its own run. These are the baselines:",
      table};
}

// Losses and then gains, each from the surest down.
static int compare_changes(const void *left, const void *right) {
  const Estimate first = ((const TimeChange *)left)->ratio;
  const Estimate second = ((const TimeChange *)right)->ratio;
  return first.high < 1 && second.high < 1 ? ORDER_OF(first.high, second.high)
                                           : ORDER_OF(second.low, first.low);
}

static const char *describe_moved(const Changes *changes, TimeChanges moved) {
  const char *const total = show_count(changes->times.count);
  if (moved.count == 0) {
    return format("No %s beyond noise and drift. Rows compared: %s.",
                  changes->relative ? "row gained or lost ground" : "time changed", total);
  }
  const size_t losses = COUNT(change, moved, change.ratio.low > 1);
  const size_t unedited = COUNT(change, moved, change.same_sources);
  const char *doubt = "";
  if (unedited > 0 && changes->drift.controls > 0) {
    doubt = format(" Of those, %zu ran the same sources, and may be chance.", unedited);
  }
  const size_t gains = moved.count - losses;
  return format("Rows that changed beyond noise and drift: %zu of %s (%s).%s", moved.count, total,
                changes->relative
                    ? format("%zu lost ground on their baselines, %zu gained", losses, gains)
                    : format("%zu slower, %zu faster", losses, gains),
                doubt);
}

// The whole result, so that no long table stands before any of it.
static Section moved_section(const Changes *changes) {
  const TimeChanges moved = FILTER(TimeChanges, each, changes->times, direction_of(&each) != NULL);
  SORT(moved, compare_changes);
  Words sentences = WORDS(describe_moved(changes, moved));
  if (changes->verdicts.count > 0) {
    APPEND(sentences, format("Verdicts that changed: %zu.", changes->verdicts.count));
  }
  if (changes->relative) {
    APPEND(sentences,
           format("The two runs are from different machines (old: %s; new: %s), so a row can only "
                  "gain or lose ground on a baseline. One that gained may still take longer.",
                  fact_text(changes->old_run, FACT_CPU), fact_text(changes->new_run, FACT_CPU)));
  }
  return (Section){join(sentences, " "), changes_table(changes, moved)};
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
  if (changes->verdicts.count == 0) {
    return (Section){"No verdict changed.", table};
  }
  const char *const doubt = borderline ? " Drift alone can move one to or from BORDERLINE." : "";
  return (Section){format("These verdicts changed.%s", doubt), table};
}

// Whoever edited a kernel looks for its row, whatever that shows.
static bool is_quiet_edit(const TimeChange *change) {
  return change->key.kind != KIND_PROGRAM && change->first_shape && direction_of(change) == NULL &&
         (!change->same_sources || fabs(change->instructions - 1) > INSTRUCTION_NOISE);
}

Sections leading_sections(const Changes *changes) {
  Sections sections = {0};
  APPEND(sections, moved_section(changes));
  APPEND(sections, verdicts_section(changes));
  if (changes->relative) {
    APPEND(sections, machines_section(changes));
  }
  const TimeChanges edited = FILTER(TimeChanges, each, changes->times, is_quiet_edit(&each));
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
