#include "commands/hunt/hunt.h"

#include <unistd.h>

#include "commands/cli/invocation.h"
#include "measure/time_limit.h"
#include "report/report.h"

static const double USUAL_SECONDS = 60;

// For Ctrl-C, which ends the program from wherever it is waiting.
static struct {
  const Hunt *hunt; // NULL once it has been shown
  bool as_json;
} unfinished;

static void show_hunt(void) {
  const Hunt *const hunt = unfinished.hunt;
  unfinished.hunt = NULL;
  if (hunt == NULL || hunt->results.count == 0) {
    return;
  }
  if (unfinished.as_json) {
    print_json(hunt_json(hunt));
  } else {
    print_hunt(hunt);
  }
  fflush(stdout);
}

static Programs prepare(const Invocation *invocation, Task *task) {
  const Words names = solution_names(invocation);
  const Programs chosen = names.count > 0
                              ? find_solutions(invocation, task, names, NAMING_FILES_FIRST)
                              : programs_to_hunt(task);
  if (chosen.count == 0) {
    fail(EXIT_TROUBLE, "%s has no solution that is expected to pass; name the one to hunt",
         task->outline.name);
  }
  Programs all = programs_to_run(task);
  APPEND_ALL(all, chosen);
  task_prepare(task, all, names.count == 1 ? chosen.items[0] : NULL);
  if (names.count > 0) {
    FOR_EVERY(program, chosen) {
      check_built(program->name, program, task->error);
    }
  }
  exit_on_error(task->error);
  settle_time_limit(task);
  exit_on_error(task->error);
  return chosen;
}

// The folder is made for the first find, and by then it is too late to refuse it.
static void require_writable(const char *folder) {
  const char *existing = folder;
  while (access(existing, F_OK) != 0 && !same_text(existing, parent_folder(existing))) {
    existing = parent_folder(existing);
  }
  if (access(path_join(existing, "."), W_OK) != 0) {
    fail_errno("cannot save finds in %s", folder);
  }
}

static ExitCode run_hunt_command(const Invocation *invocation) {
  Task *const task = select_solutions_or_kernels(invocation);
  if (!task->outline.of_kernels) {
    refuse_options(invocation, "kernel",
                   "takes only your own kernels here; name an implementation");
  }
  const bool has_page = option_given(invocation, "out");
  task->screening = SCREEN_IN_POOL;
  HuntRequest request = {.task = task,
                         .are_named = solution_names(invocation).count > 0,
                         .seconds = option_positive(invocation, "seconds", USUAL_SECONDS),
                         .seed = option_count(invocation, "seed", FIRST_SEED, 0, INT64_MAX),
                         .min_ratio = option_positive(invocation, "min-ratio", 0),
                         .folder =
                             option_text(invocation, "out", default_place(task, "headroom-finds"))};
  require_writable(request.folder);
  Output output = {0};
  if (has_page) {
    output = open_for_figures(request.folder, "hunt.json");
    claim_hunt_page(request.folder);
  }
  request.programs = prepare(invocation, task);
  Hunt *const hunt = NEW(Hunt, {.request = request});
  unfinished.hunt = hunt;
  unfinished.as_json = option_given(invocation, "json");
  scratch_folder(); // its removal is registered first, and so comes after the results are shown
  atexit(show_hunt);
  run_hunt(hunt);
  exit_on_error(task->error);
  show_hunt();
  if (has_page) {
    output_write(&output, "hunt.json", json_finish(hunt_json(hunt)));
    write_hunt_page(hunt, &output);
    output_commit(&output);
    fprintf(stderr, "wrote index.html, HUNT.md and hunt.json in %s\n", request.folder);
  }
  return hunt_code(hunt);
}

const Subcommand hunt_command = {
    .name = "hunt",
    .operands = "PROBLEM [SOLUTION]...",
    .summary = "Search for a valid input on which a solution is slower, larger or wrong",
    .example = "headroom hunt my-problem --out finds",
    .options = {{"seconds", "SECONDS", "how long to search for each solution (default 60)"},
                {"seed", "N", "the same seed gives the same inputs (default 1)"},
                {"min-ratio", "RATIO",
                 "also save an input that costs this many times the worst test"},
                {"out", "DIR", "save the finds and a page here (default: finds in headroom-finds)"},
                {"kernel", NULL, "hunt the problem's kernels, where it has solutions too"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JOBS_OPTION,
                CLONE_OPTION,
                JSON_OPTION},
    .takes_test_alone = true,
    .run = run_hunt_command,
};
