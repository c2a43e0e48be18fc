// Two builds, and the rows on which they meet.
#ifndef HEADROOM_MATCH_H
#define HEADROOM_MATCH_H

#include "gate/build.h"
#include "gate/row.h"
#include "measure/verdict.h"

typedef struct Match {
  Build builds[SIDES];
  Limits limits;
  Rows rows;
} Match;

// Gives the match a row for each subject of either build, or for those of one `problem`.
void match_plan(Match *match, const char *problem);

// The smaller of the two lengths at which instructions are counted.
uint32_t match_small_length(const Match *match, const Row *row);

#endif
