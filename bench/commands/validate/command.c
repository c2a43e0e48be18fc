#include <errno.h>
#include <string.h>

#include "commands/cli/invocation.h"

// A copy, since a pipe can be read only once and there may be several validators. NULL, with errno,
// if it cannot be read.
static const char *copy_of_input(const char *path) {
  FILE *const stream = same_text(path, "-") ? stdin : fopen(path, "r");
  if (stream == NULL) {
    return NULL;
  }
  static char block[1 << 16];
  const char *const copy = scratch_path("input");
  FILE *const target = create_file(copy);
  for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;) {
    fwrite(block, 1, size, target);
  }
  const int cause = ferror(stream) ? errno : 0;
  finish_file(target, copy);
  if (stream != stdin) {
    fclose(stream);
  }
  errno = cause;
  return cause == 0 ? copy : NULL;
}

static ExitCode validate_path(const Task *task, const char *path) {
  const Case test = {.name = path, .path = copy_of_input(path)};
  if (test.path == NULL) {
    fprintf(stderr, "headroom: cannot read %s: %s\n", path, strerror(errno));
    return EXIT_TROUBLE;
  }
  const Validity validity = validate_input(task, &test);
  remove_tree(test.path);
  exit_on_error(task->error);
  if (!validity.checked) {
    fail(EXIT_TROUBLE, "%s has no input validator that runs here%s%s", task->outline.name,
         validity.unchecked.count > 0 ? "\n" : "", join(validity.unchecked, "\n"));
  }
  FOR_EVERY(sentence, validity.unchecked) {
    printf("note: %s\n", sentence);
  }
  if (validity.note != NULL) {
    printf("note: %s\n", validity.note);
  }
  printf("%s: %s\n", validity.failure != NULL ? "FAIL" : "ok",
         validity.failure != NULL ? validity.failure : printable(path));
  if (validity.failure != NULL) {
    return EXIT_CHECK_FAILED;
  }
  return validity.unchecked.count > 0 ? EXIT_TOO_CLOSE : EXIT_FINE;
}

static ExitCode run_validate(const Invocation *invocation) {
  const Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  ExitCode worst = EXIT_FINE;
  for (size_t i = 1; i < invocation->operands.count; i++) {
    worst = worse_code(worst, validate_path(task, invocation->operands.items[i]));
  }
  return worst;
}

const Subcommand validate_command = {
    .name = "validate",
    .operands = "PROBLEM FILE...",
    .summary = "Check that input files meet the constraints of a problem",
    .example = "headroom validate profit tests/*.in",
    .run = run_validate,
};
