// The programs of a solver: each implementation with each reader, and each of those alone.
#include "load/builtin/builtin.h"
#include "model/probe.h"

// The solvers check their input, and each table says where a slow implementation still finishes.
static Program *checked_program(const char *name, Words words) {
  return NEW(Program, {.name = name,
                       .words = words,
                       .unconstrained = true,
                       .terminates = true,
                       .source.bytes = ""});
}

Program *solver_program(const char *name, const char *solver, Words options) {
  return checked_program(name, WORDS_AND(words_joined(WORDS(solver), options), INPUT_SLOT));
}

const Program *with_google_benchmark(const Program *part) {
  Program *const timed = NEW(Program, *part);
  timed->words =
      words_joined(WORDS(sibling_program("headroom-micro")),
                   (Words){.items = part->words.items + 1, .count = part->words.count - 1});
  timed->environment = without_benchmark_flags();
  timed->chooses_passes = true;
  return timed;
}

SolverPairs add_solver_programs(Task *task, const char *bin) {
  SolverPairs pairs = {0};
  const char *const name = task->outline.name;
  task->probe = path_join(bin, "headroom-probe");
  task->generated = NEW(Cases, {0});
  FOR_EACH(impl, task->outline.impls) {
    FOR_EACH(reader, task->readers) {
      const Words options = WORDS("--impl", impl->name, "--reader", reader->name);
      Program *const pair =
          solver_program(pair_name(impl->name, reader->name), path_join(bin, name), options);
      pair->impl = *impl;
      pair->reader = *reader;
      pair->export_words = words_joined(WORDS("headroom", "export", name), options);
      APPEND(task->programs, pair);
      APPEND(pairs, pair);
    }
    Program *const kernel =
        checked_program(impl->name, WORDS(task->probe, "kernel", name, impl->name));
    kernel->impl = *impl;
    kernel->part = PART_KERNEL;
    kernel->self_check = WORDS(task->probe, "check", name, impl->name);
    APPEND(task->parts, kernel);
  }
  FOR_EACH(reader, task->readers) {
    Program *const part = checked_program(format("read/%s", reader->name),
                                          WORDS(task->probe, "reader", name, reader->name));
    part->reader = *reader;
    part->part = PART_READER;
    APPEND(task->parts, part);
  }
  return pairs;
}
