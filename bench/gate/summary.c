#include "gate/summary.h"

#include <math.h>

#include "base/table.h"
#include "base/units.h"
#include "gate/checkout.h"

enum { FINE_ROWS_SHOWN = 5 };

static const char *instructions_cell(const Row *row) {
  const Figures *const worst = row_worst(row, instruction_ratio);
  return worst != NULL ? show_change(instruction_ratio(worst)) : "-";
}

static const char *growth_cell(const Row *row) {
  const Figures *const worst = row_worst(row, instruction_ratio);
  if (worst == NULL || worst->small.length == 0) {
    return "-";
  }
  return format("N^%.2f", growth_exponent(worst->small, worst->large, TREE));
}

static const char *memory_cell(const Row *row) {
  const Figures *const worst = row_worst(row, peak_rise);
  if (worst == NULL) {
    return "-";
  }
  const double rise = peak_rise(worst);
  return format("%s%s", rise > 0 ? "+" : rise < 0 ? "-" : "", show_kib((uint64_t)fabs(rise)));
}

static const char *time_cell(const Row *row) {
  const Figures *const worst = row_worst(row, time_ratio);
  if (worst == NULL) {
    return "-";
  }
  return format("%s (%s to %s)", show_change(worst->time.value), show_change(worst->time.low),
                show_change(worst->time.high));
}

static Table rows_table(const Gate *gate, size_t fine_rows) {
  Table table = {0};
  TABLE_ROW(table, "row", "result", ">instructions", ">growth", ">memory",
            gate->timed ? ">CPU time" : NULL);
  size_t fine = 0;
  FOR_EACH(row, gate->match.rows) {
    if (row_status(row) < STATUS_OK || fine++ < fine_rows) {
      TABLE_ROW(table, row->subject.row, status_name(row_status(row)), instructions_cell(row),
                growth_cell(row), memory_cell(row), time_cell(row));
    }
  }
  return table;
}

static const char *headline(const Gate *gate) {
  Words counts = {0};
  for (Status status = STATUS_FAIL; status <= STATUS_SKIPPED; status++) {
    if (gate_count(gate, status) > 0) {
      APPEND(counts, format("%zu %s", gate_count(gate, status),
                            status == STATUS_FAIL ? "failed" : status_name(status)));
    }
  }
  return format("%s against %.12s: %s", gate_count(gate, STATUS_FAIL) > 0 ? "FAIL" : "PASS",
                gate->base, join(counts, ", "));
}

static Words findings(const Gate *gate) {
  Words lines = {0};
  FOR_EACH(row, gate->match.rows) {
    FOR_EACH(finding, row->findings) {
      APPEND(lines, format("%s %s: %s: %s", status_name(row_status(row)), row->subject.row,
                           check_name(finding->check), finding->text));
    }
    if (row->excuse != NULL) {
      APPEND(lines, format("accepted %s because: %s", row->subject.row, row->excuse));
    }
  }
  return lines;
}

static Words standings(const Gate *gate) {
  Words parts = {0};
  FOR_EACH(standing, gate->standings) {
    if (standing->cpu_ms > 0) { // a wrong answer gets no time
      APPEND(parts, format("%s %s and %s", standing->problem, show_duration(standing->cpu_ms),
                           show_kib(standing->peak_kib)));
    }
  }
  return parts.count == 0 ? parts
                          : WORDS(format("Default pairs, best of %d runs on the worst shape: %s.",
                                         LIMIT_RUNS, join(parts, "; ")));
}

static void add_list(Words *lines, const char *title, Words names) {
  if (names.count > 0) {
    APPEND(*lines, format("%s: %s.", title, join(names, ", ")));
  }
}

