#include "measure/trial.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "problem/probed.h"

enum {
  MEMORY_OVERRUN_KIB = 262144, // room to see how far over a program goes
  LEAST_STACK_KIB = 128,       // with less, the kernel may not start a program at all
  FLOOD_BYTES = 1 << 20,
};

static const double LEAST_STOP_MS = 250;    // growth needs runs that can be timed
static const double MOST_OVERRUN_MS = 1000; // nobody waits for five times a loose limit
static const double WALL_GRACE_MS = 500;    // for a busy machine

#define SET_TEXT(array, text) snprintf(array, sizeof(array), "%s", text)

Rules plain_rules(Limits limits, double stop_ms) { return (Rules){limits, 1, .stop_ms = stop_ms}; }

Rules judge_rules(Limits limits, double slowdown) {
  const double stop_ms =
      fmin(STOP_FACTOR * limits.cpu_ms, limits.cpu_ms + MOST_OVERRUN_MS * slowdown);
  return (Rules){limits, slowdown, fmax(stop_ms, LEAST_STOP_MS * slowdown),
                 .stack_kib = LARGER(limits.memory_kib, LEAST_STACK_KIB)};
}

// In memory, so that a full disk cannot make a right program fail.
const char *trial_output(void) {
  static char path[64];
  if (*path == '\0') {
    snprintf(path, sizeof path, "/proc/self/fd/%d", memfd_create("output", MFD_CLOEXEC));
  }
  return path;
}

static uint64_t allowance(const Case *test) {
  return test->answer != NULL ? 2 * file_size(test->answer) : 0;
}

static RunLimits stops_for(const Case *test, Rules rules) {
  const double stop_ms = rules.stop_ms / rules.slowdown;
  const uint64_t output_kib = OUTPUT_LIMIT_KIB + allowance(test) / 1024;
  if (rules.stack_kib == 0) {
    return (RunLimits){stop_ms, stop_ms > 0 ? 10000 + 10 * stop_ms : 0, .output_kib = output_kib};
  }
  return (RunLimits){stop_ms, 2 * stop_ms + WALL_GRACE_MS,
                     rules.limits.memory_kib + MEMORY_OVERRUN_KIB, rules.stack_kib, output_kib};
}

Command trial_command(const Program *program, const Case *test) {
  if (!program->ours) {
    return (Command){program->words, .input = test->path};
  }
  return (Command){.words =
                       words_joined(program->words, test->arguments.count > 0 ? test->arguments
                                                                              : WORDS(test->path))};
}

// A copy and not a link, since a program may open its input for writing by mistake.
static Command lay_out(const Task *task, const Program *program, Case test) {
  const char *const folder = scratch_path("run");
  const char *const original = test.path;
  make_folders(folder);
  FOR_EVERY(stem, task->file_stems) {
    const char *const path = format("%s/%s.in", folder, stem);
    if (test.path == original || link(test.path, path) != 0) {
      copy_file(original, path);
      test.path = path;
    }
  }
  Command command = trial_command(program, &test);
  command.folder = folder;
  command.environment = WORDS(format("TMPDIR=%s", folder));
  return command;
}

static void collect_files(Trial *trial, const Task *task, const char *folder) {
  const Words names = list_folder_if_any(folder);
  Words others = {0};
  FOR_EVERY(name, names) {
    const char *const dot = strrchr(name, '.');
    const bool known =
        dot != NULL && words_contain(task->file_stems, copy_text(name, (size_t)(dot - name)));
    if (known && same_text(dot, ".out") && is_file(path_join(folder, name))) {
      SET_TEXT(trial->answer_file, name);
      copy_file(path_join(folder, name), trial_output());
    } else if (!known || !same_text(dot, ".in")) {
      APPEND(others, name);
    }
  }
  SET_TEXT(trial->other_files, join(others, ", "));
  remove_tree(folder);
}

static void check(Trial *trial, const Completion *completion, const Case *test,
                  const char *output) {
  const char *complaint = NULL;
  trial->signal = completion->signal;
  trial->exit_status = completion->status;
  trial->flooded = file_size(output) >= FLOOD_BYTES + allowance(test);
  if (trial->flooded) {
    trial->status = STATUS_WRONG;
    complaint = "flooded its output";
  } else if (!succeeded(completion)) {
    trial->status =
        completion->timed_out || trial->stop == STOP_MEMORY ? STATUS_STOPPED : STATUS_CRASHED;
    complaint = replace_all(describe_ending(completion), test->path != NULL ? test->path : output,
                            "the input");
  } else if (test->checker != NULL && (complaint = test->checker(output, test->answer)) != NULL) {
    trial->status = STATUS_WRONG;
  }
  SET_TEXT(trial->complaint, complaint != NULL ? complaint : "");
  SET_TEXT(trial->printed, file_start(output));
}

Trial trial_run(const Task *task, const Program *program, const Case *test, Rules rules) {
  const void *const mark = memory_mark();
  Command command = program->ours && rules.stack_kib == 0 ? trial_command(program, test)
                                                          : lay_out(task, program, *test);
  command.input = rules.files_only ? NULL : command.input;
  command.output = trial_output();
  const Run run = run_measured(&command, stops_for(test, rules));
  if (run.completion.start_error != 0) {
    const char *const first = program->words.items[0];
    fail(EXIT_TROUBLE, "%s%s %s", program->ours ? first : program->name,
         program->ours          ? ", which belongs beside headroom,"
         : program->interpreted ? format(": its interpreter, %s,", first)
                                : "",
         describe_ending(&run.completion));
  }
  Trial trial = {.stop = run.stop,
                 .ms = fmax(run.cpu_ms, 0.001) * rules.slowdown,
                 .wall_ms = run.wall_ms,
                 .peak_kib = run.peak_kib};
  if (command.folder != NULL) {
    collect_files(&trial, task, command.folder);
  }
  check(&trial, &run.completion, test, command.output);
  if (trial.status == STATUS_OK && program->part != PART_WHOLE) {
    trial.ms = part_ms(command.output);
  }
  memory_release(mark);
  return trial;
}

bool trial_stalled(const Trial *trial, Rules rules) {
  return trial->stop == STOP_WALL && trial->ms <= rules.limits.cpu_ms;
}

Counting count_start(const Program *program, const Case *test, bool simulate) {
  Counting counting = {test, scratch_path("profile"), .output = scratch_path("output")};
  const Command plain = trial_command(program, test);
  Command command =
      simulate ? cachegrind_command(plain.words, counting.profile)
               : callgrind_command(plain.words, program->part != PART_WHOLE ? PROBE_FUNCTION : NULL,
                                   counting.profile);
  command.input = plain.input;
  command.output = counting.output;
  counting.process = process_start(&command);
  return counting;
}

Trial count_finish(Counting counting, Counts *counts) {
  const Completion completion = process_wait(counting.process);
  Trial trial = {0};
  check(&trial, &completion, counting.test, counting.output);
  if (trial.status != STATUS_OK || !profile_read(counting.profile, counts)) {
    *counts = (Counts){0};
  }
  remove_tree(counting.profile);
  return trial;
}
