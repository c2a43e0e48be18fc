// Each function that is called brings in the file that defines it, and each file its headers.
#include "export/source.h"

#define SOURCE_ROOT "impl/"

typedef struct Linker {
  SourceFiles library; // all of impl/
  SourceFiles linked;
  Words needed; // identifiers, in the order that they were met
} Linker;

static SourceFiles parse_library(void) {
  SourceFiles library = {0};
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, SOURCE_ROOT) &&
        (ends_with(asset->path, ".c") || ends_with(asset->path, ".h"))) {
      APPEND(library, source_parse(asset->path, asset->text));
    }
  }
  return library;
}

static Piece *definition_in(const SourceFile *file, const char *function) {
  FOR_EACH(piece, file->pieces) {
    if (piece->kind == PIECE_FUNCTION && same_text(piece->name, function)) {
      return piece;
    }
  }
  return NULL;
}

static void need(Linker *linker, Words identifiers) {
  FOR_EACH(identifier, identifiers) {
    if (!words_contain(linker->needed, *identifier)) {
      APPEND(linker->needed, *identifier);
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the includes are.
static void add_file(Linker *linker, const SourceFile *file) {
  if (find_named(NAMED(linker->linked), file->path) != NULL) {
    return;
  }
  FOR_EACH(piece, file->pieces) {
    if (piece->kind == PIECE_INCLUDE) {
      const SourceFile *const header =
          find_named(NAMED(linker->library), format(SOURCE_ROOT "%s", piece->name));
      if (header == NULL) {
        fail(EXIT_TROUBLE, "cannot export %s: it includes \"%s\", which is not a path from %s",
             file->path, piece->name, SOURCE_ROOT);
      }
      add_file(linker, header);
    } else if (piece->kind == PIECE_DECLARATION) {
      need(linker, piece->uses);
    }
  }
  APPEND(linker->linked, *file);
}

// Marks every definition, since the branches of an #if may each hold one. True if any was new.
static bool want_definitions(Linker *linker, const char *function) {
  bool changed = false;
  FOR_EACH(file, linker->linked) {
    FOR_EACH(piece, file->pieces) {
      if (piece->kind == PIECE_FUNCTION && !piece->wanted && same_text(piece->name, function)) {
        piece->wanted = changed = true;
        need(linker, piece->uses);
      }
    }
  }
  return changed;
}

static void add_definer(Linker *linker, const char *function) {
  FOR_EACH(file, linker->library) {
    const Piece *const definition = definition_in(file, function);
    if (definition != NULL && !definition->is_static) {
      add_file(linker, file);
      return;
    }
  }
}

SourceFiles link_sources(const SourceFile *program) {
  Linker linker = {.library = parse_library()};
  need(&linker, definition_in(program, "main")->uses);
  definition_in(program, "main")->wanted = true;
  // A file that joins late may define, as static, a name that was met before it.
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < linker.needed.count; i++) {
      add_definer(&linker, linker.needed.items[i]);
      changed = want_definitions(&linker, linker.needed.items[i]) || changed;
    }
  }
  add_file(&linker, program);
  return linker.linked;
}

bool is_linked(SourceFiles files, const char *function) {
  FOR_EACH(file, files) {
    const Piece *const definition = definition_in(file, function);
    if (definition != NULL && definition->wanted) {
      return true;
    }
  }
  return false;
}
