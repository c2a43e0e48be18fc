#include "measure/trial.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "measure/kernel_trial.h"
#include "model/run_folder.h"
#include "model/runner_settings.h"

enum { FIRST_SPARE_MIB = 4 };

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
