// Other people's programs that headroom drives. An error names the Debian `package` to install.
#ifndef HEADROOM_TOOL_H
#define HEADROOM_TOOL_H

#include "process/process.h"

// The tool's stdout, or "" after an error.
const char *tool_run(const Command *command, const char *package, Error *error);

// For a tool that ran, but whose output makes no sense.
void *set_tool_error(Error *error, const char *tool, const char *package,
                     const char *what_happened);

// What follows its name in what `tool --version` prints.
const char *tool_version(const char *tool, const char *package, Error *error);

// What a folder holds, through links, into another that may exist. The copies can be written.
void copy_tree(const char *from, const char *to, Error *error);

#endif
