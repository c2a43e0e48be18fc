// Which of a contest's problems are ready, and what stands in the way of the others, as it is
// shown. commands/verify/obstacles.c decides it.
#ifndef HEADROOM_READINESS_H
#define HEADROOM_READINESS_H

#include "base/base.h"

typedef struct Obstacle {
  const char *kind;    // a word for scripts
  bool is_fault;       // otherwise something was only not checked
  const char *summary; // a few words
  Words details;       // a sentence for each solution or input
} Obstacle;

typedef LIST_OF(Obstacle) Obstacles;

typedef struct Readiness {
  const char *name;
  Obstacles obstacles; // the faults first; none if it is ready
  const char *address; // of its own page or section, or NULL
} Readiness;

typedef LIST_OF(Readiness) Readinesses;

// Of the section of a page whose heading is the problem's name.
const char *section_address(const char *name);

// Markdown for the top of a page, with a line or two for each problem. It links to the sections of
// those that are not ready, which should hold their `page_obstacles`.
const char *page_readiness(Readinesses all);
// NULL for one that is ready.
const char *page_obstacles(const Readiness *readiness);

// Neither adds anything if there are no problems. The second gives `reply`.
void print_readiness(Readinesses all);
json_t *with_readiness(json_t *reply, Readinesses all);

#endif
