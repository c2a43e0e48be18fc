// What a problem is fed: its shapes of input, its examples and an independent brute force.
#ifndef HEADROOM_KIT_H
#define HEADROOM_KIT_H

#include "instance.h"
#include "random.h"

enum { DEFAULT_SEED = 1, BRUTE_FORCE_LENGTH = 9 };

typedef struct Shape {
  const char *name;
  const char *summary;
  // Sets the parameter and the values of a zeroed instance, at any accepted length.
  void (*fill)(Instance *instance, Random *random);
  bool breaks_promise; // our solvers are exact on it, but it judges nobody else's
} Shape;

typedef struct Example {
  const char *name;
  const char *text;
  int64_t answer;
} Example;

// An input that catches a mistake which neither the shapes nor the extremes of each bound would.
typedef struct Edge {
  const char *name;
  uint32_t length;
  void (*fill)(Instance *instance);
} Edge;

typedef struct Kit {
  const Problem *problem;
  char separator;      // between values, in the clean layout
  const Shape *shapes; // the first is "random"
  size_t shape_count;
  const char *timing_shape; // where ratios and growth are measured
  uint32_t growth_lengths[12];
  const Example *examples;
  size_t example_count;
  const Edge *edges; // may be NULL
  size_t edge_count;
  // Shares no code with the implementations. For lengths up to BRUTE_FORCE_LENGTH.
  int64_t (*brute_force)(const Instance *instance);
  // Makes any values and parameter within bounds obey the rules between them. May be NULL.
  void (*repair)(Instance *instance);
} Kit;

// Every problem. The build writes this list.
extern const Kit *const kits[];
extern const size_t kit_count;

// NULL for an unknown name.
const Kit *kit_named(const char *name);
const Shape *shape_named(const Kit *kit, const char *name);

Instance shape_generate(const Shape *shape, uint32_t length, uint64_t seed);

// Writes the clean layout: the header on one line, then the values.
void instance_write(const Kit *kit, const Instance *instance, FILE *stream);

// For shapes: value `index` of `count` that rise evenly from `low` to `high`.
static inline uint32_t ramp(uint32_t index, uint32_t count, uint32_t low, uint32_t high) {
  return count < 2 ? low : low + (uint32_t)((uint64_t)index * (high - low) / (count - 1));
}

void fill_uniform(Instance *instance, Random *random, uint32_t low, uint32_t high);
void fill_ramp(Instance *instance, uint32_t low, uint32_t high);

// Each number of digits, up to that of `cap`, is equally likely.
void fill_mixed_lengths(Instance *instance, Random *random, uint32_t cap);

#endif
