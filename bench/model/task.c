#include "model/task.h"

#include <inttypes.h>

// At this fraction of the largest length, a quadratic solution still has its answers checked.
enum { MEDIUM_DIVISOR = 200 };

static void empty_after_error(const Task *task, Case *test) {
  if (has_error(task->error)) {
    test->path = test->answer = format("%s/empty", scratch_folder());
    write_file(test->path, "");
  }
}

void task_add_stand_ins(Task *task, Programs programs) {
  if (task->reference == NULL) {
    return;
  }
  if (task->answerers == NULL) {
    task->answerers = allocate(1, sizeof *task->answerers);
    APPEND(task->answerers->in_order, (Answerer){.program = task->reference});
  }
  FOR_EVERY(program, programs) {
    if (!may_be_wrong(program->impl.expected) &&
        !ANY(known, task->answerers->in_order, known.program == program)) {
      APPEND(task->answerers->in_order, (Answerer){.program = program});
    }
  }
}

Words stand_in_notes(const Task *task) {
  return task->answerers != NULL ? task->answerers->notes : (Words){0};
}

Words task_notes(const Task *task) {
  return words_joined(task->outline.notes, stand_in_notes(task));
}

void task_replace_limits(Task *task, Limits chosen) {
  task->outline.limits = override_limits(task->outline.limits, chosen);
  task->chosen_limits = override_limits(task->chosen_limits, chosen);
  FOR_EACH(test, task->tests) {
    const Limits own = (*test)->limits;
    if (own.cpu_ms > 0 || own.memory_kib > 0) {
      Case *const changed = NEW(Case, **test);
      changed->limits = (Limits){.cpu_ms = chosen.cpu_ms > 0 ? 0 : own.cpu_ms,
                                 .memory_kib = chosen.memory_kib > 0 ? 0 : own.memory_kib};
      *test = changed;
    }
  }
}

Limits own_limits(const Task *task, const Program *program, const Case *test) {
  const Limits of_test = test != NULL ? test->limits : (Limits){0};
  const Limits of_program = program != NULL ? program->impl.limits : (Limits){0};
  const Limits chosen = task->chosen_limits;
  Limits own = override_limits(
      of_test, (Limits){.cpu_ms = chosen.cpu_ms > 0 ? 0 : of_program.cpu_ms,
                        .memory_kib = chosen.memory_kib > 0 ? 0 : of_program.memory_kib});
  const double factor = time_factor_of(task, program);
  if (factor != 1) {
    own.cpu_ms = factor * override_limits(task->outline.limits, own).cpu_ms;
  }
  return own;
}

Limits limits_for(const Task *task, const Program *program, const Case *test) {
  return override_limits(task->outline.limits, own_limits(task, program, test));
}

const char *describe_missing_data(const LibraryFacts *facts, size_t tests) {
  return format("%s test%s of %s %s unconfirmed, because the judge's data is not here. %s",
                show_count(tests), tests > 1 ? "s" : "", facts->judge, tests > 1 ? "are" : "is",
                facts->how_to_get_data);
}

void add_missing_data(MissingData *missing, const Task *task, size_t tests) {
  for (size_t i = 0; lacks_data(task) && i < tests; i++) {
    APPEND(*missing, task->library);
  }
}

Words describe_all_missing_data(MissingData tests) {
  Words judges = {0};
  Words lines = {0};
  FOR_EVERY(facts, tests) {
    if (!words_contain(judges, facts->judge)) {
      APPEND(judges, facts->judge);
      APPEND(lines, describe_missing_data(
                        facts, COUNT(each, tests, same_text(each->judge, facts->judge))));
    }
  }
  return lines;
}

void make_if_deferred(const Task *task, const Case *test) {
  if (test != NULL && is_deferred(test) && !has_error(task->error)) {
    task->loader->make_deferred_tests(task);
  }
}

bool task_prepare(Task *task, Programs programs, const Program *suspect) {
  if (task->loader->prepare != NULL && !has_error(task->error)) {
    task->loader->prepare(task, programs, suspect);
  }
  return !has_error(task->error);
}

Case task_adopt(const Task *task, Case *given) {
  Case test = check_readable(given->path, task->error) && check_downloaded(given, task->error) &&
                      task->loader->adopt != NULL
                  ? task->loader->adopt(task, given)
                  : *given;
  if (test.answer == NULL) {
    set_error(task->error, "%s has no reference solution to answer %s", task->outline.name,
              test.name);
  }
  empty_after_error(task, &test);
  return test;
}

Cases task_small_cases(const Task *task) {
  return task->loader->small_cases != NULL ? task->loader->small_cases(task) : (Cases){0};
}

Validity validate_input(const Task *task, const Case *test) {
  return task->loader->validate != NULL ? task->loader->validate(task, test) : (Validity){0};
}

