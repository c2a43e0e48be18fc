#include "base/files.h"
#include "base/json.h"
#include "commands/command.h"
#include "compare/comparison.h"

static json_t *key_json(Key key) {
  return json_pack("{ss ss ss? ss?}", "kind", kind_names[key.kind], "problem", key.problem, "impl",
                   key.impl, "reader", key.reader);
}

static void print_json(const Changes *changes) {
  json_t *const rows = json_array();
  FOR_EACH(change, changes->times) {
    json_t *const row = key_json(change->key);
    json_object_update_new(row, json_pack("{sf sf sf sf sf}", "old_ms", change->old_ms, "new_ms",
                                          change->new_ms, "ratio", change->ratio.value, "low",
                                          change->ratio.low, "high", change->ratio.high));
    json_array_append_new(rows, row);
  }
  json_t *const verdicts = json_array();
  FOR_EACH(change, changes->verdicts) {
    json_t *const row = key_json(change->key);
    json_object_update_new(
        row, json_pack("{ss ss}", "old", change->old_label, "new", change->new_label));
    json_array_append_new(verdicts, row);
  }
  fputs(json_finish(json_pack("{sb so so}", "relative", changes->relative, "rows", rows,
                              "changed_verdicts", verdicts)),
        stdout);
}

static void print_tables(const Changes *changes, const Output *output) {
  const Table times = time_changes_table(changes, NULL);
  table_print(&times, stdout);
  putchar('\n');
  if (changes->verdicts.count > 0) {
    const Table verdicts = verdict_changes_table(changes);
    table_print(&verdicts, stdout);
  } else {
    puts("No verdict changed.");
  }
  putchar('\n');
  FOR_EACH(caveat, changes->caveats) {
    puts(printable(*caveat));
  }
  printf("\nPage:    %s\nFigures: %s\n", path_join(output->folder, "index.html"),
         path_join(output->folder, "plots/"));
}

static ExitCode run_compare(const Invocation *invocation) {
  const Results old_run = results_load(invocation->operands.items[0]);
  const Results new_run = results_load(invocation->operands.items[1]);
  const Changes changes = find_changes(&old_run, &new_run);
  if (changes.times.count == 0 && changes.verdicts.count == 0) {
    fail(EXIT_TROUBLE, "the two runs have no row in common to compare%s",
         changes.relative ? "; as their machines differ, both must hold the baseline rows, which "
                            "--filter can leave out"
                          : "");
  }
  const char *const folder = option_text(invocation, "out", "headroom-comparison");
  if (is_file(path_join(folder, "REPORT.md"))) {
    fail(
        EXIT_TROUBLE,
        "%s holds a study, whose page and figures a comparison would replace; choose another --out",
        folder);
  }
  Output output = output_open(folder);
  write_comparison(&changes, &output);
  output_commit(&output);
  if (option_given(invocation, "json")) {
    print_json(&changes);
  } else {
    print_tables(&changes, &output);
  }
  return EXIT_FINE;
}

const Subcommand compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Set two results files side by side",
    .example = "headroom compare plots/results.json build/results/results.json",
    .options = {{"out", "DIR", "where to write the page (default headroom-comparison)"},
                JSON_OPTION},
    .run = run_compare,
};
