// Running a build's probe or solver on feeds, and telling whether it answered rightly.
#ifndef HEADROOM_PROBING_H
#define HEADROOM_PROBING_H

#include "gate/feed.h"
#include "process/runner.h"

Words probe_words(const Build *build, const Subject *subject, Feeds feeds, uint64_t passes);

// The value of each line of its output that starts with `key`.
Words probe_values(const Completion *completion, const char *key);

// The CPU time of the measured work.
double probe_ms(const Completion *completion);

// Each of these says what went wrong with a run, or gives NULL. A run that somebody else ended is
// no fault of the code: it exits with EXIT_TROUBLE.
const char *ending_fault(const Completion *completion);
const char *probe_fault(const Match *match, const Completion *completion, Kind kind, Feeds feeds);
const char *solver_fault(const Match *match, const Run *run, Feed *feed);

// For a fault in a run that is needed, after the first answers were right: the tree's is a finding,
// and the base's exits. Whether there was one.
bool note_fault(const Match *match, Row *row, Side side, const char *fault);

#endif
