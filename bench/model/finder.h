// Finding the tests in a folder, at any depth, by any judge's names for them.
#ifndef HEADROOM_FINDER_H
#define HEADROOM_FINDER_H

#include "model/task.h"

// Of any folder or archive that is read.
enum { MOST_FILES = 50000, MOST_DEPTH = 32 };

// Paths from `folder`, through links. It leaves out what is hidden, and folders that match a
// pattern of `skipped`. An unreadable file, a loop of links and passing the limits above are
// errors.
Words files_below(const char *folder, Words skipped, Error *error);

// In natural order, named by their paths from `folder`. One that has no answer gets NULL. Whatever
// looks like a test and is not taken gets a note.
Cases find_tests(const char *folder, Words skipped, Words *notes, Error *error);

// What --tests means: those of the task's subfolder, if there is one. To find none is an error.
Cases tests_of_option(const Task *task, const char *folder, Words *notes);

bool is_named_as_input(const char *path);

// "TEXT: a, b, c and 7 more." Nothing for no names.
void note_names(Words *notes, const char *text, Words names);

#endif
