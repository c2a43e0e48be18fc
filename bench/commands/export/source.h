// A C file of impl/, cut into its top-level pieces.
#ifndef HEADROOM_EXPORT_SOURCE_H
#define HEADROOM_EXPORT_SOURCE_H

#include "base/base.h"
#include "cpu.h"

#define SOURCE_ROOT "impl/"
#define ENTRY_ROOT SOURCE_ROOT "entry/"

typedef enum PieceKind {
  PIECE_INCLUDE,   // of one of our own headers
  PIECE_LIBRARY,   // an include of a system header, outside any #if
  PIECE_FUNCTION,  // a definition
  PIECE_PROTOTYPE, // of functions
  PIECE_OTHER,     // a type, a constant, a variable, a directive or a comment
} PieceKind;

typedef struct Piece {
  PieceKind kind;
  Words lines;        // with the comment above it
  const char *code;   // on one line, without comments
  const char *head;   // up to its first brace
  const char *header; // that it includes
  Words guards;       // for each #if around it, the directives that lead to its branch
  size_t paragraph;
  bool is_static;
  Words names;
  Words uses;
  bool wanted;
  CpuLevel level; // the lowest at which it is wanted
} Piece;

typedef struct SourceFile {
  const char *path;
  Words opening; // the comment that the file starts with
  LIST_OF(Piece) pieces;
} SourceFile;

typedef LIST_OF(SourceFile) SourceFiles;

// Leaves out a header's guard.
SourceFile source_parse(const char *path, const char *text);

bool defines(const Piece *piece, const char *name);
bool has_wanted(const SourceFile *file);

// The names that wanted pieces use. They may repeat.
Words wanted_uses(SourceFiles files);

// Whether the code of some wanted piece holds this text.
bool wanted_code_has(SourceFiles files, const char *text);

#endif
