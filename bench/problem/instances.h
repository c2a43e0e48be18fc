// Inside the built-in loader: between a kit's instances and a task's cases.
#ifndef HEADROOM_INSTANCES_H
#define HEADROOM_INSTANCES_H

#include "kit.h"
#include "problem/builtin.h"

void instance_save(const Kit *kit, const Instance *instance, const char *path);

// Reads a file as the solvers do. Exits if they would refuse it.
Instance instance_load(const Kit *kit, const char *path);

// Completes a case: writes the instance, and the reference's answer, into the scratch folder.
void case_fill(Case *test, const Kit *kit, const Instance *instance);

// A loader's members.
Cases kit_cases(const Task *task, bool thorough);
void kit_generate(const Task *task, Case *test);
Case kit_adopt(const Task *task, Case *given);
const Case *kit_shrink(const Task *task, const Case *test, Oracle oracle);

#endif
