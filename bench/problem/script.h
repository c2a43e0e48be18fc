// Running a script however it was saved: with no execute bit, CRLF line ends or a byte-order mark.
#ifndef HEADROOM_SCRIPT_H
#define HEADROOM_SCRIPT_H

#include "base/words.h"

// Its interpreter and itself, given the file's `text`. Exits if nothing says what should run it.
Words script_command(const char *path, const char *text);

#endif
