// The loader that knows a build only by what its probe lists.
#include "load/builtin/builtin.h"
#include "load/version/solvers.h"
#include "model/probe.h"

enum { OLDEST_PROTOCOL = 2 };

static uint32_t number(const char *word) {
  uint64_t value;
  return parse_unsigned(word, &value) && value <= UINT32_MAX ? (uint32_t)value : 0;
}

// `fields` are a name and whether it runs; `counted` are the same lines from under valgrind.
static Entry listed_entry(const char *const *fields, Lines counted, size_t line, size_t column) {
  return (Entry){fields[column], .skipped = number(fields[column + 1]) == 0 ? CPU_LACKS_IT : NULL,
                 .uncountable =
                     line >= counted.count || number(counted.items[line].items[column + 1]) == 0};
}

static uint64_t cases_footprint(const Task *task) {
  return task->source != NULL ? *(const uint64_t *)task->source : 0;
}

Tasks listed_tasks(const char *bin, const char *listing, const char *under_valgrind, Error *error) {
  static const Loader loader = {.generate = probe_generate, .cases_footprint = cases_footprint};
  const Lines protocol = lines_with(listing, "protocol", 1);
  const Lines problems = lines_with(listing, "problem", 5);
  const Lines readers[] = {lines_with(listing, "reader", 2),
                           lines_with(under_valgrind, "reader", 2)};
  const Lines kernels[] = {lines_with(listing, "kernel", 5),
                           lines_with(under_valgrind, "kernel", 5)};
  Tasks tasks = {0};
  FOR_EACH(problem, problems) {
    const char *const *const field = problem->items;
    const Range lengths = {number(field[1]), number(field[2])};
    Task task = {{field[0], .limits = BUILTIN_LIMITS, lengths.max, .timing_shape = field[3]},
                 {"N", lengths, {lengths.min, UINT32_MAX}},
                 .loader = &loader,
                 .error = error};
    task.outline.shapes = MAP(Entries, shape, split(field[4], ","), (Entry){.name = shape});
    for (size_t i = 0; i < readers[0].count; i++) {
      APPEND(task.readers, listed_entry(readers[0].items[i].items, readers[1], i, 0));
    }
    for (size_t i = 0; i < kernels[0].count; i++) {
      const char *const *const kernel = kernels[0].items[i].items;
      Entry impl = listed_entry(kernel, kernels[1], i, 1);
      impl.checked_length = number(kernel[3]);
      impl.max_length = number(kernel[4]);
      if (same_text(kernel[0], field[0])) {
        APPEND(task.outline.impls, impl);
      }
    }
    add_solver_programs(&task, bin);
    // A probe does not list the default, but its solver picks it.
    Program *const usual = solver_program("default", path_join(bin, field[0]), (Words){0});
    usual->impl.expected = (Expectation){"AC", .permitted = SOME_AC};
    task.usual = usual;
    APPEND(tasks, task);
  }
  return protocol.count > 0 && number(protocol.items[0].items[0]) >= OLDEST_PROTOCOL ? tasks
                                                                                     : (Tasks){0};
}
