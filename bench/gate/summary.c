// What the gate found, for a terminal and as Markdown.
#include <math.h>

#include "gate/checkout.h"
#include "gate/gate.h"

enum { FINE_ROWS_SHOWN = 5 };

static Words row_of(const Duel *duel) {
  const Figures *const counted = duel_worst(duel, instruction_ratio);
  const Figures *const weighed = duel_worst(duel, peak_rise);
  const Figures *const timed = duel_worst(duel, time_ratio);
  const double rise = weighed != NULL ? peak_rise(weighed) : 0;
  return WORDS(duel->name, ruling_names[duel_ruling(duel)],
               counted != NULL ? show_change(instruction_ratio(counted)) : "-",
               counted != NULL && counted->small.length > 0
                   ? format("N^%.2f", growth_exponent(counted->small, counted->large, TREE))
                   : "-",
               weighed != NULL ? format("%s%s",
                                        rise > 0   ? "+"
                                        : rise < 0 ? "-"
                                                   : "",
                                        show_kib((uint64_t)fabs(rise)))
                               : "-",
               timed != NULL ? format("%s (%s to %s)", show_change(timed->time.value),
                                      show_change(timed->time.low), show_change(timed->time.high))
                             : "-");
}

static Table rows_table(const Gate *gate, size_t fine_rows) {
  Table table = {0};
  TABLE_ROW(table, "row", "result", ">instructions", ">growth", ">memory",
            gate->timed ? ">CPU time" : NULL);
  size_t fine = 0;
  FOR_EACH(duel, gate->match.duels) {
    if (duel_ruling(duel) < RULING_OK || fine++ < fine_rows) {
      APPEND(table, row_of(duel));
    }
  }
  return table;
}

static const char *headline(const Gate *gate) {
  Words counts = {0};
  for (Ruling ruling = RULING_FAIL; ruling <= RULING_SKIPPED; ruling++) {
    if (gate_count(gate, ruling) > 0) {
      APPEND(counts, format("%zu %s", gate_count(gate, ruling),
                            ruling == RULING_FAIL ? "failed" : ruling_names[ruling]));
    }
  }
  return format("%s against %.12s: %s", gate_count(gate, RULING_FAIL) > 0 ? "FAIL" : "PASS",
                gate->base, join(counts, ", "));
}

static Words findings(const Gate *gate) {
  Words lines = {0};
  FOR_EACH(duel, gate->match.duels) {
    FOR_EACH(finding, duel->findings) {
      APPEND(lines, format("%s %s: %s: %s", ruling_names[duel_ruling(duel)], duel->name,
                           check_names[finding->check], finding->text));
    }
    if (duel->excuse != NULL) {
      APPEND(lines, format("accepted %s because: %s", duel->name, duel->excuse));
    }
  }
  return lines;
}

static Words clearances(const Gate *gate) {
  Words parts = {0};
  FOR_EACH(clearance, gate->clearances) {
    if (clearance->cpu_ms > 0) { // a wrong answer gets no time
      APPEND(parts, format("%s %s and %s", clearance->problem, show_duration(clearance->cpu_ms),
                           show_kib(clearance->peak_kib)));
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
  FOR_EACH(duel, gate->match.duels) {
    if (duel->skipped != NULL) {
      APPEND(lines, format("Not compared: %s, since %s.", duel->name, duel->skipped));
    } else if (duel->shapes.count > 0 && !duel->countable) {
      APPEND(uncounted, duel->name);
    }
    FOR_EACH(figures, duel->shapes) {
      if (figures->time_unclear) {
        APPEND(unclear, format("%s on %s", duel->name, figures->shape));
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
    FOR_EACH(duel, gate->match.duels) {
      used = used || (duel->findings.count > 0 && acceptance_covers(acceptance, duel->name));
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
  FOR_EACH(duel, gate->match.duels) {
    if (duel_ruling(duel) == RULING_FAIL && duel_is_excusable(duel)) {
      APPEND(excusable, duel->name);
    }
  }
  add_list(&lines, "Accepted in " BASE_FILE ", but no such row is slower", idle_acceptances(gate));
  if (excusable.count > 0) {
    APPEND(lines, format("If this is intended, add to " BASE_FILE " the line: accept %s: REASON",
                         join(excusable, ", ")));
  }
  if (gate_count(gate, RULING_FASTER) > 0) {
    APPEND(lines, format("A gain of more than %d%%: move the base when this lands, so that it "
                         "cannot be lost unnoticed. Commit a note of it to " BASE_FILE ".",
                         GAIN_PERCENT));
  }
  return lines;
}

// Each line after `bullet`, and `gap` before each paragraph.
static void write_sentences(FILE *stream, const Gate *gate, const char *gap, const char *bullet,
                            const char *(*escape)(const char *)) {
  const Words paragraphs[] = {findings(gate), clearances(gate), summary_unchecked(gate),
                              summary_advice(gate)};
  for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
    FOR_EACH(line, paragraphs[i]) {
      fprintf(stream, "%s%s%s\n", line == paragraphs[i].items ? gap : "", bullet, escape(*line));
    }
  }
}

void summary_print(const Gate *gate) {
  const Table table = rows_table(gate, FINE_ROWS_SHOWN);
  table_print(&table, stdout);
  if (table.count <= gate->match.duels.count) {
    printf("and %zu more, none worse\n", gate->match.duels.count - (table.count - 1));
  }
  write_sentences(stdout, gate, "\n", "", printable);
  printf("\n%s\n", headline(gate));
}

const char *summary_markdown(const Gate *gate) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  fprintf(stream, "## Regression gate: %s\n\n", headline(gate));
  write_sentences(stream, gate, "", "- ", markdown_escape);
  fputs("\nEach figure is the working tree against the base, on the worse of two shapes.\n\n",
        stream);
  const Table table = rows_table(gate, gate->match.duels.count);
  table_markdown(&table, stream);
  return writer_close(&writer);
}
