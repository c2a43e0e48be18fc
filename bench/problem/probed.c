#include "problem/probed.h"

#include <inttypes.h>

#include "process/process.h"

enum { OLDEST_PROTOCOL = 2 };

static const char *probe_of(const Build *build) { return path_join(build->bin, "headroom-probe"); }

// What follows `key` on each line that starts with it. Later probes may add lines and fields.
typedef LIST_OF(Words) Lines;

static Lines lines_with(const char *text, const char *key, size_t fields) {
  Lines found = {0};
  const Words lines = split(text, "\n");
  FOR_EVERY(line, lines) {
    const Words words = split_blanks(line);
    if (words.count > fields && same_text(words.items[0], key)) {
      APPEND(found, (Words){words.items + 1, words.count - 1});
    }
  }
  return found;
}

static uint32_t number(const char *word) {
  uint64_t value;
  return parse_unsigned(word, &value) && value <= UINT32_MAX ? (uint32_t)value : 0;
}

void build_add_task(Build *build, Task task) {
  const char *const name = task.outline.name;
  const char *const solver = path_join(build->bin, name);
  FOR_EACH(impl, task.outline.impls) {
    FOR_EACH(reader, task.readers) {
      APPEND(task.programs,
             NEW(Program,
                 {pair_name(impl->name, reader->name), *impl, *reader,
                  WORDS(solver, "--impl", impl->name, "--reader", reader->name), .ours = true}));
    }
    APPEND(task.parts,
           NEW(Program,
               {impl->name, *impl, .words = WORDS(probe_of(build), "kernel", name, impl->name),
                .ours = true, .part = PART_KERNEL,
                .self_check = WORDS(probe_of(build), "check", name, impl->name)}));
  }
  FOR_EACH(reader, task.readers) {
    APPEND(task.parts, NEW(Program, {format("read/%s", reader->name), .reader = *reader,
                                     .words = WORDS(probe_of(build), "reader", name, reader->name),
                                     .ours = true, .part = PART_READER}));
  }
  // A probe does not list the default, but its solver picks it.
  task.usual = task.default_reader != NULL
                   ? task_program(&task, task.outline.default_impl, task.default_reader)
                   : NEW(Program, {"default", .words = WORDS(solver), .ours = true});
  task.build = build;
  task.generated = NEW(Cases, {0});
  APPEND(build->tasks, task);
}

// `kind` is "kernel" for the answer, or "reader" for the checksum of the values.
static const char *ask_reference(const Task *task, const char *kind, const Case *test,
                                 const char *path) {
  const Build *build = task->build->authority;
  const Task *const known =
      build != NULL ? find_named(NAMED(build->tasks), task->outline.name) : NULL;
  build = known != NULL && test->length <= known->outline.length ? build : task->build;
  const Completion completion = process_run(
      &(Command){.words = WORDS(probe_of(build), kind, task->outline.name, "-", "1", path)});
  const Lines answers = lines_with(completion.out, "answer", 1);
  if (!succeeded(&completion) || answers.count != 1) {
    fail(EXIT_TROUBLE, "%s cannot answer %s %s: its reference %s\n%s", build->title,
         task->outline.name, test->name, describe_ending(&completion), build->remedy);
  }
  return format("%s\n", answers.items[0].items[0]);
}

// Writes STEM.in and STEM.raw.
static const char *generate_by_probe(const Task *task, const Case *test) {
  const char *const stem = scratch_path("case");
  const Completion completion = process_run(&(Command){
      .words = WORDS(probe_of(task->build), "gen", task->outline.name, test->shape,
                     format("%" PRIu32, test->length), format("%" PRIu64, test->seed), stem)});
  if (!succeeded(&completion)) {
    fail(EXIT_TROUBLE, "cannot generate %s %s: the probe %s", task->outline.name, test->name,
         describe_ending(&completion));
  }
  return stem;
}

static void generate(const Task *task, Case *test) {
  const char *const stem = generate_by_probe(task, test);
  test->path = format("%s.in", stem);
  test->raw_path = format("%s.raw", stem);
  test->answer = format("%s.out", stem);
  test->checker = check_tokens;
  write_file(test->answer, ask_reference(task, "kernel", test, test->raw_path));
}

