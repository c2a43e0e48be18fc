#include "problem/solution.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "problem/script.h"

Solution solution_of_pair(Pair pair) {
  return (Solution){pair.kit, pair_name(pair), pair_command(pair, "-").words, pair.impl,
                    .bytes = ""};
}

// A download or an archive often loses the execute bit.
static const char *executable_path(const Solution *solution) {
  if (access(solution->name, X_OK) == 0) {
    return absolute_path(solution->name);
  }
  const char *const copy = scratch_path("program");
  FILE *const stream = create_file(copy);
  fwrite(solution->bytes, 1, solution->size, stream);
  finish_file(stream, copy);
  chmod(copy, 0700);
  return copy;
}

Solution solution_of_file(const Kit *kit, const char *path, Toolchain toolchain) {
  const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0) {
    fail_errno("cannot open %s", path);
  }
  if (!is_file(path)) {
    fail(EXIT_TROUBLE, "%s is not a file", path);
  }
  Solution solution = {kit, .name = path};
  solution.bytes = read_descriptor(fd, path, &solution.size);
  close(fd);
  if (is_source(path)) {
    solution.build = compile(path, toolchain);
    solution.words = WORDS(solution.build.program);
  } else if (starts_with(solution.bytes, "\177ELF")) {
    solution.words = WORDS(executable_path(&solution));
  } else {
    solution.words = script_command(path, solution.bytes);
    solution.interpreted = true;
  }
  return solution;
}

bool solution_mentions(const Solution *solution, const char *text) {
  return memmem(solution->bytes, solution->size, text, strlen(text)) != NULL;
}
