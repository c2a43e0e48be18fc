#include "problem/task.h"

#include <inttypes.h>
#include <string.h>

// At this fraction of the largest length, a quadratic solution still has its answers checked.
enum { MEDIUM_DIVISOR = 200 };

static Cases given_cases(const Task *task) {
  return task->parts.count == 0 ? task->loader->cases(task, false) : (Cases){0};
}

Entries task_inputs(const Task *task) {
  Entries inputs = {0};
  FOR_EACH(shape, task->outline.shapes) {
    APPEND(inputs, *shape);
  }
  const Cases cases = given_cases(task);
  FOR_EVERY(test, cases) {
    APPEND(inputs, (Entry){test->name, "a test", .is_test = true});
  }
  return inputs;
}

const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed) {
  const Cases cases =
      find_named(NAMED(task->outline.shapes), input) == NULL ? given_cases(task) : (Cases){0};
  FOR_EVERY(test, cases) {
    if (same_text(test->name, input)) {
      return test;
    }
  }
  FOR_EVERY(known, *task->generated) {
    if (same_text(known->shape, input) && known->length == length && known->seed == seed) {
      return known;
    }
  }
  Case *const test = NEW(Case, {format("%s --n %" PRIu32 " --seed %" PRIu64, input, length, seed),
                                .length = length, .shape = input, .seed = seed});
  task->loader->generate(task, test);
  APPEND(*task->generated, test);
  return test;
}

void task_discard_cases(const Task *task) {
  if (task->generated != NULL) {
    FOR_EVERY(known, *task->generated) {
      remove_tree(known->path);
    }
    task->generated->count = 0;
  }
}

static void add_shapes(Cases *tests, const Task *task, Group group, uint32_t length) {
  FOR_EACH(shape, task->outline.shapes) {
    if (!shape->breaks_promise && length > 0 && in_range(task->length.statement, length)) {
      Case *const test = NEW(Case, *task_case(task, shape->name, length, FIRST_SEED));
      test->name = shape->name;
      test->group = group;
      if (!test->invalid) {
        APPEND(*tests, test);
      }
    }
  }
}

static Cases tests_up_to_full_size(const Task *task, bool thorough) {
  const Cases listed = task->loader->cases(task, thorough);
  Cases tests = {0};
  FOR_EVERY(test, listed) {
    APPEND(tests, test);
  }
  add_shapes(&tests, task, GROUP_MEDIUM, thorough ? task->outline.length / MEDIUM_DIVISOR : 0);
  add_shapes(&tests, task, GROUP_LARGEST, task->outline.length);
  return tests;
}

Cases task_tests(const Task *task) { return tests_up_to_full_size(task, true); }
Cases task_full_tests(const Task *task) { return tests_up_to_full_size(task, false); }

const Program *task_program(const Task *task, const char *impl, const char *reader) {
  FOR_EVERY(program, task->programs) {
    if (same_text(program->impl.name, impl) && same_text(program->reader.name, reader)) {
      return program;
    }
  }
  return NULL;
}

const Program *part_named(const Task *task, const char *name) {
  FOR_EVERY(part, task->parts) {
    if (same_text(part->name, name)) {
      return part;
    }
  }
  return NULL;
}

const char *pair_name(const char *impl, const char *reader) {
  return format("%s%s%s", impl != NULL ? impl : "", impl != NULL && reader != NULL ? "+" : "",
                reader != NULL ? reader : "");
}

bool same_program(const Program *first, const Program *second) {
  return first == second || (first->size > 0 && first->size == second->size &&
                             memcmp(first->bytes, second->bytes, first->size) == 0);
}

bool program_available(const Program *program) {
  return program->words.count > 0 && !program->impl.unavailable && !program->reader.unavailable;
}

bool program_countable(const Program *program) {
  return program_available(program) && !program->impl.uncountable && !program->reader.uncountable;
}

bool program_serves(const Program *program, uint32_t length) {
  return program->impl.max_length == 0 || length <= program->impl.max_length;
}

uint32_t program_checked_length(const Task *task, const Program *program) {
  const uint32_t length =
      program->impl.checked_length != 0 ? program->impl.checked_length : task->outline.length;
  return program_serves(program, length) ? length : program->impl.max_length;
}

const char *group_name(Group group) {
  static const char *const names[] = {"example", "edge", "small", "medium", "max", "test", "yours"};
  return names[group];
}

const char *case_title(const Case *test) {
  return format("%s %s", group_name(test->group), printable(test->name));
}