// `fields` are a name and whether it runs; `counted` are the same lines from under valgrind.
static Entry listed_entry(const char *const *fields, Lines counted, size_t line, size_t column) {
  return (Entry){fields[column], .unavailable = number(fields[column + 1]) == 0,
                 .uncountable =
                     line >= counted.count || number(counted.items[line].items[column + 1]) == 0};
}

bool build_load(Build *build, const char *listing, const char *under_valgrind) {
  static const Loader loader = {.generate = generate};
  const Lines protocol = lines_with(listing, "protocol", 1);
  const Lines problems = lines_with(listing, "problem", 5);
  const Lines readers[] = {lines_with(listing, "reader", 2),
                           lines_with(under_valgrind, "reader", 2)};
  const Lines kernels[] = {lines_with(listing, "kernel", 5),
                           lines_with(under_valgrind, "kernel", 5)};
  FOR_EACH(problem, problems) {
    const char *const *const field = problem->items;
    Task task = {{field[0], .length = number(field[2]), .timing_shape = field[3]},
                 {"N", .statement = {number(field[1]), number(field[2])}},
                 .loader = &loader};
    const Words shapes = split(field[4], ",");
    FOR_EVERY(shape, shapes) {
      APPEND(task.outline.shapes, (Entry){.name = shape});
    }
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
    build_add_task(build, task);
  }
  return protocol.count > 0 && number(protocol.items[0].items[0]) >= OLDEST_PROTOCOL;
}

static const char *check_kernel(const Case *test, const char *output) {
  const Lines given = lines_with(read_file(output), "answer", 1);
  const Words wanted = split_blanks(read_file(test->answer));
  for (size_t i = 0; i < wanted.count && given.count == wanted.count; i++) {
    if (!same_text(given.items[i].items[0], wanted.items[i])) {
      return format("gave %s%s, expected %s", given.items[i].items[0],
                    i > 0 ? format(" with seed %zu instead", i + FIRST_SEED) : "", wanted.items[i]);
    }
  }
  return given.count == wanted.count ? NULL : "gave no answer";
}

static const char *check_reader(const Case *test, const char *output) {
  return check_kernel(test, output) != NULL
             ? "refused the input or delivered other numbers than it holds"
             : NULL;
}

const Case *workload_for(const Task *task, const Program *program, const char *input,
                         uint32_t length, uint32_t seeds, uint64_t passes) {
  if (program->part == PART_WHOLE) {
    return task_case(task, input, length, FIRST_SEED);
  }
  const bool is_kernel = program->part == PART_KERNEL;
  Case *const work = NEW(Case, *task_case(task, input, length, FIRST_SEED));
  work->arguments = WORDS(format("%" PRIu64, passes));
  work->checker = is_kernel ? check_kernel : check_reader;
  work->answer = scratch_path("answers");
  Words answers = {0};
  for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
    const Case *const test = task_case(task, input, length, seed);
    const char *const checksum = format("%s.checksum", test->path);
    if (!is_kernel && !is_file(checksum)) {
      write_file(checksum, ask_reference(task, "reader", test, test->path));
    }
    APPEND(work->arguments, !is_kernel ? test->path
                            : test->raw_path != NULL
                                ? test->raw_path
                                : format("%s.raw", generate_by_probe(task, test)));
    APPEND(answers, read_file(is_kernel ? test->answer : checksum));
  }
  write_file(work->answer, join(answers, ""));
  return work;
}

double part_ms(const char *output) {
  const Lines lines = lines_with(read_file(output), "cpu_ns", 1);
  uint64_t nanoseconds;
  if (lines.count != 1 || !parse_unsigned(lines.items[0].items[0], &nanoseconds) ||
      nanoseconds == 0) {
    fail(EXIT_TROUBLE, "a probe reported no CPU time; it needs a precise CPU clock");
  }
  return (double)nanoseconds / 1e6;
}

const Program *program_with(const Program *program, const char *option, const char *value) {
  Program *const changed = NEW(Program, *program);
  changed->words = words_joined(WORDS(program->words.items[0], option, value),
                                (Words){program->words.items + 1, program->words.count - 1});
  return changed;
}
