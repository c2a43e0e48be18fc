// The compilers and flags that a library's config.toml gives for C++.
#ifndef HEADROOM_ENVIRONMENTS_H
#define HEADROOM_ENVIRONMENTS_H

#include "load/verifier/attributes.h"

#define VERIFY_HELPER_FOLDER ".verify-helper"
#define COMPETITIVE_VERIFIER_FOLDER ".competitive-verifier"

typedef struct Environment {
  const char *compiler;
  Words flags;
} Environment;

typedef LIST_OF(Environment) Environments;

typedef struct VerifierSettings {
  Environments environments; // at least one
  Environments spares;       // for a test that asks to be left out of all those
  bool reads_macros;
  bool uses_pypy;
  Words test_suffixes; // that mark a test in some language, as ".test." does
} VerifierSettings;

VerifierSettings read_verifier_settings(const char *top, Error *error);

// "IGNORE_IF_GCC" or "IGNORE_IF_CLANG".
const char *ignoring_attribute(const Environment *environment);

// Those that a test does not ask to be left out of.
Environments environments_of(const VerifierSettings *settings, const Attributes *attributes);

// Whether it checks a program as it runs, so that its times mean nothing.
bool has_sanitizers(const Environment *environment);

// The same compiler, without those checks.
Environment without_sanitizers(Environment environment);

#endif
