// What a program needs from the embedded sources of impl/, found as a linker would find it: each
// function that it calls brings in the file that defines it, and each file its headers.
#ifndef HEADROOM_EXPORT_LINK_H
#define HEADROOM_EXPORT_LINK_H

#include "export/source.h"

typedef LIST_OF(SourceFile) SourceFiles;

// Every header comes before the files that include it, and `program` comes last. The functions that
// `main` can reach are marked as wanted.
SourceFiles link_sources(const SourceFile *program);

// Whether one of the files has a wanted definition of this function.
bool is_linked(SourceFiles files, const char *function);

#endif
