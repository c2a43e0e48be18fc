// Which folders are problems.
#ifndef HEADROOM_FOLDERS_H
#define HEADROOM_FOLDERS_H

#include "base/base.h"

// Of a format that says so, and not a plain folder.
bool is_package(const char *folder);

// The folder itself if it is a problem, and otherwise those below it, with zips at its top.
Words problem_folders_in(const char *folder, Words *notes);

#endif
