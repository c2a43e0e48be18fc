// Inside the reader of ICPC packages.
#ifndef HEADROOM_ICPC_H
#define HEADROOM_ICPC_H

#include "load/package/contents.h"

// The format has no MLE: running out of memory is one more way to crash.
enum { SOME_CRASH = SOME_RE | SOME_MLE };

typedef struct Icpc {
  Contents *contents;
  const Setting *problem; // problem.yaml
  bool legacy;
  bool scoring;
  bool graded;    // by the legacy format's graders, which drafts of the newer one kept
  Words *ignored; // paths whose names the format does not allow
} Icpc;

const char *with_constants(const Icpc *icpc, const char *text);

// With the constants replaced, once problem.yaml is read.
const Setting *icpc_settings(const Icpc *icpc, const char *path);

// The first of `keys` that the map has, with or without a value; or NULL.
const char *first_key_given(const Setting *map, Words keys);

// What the nearest file says, of those from data/ down to `folder`; or NULL if that is nothing.
const Setting *icpc_group_setting(const Icpc *icpc, const char *folder, Words keys);

// True, and noted, if the format says to behave as if this path were not there.
bool icpc_ignores(const Icpc *icpc, const char *path);

// As program_entries, without those.
Words icpc_entries(const Icpc *icpc, const char *folder);

// The file at `path`, or those below that folder, by their paths from `root`.
Words files_at(const char *root, const char *path, Error *error);

// The file or folder at `path`. Where constants or ignored names change it, that is a copy.
Origin icpc_origin(const Icpc *icpc, const char *path);

// A validator of inputs or of outputs, which may have its own `build` and `run` scripts.
Program *icpc_validator_at(const Icpc *icpc, const char *path);

// What `flags` gives the validator at `path`: it is a setting for all of them, or one by name.
const Setting *icpc_flags_for(const Setting *flags, const char *path);

// The same, for each input validator.
const Words *icpc_validator_arguments(const Icpc *icpc, const Setting *flags);

// What its folder and submissions.yaml, which is `file`, say of the submission of this name.
Expectation icpc_expectation(const Icpc *icpc, const Setting *file, const char *name,
                             Origin origin);

// Whether a glob of submissions.yaml matches a path, or a folder above it.
bool icpc_glob_covers(const char *glob, const char *path);

// Applies the test's own file of settings, which has changed since it was read.
void reread_icpc_test(const Icpc *icpc, Case *test);

void read_icpc_included_files(const Icpc *icpc);
void read_icpc_input_validators(const Icpc *icpc);
void read_icpc_tests(const Icpc *icpc);
void read_icpc_groups(const Icpc *icpc);
void read_icpc_submissions(const Icpc *icpc);

void read_icpc(Contents *contents);

#endif
