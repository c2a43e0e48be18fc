// A study in progress. Each instrument adds its rows to the results.
#ifndef HEADROOM_STUDY_H
#define HEADROOM_STUDY_H

#include "kit.h"
#include "results/results.h"

enum { ROTATION = 3 }; // seeds of each shape that whole programs take in turn

typedef struct Study {
  Results results;
  Random order; // shuffles whatever is compared
} Study;

// Exits at once, with the remedy, if a tool that the study needs does not work.
Study study_begin(Limits limits, bool quick, const char *filter);

// Exits if the filter leaves nothing of any of these problems to measure.
void study_choose(Study *study, const Kit *const *selected, size_t count);
void study_run(Study *study);

// Whether the filter lets a row through: it must occur in "PROBLEM/IMPL+READER".
bool study_wants(const Study *study, Key key);

// The instruments, in the order that they run.
void study_programs(Study *study, const Kit *kit, const Subject *subject);
void study_wall_times(Study *study, const Kit *kit, const Subject *subject);
void study_larger_inputs(Study *study, const Kit *kit, const Subject *subject);
void study_counts(Study *study, const Kit *kit, const Subject *subject);

// With no kit, the benchmarks that belong to no problem.
void study_in_process(Study *study, const Kit *kit);

void record_facts(Results *results);

#endif
