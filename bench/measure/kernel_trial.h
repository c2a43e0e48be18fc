// What is particular to a trial of a kernel or a reader alone. Only trial.c needs it.
#ifndef HEADROOM_KERNEL_TRIAL_H
#define HEADROOM_KERNEL_TRIAL_H

#include "measure/trial.h"
#include "model/probe.h"

// Limits are for one call, but a run also loads its inputs and calls a short kernel many times.
RunLimits with_room_for_runner(RunLimits limits, const Case *work);

// Completes a trial that was checked as a whole program's. `output` holds its answers.
void apply_reply(Trial *trial, RunnerReply reply, const Program *program, const Case *work,
                 const char *output);

// Whether the input that failed should be tried alone; and what to say if it is right there.
bool may_keep_state(const Trial *trial, const Program *program);
void blame_earlier_calls(Trial *trial);

#endif
