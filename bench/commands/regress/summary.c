// What the gate found, for a terminal and as Markdown.
#include "commands/regress/gate.h"
#include "load/version/checkout.h"

enum { PLAIN_ROWS_SHOWN = 5 };

#define SAME_AS_BASE "The working tree is the same as its base"

// The shape that a line under the table speaks of, or else the worst.
static const Costs *shown_costs(const GateRow *row, Findings lines, Check check) {
  const Finding *const finding = finding_of(lines, check);
  return finding != NULL && finding->costs != NULL ? finding->costs : row_worst(row, check);
}

static const char *cell_of(const Costs *costs, Check check) {
  if (costs == NULL) {
    return "-";
  }
  const double change = measured_change(costs, check);
  const char *const shown = check == CHECK_MEMORY ? show_rise(change) : show_change(change);
  if (check == CHECK_TIME) {
    return format("%s (%s to %s) on %s", shown, show_change(costs->time.low),
                  show_change(costs->time.high), costs->shape);
  }
  // All shapes tie at no change, and so none is named.
  return *shown == '0' ? shown : format("%s on %s", shown, costs->shape);
}

static const char *growth_cell(const GateRow *row) {
  const Finding *const finding = finding_of(row->findings, CHECK_GROWTH);
  const Costs *const costs =
      finding != NULL && finding->costs != NULL ? finding->costs : row->shapes.items;
  return costs != NULL && costs->small.length > 0
             ? format("N^%.2f", growth_exponent(costs->small, costs->large, TREE))
             : "-";
}

static bool is_timed(const GateRow *row) { return ANY(each, row->shapes, each.pairs > 0); }

static Words row_of(const GateRow *row) {
  const Findings lines = row->findings.count > 0 ? row->findings : row->gains;
  const char *const counted =
      cell_of(shown_costs(row, lines, CHECK_INSTRUCTIONS), CHECK_INSTRUCTIONS);
  return WORDS(row->name, result_names[row_result(row)], row->unchanged ? "unchanged" : counted,
               growth_cell(row), cell_of(shown_costs(row, lines, CHECK_MEMORY), CHECK_MEMORY),
               cell_of(shown_costs(row, lines, CHECK_TIME), CHECK_TIME));
}

static const char *gain_cell(const GateRow *row, Check check) {
  const Finding *const gain = finding_of(row->gains, check);
  return gain != NULL ? cell_of(gain->costs, check) : "";
}

static bool is_plain(const GateRow *row) {
  return row_result(row) >= RESULT_OK && row->gains.count == 0;
}

// Without `whole`, it leaves out most plain rows, and counts them.
static Table rows_table(const Gate *gate, bool whole, size_t *left_out) {
  Table table = {0};
  TABLE_ROW(table, "row", "result", "instructions", "growth", "memory",
            gate->timed || ANY(row, gate->pairing.rows, is_timed(&row)) ? "CPU time" : NULL);
  size_t plain = 0;
  FOR_EACH(row, gate->pairing.rows) {
    if (!whole && is_plain(row) && plain++ >= PLAIN_ROWS_SHOWN) {
      ++*left_out;
      continue;
    }
    APPEND(table, row_of(row));
    if (row->findings.count > 0 && row->gains.count > 0) {
      TABLE_ROW(table, "", "gain", gain_cell(row, CHECK_INSTRUCTIONS), "",
                gain_cell(row, CHECK_MEMORY), gain_cell(row, CHECK_TIME));
    }
  }
  return table;
}

static const char *headline(const Gate *gate, Words errors) {
  Words counts = {0};
  const size_t unchanged =
      COUNT(row, gate->pairing.rows, row.unchanged && row_result(&row) == RESULT_OK);
  for (RowResult result = RESULT_FAIL; result <= RESULT_SKIPPED; result++) {
    if (gate_count(gate, result) > 0) {
      APPEND(counts,
             format("%zu %s%s", gate_count(gate, result),
                    result == RESULT_FAIL ? "failed" : result_names[result],
                    result == RESULT_OK && unchanged > 0 ? format(" (%zu unchanged)", unchanged)
                                                         : ""));
    }
  }
  if (errors.count > 0) {
    APPEND(counts, format("%zu problem%s not checked", errors.count, errors.count > 1 ? "s" : ""));
  }
  return format("%s against %.12s: %s",
                gate_count(gate, RESULT_FAIL) > 0 ? "FAIL"
                : errors.count > 0                ? "INCOMPLETE"
                                                  : "PASS",
                gate->base != NULL ? gate->base : "the base", join(counts, ", "));
}

