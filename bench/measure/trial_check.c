// What came of a run: how it ended, and whether its output is right.
#include <math.h>
#include <string.h>

#include "measure/kernel_trial.h"
#include "model/run_folder.h"

enum { COMPLAINT_BYTES = 1000, PRINTED_BYTES = 80, FILE_NAMES_BYTES = 240 };

static const char *start_of(const char *text, size_t most) {
  return text != NULL && *text != '\0' ? shorten(text, most) : NULL;
}

// By what the runtimes of Java, C++, Python and others say when an allocation fails. Where that
// ends only one thread, the program may still exit with 0, or wait for that thread for ever.
static bool was_refused_memory(const Trial *trial, const Completion *completion) {
  const char *const errors = completion->err;
  if (trial->stop != STOP_NONE && trial->stop != STOP_WALL) {
    return false;
  }
  if (trial->status == STATUS_OK) {
    return strstr(errors, "\" java.lang.OutOfMemoryError") != NULL; // after the thread's name
  }
  // Python prints the same for an error that was caught, but only a thread's has this heading.
  const bool python_gave_up =
      strstr(errors, "\nMemoryError") != NULL &&
      (trial->status != STATUS_WRONG || strstr(errors, "Exception in thread") != NULL);
  const Words of_the_program =
      WORDS("OutOfMemoryError", "std::bad_alloc", "memory allocation of ", "runtime: out of memory",
            "System.OutOfMemoryException", "JavaScript heap out of memory");
  return python_gave_up || strstr(errors, "java.lang.OutOfMemoryError") != NULL ||
         (trial->status == STATUS_CRASHED &&
          ANY(sign, of_the_program, strstr(errors, sign) != NULL));
}

static const char *explain_ending(Trial *trial, const Completion *completion, const Case *test,
                                  uint64_t cap_kib) {
  trial->status =
      completion->timed_out || trial->stop == STOP_MEMORY ? STATUS_STOPPED : STATUS_CRASHED;
  switch (trial->stop) {
  case STOP_MEMORY:
    return "took too much memory";
  case STOP_OUTPUT:
    return format("wrote more than the cap of %s to a file", show_kib(cap_kib));
  case STOP_SIGNAL:
    return "was suspended by a signal, and nothing continued it";
  default:
    if (trial->deadlock != DEADLOCK_NONE) {
      return describe_deadlock(trial->deadlock);
    }
    return test->path != NULL ? replace_all(describe_ending(completion), test->path, "the input")
                              : describe_ending(completion);
  }
}

// Takes a byte-order mark off the file's start. True if there was one.
static bool unmark(const char *output) {
  const char *const start = file_start(output);
  if (without_byte_order_mark(start) == start) {
    return false;
  }
  size_t size;
  const char *const bytes = read_bytes(output, &size);
  const char *const rest = without_byte_order_mark(bytes);
  FILE *const stream = create_file(output);
  fwrite(rest, 1, size - (size_t)(rest - bytes), stream);
  finish_file(stream, output);
  return rest != bytes;
}

static void check(Trial *trial, const Dialogue *dialogue, const Task *task, const Case *test,
                  const char *output) {
  const Completion *const completion = &dialogue->run.completion;
  const uint64_t cap_kib = output_cap_kib(task, test);
  const uint64_t size = file_size(output);
  const char *complaint = NULL;
  trial->signal = completion->signal;
  trial->exit_status = completion->status;
  if (size >= 1024 * cap_kib) {
    trial->status = STATUS_WRONG;
    complaint = format("exceeded the output limit of %s", show_kib(cap_kib));
  } else if (!succeeded(completion)) {
    complaint = explain_ending(trial, completion, test, cap_kib);
  } else if (test->checker != NULL || test->pass > 0) {
    trial->marked = unmark(output);
    const Opinion opinion = rule_on_pass(test, dialogue, output, task->error);
    trial->next_input = opinion.next_input;
    complaint = opinion.message;
    trial->points = opinion.points;
    for (size_t i = 0; opinion.feedback != NULL && i < task->messages.count; i++) {
      trial->messages |= (uint64_t)(strstr(opinion.feedback, task->messages.items[i]) != NULL) << i;
    }
    trial->status = complaint != NULL ? STATUS_WRONG : STATUS_OK;
  }
  if (was_refused_memory(trial, completion)) {
    trial->status = STATUS_STOPPED;
    trial->stop = STOP_MEMORY;
    trial->refused_memory = true;
    complaint = "ran out of memory";
  }
  trial->flooded = trial->status == STATUS_WRONG && is_flood(task, test, size);
  trial->complaint = start_of(complaint, COMPLAINT_BYTES);
  trial->printed = start_of(file_start(output), PRINTED_BYTES);
}

static bool is_own_data(const Program *program, const char *name) {
  return ANY(file, program->source.data_files, same_text(split(file, "/").items[0], name));
}

// The contest's file is the answer if the program made one. It ends up in `command->output`.
static void check_run_folder(Trial *trial, const Dialogue *dialogue, const Task *task,
                             const Program *program, const Case *test, const Command *command) {
  Words others = {0};
  const char *const name = run_folder_output(task, test, command, &others);
  const char *const output = name != NULL ? path_join(command->folder, name) : command->output;
  check(trial, dialogue, task, test, output);
  if (name != NULL) {
    if (trial->status == STATUS_WRONG && !trial->flooded && file_size(command->output) > 0 &&
        test->pass == 0 &&
        test->checker(test, command->output, task->error).verdict == VERDICT_AC) {
      trial->complaint =
          format("%s %s, while the right answer went to standard output",
                 trial->printed == NULL ? "left nothing in" : "wrote a wrong answer to", name);
    }
    trial->answer_file = name;
    copy_file(output, command->output);
  }
  others = FILTER(Words, other, others, !is_own_data(program, other));
  trial->other_files = start_of(join(others, ", "), FILE_NAMES_BYTES);
  remove_tree(command->folder);
}

static const Case *with_tolerance_of(const Program *program, const Case *test) {
  if (program->tolerance == 0 || test->checker != check_tokens) {
    return test;
  }
  Case *const lenient = NEW(Case, *test);
  lenient->criteria = NEW(
      Leniency, {.numeric = true, .absolute = program->tolerance, .relative = program->tolerance});
  return lenient;
}

Trial trial_of(const Dialogue *dialogue, const Task *task, const Program *program, const Case *test,
               const Command *command) {
  const Run *const run = &dialogue->run;
  test = with_tolerance_of(program, test);
  Trial trial = {.stop = run->stop,
                 .pass = test->pass,
                 .deadlock = dialogue->deadlock,
                 .ms = fmax(run->usage.user_ms + run->usage.system_ms, 0.001),
                 .usage = run->usage,
                 .wall_ms = run->wall_ms,
                 .asleep_ms = run->asleep_ms,
                 .peak_kib = run->peak_kib,
                 .mapped_kib = run->mapped_kib};
  const bool is_part = program->part != PART_WHOLE;
  const RunnerReply reply = is_part ? take_reply(command->output, test) : (RunnerReply){0};
  if (command->folder != NULL) {
    check_run_folder(&trial, dialogue, task, program, test, command);
  } else {
    check(&trial, dialogue, task, test, command->output);
  }
  if (is_part) {
    apply_reply(&trial, reply, program, test, command->output);
  }
  return trial;
}
