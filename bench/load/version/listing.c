// The loader that knows a build only by what its probe lists.
#include "load/builtin/builtin.h"
#include "load/version/solvers.h"
#include "model/probe.h"

static uint32_t number(const char *word) {
  uint64_t value;
  return parse_unsigned(word, &value) && value <= UINT32_MAX ? (uint32_t)value : 0;
}

bool check_protocol(const char *listing, const char *title, Error *error) {
  const Lines lines = lines_with(listing, "protocol", 1);
  const uint32_t protocol = lines.count > 0 ? number(lines.items[0].items[0]) : 0;
  if (protocol < PROBE_PROTOCOL) {
    set_error(error, "%s is too old: its probe speaks protocol %u, and this headroom needs %d",
              title, protocol, PROBE_PROTOCOL);
  } else if (protocol > PROBE_PROTOCOL) {
    set_error(error,
              "%s is too new: its probe speaks protocol %u, and this headroom only %d; "
              "build headroom from that version",
              title, protocol, PROBE_PROTOCOL);
  }
  return protocol == PROBE_PROTOCOL;
}

// The fields at `column` are a name and whether it runs. `counted` are the same lines from under
// valgrind.
static Entry listed_entry(Lines lines, Lines counted, size_t line, size_t column) {
  const char *const *const fields = lines.items[line].items;
  return (Entry){.name = fields[column],
                 .skipped = number(fields[column + 1]) == 0 ? CPU_LACKS_IT : NULL,
                 .uncountable =
                     line >= counted.count || number(counted.items[line].items[column + 1]) == 0};
}

static Entries listed_readers(const char *listing, const char *under_valgrind) {
  const Lines lines = lines_with(listing, "reader", 2);
  const Lines counted = lines_with(under_valgrind, "reader", 2);
  Entries readers = {0};
  for (size_t i = 0; i < lines.count; i++) {
    APPEND(readers, listed_entry(lines, counted, i, 0));
  }
  return readers;
}

static Entries listed_kernels(const char *listing, const char *under_valgrind,
                              const char *problem) {
  const Lines lines = lines_with(listing, "kernel", 5);
  const Lines counted = lines_with(under_valgrind, "kernel", 5);
  Entries impls = {0};
  for (size_t i = 0; i < lines.count; i++) {
    const char *const *const fields = lines.items[i].items;
    if (same_text(fields[0], problem)) {
      Entry impl = listed_entry(lines, counted, i, 1);
      impl.checked_length = number(fields[3]);
      impl.max_length = number(fields[4]);
      APPEND(impls, impl);
    }
  }
  return impls;
}

static uint64_t cases_footprint(const Task *task) {
  return task->source != NULL ? *(const uint64_t *)task->source : 0;
}

// The solver without options, which picks its kernel and its reader as it does at a judge.
static const Program *default_program(const Task *task, const char *bin) {
  Program *const usual =
      solver_program(DEFAULT_PROGRAM, path_join(bin, task->outline.name), (Words){0});
  usual->impl.expected = (Expectation){.name = "AC", .permitted = SOME_AC};
  usual->impl.checked_length = task->outline.length;
  return usual;
}

// Each part is built for this version's largest N, whatever another version's is.
static void limit_readers(Task *task) {
  FOR_EACH(part, task->parts) {
    if ((*part)->part == PART_READER) {
      Program *const limited = NEW(Program, **part);
      limited->impl.checked_length = task->outline.length;
      *part = limited;
    }
  }
}

Tasks listed_tasks(const char *bin, const char *listing, const char *under_valgrind, Error *error) {
  static const Loader loader = {.generate = probe_generate, .cases_footprint = cases_footprint};
  Tasks tasks = {0};
  FOR_EACH(problem, lines_with(listing, "problem", 5)) {
    const char *const *const field = problem->items;
    const Range lengths = {number(field[1]), number(field[2])};
    Task task = {
        .outline = {.name = field[0],
                    .limits = BUILTIN_LIMITS,
                    .length = lengths.max,
                    .timing_shape = field[3],
                    .impls = listed_kernels(listing, under_valgrind, field[0])},
        .length = {.name = "N", .statement = lengths, .accepted = {lengths.min, UINT32_MAX}},
        .readers = listed_readers(listing, under_valgrind),
        .loader = &loader,
        .error = error};
    task.outline.shapes = MAP(Entries, shape, split(field[4], ","), (Entry){.name = shape});
    add_solver_programs(&task, bin);
    limit_readers(&task);
    task.usual = default_program(&task, bin);
    APPEND(tasks, task);
  }
  return tasks;
}
