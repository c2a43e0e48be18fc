// A package's rules for a solution, held against that solution's results.
#ifndef HEADROOM_REQUIREMENTS_H
#define HEADROOM_REQUIREMENTS_H

#include "measure/sampler.h"

// Whether one more of the tests that it covers might yet meet it.
bool rule_is_open(const Requirement *rule, Cells results);

// Each gives a clause on how the results fall short, or NULL. The second is about the margin by
// which a solution must be too slow. `worst_pass` is as for grade_subtask.
const char *broken_rule(const Requirement *rule, Cells results, Verdict worst_pass);
const char *missed_margin(const Requirement *rule, Cells results);

#endif
