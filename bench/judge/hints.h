// The usual causes of a failure, as sentences.
#ifndef HEADROOM_HINTS_H
#define HEADROOM_HINTS_H

#include "measure/trial.h"

// For a trial that was not accepted. It may run the solution again to test a guess.
Words hints_on_trial(const Solution *solution, const Case *input, const Trial *trial, Rules rules);

Words hints_on_build(const Solution *solution);

#endif
