// What the gate says under its table.
#include "commands/regress/gate.h"
#include "commands/regress/shared_code.h"
#include "load/version/checkout.h"

bool row_lacks_data(const GateRow *row) {
  return row_result(row) == RESULT_UNCONFIRMED && lacks_data(row->tasks[TREE]);
}

Words summary_findings(const Gate *gate) {
  Words lines = {0};
  MissingData missing = {0};
  FOR_EACH(row, gate->pairing.rows) {
    if (row_lacks_data(row)) {
      add_missing_data(&missing, row->tasks[TREE], 1);
      continue;
    }
    if (row_former_name(row) != NULL) {
      APPEND(lines, format("renamed %s: compared with %s", row->name, row_former_name(row)));
    }
    FOR_EACH(finding, row->findings) {
      APPEND(lines, format("%s %s: %s: %s", result_names[row_result(row)], row->name,
                           check_names[finding->check], finding->text));
    }
    if (row->base_fails_too && row_has_fault(row, CHECK_ANSWER)) {
      APPEND(lines, "The base fails on that case too.");
    }
    if (row->suspect.line.file != NULL) {
      APPEND(lines, describe_suspect(row->suspect));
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
                           "start: too few to matter against the time limit",
                           row->name, show_count(start_up)));
    }
    if (row->outweighed != NULL) {
      APPEND(lines, format("allowed %s, since it is faster: instructions: %s", row->name,
                           row->outweighed));
    }
  }
  return words_joined(lines, describe_all_missing_data(missing));
}

Words summary_limits(const Gate *gate) {
  Words parts = {0};
  FOR_EACH(row, default_rows(gate)) {
    const LimitCheck check = row->limit_check;
    if (row->quoted && check.cpu_ms > 0) { // a wrong answer gets no time
      APPEND(parts, format("%s %s and %s", row->tasks[TREE]->outline.name,
                           show_duration(check.cpu_ms), show_kib(check.peak_kib)));
    }
  }
  if (parts.count == 0) {
    return parts;
  }
  return WORDS(format("Time and peak memory on the slowest input: %s. Each time is the "
                      "90th percentile of the runs, or the 10th for TLE.",
                      join(parts, "; ")));
}

static void add_uncompared(Words *lines, const Gate *gate, const GateRow *row) {
  if (row->skipped != NULL &&
      !(gate->among_many && is_meant_to_fail(row->programs[TREE]->impl.expected))) {
    APPEND(*lines, format("Not compared: %s, since %s.", row->name, row->skipped));
  }
  FOR_EACH(costs, row->shapes) {
    if (costs->obstacle != NULL && !row_has_fault(row, CHECK_UNMEASURED)) {
      APPEND(*lines,
             format("Not compared: %s on %s, since %s.", row->name, costs->shape, costs->obstacle));
    }
  }
}

// The rows whose instructions do not tell everything.
static void add_weak_counts(Words *lines, const Gate *gate) {
  Words uncounted = {0};
  Words unsteady = {0};
  Words stepped_down = {0};
  FOR_EACH(row, gate->pairing.rows) {
    if (!row->needs_timing || row->unchanged) {
      continue;
    }
    if (ANY(each, row->shapes, each.count_unclear)) {
      APPEND(unsteady, row->name);
    } else if (!row->countable || row->partly_counted) {
      APPEND(uncounted, row->name);
    } else if (!gate->timed && !gate->times_uncounted) {
      APPEND(stepped_down, row->name);
    }
  }
  add_list(lines, "Timed, since valgrind cannot count all their work", uncounted);
  add_list(lines,
           format("Timed, since their instructions vary too much between runs to show +%d%%",
                  INSTRUCTION_PERCENT),
           unsteady);
  add_list(lines, "Counted only as a CPU without AVX-512 runs them, and not timed", stepped_down);
}

static void add_doubts(Words *lines, GateRows rows) {
  Words mended = {0};
  Words unclear = {0};
  FOR_EACH(row, rows) {
    if (row->base_is_wrong) {
      APPEND(mended, row->name);
    }
    const CostsList undecided = FILTER(CostsList, costs, row->shapes, costs.time_unclear);
    if (undecided.count > 0) {
      APPEND(unclear, format("%s (%s)", row->name, join(names_of(NAMED(undecided)), ", ")));
    }
  }
  add_list(lines, "Right now, and compared with a base whose answer was wrong", mended);
  add_list(lines, format("Undecided, as the time is too noisy or too close to +%d%%", TIME_PERCENT),
           unclear);
}

static void add_rows_not_run(Words *lines, const Pairing *pairing) {
  const size_t recalled = COUNT(row, pairing->rows, row.passed_before);
  if (recalled > 0) {
    APPEND(*lines,
           format("Not run again: %zu unchanged row%s, which an earlier run found right and "
                  "within the limits on the same tests.",
                  recalled, recalled > 1 ? "s" : ""));
  }
  const size_t unreached = COUNT(row, pairing->rows, row.unreached);
  if (unreached > 0) {
    APPEND(*lines, format("Not run: %s test%s of the library that the change does not reach. "
                          "'headroom verify' runs every test.",
                          show_count(unreached), unreached > 1 ? "s" : ""));
  }
  const size_t others = pairing->other_rows.count;
  if (others > 0) {
    APPEND(*lines,
           format("Left to other shards: %zu of %zu rows.", others, others + pairing->rows.count));
  }
}

Words summary_unchecked(const Gate *gate) {
  Words lines = {0};
  if (!gate->timed) {
    APPEND(lines,
           format("Unchecked under %s. So slowdowns from cache misses, mispredictions and "
                  "system calls are not found.",
                  gate->times_uncounted ? "--time-uncounted: the CPU time of what valgrind can run"
                                        : "--no-time: CPU time"));
  }
  FOR_EACH(row, gate->pairing.rows) {
    add_uncompared(&lines, gate, row);
  }
  add_weak_counts(&lines, gate);
  add_doubts(&lines, gate->pairing.rows);
  add_rows_not_run(&lines, &gate->pairing);
  return lines;
}

// With --problem, --filter or --shard, an acceptance may well be meant for rows that were left out.
static bool is_idle(const Pairing *pairing, const Acceptance *acceptance) {
  if (pairing->filter != NULL ||
      (pairing->problem != NULL &&
       !starts_with(acceptance->pattern, format("%s/", pairing->problem)))) {
    return false;
  }
  const GateRows faulty = FILTER(GateRows, row, pairing->rows, row.findings.count > 0);
  return !ANY(row, faulty, acceptance_covers(acceptance, row.name)) &&
         !ANY(row, pairing->other_rows, acceptance_covers(acceptance, row.name));
}

static bool may_be_faster(const GateRow *row) {
  const Finding *const only = row->findings.count == 1 ? row->findings.items : NULL;
  return row_result(row) == RESULT_FAIL && only != NULL && only->check == CHECK_INSTRUCTIONS &&
         only->costs != NULL && count_ratio(only->costs->large) < 2;
}

Words summary_advice(const Gate *gate) {
  Words idle = {0};
  FOR_EACH(acceptance, gate->acceptances.all) {
    if (is_idle(&gate->pairing, acceptance)) {
      APPEND(idle, acceptance->pattern);
    }
  }
  Words excusable = {0};
  FOR_EACH(row, gate->pairing.rows) {
    if (row_result(row) <= RESULT_UNCONFIRMED && row_is_excusable(row)) {
      APPEND(excusable, pattern_for(row->name));
    }
  }
  Words lines = {0};
  add_list(&lines, "Accepted in " BASE_FILE ", but no such row is slower", idle);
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
