// How long the gate will take on many problems. A change to a library may reach one test, or all.
#ifndef HEADROOM_FORECAST_H
#define HEADROOM_FORECAST_H

#include "commands/regress/gate.h"

typedef struct Forecast {
  size_t tests; // that are to be run
  size_t done;
  double started; // after the builds; or 0
} Forecast;

// For gates that are loaded. If that is more than a few tests, it says so.
Forecast forecast_begin(const Gate *gates, size_t count);

// Before each gate runs.
void forecast_step(Forecast *forecast, const Gate *gate, const char *name);

#endif
