// A simulated machine, whose speed drifts, changes in spells and stalls now and then.
#ifndef HEADROOM_TESTS_MACHINE_H
#define HEADROOM_TESTS_MACHINE_H

#include <math.h>

#include "measure/sampler.h"
#include "random.h"

enum { ROUNDS = 48 };
static const double RUN_MS = 90000;

static const Limits LIMITS = {1000, 8192};

static struct {
  Random random;
  double now_ms;
  double drift; // the share by which it slows over a whole run
  double spell; // how much slower it is for the moment
  double spell_ends_ms;
  size_t runs;
} machine = {.random = {2026}};

static inline double uniform(void) {
  return ((double)(random_next(&machine.random) >> 11) + 0.5) / 0x1p53;
}
static inline double normal(void) { return sqrt(-2 * log(uniform())) * cos(2 * M_PI * uniform()); }

static inline void boot(void) {
  machine.now_ms = machine.spell_ends_ms = 0;
  machine.drift = 0.6 * uniform() - 0.3;
  machine.runs = 0;
}

// Spells last three seconds on average, and two in five are slow, by up to twice.
static inline double slowness(void) {
  while (machine.spell_ends_ms <= machine.now_ms) {
    machine.spell = uniform() < 0.4 ? 1 + uniform() : 1;
    machine.spell_ends_ms -= 3000 * log(uniform());
  }
  const double stall = uniform() < 0.03 ? 2 + 3 * uniform() : 1;
  return (1 + machine.drift * fmin(machine.now_ms / RUN_MS, 1)) * machine.spell * stall *
         exp(0.04 * normal());
}

// The context is the time that the program takes on a steady machine.
static inline Trial run_simulated(const Cell *cell) {
  const double ms = *(const double *)cell->context * slowness();
  machine.now_ms += ms;
  machine.runs++;
  return (Trial){.ms = ms, .peak_kib = 1000};
}

static inline Cell *simulated(double ms, size_t quota) {
  return NEW(Cell, {.rules.limits = LIMITS,
                    .quota = quota,
                    .instrument = run_simulated,
                    .context = NEW(double, ms)});
}

static inline void sample_seeded(Cells cells, uint32_t rounds) {
  sample(cells, (Plan){rounds, .seed = random_next(&machine.random)});
}

// The rest of a study takes its time in another block. As in a real one, it is uneven: every eighth
// round holds the slow rows.
static inline void sample_in_a_study(Cells cells) {
  for (size_t quota = ROUNDS; quota >= PASSES; quota /= 8) {
    APPEND(cells, simulated(0.4 * RUN_MS / (double)quota, quota));
    cells.items[cells.count - 1]->block = 1;
  }
  sample_seeded(cells, ROUNDS);
}

#endif
