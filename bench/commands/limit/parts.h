// What the files that print a separation share.
#ifndef HEADROOM_LIMIT_PARTS_H
#define HEADROOM_LIMIT_PARTS_H

#include "commands/limit/separation.h"

// That of its test; NULL if there is no run, or the test lies in no group.
static inline const char *group_of(const Cell *run) {
  const Subtask *const group = run != NULL ? run->test->subtask : NULL;
  return group != NULL && *group->name != '\0' ? group->name : NULL;
}

// These print nothing where there is nothing to tell.
void print_languages(const Separation *separation);
json_t *languages_json(const Separation *separation);

void print_scores(const Separation *separation);
json_t *scores_json(const Separation *separation);
json_t *same_scores_json(const Separation *separation);

// "50", or "40 to 60"; NULL if its package states no total score for it.
const char *intended_score(const Program *program);

#endif
