// Inside the reader of ICPC packages.
#ifndef HEADROOM_ICPC_H
#define HEADROOM_ICPC_H

#include "package/contents.h"

typedef struct Icpc {
  Contents *contents;
  const Setting *problem; // problem.yaml
  bool legacy;
} Icpc;

const Setting *icpc_settings(const Icpc *icpc, const char *path);
const char *with_constants(const Icpc *icpc, const char *text);

// The program at `path`. Where constants or `included` files change it, that is a copy.
Origin icpc_origin(const Icpc *icpc, const char *path, bool included);

// A validator of inputs or of outputs, which may have its own `build` and `run` scripts.
const Program *icpc_validator_at(const Icpc *icpc, const char *path);

// For each input validator, what `flags` gives it: a setting for all of them, or one by name.
const Words *icpc_validator_arguments(const Icpc *icpc, const Setting *flags);

void read_icpc_input_validators(const Icpc *icpc);
void read_icpc_tests(const Icpc *icpc);
void read_icpc_submissions(const Icpc *icpc);

#endif