static Words findings(const Gate *gate) {
  Words lines = {0};
  FOR_EACH(row, gate->pairing.rows) {
    if (row_former_name(row) != NULL) {
      APPEND(lines, format("renamed %s: compared with %s", row->name, row_former_name(row)));
    }
    FOR_EACH(finding, row->findings) {
      APPEND(lines, format("%s %s: %s: %s", result_names[row_result(row)], row->name,
                           check_names[finding->check], finding->text));
    }
    if (row->explain_line != NULL) {
      APPEND(lines, format("To see why: %s", row->explain_line));
    }
    if (row->excuse != NULL) {
      APPEND(lines, format("accepted %s because: %s", row->name, row->excuse));
    }
    FOR_EACH(gain, row->gains) {
      APPEND(lines, format("gain %s: %s: %s", row->name, check_names[gain->check], gain->text));
    }
    const uint64_t start_up = HIGHEST(uint64_t, each, row->shapes, each.start_up_rise);
    if (start_up > 0) {
      APPEND(lines, format("allowed %s: %s more instructions before and after main, as libraries "
                           "start: too few to "
                           "matter against the time limit",
                           row->name, show_count(start_up)));
    }
    if (row->outweighed != NULL) {
      APPEND(lines, format("allowed %s, since it is faster: instructions: %s", row->name,
                           row->outweighed));
    }
  }
  return lines;
}

static Words limit_checks(const Gate *gate) {
  // A wrong answer gets no time.
  const Words parts =
      MAP_IF(Words, row, default_rows(gate), row.quoted && row.limit_check.cpu_ms > 0,
             format("%s %s and %s", row.tasks[TREE]->outline.name,
                    show_duration(row.limit_check.cpu_ms), show_kib(row.limit_check.peak_kib)));
  return WORDS(parts.count > 0
                   ? format("Time and peak memory on the slowest input: %s. Each time is the "
                            "90th percentile of the runs, or the 10th for TLE.",
                            join(parts, "; "))
                   : NULL);
}

Words summary_unchecked(const Gate *gate) {
  Words lines = {0};
  Words uncounted = {0};
  Words stepped_down = {0};
  Words unsteady = {0};
  Words unclear = {0};
  Words mended = {0};
  const bool some_time = gate->timed || gate->times_uncounted;
  if (!gate->timed) {
    APPEND(lines, format("Unchecked under %s. So slowdowns from cache misses, mispredictions and "
                         "system calls are not found.",
                         some_time ? "--time-uncounted: the CPU time of what valgrind can run"
                                   : "--no-time: CPU time"));
  }
  FOR_EACH(row, gate->pairing.rows) {
    if (row->skipped != NULL &&
        !(gate->among_many && is_meant_to_fail(row->programs[TREE]->impl.expected))) {
      APPEND(lines, format("Not compared: %s, since %s.", row->name, row->skipped));
    } else if (ANY(each, row->shapes, each.count_unclear)) {
      APPEND(unsteady, row->name);
    } else if (row->needs_timing && !row->unchanged) {
      Words *const list = row->countable && !row->partly_counted ? &stepped_down : &uncounted;
      APPEND(*list, row->name);
    }
    APPEND_ALL(mended, WORDS(row->base_is_wrong ? row->name : NULL));
    APPEND_ALL(lines, MAP_IF(Words, each, row->shapes,
                             each.obstacle != NULL && !row_has_fault(row, CHECK_UNMEASURED),
                             format("Not compared: %s on %s, since %s.", row->name, each.shape,
                                    each.obstacle)));
    const Words shapes = MAP_IF(Words, costs, row->shapes, costs.time_unclear, costs.shape);
    if (shapes.count > 0) {
      APPEND(unclear, format("%s (%s)", row->name, join(shapes, ", ")));
    }
  }
  add_list(&lines, "Timed, since valgrind cannot count all their work", uncounted);
  add_list(&lines,
           format("Timed, since their instructions vary too much between runs to show +%d%%",
                  INSTRUCTION_PERCENT),
           unsteady);
  add_list(&lines, "Right now, and compared with a base whose answer was wrong", mended);
  add_list(&lines, "Counted only as a CPU without AVX-512 runs them, and not timed",
           some_time ? (Words){0} : stepped_down);
  add_list(&lines,
           format("Undecided, as the time is too noisy or too close to +%d%%", TIME_PERCENT),
           unclear);
  const size_t recalled = COUNT(row, gate->pairing.rows, row.passed_before);
  if (recalled > 0) {
    APPEND(lines, format("Not run again: %zu unchanged row%s, which an earlier run found right and "
                         "within the limits on the same tests.",
                         recalled, recalled > 1 ? "s" : ""));
  }
  return lines;
}

