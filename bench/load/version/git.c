#include "load/version/git.h"

#include <string.h>

typedef struct Reply {
  const char *question;
  Completion completion;
} Reply;

// A repository that is kept apart from its files can be found only through both variables.
static bool is_named_by_environment(const char *folder) {
  return *setting_of("GIT_DIR") == '/' && is_folder(setting_of("GIT_WORK_TREE")) &&
         *setting_of("GIT_WORK_TREE") == '/' &&
         lies_inside(folder, absolute_path(setting_of("GIT_WORK_TREE"))) &&
         !is_file(path_join(folder, ".git"));
}

Command git_command(const char *folder, Words arguments) {
  const Words settings = WORDS("GIT_OPTIONAL_LOCKS=0", "GIT_INDEX_FILE", "GIT_PREFIX");
  return (Command){.words = words_joined(WORDS("git"), arguments),
                   .folder = folder,
                   .environment =
                       is_named_by_environment(folder)
                           ? settings
                           : WORDS_AND(settings, "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")};
}

Completion git_ask(const char *folder, Words arguments) {
  static LIST_OF(Reply) replies;
  const char *const question = format("%s\n%s", folder, join(arguments, "\n"));
  if (find_named(NAMED(replies), question) == NULL) {
    const Command command = git_command(folder, arguments);
    APPEND(replies, (Reply){question, process_run(&command)});
  }
  return ((const Reply *)find_named(NAMED(replies), question))->completion;
}

static bool check_ending(const Completion *said, const char *folder, Error *error) {
  if (said->start_error != 0 || said->signal != 0) {
    set_tool_error(error, "git", "git", describe_ending(said));
  } else if (!succeeded(said)) {
    set_error(error, "cannot read the history of %s: git %s\nThis needs a git clone.", folder,
              describe_ending(said));
  }
  return succeeded(said);
}

const char *git_answer(const char *folder, Words arguments, Error *error) {
  const Completion said = git_ask(folder, arguments);
  return check_ending(&said, folder, error) ? said.out : "";
}

Words git_entries(const char *folder, Words arguments, Error *error) {
  Command command = git_command(folder, arguments);
  command.output = scratch_path("entries");
  const Completion said = process_run(&command);
  size_t size = 0;
  const char *const bytes =
      check_ending(&said, folder, error) ? read_bytes(command.output, &size) : "";
  Words entries = {0};
  for (const char *entry = bytes; entry < bytes + size; entry += strlen(entry) + 1) {
    APPEND(entries, entry);
  }
  return entries;
}
