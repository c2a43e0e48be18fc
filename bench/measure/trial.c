#include "measure/trial.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "measure/kernel_trial.h"
#include "model/run_folder.h"
#include "model/runner_settings.h"

enum {
  LEAST_STACK_KIB = 128, // with less, the kernel may not start a program at all
  OUTPUT_LIMIT_KIB = 16384,
  FLOOD_BYTES = 1 << 20,
  USUAL_STACK_KIB = 8192,
  FIRST_SPARE_MIB = 4,
  COMPLAINT_BYTES = 1000,
  PRINTED_BYTES = 80,
  FILE_NAMES_BYTES = 240,
};

static const double STOP_FACTOR = 5;
static const double LEAST_STOP_MS = 250;    // growth needs runs that can be timed
static const double MOST_OVERRUN_MS = 1000; // nobody waits for five times a loose limit
static const double WALL_GRACE_MS = 500;    // for a busy machine

double stopping_ms(Limits limits) {
  return fmin(STOP_FACTOR * limits.cpu_ms, limits.cpu_ms + MOST_OVERRUN_MS);
}

static uint64_t stack_kib_for(Limits limits, Manner manner) {
  return LARGER(limits.memory_kib, manner == RUN_TRUSTED ? USUAL_STACK_KIB : LEAST_STACK_KIB);
}

Rules plain_rules(Limits limits, double stop_ms) {
  return (Rules){.limits = limits,
                 .slowdown = 1,
                 .stop_ms = stop_ms,
                 .manner = RUN_TRUSTED,
                 .stack_kib = stack_kib_for(limits, RUN_TRUSTED)};
}

Rules judge_rules(Limits limits, double slowdown) {
  const double stop_ms = stopping_ms((Limits){.cpu_ms = limits.cpu_ms / slowdown});
  return (Rules){.limits = limits,
                 .slowdown = slowdown,
                 .stop_ms = slowdown * fmax(stop_ms, LEAST_STOP_MS),
                 .manner = RUN_AS_JUDGE,
                 .stack_kib = stack_kib_for(limits, RUN_AS_JUDGE)};
}

Rules task_rules(const Task *task, double slowdown) {
  Rules rules = judge_rules(task->outline.limits, slowdown);
  rules.screening = task->screening;
  return rules;
}

Rules without_recall(Rules rules) {
  if (rules.screening == SCREEN_OR_RECALL) {
    rules.screening = SCREEN_AND_KEEP;
  }
  return rules;
}

Rules rules_within(const Task *task, Rules rules, Limits own) {
  const Limits usual = task->outline.limits;
  if (own.cpu_ms > 0 && rules.limits.cpu_ms == usual.cpu_ms) {
    rules.limits.cpu_ms = own.cpu_ms;
    if (rules.stop_ms > 0) {
      rules.stop_ms = fmax(rules.stop_ms, judge_rules(rules.limits, rules.slowdown).stop_ms);
    }
  }
  if (own.memory_kib > 0 && rules.limits.memory_kib == usual.memory_kib) {
    rules.limits.memory_kib = own.memory_kib;
    rules.stack_kib = stack_kib_for(rules.limits, rules.manner);
  }
  return rules;
}

// In memory, so that a full disk cannot make a right program fail. A checker can open it too.
const char *trial_output(void) {
  static _Thread_local char path[64];
  if (*path == '\0') {
    snprintf(path, sizeof path, "%s", descriptor_path(memfd_create("output", MFD_CLOEXEC)));
  }
  return path;
}

Trial trial_kept_in(Arena *arena, Trial trial) {
  trial.complaint = text_kept_in(arena, trial.complaint);
  trial.printed = text_kept_in(arena, trial.printed);
  trial.answer_file = text_kept_in(arena, trial.answer_file);
  trial.other_files = text_kept_in(arena, trial.other_files);
  trial.next_input = NULL;
  return trial;
}

static const char *start_of(const char *text, size_t most) {
  return text != NULL && *text != '\0' ? shorten(text, most) : NULL;
}

static uint64_t allowance(const Case *test) {
  return test->answer != NULL ? 2 * file_size(test->answer) : 0;
}

// For each file that a program writes. The answer itself always fits.
static uint64_t output_cap_kib(const Task *task, const Case *test) {
  return task->output_kib > 0 ? LARGER(task->output_kib, allowance(test) / 1024)
                              : OUTPUT_LIMIT_KIB + allowance(test) / 1024;
}

