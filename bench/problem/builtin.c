#include "cpu_cap.h"
#include "problem/instances.h"
#include "problem/probed.h"
#include "problem/rungs.h"
#include "read/readers.h"

static Entry rung_entry(const char *name, const char *summary, CpuLevel needs) {
  return (Entry){name, summary, .needs = cpu_level_name(needs), .unavailable = needs > cpu_level(),
                 .uncountable = needs == CPU_AVX512};
}

static Outline outline_of(const Kit *kit) {
  const Problem *const problem = kit->problem;
  const uint32_t length = problem->length.statement.max;
  Outline outline = {problem->name,
                     problem->summary,
                     BUILTIN_LIMITS,
                     length,
                     kit->timing_shape,
                     problem->reference,
                     .default_impl = impl_default(problem, cpu_level(), length)->name};
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    Entry entry = rung_entry(impl->name, impl->summary, impl->needs);
    entry.max_length = impl->max_length;
    entry.checked_length = impl->checked_length;
    APPEND(outline.impls, entry);
  }
  for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
    APPEND(outline.shapes,
           (Entry){shape->name, shape->summary, .breaks_promise = shape->breaks_promise});
  }
  for (size_t i = 0; i < problem->comparison_count; i++) {
    APPEND(outline.comparisons, problem->comparisons[i]);
  }
  return outline;
}

Tasks builtin_tasks(void) {
  static const Loader loader = {kit_cases, kit_generate, kit_adopt, kit_shrink};
  Build *const build = NEW(Build, {"headroom", "Build or install it again.", .bin = own_folder()});
  Entries all_readers = {0};
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    APPEND(all_readers, rung_entry(reader->name, reader->summary, reader->needs));
  }
  for (size_t i = 0; i < kit_count; i++) {
    const Problem *const problem = kits[i]->problem;
    Task task = {outline_of(kits[i]), problem->length,
                 all_readers,         reader_default(cpu_level())->name,
                 .loader = &loader,   .source = kits[i]};
    const Words stems = WORDS(problem->file_stems[0], problem->file_stems[1]);
    FOR_EVERY(stem, stems) {
      APPEND(task.input_names, format("%s.in", stem));
      APPEND(task.output_names, format("%s.out", stem));
    }
    digest_rungs(&task);
    build_add_task(build, task);
  }
  return build->tasks;
}
