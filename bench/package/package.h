// Problems that are read at run time: a plain folder, an ICPC or a Polygon package, or a zip of
// one. A fault of the problem exits with EXIT_TROUBLE, and names its file and its cause.
#ifndef HEADROOM_PACKAGE_H
#define HEADROOM_PACKAGE_H

#include "language/submission.h"

// Builds and runs nothing. The problem's own languages are added to `toolchain`, which its
// solutions will be built with.
Task *package_load(const char *path, Toolchain *toolchain);

Words package_test_names(const Task *task);

// Builds these programs and the checker, and makes the inputs and answers that its tests lack.
// `suspect` is a program under judgement, which should not give those answers; or NULL.
void package_prepare(Task *task, Programs programs, const Program *suspect);

// From now on, another version's reference gives the answers.
void package_defer_to(const Task *task, const Task *authority);

// The file that a generator prints.
const char *package_generate(const Task *task, const char *shape, uint32_t length, uint64_t seed);

// Writes a small working problem into a folder that is new or empty.
void package_init(const char *folder);

#endif
