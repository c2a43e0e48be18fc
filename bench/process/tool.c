#include "process/tool.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

void *set_tool_error(Error *error, const char *tool, const char *package,
                     const char *what_happened) {
  return set_error(error, "%s %s\nA working %s must be on PATH. On Debian: apt-get install %s",
                   tool, what_happened, tool, package);
}

const char *tool_run(const Command *command, const char *package, Error *error) {
  const Completion completion = process_run(command);
  if (succeeded(&completion)) {
    return completion.out;
  }
  if (completion.signal == SIGXFSZ || strstr(completion.err, strerror(ENOSPC)) != NULL) {
    set_error(error, "cannot write for lack of space: %s %s", command->words.items[0],
              describe_ending(&completion));
  }
  set_tool_error(error, command->words.items[0], package, describe_ending(&completion));
  return "";
}

const char *tool_version(const char *tool, const char *package, Error *error) {
  const Command command = {
      .words = WORDS(tool, "--version"), .environment = WORDS("VALGRIND_OPTS"), .seconds = 20};
  const Words said = split(tool_run(&command, package, error), " -\n");
  return said.count >= 2 && same_text(said.items[0], tool)
             ? said.items[1]
             : set_tool_error(error, tool, package, "did not give its version");
}

void copy_tree(const char *from, const char *to, Error *error) {
  const char *const script =
      "cp -RLT --preserve=timestamps -- \"$1\" \"$2\" && chmod -R u+w -- \"$2\"";
  const Command copy = {.words = WORDS("sh", "-c", script, "sh", from, to)};
  const Completion completion = process_run(&copy);
  if (!succeeded(&completion)) {
    set_error(error, "cannot copy %s: cp %s", from, describe_ending(&completion));
  }
}
