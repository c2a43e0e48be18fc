// A problem of Library Checker.
#ifndef HEADROOM_LIBRARY_CHECKER_H
#define HEADROOM_LIBRARY_CHECKER_H

#include "load/package/contents.h"

bool is_library_checker(const char *folder);
void read_library_checker(Contents *contents);

// All but its solutions. Its reference only gives the answers.
void read_library_checker_tests(Contents *contents);

#endif
