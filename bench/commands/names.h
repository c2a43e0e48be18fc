// Names on the command line. An unknown one exits with the valid ones listed.
#ifndef HEADROOM_NAMES_H
#define HEADROOM_NAMES_H

#include "base/words.h"
#include "kit.h"
#include "read/readers.h"

typedef LIST_OF(const Kit *) Kits;

const Kit *require_kit(const char *name);
const Shape *require_shape(const Kit *kit, const char *name);
const Impl *require_impl(const Kit *kit, const char *name);
const Reader *require_reader(const char *name);

// The named problem alone, or every problem for NULL.
Kits select_kits(const char *name);

_Noreturn void fail_unknown(const char *kind, const char *name, Words valid);

#endif
