// The inputs that both sides are fed. The working tree generates them, and the base's reference
// says what their answers are, so that no edit can bring its own idea of the truth.
#ifndef HEADROOM_FEED_H
#define HEADROOM_FEED_H

#include "gate/match.h"

typedef struct Feed {
  const char *problem;
  const char *shape;
  uint32_t length;
  uint32_t seed;
  const char *paths[KINDS];   // raw for a kernel; text for a reader, and for a whole program
  const char *answers[KINDS]; // NULL until asked for
} Feed;

typedef LIST_OF(Feed *) Feeds;

// Seeds 1 to `count`. Each is generated once, however often it is asked for.
Feeds feeds_of(const Match *match, const char *problem, const char *shape, uint32_t length,
               uint32_t count);

// What a kernel or a whole program must print, or the checksum that a reader must.
const char *feed_answer(const Match *match, Feed *feed, Kind kind);

// As `headroom gen PROBLEM` takes it: "random --n 2000 --seed 1".
const char *feed_name(const Feed *feed);

#endif
