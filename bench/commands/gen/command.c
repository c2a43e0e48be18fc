#include "commands/cli/invocation.h"

static void write_test_set(const Invocation *invocation, Task *task) {
  refuse_options(invocation, "n seed",
                 "cannot be used with --all, which writes the judge's own tests");
  if (invocation->operands.count > 1) {
    fail(EXIT_TROUBLE, "--all writes the judge's own tests, and takes no SHAPE");
  }
  if (!option_given(invocation, "out")) {
    fail(EXIT_TROUBLE, "--all needs --out DIR, the folder for the tests");
  }
  Output output = output_open(option_text(invocation, "out", NULL));
  build_solutions(task, (Programs){0});
  const Cases tests = task_tests(task);
  exit_on_error(task->error);
  for (size_t i = 0; i < tests.count; i++) {
    const Case *const test = tests.items[i];
    const char *const stem =
        format("%03zu-%s-%s", i + 1, group_name(test->group),
               join(split(replace_all(replace_all(test->name, ".in", ""), "--", ""), "/ "), "-"));
    copy_file(test->path, output_stage(&output, format("%s.in", stem)));
    copy_file(test->answer, output_stage(&output, format("%s.out", stem)));
  }
  output_commit(&output);
  printf("Wrote %zu %s to %s\n", tests.count,
         tests.count == 1 ? "test with its answer" : "tests with their answers", output.folder);
}

static void write_shape(const Invocation *invocation, Task *task) {
  if (invocation->operands.count < 2) {
    fail(EXIT_TROUBLE,
         "too few arguments: gen needs a SHAPE, or --all; 'headroom list' names them");
  }
  refuse_options(invocation, "out", "goes with --all; a single input is written to stdout");
  if (task->outline.shapes.count == 0) {
    fail(EXIT_TROUBLE, "%s has no generator, and so no shape", task->outline.name);
  }
  const Entry *const shape =
      require_named(NAMED(task->outline.shapes), "shape", invocation->operands.items[1]);
  const Field *const field = &task->length;
  const uint64_t length =
      option_count(invocation, "n", field->statement.max, field->accepted.min, field->accepted.max);
  const uint64_t seed = option_count(invocation, "seed", FIRST_SEED, 0, UINT64_MAX);
  task->loader->print_input(
      task, &(Case){.length = (uint32_t)length, .shape = shape->name, .seed = seed}, stdout);
}

static ExitCode run_gen(const Invocation *invocation) {
  Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  if (option_given(invocation, "all")) {
    write_test_set(invocation, task);
  } else {
    write_shape(invocation, task);
  }
  return EXIT_FINE;
}

const Subcommand gen_command = {
    .name = "gen",
    .operands = "PROBLEM [SHAPE]",
    .summary = "Print one generated input, or write the whole test set to a folder",
    .example = "headroom gen tva random --n 1000 --seed 7 > small.in",
    .options = {{"n", "N", "the size of the input (default: the largest allowed)"},
                {"seed", "S", "the random seed; the same seed gives the same input (default 1)"},
                {"all", NULL, "write every test that judge runs, as NAME.in and NAME.out"},
                {"out", "DIR", "the folder for --all"}},
    .run = run_gen,
};
