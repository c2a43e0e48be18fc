#include "commands/command.h"
#include "commands/names.h"

static ExitCode run_gen(const Invocation *invocation) {
  const Kit *const kit = require_kit(invocation->operands.items[0]);
  const Shape *const shape = require_shape(kit, invocation->operands.items[1]);
  const Field *const field = &kit->problem->length;
  const uint64_t length =
      option_count(invocation, "n", field->statement.max, field->accepted.min, field->accepted.max);
  const uint64_t seed = option_count(invocation, "seed", DEFAULT_SEED, 0, UINT64_MAX);
  Instance instance = shape_generate(shape, (uint32_t)length, seed);
  instance_write(kit, &instance, stdout);
  instance_free(&instance);
  return EXIT_FINE;
}

const Subcommand gen_command = {
    .name = "gen",
    .operands = "PROBLEM SHAPE",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Write a seeded input to stdout",
    .example = "headroom gen tva random --n 1000 --seed 7 > small.in",
    .options = {{"n", "N", "how many values (default: the statement's largest)"},
                {"seed", "S", "the same seed gives the same bytes everywhere (default 1)"}},
    .run = run_gen,
};
