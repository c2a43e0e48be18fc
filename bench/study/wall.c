#include "study/wall.h"

#include "base/cleanup.h"
#include "base/files.h"
#include "base/json.h"
#include "base/progress.h"
#include "results/standing.h"
#include "study/cell.h"

// hyperfine takes all the runs of one command before the next, so it is called often and briefly.
enum { CALLS = 4, RUNS_PER_CALL = 2 };

// Gives the times of each command, in milliseconds.
static Samples *run_hyperfine(Words commands, size_t runs) {
  const char *const path = scratch_path("hyperfine.json");
  Words words = WORDS("hyperfine", "--shell=none", "--style=none", format("--runs=%zu", runs),
                      format("--export-json=%s", path));
  FOR_EACH(command, commands) {
    APPEND(words, *command);
  }
  tool_run(&(Command){words, .seconds = 30 + 10 * (double)commands.count}, "hyperfine");
  json_t *const root = json_from_tool(path);
  Samples *const times = allocate(commands.count, sizeof *times);
  for (size_t i = 0; i < commands.count; i++) {
    const json_t *const list =
        json_object_get(json_array_get(json_object_get(root, "results"), i), "times");
    for (size_t run = 0; run < runs; run++) {
      const double seconds = json_number_value(json_array_get(list, run));
      if (seconds <= 0) {
        tool_fail("hyperfine", "hyperfine", "did not export the times that it was asked for");
      }
      APPEND(times[i], 1000 * seconds);
    }
  }
  json_decref(root);
  return times;
}

const char *hyperfine_version(void) {
  const char *const version = tool_version("hyperfine", "hyperfine");
  run_hyperfine(WORDS(shell_quote(sibling_program("headroom-floor"))), RUNS_PER_CALL);
  return version;
}

// Only what the runner has timed, and so has seen answer correctly on these very inputs.
static void add_cell(Study *study, const Kit *kit, Cells *cells, Key key) {
  const Row *const timed = find_timed(&study->results, key);
  key.kind = KIND_WALL;
  if (timed != NULL && timed->ms.count >= ROTATION && find_row(&study->results, key) == NULL) {
    APPEND(*cells, cell_create(study, kit, key));
  }
}

void study_wall_times(Study *study, const Kit *kit, const Subject *subject) {
  Cells cells = {0};
  const Standings standings = standings_of(&study->results, subject);
  FOR_EACH(standing, standings) {
    if (row_is_timed(standing->worst) && (pair_featured(&study->results, subject, standing->key) ||
                                          standing->verdict == VERDICT_BORDERLINE)) {
      add_cell(study, kit, &cells, standing->key);
      add_cell(study, kit, &cells, standing->worst->key);
    }
  }
  const size_t calls = study->results.quick ? ROTATION : CALLS;
  uint32_t *const order = allocate(cells.count, sizeof *order);
  for (size_t call = 0; call < calls && cells.count > 0; call++) {
    random_order(&study->order, order, (uint32_t)cells.count);
    Words commands = {0};
    for (size_t i = 0; i < cells.count; i++) {
      const Cell *const cell = &cells.items[order[i]];
      APPEND(commands, shell_command(pair_command(cell->pair, cell_case(cell, call).path).words));
    }
    const Samples *const times = run_hyperfine(commands, study->results.quick ? 1 : RUNS_PER_CALL);
    for (size_t i = 0; i < cells.count; i++) {
      FOR_EACH(time, times[i]) {
        APPEND(cells.items[order[i]].row->ms, *time);
      }
    }
    progress_step(call + 1, calls);
  }
}
