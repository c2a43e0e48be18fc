// A solver. The build compiles this once for each problem, with PROBLEM naming its table.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "program/answer.h"
#include "program/arguments.h"
#include "solve.h"

extern const Problem PROBLEM;

typedef struct ContestFiles {
  char input[NAME_MAX];
  char output[NAME_MAX];
} ContestFiles;

static void tell(const char *kind, const char *path, const Remark *remark) {
  fprintf(stderr, "%s: %s", PROBLEM.name, kind);
  print_remark(stderr, path, remark);
}

static int fail_to(const char *action, const char *path) {
  Remark remark = {0};
  snprintf(remark.text, sizeof remark.text, "cannot %s it: %s", action, strerror(errno));
  tell("", path, &remark);
  return EXIT_REFUSED;
}

static void name_files(ContestFiles *files, const char *stem) {
  snprintf(files->input, sizeof files->input, "%s.in", stem);
  snprintf(files->output, sizeof files->output, "%s.out", stem);
}

static void find_contest_files(ContestFiles *files) {
  for (size_t i = 0; i < COUNT_OF(PROBLEM.file_stems) && PROBLEM.file_stems[i] != NULL; i++) {
    name_files(files, PROBLEM.file_stems[i]);
    if (access(files->input, F_OK) == 0) {
      return;
    }
  }
  name_files(files, PROBLEM.file_stems[0]);
}

static bool solve_file(const Arguments *arguments, int fd, const char *path, int64_t *answer) {
  static Reading reading;
  reading_open(&reading, fd, arguments->reader->scan);
  const bool accepted = solve(&PROBLEM, arguments->impl, &reading, answer);
  if (!accepted) {
    tell("", path, &reading.refusal);
  } else if (has_remark(&reading.note)) {
    tell("note: ", path, &reading.note);
  }
  reading_close(&reading);
  return accepted;
}

int main(int argc, char **argv) {
  const Arguments arguments = parse_arguments(&PROBLEM, argc, argv);
  ContestFiles files;
  const char *path = arguments.path;
  if (path == NULL) {
    find_contest_files(&files);
    path = files.input;
  }
  const bool standard_input = strcmp(path, "-") == 0;
  const int fd = standard_input ? STDIN_FILENO : open(path, O_RDONLY);
  if (fd < 0) {
    return fail_to("open", path);
  }
  int64_t answer;
  if (!solve_file(&arguments, fd, standard_input ? "standard input" : path, &answer)) {
    return EXIT_REFUSED;
  }
  signal(SIGXFSZ, SIG_IGN); // a limit on file size is then a failed write like any other
  if (arguments.path == NULL) {
    return answer_save(files.output, answer) ? EXIT_SUCCESS : fail_to("write", files.output);
  }
  return answer_write(STDOUT_FILENO, answer) ? EXIT_SUCCESS : fail_to("write", "standard output");
}
