// What the gate found, for a terminal, as Markdown and as JSON.
#ifndef HEADROOM_SUMMARY_H
#define HEADROOM_SUMMARY_H

#include "gate/gate.h"

// Short: of the rows that are fine, it shows only the worst few.
void summary_print(const Gate *gate, FILE *stream);

const char *summary_markdown(const Gate *gate);
const char *summary_json(const Gate *gate);

// Sentences on what went unchecked, and on what to do next.
Words summary_unchecked(const Gate *gate);
Words summary_advice(const Gate *gate);

#endif
