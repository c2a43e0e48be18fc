#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"

static ExitCode validate_path(const Task *task, const char *path) {
  const int fd = same_text(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY);
  if (fd < 0 || is_folder(path)) {
    fprintf(stderr, "headroom: cannot read %s: %s\n", path, strerror(fd < 0 ? errno : EISDIR));
    close(fd);
    return EXIT_TROUBLE;
  }
  const Validity validity = task->loader->validate(task, fd, path);
  close(fd);
  if (validity.note != NULL) {
    printf("note: %s\n", validity.note);
  }
  printf("%s: %s\n", validity.failure != NULL ? "FAIL" : "ok",
         validity.failure != NULL ? validity.failure : printable(path));
  return validity.failure != NULL ? EXIT_CHECK_FAILED : EXIT_FINE;
}

static ExitCode run_validate(const Invocation *invocation) {
  const Task *const task = select_tasks(invocation, invocation->operands.items[0]).items;
  if (task->loader->validate == NULL) {
    fail(EXIT_TROUBLE, "%s has no input validator that headroom can run", task->outline.name);
  }
  ExitCode worst = EXIT_FINE;
  for (size_t i = 1; i < invocation->operands.count; i++) {
    const ExitCode code = validate_path(task, invocation->operands.items[i]);
    worst = code > worst ? code : worst;
  }
  return worst;
}

const Subcommand validate_command = {
    .name = "validate",
    .operands = "PROBLEM FILE...",
    .summary = "Check that input files meet the constraints of a built-in problem",
    .example = "headroom validate profit tests/*.in",
    .run = run_validate,
};
