#include "measure/power_law.h"

#include <math.h>

#include "base/stats.h"

PowerLaw power_law_fit(CostPoints points, double fixed_cost) {
  const Samples lengths = MAP(Samples, point, points, point.length);
  const Samples excesses = MAP(Samples, point, points, point.cost - fixed_cost);
  PowerLaw law = {.fixed_cost = fixed_cost, .exponent = fit_exponent(lengths, excesses)};
  FOR_EVERY(point, points) {
    if (point.length > law.anchor.length) {
      law.anchor = point;
    }
  }
  return law;
}

PowerLaw power_law_between(CostPoint first, CostPoint second, double fixed_cost) {
  CostPoint both[] = {first, second};
  return power_law_fit((CostPoints){.items = both, .count = COUNT_OF(both)}, fixed_cost);
}

PowerLaw power_law_of_exponent(CostPoint shorter, CostPoint longer, double exponent) {
  const double growing =
      (longer.cost - shorter.cost) / (1 - pow(shorter.length / longer.length, exponent));
  return (PowerLaw){.fixed_cost = longer.cost - growing, .exponent = exponent, .anchor = longer};
}

double power_law_cost(PowerLaw law, double length) {
  const double growing = fmax(law.anchor.cost - law.fixed_cost, 0);
  return law.fixed_cost + growing * pow(length / law.anchor.length, law.exponent);
}

double power_law_length(PowerLaw law, double cost) {
  const double rise = (cost - law.fixed_cost) / (law.anchor.cost - law.fixed_cost);
  return law.anchor.length * pow(rise, 1 / law.exponent);
}
