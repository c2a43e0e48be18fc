// A program's other builds, such as one with sanitizers. Their answers count, and their times
// never.
#ifndef HEADROOM_OTHER_BUILDS_H
#define HEADROOM_OTHER_BUILDS_H

#include "measure/suite.h"

// They have been built. If one fails where its program passes, that becomes the suite's verdict.
void check_other_builds(const Task *task, SuiteResults suites);

#endif
