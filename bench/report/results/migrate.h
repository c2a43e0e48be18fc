// Inside this layer: all that is known of the files that earlier releases wrote.
#ifndef HEADROOM_MIGRATE_H
#define HEADROOM_MIGRATE_H

#include "report/results/results.h"

// Fills in what `file`, from which the results were read, is too old to hold. `limits` are those of
// its top level.
void migrate_results(Results *results, const json_t *file, Limits limits);

#endif
