// Samples of programs whose lines only their runtime knows.
#ifndef HEADROOM_RUNTIMES_H
#define HEADROOM_RUNTIMES_H

#include "measure/profile/symbols.h"

// Of one or more runs, without the runtime's start.
typedef struct RuntimeSamples {
  const Cell *timed;
  double stop_ms;  // so much of each run is sampled
  double fault_ms; // what a page fault costs
  Resolver resolver;
  Slices slices;
  size_t count;
  const char *failure; // a clause, once a run has failed
} RuntimeSamples;

// For each runtime: whether it runs the program; a command that starts the runtime and does nothing
// else; and one more sampled run.
bool runs_in_python(const Program *program);
Words idle_python(const Program *program);
void sample_python(RuntimeSamples *samples);

bool runs_in_java(const Program *program);
Words idle_java(const Program *program);
void sample_java(RuntimeSamples *samples);

// What the time on a line of Python goes to, by its text.
Activity activity_of_python_line(const Site *site);

#endif
