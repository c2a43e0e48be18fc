#include "problem/task.h"

#include <inttypes.h>

// At this fraction of the largest length, a quadratic solution still has its answers checked.
enum { MEDIUM_DIVISOR = 200 };

Entries task_inputs(const Task *task) {
  if (task->outline.shapes.count > 0) {
    return task->outline.shapes;
  }
  Entries inputs = {0};
  const Cases cases = task->loader->cases(task, true);
  FOR_EVERY(test, cases) {
    APPEND(inputs, (Entry){test->name, .summary = "a test"});
  }
  return inputs;
}

const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed) {
  if (task->outline.shapes.count == 0) {
    const Entries inputs = task_inputs(task);
    return task->loader->cases(task, true).items[require_index(NAMED(inputs), "test", input)];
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
    if (!shape->breaks_promise && in_range(task->length.statement, length)) {
      Case *const test = NEW(Case, *task_case(task, shape->name, length, FIRST_SEED));
      test->name = shape->name;
      test->group = group;
      if (!test->unlawful) {
        APPEND(*tests, test);
      }
    }
  }
}

Cases task_tests(const Task *task) {
  Cases tests = task->loader->cases(task, true);
  add_shapes(&tests, task, GROUP_MEDIUM, task->outline.length / MEDIUM_DIVISOR);
  add_shapes(&tests, task, GROUP_LARGEST, task->outline.length);
  return tests;
}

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

bool program_available(const Program *program) {
  return !program->impl.unavailable && !program->reader.unavailable;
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
