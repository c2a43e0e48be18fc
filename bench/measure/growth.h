// How a program's time or memory grows with the length of one shape of input.
#ifndef HEADROOM_GROWTH_H
#define HEADROOM_GROWTH_H

#include "measure/sampler.h"

typedef enum Resource { RESOURCE_TIME, RESOURCE_MEMORY } Resource;

// Costs are in ms or in KiB.
typedef struct Growth {
  Resource resource;
  Samples lengths; // rising, from the least allowed; empty if even that gave no answer
  Samples costs;
  double fixed_cost; // whatever the length
  double exponent;   // of the cost above that; NAN if it was too small to fit
} Growth;

double cell_cost(const Cell *cell, Resource resource);
double limit_on(Resource resource, Limits limits);

// Runs the model's program on the shape of its case, doubling the length up to `longest`, or until
// a run is stopped or wrong. It leaves out inputs that the program does not take.
Growth measure_growth(const Cell *model, uint32_t longest, Resource resource);

// The last length that was measured, or 0. A cost past it is extrapolated.
uint32_t growth_reach(const Growth *growth);

// Needs a measured length. Without an exponent, it extrapolates in proportion.
double growth_cost_at(const Growth *growth, double length);

// The largest length up to `longest` that costs at most `limit`, to two digits; 0 if there is none.
uint32_t growth_largest_within(const Growth *growth, double limit, uint32_t longest);

// The same, as far down and as far up as another run might put it.
Range growth_capacity(const Growth *growth, double limit, uint32_t longest);

// The next length with two significant digits: 98, 99, 100, 110.
uint32_t next_round_length(uint32_t length);

#endif
