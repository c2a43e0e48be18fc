// A C file of impl/, cut into its top-level pieces. It relies on clang-format's layout, and on
// comments that start with two slashes.
#ifndef HEADROOM_EXPORT_SOURCE_H
#define HEADROOM_EXPORT_SOURCE_H

#include "base/base.h"

typedef enum PieceKind {
  PIECE_BLANK,       // an empty line
  PIECE_INCLUDE,     // of one of our own headers
  PIECE_LIBRARY,     // an include of a system header, outside any #if
  PIECE_FUNCTION,    // a definition
  PIECE_PROTOTYPE,   // of one function
  PIECE_DECLARATION, // a type, a constant, a macro or a directive
} PieceKind;

typedef struct Piece {
  PieceKind kind;
  Words lines;      // with the comment above it
  const char *name; // of the function or the header
  bool is_static;
  Words uses; // the identifiers that it needs defined
  bool wanted;
} Piece;

typedef struct SourceFile {
  const char *path;
  Words opening; // the comment that the file starts with
  LIST_OF(Piece) pieces;
} SourceFile;

// Leaves out a header's guard.
SourceFile source_parse(const char *path, const char *text);

typedef LIST_OF(SourceFile) SourceFiles;

// What a program needs from the embedded sources, found as a linker would find it. Every header
// comes before the files that include it, and `program` comes last. The functions that `main` can
// reach are marked as wanted.
SourceFiles link_sources(const SourceFile *program);

// Whether one of the files has a wanted definition of this function.
bool is_linked(SourceFiles files, const char *function);

// The line without its comment, or the blanks before that.
const char *code_of(const char *line);

#endif
