// The folder in which a program runs once, with the contest's files in it.
#ifndef HEADROOM_RUN_FOLDER_H
#define HEADROOM_RUN_FOLDER_H

#include "model/task.h"
#include "process/process.h"

// Makes a folder that holds the program's data files, and those of the case.
void place_files(const Task *task, const Program *program, const Case *test, const char *folder);

// Makes such a folder. The input is both on standard input and under each of the contest's names. A
// program whose command names its input gets a folder only `as_at_a_judge`.
Command run_command(const Task *task, const Program *program, const Case *test, bool as_at_a_judge);

// The name of the contest's output file, if the program made one, and of any others that it made.
const char *run_folder_output(const Task *task, const Case *test, const Command *command,
                              Words *others);

#endif
