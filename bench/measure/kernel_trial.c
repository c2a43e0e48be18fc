#include "measure/kernel_trial.h"

static const double RUNNER_MS = 1000;
static const double LOADING_MS_A_BYTE = 1e-5;
enum { MEMORY_A_BYTE = 5 }; // of text, with its numbers

RunLimits with_room_for_runner(RunLimits limits, const Case *work) {
  const uint64_t bytes = file_size(work->path) * LARGER(work->turns.count, 1);
  if (limits.cpu_ms > 0) {
    const double more_ms = RUNNER_MS + LOADING_MS_A_BYTE * (double)bytes;
    limits.cpu_ms += more_ms;
    limits.wall_ms += 2 * more_ms;
  }
  if (limits.memory_kib > 0) {
    limits.memory_kib += MEMORY_A_BYTE * bytes / 1024;
  }
  return limits;
}

// A program may be too large and still right, but a leak is a fault.
static void mark_leak(Trial *trial, const char *complaint) {
  trial->status = STATUS_CRASHED;
  trial->stop = STOP_MEMORY;
  trial->refused_memory = true;
  trial->complaint = complaint;
}

static void apply_fault(Trial *trial, RunnerReply reply) {
  trial->complaint = reply.fault;
  trial->exit_status = 0;
  if (same_text(reply.fault_kind, "leak")) {
    mark_leak(trial, reply.fault);
  } else if (same_text(reply.fault_kind, "state")) {
    trial->status = STATUS_WRONG;
    trial->complaint = format("keeps state between calls: %s", reply.fault);
  }
}

static bool was_too_slow(const Trial *trial) {
  return trial->stop == STOP_CPU || trial->stop == STOP_WALL;
}

// Each answer is printed as it comes, so the input that it ended on is the first without one.
static void locate_failure(Trial *trial, RunnerReply reply, const Case *work, const char *output) {
  const bool is_wrong = trial->status == STATUS_WRONG && reply.fault == NULL;
  const size_t turn = is_wrong ? first_wrong_turn(work, output) : reply.answers;
  const bool is_of_one_input = reply.fault == NULL || same_text(reply.fault_kind, "input");
  trial->failed_later = turn > 0 && reply.fault == NULL;
  trial->failed_turn = is_of_one_input && turn < work->turns.count ? (uint32_t)turn : 0;
  const char *const name = turn_of(work, trial->failed_turn)->name;
  const bool is_obvious = work->turns.count < 2 || (turn == 0 && work->group != GROUP_RANDOM);
  if (is_of_one_input && !is_obvious && turn < work->turns.count) {
    trial->complaint = format("%s; the input was %s", trial->complaint, name);
  }
}

void apply_reply(Trial *trial, RunnerReply reply, const Program *program, const Case *work,
                 const char *output) {
  trial->usage = (Usage){0};
  if (reply.memory_kib > 0 && trial->stop != STOP_MEMORY) {
    trial->peak_kib = reply.memory_kib;
  }
  if (reply.fault != NULL) {
    apply_fault(trial, reply);
  } else if (reply.ms > 0) {
    trial->ms = reply.ms;
  } else if (trial->status == STATUS_OK || trial->status == STATUS_WRONG) {
    trial->status = STATUS_CRASHED;
    trial->complaint = "ended the program, and did not return";
  } else if (was_too_slow(trial) && is_own_kernel(program) && work->group == GROUP_RANDOM) {
    trial->status = STATUS_CRASHED;
    trial->ms = LARGER(trial->ms, trial->wall_ms); // asleep or not, it is too slow
    trial->complaint = "hangs";
  }
  if (trial->status != STATUS_OK) {
    locate_failure(trial, reply, work, output);
  }
}

bool may_keep_state(const Trial *trial, const Program *program) {
  return trial->failed_later && is_own_kernel(program) && !was_too_slow(trial);
}

void blame_earlier_calls(Trial *trial) {
  if (trial->stop == STOP_MEMORY) {
    mark_leak(trial, "leaks memory: one call fits, but a few together took too much");
    return;
  }
  trial->complaint = format("keeps state between calls, or reads memory that is not its own: it is "
                            "right in a first call, but in a later one it %s",
                            trial->complaint);
}
