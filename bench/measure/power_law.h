// How a cost grows with N: a fixed part, and a part that goes as a power of N.
#ifndef HEADROOM_POWER_LAW_H
#define HEADROOM_POWER_LAW_H

#include "base/list.h"

typedef struct CostPoint {
  double length;
  double cost;
} CostPoint;

typedef LIST_OF(CostPoint) CostPoints;

typedef struct PowerLaw {
  double fixed_cost;
  double exponent;
  CostPoint anchor; // that it passes through
} PowerLaw;

// For at least two lengths, whose costs are above the fixed one. The longest is the anchor.
PowerLaw power_law_fit(CostPoints points, double fixed_cost);
PowerLaw power_law_between(CostPoint first, CostPoint second, double fixed_cost);

// The other way round: the exponent is known, and the fixed cost follows.
PowerLaw power_law_of_exponent(CostPoint shorter, CostPoint longer, double exponent);

double power_law_cost(PowerLaw law, double length);
double power_law_length(PowerLaw law, double cost);

#endif
