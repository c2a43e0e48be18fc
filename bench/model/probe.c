#include "model/probe.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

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

size_t first_wrong_turn(const Case *work, const char *output) {
  const Words given = split_blanks(read_file(output));
  const Words wanted = split_blanks(read_file(work->answer));
  size_t turn = 0;
  while (turn < SMALLER(given.count, wanted.count) &&
         same_text(given.items[turn], wanted.items[turn])) {
    turn++;
  }
  return turn;
}

// A slow kernel does not reach every input.
static Opinion check_kernel(const Case *test, const char *output, Error *error) {
  (void)error;
  const Words given = split_blanks(read_file(output));
  const Words wanted = split_blanks(read_file(test->answer));
  if (given.count == 0 || given.count > wanted.count) {
    return (Opinion){.verdict = VERDICT_WA, .message = "gave no answer"};
  }
  const size_t turn = first_wrong_turn(test, output);
  if (turn == given.count) {
    return (Opinion){0};
  }
  return (Opinion){.verdict = VERDICT_WA,
                   .message =
                       format("gave %s, expected %s", given.items[turn], wanted.items[turn])};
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

static const char *checksum_path_of(const Task *task, const Case *test) {
  const char *const path = format("%s.checksum", test->path);
  if (!is_file(path)) {
    write_file(path, ask_reference(task, "reader", test, test->path));
  }
  return path;
}

Case *workload_of(const Task *task, Part part, Cases turns, uint64_t passes) {
  const bool is_kernel = part == PART_KERNEL;
  Case *const work = NEW(Case, *turns.items[0]);
  work->turns = turns;
  work->arguments = WORDS(format("%" PRIu64, passes));
  FOR_EVERY(test, turns) {
    APPEND(work->arguments,
           is_kernel && task->probe != NULL ? raw_path_of(task, test) : test->path);
  }
  if (work->answer == NULL) {
    return work;
  }
  Words answers = {0};
  FOR_EVERY(test, turns) {
    APPEND(answers, read_file(is_kernel ? test->answer : checksum_path_of(task, test)));
  }
  work->checker = is_kernel ? check_kernel : check_reader;
  work->answer = scratch_path("answers");
  write_file(work->answer, join(answers, "\n"));
  return work;
}

const Case *workload_for(const Task *task, const Program *program, const char *input,
                         uint32_t length, uint32_t seeds, uint64_t passes) {
  const Case *const first = task_case(task, input, length, FIRST_SEED);
  if (program->part == PART_WHOLE) {
    return first;
  }
  Cases turns = only_case(first);
  for (uint64_t i = 1; i < seeds && first->shape != NULL; i++) {
    const Case *const test = task_case(task, input, length, FIRST_SEED + i);
    if (test->answer != NULL) {
      APPEND(turns, test);
    }
  }
  return workload_of(task, program->part, turns, passes);
}

const Case *turn_of(const Case *work, size_t turn) {
  return turn < work->turns.count ? work->turns.items[turn] : work;
}

const Case *one_call_on(const Task *task, Part part, const Case *work, size_t turn) {
  Case *const call = workload_of(task, part, only_case(turn_of(work, turn)), 1);
  call->checker = work->checker != NULL ? call->checker : NULL;
  return call;
}

// 0 without exactly one such line.
static double number_after(const char *text, const char *key) {
  const Lines lines = lines_with(text, key, 1);
  return lines.count == 1 ? strtod(lines.items[0].items[0], NULL) : 0;
}

// The probes of older commits do not say how many calls they made.
static double calls_in(const char *text, const Case *work) {
  const double calls = number_after(text, "calls");
  if (calls > 0 || work->turns.count == 0) {
    return calls;
  }
  return strtod(work->arguments.items[0], NULL) * (double)work->turns.count;
}

RunnerReply take_reply(const char *output, const Case *work) {
  const char *const text = read_file(output);
  const Words answers =
      MAP(Words, line, lines_with(text, "answer", 1), format("%s\n", line.items[0]));
  write_file(output, join(answers, ""));
  const double calls = calls_in(text, work);
  RunnerReply reply = {.answers = answers.count,
                       .ms = calls > 0 ? number_after(text, "cpu_ns") / 1e6 / calls : 0};
  if (lines_with(text, "memory_kib", 1).count > 0) {
    reply.memory_kib = LARGER((uint64_t)number_after(text, "memory_kib"), 1);
  }
  FOR_EVERY(fault, lines_with(text, "fault", 2)) {
    reply.fault_kind = fault.items[0];
    reply.fault = join((Words){.items = fault.items + 1, .count = fault.count - 1}, " ");
  }
  return reply;
}

Words without_benchmark_flags(void) {
  Words names = {0};
  for (char **setting = environ; *setting != NULL; setting++) {
    if (starts_with(*setting, "BENCHMARK_")) {
      APPEND(names, copy_text(*setting, strcspn(*setting, "=")));
    }
  }
  return names;
}