// With --problem or --filter, an acceptance may well be meant for rows that were left out.
static bool is_idle(const Pairing *pairing, const Acceptance *acceptance) {
  return pairing->filter == NULL &&
         (pairing->problem == NULL ||
          starts_with(acceptance->pattern, format("%s/", pairing->problem))) &&
         !ANY(row, pairing->rows,
              row.findings.count > 0 && acceptance_covers(acceptance, row.name));
}

static bool may_be_faster(const GateRow *row) {
  const Finding *const only = row->findings.count == 1 ? row->findings.items : NULL;
  return row_result(row) == RESULT_FAIL && only != NULL && only->check == CHECK_INSTRUCTIONS &&
         only->costs != NULL && count_ratio(only->costs->large) < 2;
}

Words summary_advice(const Gate *gate) {
  Words lines = {0};
  const Words excusable =
      MAP_IF(Words, row, gate->pairing.rows,
             row_result(&row) == RESULT_FAIL && row_is_excusable(&row), row.name);
  add_list(
      &lines, "Accepted in " BASE_FILE ", but no such row is slower",
      MAP_IF(Words, each, gate->acceptances.all, is_idle(&gate->pairing, &each), each.pattern));
  if (excusable.count > 0) {
    APPEND(lines, format("If this is intended, add to " BASE_FILE " the line: accept %s: REASON",
                         join(excusable, ", ")));
  }
  if (!gate->timed && ANY(row, gate->pairing.rows, may_be_faster(&row))) {
    APPEND(lines, "If the code is faster in spite of its instructions, run the gate with its time "
                  "check, which overrules them.");
  }
  if (gate_count(gate, RESULT_FASTER) > 0) {
    APPEND(lines, format("A gain of more than %d%%: move the base when this lands, so that it "
                         "cannot be lost unnoticed. Commit a note of it to " BASE_FILE ".",
                         GAIN_PERCENT));
  }
  return lines;
}

// Each line after `bullet`, and `gap` before each paragraph.
static void write_sentences(FILE *stream, const Gate *gate, Words errors, const char *gap,
                            const char *bullet, const char *(*escape)(const char *)) {
  const Words paragraphs[] = {errors, findings(gate), limit_checks(gate), summary_unchecked(gate),
                              summary_advice(gate)};
  for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
    FOR_EACH(line, paragraphs[i]) {
      fprintf(stream, "%s%s%s\n", line == paragraphs[i].items ? gap : "", bullet, escape(*line));
    }
  }
}

void summary_print(const Gate *gate, Words errors) {
  if (gate->same_as_base) {
    printf(SAME_AS_BASE ", %.12s: only answers and limits can fail.\n\n", gate->base);
  }
  size_t left_out = 0;
  const Table table = rows_table(gate, false, &left_out);
  table_print(&table, stdout);
  if (left_out > 0) {
    printf("and %zu more, none worse\n", left_out);
  }
  write_sentences(stdout, gate, errors, "\n", "", printable);
  printf("\n%s\n", headline(gate, errors));
}

const char *summary_markdown(const Gate *gate, Words errors) {
  FILE *const stream = text_begin();
  fprintf(stream, "## Regression gate: %s%s\n\n", headline(gate, errors),
          gate->same_as_base ? ". " SAME_AS_BASE : "");
  write_sentences(stream, gate, errors, "", "- ", markdown_escape);
  fputs("\nEach figure is the working tree against the base, on the shape of the row's loss or "
        "gain, or else on its worst. An unchanged row runs the same code on both sides.\n\n",
        stream);
  const Table table = rows_table(gate, true, NULL);
  table_markdown(&table, stream);
  return text_end(stream);
}
