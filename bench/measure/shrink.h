// Making the input of a wrong answer or a crash smaller.
#ifndef HEADROOM_SHRINK_H
#define HEADROOM_SHRINK_H

#include "measure/sampler.h"

// A copy of `failure`, on the smallest input that its task finds to fail in the same way before the
// deadline. NULL if the task cannot look, or if each run would be costly.
const Cell *shrink_failure(const Cell *failure, double deadline);

#endif