Words summary_unchecked(const Gate *gate) {
  Words lines = {0};
  Words uncounted = {0};
  Words unclear = {0};
  if (!gate->timed) {
    APPEND(lines, "Unchecked under --no-time: CPU time, and so cache misses, mispredictions and "
                  "system calls.");
  }
  FOR_EACH(row, gate->match.rows) {
    if (row->skipped != NULL) {
      APPEND(lines, format("Not compared: %s, since %s.", row->subject.row, row->skipped));
    } else if (row->shapes.count > 0 && !row->countable) {
      APPEND(uncounted, row->subject.row);
    }
    FOR_EACH(figures, row->shapes) {
      if (figures->time_unclear) {
        APPEND(unclear, format("%s on %s", row->subject.row, figures->shape));
      }
    }
  }
  add_list(&lines,
           gate->timed ? "Timed but not counted, since valgrind cannot run them"
                       : "Speed wholly unchecked, since valgrind cannot run them",
           uncounted);
  add_list(&lines, format("Too noisy, or too near %d%% more time, to call", TIME_PERCENT), unclear);
  return lines;
}

// With --problem, an acceptance may well be meant for rows that were left out.
static Words idle_acceptances(const Gate *gate) {
  Words idle = {0};
  FOR_EACH(acceptance, gate->acceptances.all) {
    bool used = gate->problem != NULL && !starts_with(acceptance->pattern, gate->problem);
    FOR_EACH(row, gate->match.rows) {
      used = used || (row->findings.count > 0 && acceptance_covers(acceptance, row->subject.row));
    }
    if (!used) {
      APPEND(idle, acceptance->pattern);
    }
  }
  return idle;
}

Words summary_advice(const Gate *gate) {
  Words lines = {0};
  Words excusable = {0};
  FOR_EACH(row, gate->match.rows) {
    if (row_status(row) == STATUS_FAIL && row_is_excusable(row)) {
      APPEND(excusable, row->subject.row);
    }
  }
  add_list(&lines, "Accepted in " BASE_FILE ", but no such row is slower", idle_acceptances(gate));
  if (excusable.count > 0) {
    APPEND(lines, format("If this is intended, add to " BASE_FILE " the line: accept %s: REASON",
                         join(excusable, ", ")));
  }
  if (gate_count(gate, STATUS_FASTER) > 0) {
    APPEND(lines, format("A gain of more than %d%%: move the base when this lands, so that it "
                         "cannot be lost unnoticed. Commit a note of it to " BASE_FILE ".",
                         GAIN_PERCENT));
  }
  return lines;
}

typedef LIST_OF(Words) Paragraphs;

static Paragraphs paragraphs(const Gate *gate) {
  const Words all[] = {findings(gate), standings(gate), summary_unchecked(gate),
                       summary_advice(gate)};
  Paragraphs filled = {0};
  for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) {
    if (all[i].count > 0) {
      APPEND(filled, all[i]);
    }
  }
  return filled;
}

void summary_print(const Gate *gate, FILE *stream) {
  const Table table = rows_table(gate, FINE_ROWS_SHOWN);
  table_print(&table, stream);
  if (table.count <= gate->match.rows.count) {
    fprintf(stream, "and %zu more, none worse\n", gate->match.rows.count - (table.count - 1));
  }
  const Paragraphs all = paragraphs(gate);
  FOR_EACH(lines, all) {
    fputc('\n', stream);
    FOR_EACH(line, *lines) {
      fprintf(stream, "%s\n", printable(*line));
    }
  }
  fprintf(stream, "\n%s\n", headline(gate));
}

const char *summary_markdown(const Gate *gate) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  fprintf(stream, "## Regression gate: %s\n\n", headline(gate));
  const Paragraphs all = paragraphs(gate);
  FOR_EACH(lines, all) {
    FOR_EACH(line, *lines) {
      fprintf(stream, "- %s\n", markdown_escape(*line));
    }
  }
  fputs("\nEach figure is the working tree against the base, on the worse of two shapes.\n\n",
        stream);
  const Table table = rows_table(gate, gate->match.rows.count);
  table_markdown(&table, stream);
  return writer_close(&writer);
}
