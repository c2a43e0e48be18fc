// What headroom and the runner of a user's kernel both know. programs/runner/runner.h has the rest.
#ifndef HEADROOM_RUNNER_SETTINGS_H
#define HEADROOM_RUNNER_SETTINGS_H

// Variables of its environment: the path of the shim around Google Benchmark; and whether a profile
// is being taken.
#define SHIM_SETTING "HEADROOM_SHIM"
#define PROFILED_SETTING "HEADROOM_PROFILED"
// During a profile, a thread of this name is in its kernel's set-up.
#define SET_UP_THREAD "headroom set-up"
// It says so if that is why it ends.
#define NO_SHIM "cannot load Google Benchmark"

#endif