RunLimits stops_for(const Task *task, const Case *test, Rules rules) {
  RunLimits limits = {.cpu_ms = rules.stop_ms / rules.slowdown,
                      .stack_kib = rules.stack_kib,
                      .output_kib = output_cap_kib(task, test),
                      .judged_kib = rules.limits.memory_kib,
                      .traces_children = !rules.is_tracer};
  if (rules.manner == RUN_TRUSTED) {
    limits.wall_ms = limits.cpu_ms > 0 ? 10000 + 10 * limits.cpu_ms : 0;
  } else {
    limits.wall_ms = 2 * limits.cpu_ms + WALL_GRACE_MS;
    // A package's margin lets it compute for longer, but not sleep for longer.
    const double usual_stop_ms = judge_rules(rules.limits, rules.slowdown).stop_ms;
    limits.asleep_ms = rules.margin > 0 ? 2 * usual_stop_ms / rules.slowdown + WALL_GRACE_MS : 0;
    limits.memory_kib = rules.limits.memory_kib + MEMORY_OVERRUN_KIB;
  }
  return limits;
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
  trial->flooded = trial->status == STATUS_WRONG &&
                   size >= SMALLER(FLOOD_BYTES + allowance(test), 1024 * cap_kib);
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

// A judge would have ended the run at the time limit, before any later trouble with memory.
static void place_memory_in_time(Trial *trial, const Run *run, Rules rules) {
  const bool is_over = trial->peak_kib > rules.limits.memory_kib;
  trial->passed_memory = is_over || trial->refused_memory;
  trial->within_memory_ms = is_over ? run->within_memory_ms * rules.slowdown : trial->ms;
  if (trial->stop == STOP_MEMORY && trial->within_memory_ms > rules.limits.cpu_ms) {
    trial->stop = STOP_CPU;
    trial->refused_memory = false;
    trial->complaint = "did not finish in time";
  }
}

static Trial run_one_pass(const Task *task, const Program *program, const Case *test, Rules rules) {
  const bool copies_input = rules.manner != RUN_TRUSTED && !rules.shares_input;
  Command command = run_command(task, program, test, copies_input);
  command.input = rules.manner == RUN_WITHOUT_STDIN ? NULL : command.input;
  command.output = trial_output();
  working_files_opened(program->source.snapshot); // forgets those of earlier runs
  const RunLimits stops = stops_for(task, test, rules);
  const Dialogue dialogue =
      run_pass(test, &command, is_own_kernel(program) ? with_room_for_runner(stops, test) : stops,
               rules.transcript);
  const Run run = dialogue.run;
  const char *const stray = snapshot_stray_file(
      program->source.snapshot, working_files_opened(program->source.snapshot), test->path);
  if (run.completion.start_error != 0) {
    set_error(task->error, "%s: %s%s %s", program->name,
              program->build.interpreted ? "its interpreter " : "", program->words.items[0],
              describe_ending(&run.completion));
  }
  if (is_own_kernel(program) && strstr(run.completion.err, NO_SHIM) != NULL) {
    set_error(task->error, "%s\nOn Debian: apt-get install libbenchmark-dev",
              trim(run.completion.err));
  }
  Trial trial = trial_of(&dialogue, task, program, test, &command);
  trial.ms *= rules.slowdown;
  place_memory_in_time(&trial, &run, rules);
  if (is_own_kernel(program) && trial.stop == STOP_CPU && rules.stop_ms > 0) {
    trial.ms = fmin(trial.ms, rules.stop_ms); // the rest may have been the runner's
  }
  if (trial.status == STATUS_WRONG && trial.ms > rules.limits.cpu_ms) {
    // It may have run on for as long as an interactor took to refuse it.
    const Usage waited = dialogue.interactor.usage;
    trial.ms =
        fmax(trial.ms - (waited.user_ms + waited.system_ms) * rules.slowdown, rules.limits.cpu_ms);
  }
  if (stray != NULL) {
    trial = (Trial){.status = STATUS_CRASHED,
                    .strayed = true,
                    .ms = trial.ms,
                    .complaint = describe_stray_file(stray)};
  }
  return trial;
}

// The limits hold for each pass. So the slowest gives the time, and the last the outcome.
static Trial add_pass(Trial before, Trial last) {
  Trial both = last;
  if (before.ms > last.ms) {
    both.ms = before.ms;
    both.usage = before.usage;
    both.wall_ms = last.stop == STOP_NONE ? before.wall_ms : last.wall_ms;
    both.pass = last.status == STATUS_OK ? before.pass : last.pass;
  }
  if (before.passed_memory) {
    both.passed_memory = true;
    both.within_memory_ms = before.within_memory_ms;
  }
  both.peak_kib = LARGER(before.peak_kib, last.peak_kib);
  both.asleep_ms = fmax(before.asleep_ms, last.asleep_ms);
  both.messages |= before.messages;
  return both;
}

static Trial run_and_check(const Task *task, const Program *program, const Case *test,
                           Rules rules) {
  const Case *pass = first_pass(test);
  Trial trial = run_one_pass(task, program, pass, rules);
  while (trial.status == STATUS_OK && trial.next_input != NULL && test->pass == 0) {
    pass = next_pass(pass, trial.next_input);
    trial = add_pass(trial, run_one_pass(task, program, pass, rules));
  }
  end_passes(pass);
  if (trial.complaint != NULL && pass->pass > 0 && pass->referee->most_passes > 1) {
    trial.complaint = format("%s (in pass %u)", trial.complaint, pass->pass);
  }
  return trial;
}

const Case *reach_pass(const Task *task, const Program *program, const Case *test, Rules rules,
                       uint32_t number) {
  const Case *pass = number > 0 ? first_pass(test) : test;
  while (pass->pass > 0 && pass->pass < number) {
    const Trial trial = run_one_pass(task, program, pass, rules);
    if (trial.status != STATUS_OK || trial.next_input == NULL) {
      end_passes(pass);
      return test;
    }
    pass = next_pass(pass, trial.next_input);
  }
  return pass;
}

static Trial run_with_heap(const Task *task, const Program *program, const Case *test, Rules rules,
                           int64_t heap_mib) {
  const char *const size = format("%" PRId64, LARGER(heap_mib, LEAST_HEAP_MIB));
  Program resized = *program;
  resized.words = WORDS(program->words.items[0]);
  for (size_t i = 1; i < program->heap.words.count; i++) {
    APPEND(resized.words, replace_all(program->heap.words.items[i], HEAP_SLOT, size));
  }
  return run_and_check(task, &resized, test, rules);
}

static int64_t mib_over(uint64_t kib, uint64_t limit_kib) {
  return ((int64_t)kib - (int64_t)limit_kib) / 1024;
}

static bool fits_memory(const Trial *trial, Rules rules) {
  return trial->peak_kib + MEMORY_ERROR_KIB <= rules.limits.memory_kib;
}

// A collector lets garbage fill the heap, whatever the stacks hold beside it. So a run that does
// not fit is tried with smaller heaps, until one fits or is too small for the live data.
static Trial run_collected(const Task *task, const Program *program, const Case *test,
                           Rules rules) {
  int64_t heap_mib = (int64_t)program->heap.mib + mib_over(limits_for(task, NULL, test).memory_kib,
                                                           task->outline.limits.memory_kib);
  const Trial first = run_with_heap(task, program, test, rules, heap_mib);
  Trial trial = first;
  for (int64_t spare_mib = FIRST_SPARE_MIB;
       !fits_memory(&trial, rules) && !trial.refused_memory && heap_mib > LEAST_HEAP_MIB;
       spare_mib *= 2) {
    heap_mib -= mib_over(trial.peak_kib, rules.limits.memory_kib) + spare_mib;
    trial = run_with_heap(task, program, test, rules, heap_mib);
  }
  return fits_memory(&trial, rules) && !trial.refused_memory ? trial : first;
}

static Trial run_once(const Task *task, const Program *program, const Case *test, Rules rules) {
  return program->heap.mib > 0 ? run_collected(task, program, test, rules)
                               : run_and_check(task, program, test, rules);
}

Trial trial_run(const Task *task, const Program *program, const Case *test, Rules rules) {
  if (is_deferred(test)) {
    set_error(task->error, "a file changed while %s was checked: run the command again",
              program->name);
  }
  if (has_error(task->error)) {
    return (Trial){.status = STATUS_CRASHED, .ms = 0.001, .complaint = "was not run"};
  }
  Arena temporary;
  arena_begin(&temporary);
  Trial trial = run_once(task, program, test, rules);
  if (trial.strayed) { // an editor may open a file just then, but hardly twice
    trial = run_once(task, program, test, rules);
  }
  if (may_keep_state(&trial, program) &&
      run_once(task, program, one_call_on(task, program->part, test, trial.failed_turn), rules)
              .status == STATUS_OK) {
    blame_earlier_calls(&trial);
  }
  trial = trial_kept_in(temporary.outer, trial);
  arena_end(&temporary);
  return trial;
}

bool killed_from_outside(const Trial *trial) {
  return trial->status == STATUS_CRASHED && is_outside_kill(trial->signal, trial->exit_status);
}

bool trial_stalled(const Trial *trial, Rules rules) {
  return (trial->stop == STOP_WALL || trial->stop == STOP_SIGNAL) &&
         trial->ms <= rules.limits.cpu_ms;
}
