// Inside the built-in loader: between a kit's instances and a task's cases.
#ifndef HEADROOM_INSTANCES_H
#define HEADROOM_INSTANCES_H

#include "kit.h"
#include "load/builtin/builtin.h"

// The source of a built-in task.
typedef struct Builtin {
  const Kit *kit;
  SolverPairs pairs;
} Builtin;

static inline const Kit *kit_of(const Task *task) {
  const Builtin *const builtin = task->source;
  return builtin->kit;
}

void instance_save(const Kit *kit, const Instance *instance, const char *path);

// Completes a case: writes the instance, and the reference's answer, into the scratch folder, and
// notes whether it is valid.
void case_fill(Case *test, const Kit *kit, const Instance *instance);

// The loader's members, and the parts of its `prepare`.
void prepare_solver(Task *task, Programs programs);
Cases kit_examples(const Task *task);
Cases kit_small_cases(const Task *task);
void kit_print_input(const Task *task, const Case *test, FILE *stream);
Validity kit_validate(const Task *task, const Case *test);
void kit_generate(const Task *task, Case *test);
Case kit_adopt(const Task *task, Case *given);
bool kit_admit(const Task *task, Case *test);

#endif
