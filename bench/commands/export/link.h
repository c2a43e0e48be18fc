// What a program needs from the embedded sources, found as a linker would find it.
#ifndef HEADROOM_EXPORT_LINK_H
#define HEADROOM_EXPORT_LINK_H

#include "commands/export/source.h"

// `needs` holds the names that the program uses at each level. A definition in one of `stand_ins`
// is taken before any other, and the earliest of them first. The pieces that can be reached are
// marked as wanted, and a file comes after those that it uses, unless they use it in turn.
SourceFiles link_sources(const Words needs[CPU_AVX512 + 1], Words stand_ins);

// The wanted piece that defines this name, or NULL.
const Piece *linked_definition(SourceFiles files, const char *name);

#endif
