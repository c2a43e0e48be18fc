#include "cpu_cap.h"
#include "load/builtin/instances.h"
#include "load/builtin/rungs.h"
#include "read/readers.h"

static Entry rung_entry(const char *name, const char *summary, CpuLevel needs) {
  return (Entry){.name = name,
                 .summary = summary,
                 .needs = cpu_level_name(needs),
                 .skipped = needs > cpu_level() ? CPU_LACKS_IT : NULL,
                 .uncountable = needs == CPU_AVX512};
}

static Outline outline_of(const Kit *kit) {
  const Problem *const problem = kit->problem;
  const uint32_t length = problem->length.statement.max;
  Outline outline = {.name = problem->name,
                     .summary = problem->summary,
                     .limits = BUILTIN_LIMITS,
                     .length = length,
                     .timing_shape = kit->timing_shape,
                     .reference = problem->reference,
                     .default_impl = impl_default(problem, cpu_level(), length)->name};
  for (size_t i = 0; i < problem->comparison_count; i++) {
    APPEND(outline.comparisons, problem->comparisons[i]);
  }
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    Entry entry = rung_entry(impl->name, impl->summary, impl->needs);
    entry.max_length = impl->max_length;
    entry.checked_length = impl->checked_length;
    APPEND(outline.impls, entry);
  }
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    APPEND(outline.shapes, (Entry){.name = shape->name,
                                   .summary = shape->summary,
                                   .breaks_promise = shape->breaks_promise});
  }
  return outline;
}

static void prepare(Task *task, Programs programs, const Program *suspect) {
  (void)suspect;
  digest_rungs(task); // here, since it takes longer than the whole of a command such as `list`
  prepare_solver(task, programs);
  build_programs(task, programs);
  task->tests = kit_examples(task);
}

Words builtin_names(void) {
  Words names = {0};
  for (size_t i = 0; i < kit_count; i++) {
    APPEND(names, kits[i]->problem->name);
  }
  return names;
}

Tasks builtin_tasks(Toolchain *toolchain, Error *error) {
  enum { SEEDS = 3 };
  static const Loader loader = {.prepare = prepare,
                                .small_cases = kit_small_cases,
                                .generate = kit_generate,
                                .print_input = kit_print_input,
                                .adopt = kit_adopt,
                                .admit = kit_admit,
                                .validate = kit_validate};
  Tasks tasks = {0};
  Entries all_readers = {0};
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    APPEND(all_readers, rung_entry(reader->name, reader->summary, reader->needs));
  }
  for (size_t i = 0; i < kit_count; i++) {
    const Problem *const problem = kits[i]->problem;
    Builtin *const builtin = NEW(Builtin, {.kit = kits[i]});
    Task task = {.outline = outline_of(kits[i]),
                 .length = problem->length,
                 .readers = all_readers,
                 .default_reader = reader_default(cpu_level())->name,
                 .seeds = SEEDS,
                 .loader = &loader,
                 .source = builtin,
                 .toolchain = toolchain,
                 .siblings = builtin_names(),
                 .error = error};
    for (size_t j = 0; j < COUNT_OF(problem->file_stems) && problem->file_stems[j] != NULL; j++) {
      APPEND(task.input_names, format("%s.in", problem->file_stems[j]));
      APPEND(task.output_names, format("%s.out", problem->file_stems[j]));
    }
    builtin->pairs = add_solver_programs(&task, own_folder());
    task.usual = task_program(&task, task.outline.default_impl, task.default_reader);
    APPEND(tasks, task);
  }
  return tasks;
}
