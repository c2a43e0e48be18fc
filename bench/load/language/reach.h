// The files of its version that a program may read, found in their text and without a compiler.
// These may be too many, since every #if is taken, but never too few.
#ifndef HEADROOM_REACH_H
#define HEADROOM_REACH_H

#include "load/language/submission.h"

// From the version's root, its own first. None for a program that belongs to no version.
Words reached_files(const Program *program);

// Those that lie outside its problem, in code that others share; for a library's test, all but
// itself.
Words shared_files(const Task *task, const Program *program);

// Of those files and of the ways that it is built. Equal digests mean equal programs.
uint64_t digest_sources(const Program *program);

#endif
