// What the naming rules of impl/ say about a rung: an implementation or a reader.
#ifndef HEADROOM_RUNGS_H
#define HEADROOM_RUNGS_H

#include "model/task.h"

// The functions that the tables point to: PROBLEM_NAME and scan_NAME, with _ for -.
const char *kernel_symbol(const char *problem, const char *impl);
const char *scan_symbol(const char *reader);

// Its file in this folder of impl/.
const char *rung_path(const char *folder, const char *rung);

// Whether a file of impl/ is a source that the rungs of this folder may use.
bool is_source_for(const char *path, const char *folder);

// Gives each of a built-in task's rungs a digest of its embedded sources: its own file, those of
// the rungs that it calls, and all that belongs to no rung.
void digest_rungs(Task *task);

#endif