bool refuses_nonsense(const Task *task, const Case *model) {
  Case test = *model;
  test.path = scratch_path("nonsense");
  write_file(test.path, "\x01 ?\x7F\n\n\n-\n");
  return validate_input(task, &test).failure != NULL;
}

Entries task_inputs(const Task *task) {
  Entries inputs = {0};
  APPEND_ALL(inputs, task->outline.shapes);
  FOR_EVERY(test, task->tests) {
    if (test->group == GROUP_GIVEN) {
      APPEND(inputs,
             (Entry){
                 .name = test->name, .summary = "a test", .is_test = true, .limits = test->limits});
    }
  }
  return inputs;
}

const Case *find_test(const Task *task, const char *name) {
  FOR_EVERY(test, task->tests) {
    if (same_text(test->name, name)) {
      return test;
    }
  }
  return NULL;
}

static const Case *find_generated(const Task *task, const char *shape, uint32_t length,
                                  uint64_t seed) {
  FOR_EVERY(test, *task->generated) {
    if (same_text(test->shape, shape) && test->length == length && test->seed == seed) {
      return test;
    }
  }
  return NULL;
}

const Case *task_case(const Task *task, const char *input, uint32_t length, uint64_t seed) {
  const bool is_shape = find_named(NAMED(task->outline.shapes), input) != NULL;
  const Case *const known =
      is_shape ? find_generated(task, input, length, seed) : find_test(task, input);
  if (known != NULL) {
    return known;
  }
  Case *const test =
      NEW(Case, {.name = format("%s --n %" PRIu32 " --seed %" PRIu64, input, length, seed),
                 .length = length,
                 .shape = input,
                 .seed = seed});
  if (!has_error(task->error)) {
    task->loader->generate(task, test);
  }
  empty_after_error(task, test);
  APPEND(*task->generated, test);
  return test;
}

Case *task_test(const Task *task, const char *input, uint32_t length) {
  Case *const test = NEW(Case, *task_case(task, input, length, FIRST_SEED));
  test->name = input;
  test->group = test->shape == NULL             ? GROUP_GIVEN
                : length < task->outline.length ? GROUP_MEDIUM
                                                : GROUP_LARGEST;
  return test;
}

void task_discard_cases(const Task *task) {
  if (task->generated != NULL && !has_error(task->error)) {
    FOR_EVERY(known, *task->generated) {
      if (lies_inside(known->path, scratch_folder())) { // and not in the cache
        remove_tree(known->path);
      }
    }
    task->generated->count = 0;
  }
}

static void add_shapes(Cases *tests, const Task *task, const Program *program, uint32_t length) {
  const bool takes_any = program != NULL && program->unconstrained;
  FOR_EACH(shape, task->outline.shapes) {
    if ((takes_any || !shape->breaks_promise) && length > 0 &&
        in_range(task->length.statement, length)) {
      const Case *const test = task_test(task, shape->name, length);
      if (takes_any || !test->invalid) {
        APPEND(*tests, test);
      }
    }
  }
}

Cases task_tests(const Task *task) {
  Cases tests = FILTER(Cases, test, task->tests, !is_ignored(test->subtask));
  APPEND_ALL(tests, task_small_cases(task));
  add_shapes(&tests, task, NULL, task->outline.length / MEDIUM_DIVISOR);
  add_shapes(&tests, task, NULL, task->outline.length);
  return tests;
}

// One that is too slow for full size first gets each shape at a length where it finishes.
Cases task_full_tests(const Task *task, const Program *program) {
  Cases tests = {0};
  APPEND_ALL(tests, task->tests);
  if (program != NULL && program_checked_length(task, program) < task->outline.length) {
    add_shapes(&tests, task, program, program_checked_length(task, program));
  }
  if (program == NULL || program_longest(task, program) >= task->outline.length) {
    add_shapes(&tests, task, program, task->outline.length);
  }
  return tests;
}

const Program *task_program(const Task *task, const char *impl, const char *reader) {
  return find_program_in(task->programs, pair_name(impl, reader));
}

bool program_is_lead(const Task *task, const Program *program) {
  return same_text(program->reader.name, task->default_reader);
}

uint32_t program_longest(const Task *task, const Program *program) {
  return program->impl.max_length != 0 ? program->impl.max_length
         : program->unconstrained      ? task->length.accepted.max
                                       : task->length.statement.max;
}

bool program_takes(const Task *task, const Program *program, const Case *test) {
  return test->length <= program_longest(task, program) &&
         (program->unconstrained || !test->invalid);
}

uint32_t program_checked_length(const Task *task, const Program *program) {
  const uint32_t length =
      program->impl.checked_length != 0 ? program->impl.checked_length : task->outline.length;
  return SMALLER(length, program_longest(task, program));
}
