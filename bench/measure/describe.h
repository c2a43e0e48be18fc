// How `judge` and `limit` put a subject's figures, for a person and as JSON.
#ifndef HEADROOM_DESCRIBE_H
#define HEADROOM_DESCRIBE_H

#include "measure/sampler.h"

// Its time, after "more than" if it was stopped.
const char *show_subject_time(const Subject *subject);

// How time and memory are counted, as a sentence.
const char *describe_instruments(Rules rules);

json_t *subject_json(const char *name, const Subject *subject, Verdict verdict);
json_t *limits_json(Limits limits);
json_t *rules_json(Rules rules);

#endif
