// Cuts a failing input down by its structure, with the validators deciding what is still valid.
#include "load/package/contents.h"
#include "model/structure/structure.h"

enum { LARGEST_BYTES = 8 << 20 };

typedef struct Cutter {
  const Contents *contents;
  Oracle oracle;
  Case smallest; // its files are overwritten by each smaller one
  bool shrunk;
} Cutter;

// A crash needs no answer, so a case without a checker may be one that the reference fails on.
static bool still_fails(void *context, const Structure *input) {
  Cutter *const cutter = context;
  const Task *const task = &cutter->contents->task;
  Arena temporary;
  arena_begin(&temporary);
  Case test = cutter->smallest;
  test.path = scratch_path("cut.in");
  test.answer = NULL;
  write_structure(input, test.path);
  const Validity validity = run_validators(task, &test);
  const bool fails =
      validity.checked && validity.failure == NULL &&
      (test.checker == NULL || run_reference(cutter->contents, task->reference, &test) == NULL) &&
      cutter->oracle.fails(cutter->oracle.context, &test) && !has_error(task->error);
  if (fails) {
    cutter->shrunk = true;
    move_file(test.path, cutter->smallest.path);
  }
  if (fails && test.answer != NULL) {
    move_file(test.answer, cutter->smallest.answer);
  }
  remove_tree(test.path);
  remove_tree(test.answer != NULL ? test.answer : test.path);
  arena_end(&temporary);
  return fails;
}

static bool can_cut(const Contents *contents, const Case *test) {
  const Task *const task = &contents->task;
  if (contents->validators.count == 0 || task->reference == NULL ||
      file_size(test->path) > LARGEST_BYTES) {
    return false;
  }
  build_programs(task, (Programs){.items = (const Program *[]){task->reference}, .count = 1});
  return program_available(task->reference) && run_validators(task, test).unchecked.count == 0 &&
         refuses_nonsense(task, test);
}

const Case *cut_test_down(const Contents *contents, const Case *test, Oracle oracle) {
  if (!can_cut(contents, test)) {
    return NULL;
  }
  Cutter cutter = {contents, oracle, .smallest = *test};
  cutter.smallest.path = scratch_path("shrunk.in");
  cutter.smallest.answer = scratch_path("shrunk.ans");
  write_file(cutter.smallest.answer, "");
  cutter.smallest.shape = NULL;
  cutter.smallest.length = 0;
  cutter.smallest.own_answer = false;
  cut_down(parse_input(read_file(test->path), 0),
           (StructureTest){still_fails, &cutter, oracle.deadline});
  return cutter.shrunk ? NEW(Case, cutter.smallest) : test;
}
