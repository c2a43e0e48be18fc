// The table of a judgement's tests.
#include <math.h>

#include "commands/judge/parts.h"
#include "measure/describe.h"

enum { MOST_ROWS_OF_A_GROUP = 20 };

static const char *show_headroom(double cost, double limit) {
  return cost <= limit ? format("%.0f%%", floor(100 * (1 - cost / limit))) : "none";
}

const char *show_marked_time(const Cell *cell) {
  return mark_if_remembered(show_cell_time(cell), cell);
}

static const char *row_name(Cells row) {
  const Case *const first = row.items[0]->test;
  if (row.count == 1) {
    return case_title(first);
  }
  const size_t failed = COUNT(result, row, cell_verdict(result) > VERDICT_BORDERLINE);
  return format("%s, %s%zu tests", group_name(first->group),
                failed > 0 ? format("%zu of ", failed) : "", row.count);
}

const char *time_headroom(const Cell *cell) {
  return cell->last.stop != STOP_NONE ? "none"
                                      : show_headroom(cell_ms(cell), cell->rules.limits.cpu_ms);
}

const char *memory_headroom(const Cell *cell) {
  return show_headroom((double)record_peak_kib(&cell->record),
                       (double)cell->rules.limits.memory_kib);
}

static void add_row(Table *table, Cells row, const JudgeRequest *request) {
  const char *const verdict = verdict_name(worst_verdict(row));
  if (record_failed(&slowest_of(row)->record)) { // a wrong answer gets no time
    TABLE_ROW(*table, row_name(row), verdict);
    return;
  }
  const Cell *const slowest = nearest_time_limit(row);
  const Cell *const largest = nearest_memory_limit(row);
  const size_t runs = slowest->record.ms.count;
  TABLE_ROW(*table, row_name(row), verdict, show_marked_time(slowest),
            request->answers_only ? "" : time_headroom(slowest),
            show_kib(record_peak_kib(&largest->record)),
            request->answers_only ? "" : memory_headroom(largest),
            runs > 0 ? format("%zu", runs) : "");
}

// Generated small tests share a row. So do many given ones, for as long as they pass.
static bool shares_row(Cells results, size_t first, size_t next) {
  const Group group = results.items[first]->test->group;
  const size_t members = COUNT(result, results, result->test->group == group);
  return results.items[next]->test->group == group &&
         ((group >= GROUP_EDGE && group <= GROUP_MEDIUM) ||
          (members > MOST_ROWS_OF_A_GROUP &&
           cell_verdict(results.items[first]) == cell_verdict(results.items[next])));
}

void print_tests(const Judgement *judgement, bool each_case) {
  const Cells results = judgement->results;
  Table table = {0};
  TABLE_ROW(table, "test", "verdict", ">time", ">headroom", ">memory", ">headroom", ">runs");
  for (size_t first = 0, end = 1; end <= results.count; end++) {
    if (each_case || end == results.count || !shares_row(results, first, end)) {
      add_row(&table, (Cells){.items = results.items + first, .count = end - first},
              &judgement->request);
      first = end;
    }
  }
  table_print(&table, stdout);
  const size_t total = judgement->request.tests.count;
  if (results.count < total) {
    printf("%zu of %zu tests %s not run.\n", total - results.count, total,
           total - results.count == 1 ? "was" : "were");
  }
}
