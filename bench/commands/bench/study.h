// The study: which programs run on which cases, how often, and with which instruments.
#ifndef HEADROOM_STUDY_H
#define HEADROOM_STUDY_H

#include "report/results/results.h"

// Results with their facts and no rows. Drops the tasks of which the filter leaves nothing. It is
// an error if that is all of them, or if a tool that the study needs does not work.
Results study_begin(Tasks *tasks, bool quick, const char *filter, Error *error);

// Gives the results of the programs that were first run on every input.
SuiteResults study_run(Results *results, Tasks tasks);

#endif
