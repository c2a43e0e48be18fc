#include "model/run_folder.h"

#include <unistd.h>

#include "model/probe.h"
#include "model/referee.h"
#include "process/dependencies.h"
#include "process/tool.h"

// A part's workload does so in its arguments.
static bool names_its_input(const Program *program) {
  return program->part != PART_WHOLE || ANY(word, program->words, word == INPUT_SLOT);
}

// LeakSanitizer refuses to be traced, and a judge does not mind leaks.
static const char *without_leak_check(const char *variable) {
  return format("%s=%s:detect_leaks=0", variable, setting_of(variable));
}

static Command plain_command(const Program *program, const Case *test) {
  const Words words = MAP(Words, word, program->words, word == INPUT_SLOT ? test->path : word);
  const bool needs_work = program->part != PART_WHOLE && test->turns.count == 0;
  const Words arguments =
      needs_work ? WORDS(format("%d", CHOSEN_PASSES), test->path) : test->arguments;
  return (Command){.words = words_joined(words, arguments),
                   .input = names_its_input(program) ? NULL : test->path,
                   .environment =
                       WORDS_AND(program->environment, without_leak_check("ASAN_OPTIONS"),
                                 without_leak_check("LSAN_OPTIONS"))};
}

static void link_entries(const char *original, const char *folder, Error *error) {
  FOR_EVERY(name, list_folder(original)) {
    if (symlink(path_join(original, name), path_join(folder, name)) != 0) {
      set_errno_error(error, "cannot make a link in %s", folder);
    }
  }
  dependencies_see_through(folder, original);
}

// One that bears the name of the contest's output would pass for an answer.
void place_files(const Task *task, const Program *program, const Case *test, const char *folder) {
  make_folders(folder);
  FOR_EVERY(name, program->source.data_files) {
    if (!words_contain(task->output_names, name)) {
      make_folders(parent_folder(path_join(folder, name)));
      copy_file(path_join(program->source.home, name), path_join(folder, name));
    }
  }
  if (program->source.surroundings != NULL) {
    link_entries(program->source.surroundings, folder, task->error);
  }
  if (test->companions != NULL) {
    copy_tree(test->companions, folder, task->error);
  }
}

// Copies and not links, since a program may open its input for writing by mistake.
Command run_command(const Task *task, const Program *program, const Case *test,
                    bool as_at_a_judge) {
  if (names_its_input(program) && !as_at_a_judge && test->pass == 0) {
    return plain_command(program, test);
  }
  const char *const folder = scratch_path("run");
  place_files(task, program, test, folder);
  Case placed = *test;
  placed.path = is_interactive(test) ? "/dev/stdin" : test->path; // that file is the interactor's
  for (size_t i = 0; i < task->input_names.count && !is_interactive(test); i++) {
    const char *const path = path_join(folder, task->input_names.items[i]);
    if (placed.path == test->path || link(placed.path, path) != 0) {
      copy_file(test->path, path);
      placed.path = path;
    }
  }
  Command command = plain_command(program, &placed);
  command.folder = folder;
  command.input_is_a_copy = placed.path != test->path;
  APPEND(command.environment, format("TMPDIR=%s", folder));
  return command;
}

const char *run_folder_output(const Task *task, const Case *test, const Command *command,
                              Words *others) {
  const char *output = NULL;
  FOR_EVERY(name, list_folder(command->folder)) {
    if (words_contain(task->output_names, name) && is_file(path_join(command->folder, name))) {
      output = name;
    } else if (!words_contain(task->input_names, name) && test->companions == NULL &&
               !is_link(path_join(command->folder, name))) {
      APPEND(*others, name);
    }
  }
  return output;
}
