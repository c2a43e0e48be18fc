#include "model/probe.h"

#include <inttypes.h>

#include "process/process.h"

Lines lines_with(const char *text, const char *key, size_t fields) {
  Lines found = {0};
  FOR_EVERY(line, split(text, "\n")) {
    const Words words = split_blanks(line);
    if (words.count > fields && same_text(words.items[0], key)) {
      APPEND(found, (Words){.items = words.items + 1, .count = words.count - 1});
    }
  }
  return found;
}

// `kind` is "kernel" for the answer, or "reader" for the checksum of the values.
static const char *ask_reference(const Task *task, const char *kind, const Case *test,
                                 const char *path) {
  const Task *const other = task->authority;
  const Task *const owner = other != NULL && test->length <= other->outline.length ? other : task;
  const Completion completion = process_run(
      &(Command){.words = WORDS(owner->probe, kind, task->outline.name, "-", "1", path)});
  const Lines answers = lines_with(completion.out, "answer", 1);
  if (succeeded(&completion) && answers.count == 1) {
    return format("%s\n", answers.items[0].items[0]);
  }
  set_error(task->error, "%s cannot answer %s %s: its reference solution %s",
            owner->version != NULL ? owner->version : "the probe", task->outline.name, test->name,
            describe_ending(&completion));
  return "";
}

// Writes STEM.in and STEM.raw.
static const char *generate_by_probe(const Task *task, const Case *test) {
  const char *const stem = scratch_path("case");
  const Completion completion = process_run(&(Command){
      .words = WORDS(task->probe, "gen", task->outline.name, test->shape,
                     format("%" PRIu32, test->length), format("%" PRIu64, test->seed), stem)});
  if (!succeeded(&completion)) {
    set_error(task->error, "cannot generate %s %s: the probe %s", task->outline.name, test->name,
              describe_ending(&completion));
  }
  return stem;
}

void probe_generate(const Task *task, Case *test) {
  const char *const stem = generate_by_probe(task, test);
  test->path = format("%s.in", stem);
  test->raw_path = format("%s.raw", stem);
  test->answer = format("%s.out", stem);
  test->checker = check_tokens;
  write_file(test->answer, ask_reference(task, "kernel", test, test->raw_path));
}

static Opinion check_kernel(const Case *test, const char *output, Error *error) {
  (void)error;
  const Lines given = lines_with(read_file(output), "answer", 1);
  const Words wanted = split_blanks(read_file(test->answer));
  for (size_t i = 0; i < wanted.count && given.count == wanted.count; i++) {
    if (!same_text(given.items[i].items[0], wanted.items[i])) {
      const char *const seed = i > 0 ? format(" with seed %zu instead", i + FIRST_SEED) : "";
      return (Opinion){.verdict = VERDICT_WA,
                       .message = format("gave %s%s, expected %s", given.items[i].items[0], seed,
                                         wanted.items[i])};
    }
  }
  return given.count == wanted.count
             ? (Opinion){0}
             : (Opinion){.verdict = VERDICT_WA, .message = "gave no answer"};
}

static Opinion check_reader(const Case *test, const char *output, Error *error) {
  return check_kernel(test, output, error).verdict == VERDICT_AC
             ? (Opinion){0}
             : (Opinion){.verdict = VERDICT_WA,
                         .message = "refused the input or delivered other numbers than it holds"};
}

// A case that came without one gets it at its first use.
static const char *raw_path_of(const Task *task, const Case *test) {
  const char *const path = test->raw_path != NULL ? test->raw_path : format("%s.raw", test->path);
  if (!is_file(path)) {
    rename(format("%s.raw", generate_by_probe(task, test)), path);
  }
  return path;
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
    APPEND(work->arguments, is_kernel ? raw_path_of(task, test) : test->path);
    APPEND(answers, read_file(is_kernel ? test->answer : checksum));
  }
  write_file(work->answer, join(answers, ""));
  return work;
}

double workload_repeats(const Program *program, const Case *work) {
  if (program == NULL || program->part == PART_WHOLE) {
    return 1;
  }
  return strtod(work->arguments.items[0], NULL) * (double)(work->arguments.count - 1);
}

double part_ms(const char *output, Error *error) {
  const Lines lines = lines_with(read_file(output), "cpu_ns", 1);
  uint64_t nanoseconds = 0;
  if (lines.count != 1 || !parse_unsigned(lines.items[0].items[0], &nanoseconds) ||
      nanoseconds == 0) {
    set_error(error, "a probe reported no CPU time; it needs a precise CPU clock");
  }
  return (double)LARGER(nanoseconds, 1) / 1e6;
}
