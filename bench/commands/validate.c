#include "validate.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "solve.h"

static ExitCode validate_path(const Kit *kit, const char *path) {
  const int fd = same_text(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY);
  if (fd < 0 || is_folder(path)) {
    fprintf(stderr, "headroom: cannot read %s: %s\n", path, strerror(fd < 0 ? errno : EISDIR));
    close(fd);
    return EXIT_TROUBLE;
  }
  const Validation validation = validate_file(kit, fd);
  close(fd);
  if (has_remark(&validation.note)) {
    fputs("note: ", stdout);
    print_remark(stdout, path, &validation.note);
  }
  if (has_remark(&validation.failure)) {
    fputs("FAIL: ", stdout);
    print_remark(stdout, path, &validation.failure);
    return EXIT_CHECK_FAILED;
  }
  printf("ok: %s\n", printable(path));
  return EXIT_FINE;
}

static ExitCode run_validate(const Invocation *invocation) {
  const Kit *const kit =
      kit_named(require_builtin(invocation, invocation->operands.items[0])->outline.name);
  ExitCode worst = EXIT_FINE;
  for (size_t i = 1; i < invocation->operands.count; i++) {
    const ExitCode code = validate_path(kit, invocation->operands.items[i]);
    worst = code > worst ? code : worst;
  }
  return worst;
}

const Subcommand validate_command = {
    .name = "validate",
    .operands = "PROBLEM FILE...",
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .summary = "Hold files to the statement's own bounds and promises",
    .example = "headroom validate profit tests/*.in",
    .run = run_validate,
};
