// What the gate found, for a terminal and as Markdown.
#include "commands/regress/gate.h"

enum { PLAIN_ROWS_SHOWN = 5 };

#define SAME_AS_BASE "The working tree is the same as its base"

// The shape that a line under the table speaks of, or else the worst.
static const Costs *shown_costs(const GateRow *row, Findings lines, Check check) {
  const Finding *const finding = finding_of(lines, check);
  return finding != NULL && finding->costs != NULL ? finding->costs : largest_change(row, check);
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
  Words heading = WORDS("row", "result", "instructions", "growth", "memory");
  if (gate->timed || ANY(row, gate->pairing.rows, is_timed(&row))) {
    APPEND(heading, "CPU time");
  }
  APPEND(table, heading);
  size_t plain = 0;
  FOR_EACH(row, gate->pairing.rows) {
    if (row->unreached || (!whole && row_lacks_data(row))) {
      continue;
    }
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

static const char *tally(const Gate *gate, RowResult result) {
  const size_t count = gate_count(gate, result);
  const GateRows unchanged = FILTER(GateRows, row, gate->pairing.rows, row.unchanged);
  const size_t still_fine = COUNT(row, unchanged, row_result(&row) == RESULT_OK);
  if (result == RESULT_OK && still_fine > 0) {
    return format("%zu ok (%zu unchanged)", count, still_fine);
  }
  return format("%zu %s", count, result == RESULT_FAIL ? "failed" : result_names[result]);
}

static const char *outcome_of(const Gate *gate, Words errors) {
  if (gate_count(gate, RESULT_FAIL) > 0) {
    return "FAIL";
  }
  return errors.count > 0 || gate_count(gate, RESULT_UNCONFIRMED) > 0 ? "INCOMPLETE" : "PASS";
}

static const char *headline(const Gate *gate, Words errors) {
  Words counts = {0};
  for (RowResult result = RESULT_FAIL; result <= RESULT_SKIPPED; result++) {
    if (gate_count(gate, result) > 0) {
      APPEND(counts, tally(gate, result));
    }
  }
  if (errors.count > 0) {
    APPEND(counts, format("%zu problem%s not checked", errors.count, errors.count > 1 ? "s" : ""));
  }
  return format("%s against %.12s: %s", outcome_of(gate, errors),
                gate->base != NULL ? gate->base : "the base",
                counts.count > 0 ? join(counts, ", ") : "no rows in this shard");
}

// Each line after `bullet`, and `gap` before each paragraph.
static void write_sentences(FILE *stream, const Gate *gate, Words errors, const char *gap,
                            const char *bullet, const char *(*escape)(const char *)) {
  const Words paragraphs[] = {errors, summary_findings(gate), summary_limits(gate),
                              summary_unchecked(gate), summary_advice(gate)};
  for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
    FOR_EACH(line, paragraphs[i]) {
      fprintf(stream, "%s%s%s\n", line == paragraphs[i].items ? gap : "", bullet, escape(*line));
    }
  }
}

void summary_print(const Gate *gate, Words errors) {
  if (gate->same_as_base && !ANY(row, gate->pairing.rows, row.unreached)) {
    printf(SAME_AS_BASE ", %.12s: only answers and limits can fail.\n\n", gate->base);
  }
  size_t left_out = 0;
  const Table table = rows_table(gate, false, &left_out);
  if (table.count > 1 || gate->pairing.rows.count == 0) {
    table_print(&table, stdout);
  }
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
