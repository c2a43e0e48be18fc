// A problem's kernels. They form a task of their own: it has the problem's inputs and limits, but
// its answers are the digests that its reference kernel gives.
#include "load/package/contents.h"

void find_kernels(Contents *contents) {
  Toolchain *const toolchain = NEW(Toolchain, *contents->task.toolchain);
  toolchain->builds_kernels = true;
  toolchain->inclusions = (Inclusions){0};
  contents->kernel_toolchain = toolchain;
  Words others = {0};
  FOR_EVERY(name, program_entries(contents, KERNELS_FOLDER)) {
    const Origin origin = {
        .root = contents->root, .path = path_join(KERNELS_FOLDER, name), .includes = WORDS(".")};
    Program *const program =
        program_of_origin(plain_name(name), origin, toolchain, contents->task.error);
    if (is_own_kernel(program)) {
      APPEND(contents->kernels, program);
    } else {
      APPEND(others, origin.path);
    }
  }
  add_note(contents, "Ignored, because a kernel must be in C or C++", others);
}

static TestSpec input_only(const Case *test) {
  return (TestSpec){.test = {.name = test->name,
                             .path = test->path,
                             .checker = check_tokens,
                             .group = test->group,
                             .validator_arguments = test->validator_arguments,
                             .limits = test->limits}};
}

static const Program *first_kernel(const Contents *contents) {
  FOR_EVERY(kernel, contents->kernels) {
    if (!may_be_wrong(kernel->impl.expected)) {
      return kernel;
    }
  }
  return NULL;
}

Contents *kernel_contents(const Contents *contents) {
  Contents *const own = NEW(Contents, *contents);
  Task *const task = &own->task;
  *task = (Task){.outline = contents->task.outline,
                 .programs = MAP(Programs, kernel, contents->kernels, kernel),
                 .generated = NEW(Cases, {0}),
                 .invalid_inputs = contents->task.invalid_inputs,
                 .loader = contents->task.loader,
                 .source = own,
                 .toolchain = contents->kernel_toolchain,
                 .folder = contents->task.folder,
                 .derivation = {.multiplier = contents->task.derivation.multiplier,
                                .resolution_ms = contents->task.derivation.resolution_ms},
                 .warnings = contents->task.warnings,
                 .error = contents->task.error};
  task->outline.of_kernels = true;
  own->named_reference = contents->reference_kernel;
  own->main_solution = first_kernel(contents);
  own->make_tests = NULL;
  own->checker = check_tokens;
  own->criteria = NULL;
  own->checkers = (Programs){0};
  own->specs.count = 0;
  FOR_EACH(spec, contents->specs) {
    APPEND(own->specs, input_only(&spec->test));
  }
  return own;
}

void take_made_inputs(Contents *kernels) {
  Task *const maker = kernels->test_maker;
  kernels->test_maker = NULL;
  if (maker == NULL || !task_prepare(maker, (Programs){0}, NULL)) {
    return;
  }
  FOR_EACH(spec, kernels->specs) {
    const Case *const made = find_test(maker, spec->test.name);
    spec->test.path = made != NULL ? made->path : spec->test.path;
  }
}
