// Inside this layer: running git on a checkout, which it must only read.
#ifndef HEADROOM_GIT_H
#define HEADROOM_GIT_H

#include "process/tool.h"

// Which repository it is about follows from `folder`, whatever a hook has put in the environment.
Command git_command(const char *folder, Words arguments);

// A question is put only once, since many problems of one checkout ask the same.
Completion git_ask(const char *folder, Words arguments);

// Its output, or "" after an error.
const char *git_answer(const char *folder, Words arguments, Error *error);

// For output with zero bytes between its entries.
Words git_entries(const char *folder, Words arguments, Error *error);

#endif
