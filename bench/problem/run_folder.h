// The folder in which somebody's program runs once, with the contest's files in it.
#ifndef HEADROOM_RUN_FOLDER_H
#define HEADROOM_RUN_FOLDER_H

#include "problem/task.h"
#include "process/process.h"

// The command of a program that needs no folder.
Command plain_command(const Program *program, const Case *test);

// Makes the folder. The input is both on standard input and under each of the contest's names.
Command run_folder_open(const Task *task, const Program *program, const Case *test);

// The name of the contest's output file, if the program made one, and of any others that it made.
const char *run_folder_output(const Task *task, const Case *test, const Command *command,
                              Words *others);

#endif
