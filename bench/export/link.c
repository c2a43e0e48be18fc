#include "export/link.h"

#include "export/code.h"

typedef struct Linker {
  SourceFiles stand_ins;
  SourceFiles library; // the rest of impl/
  SourceFiles linked;  // each header before the files that include it
  Words needed;        // names, in the order that they were met
  CpuLevel level;
} Linker;

static const Piece *definition_in(const SourceFile *file, const char *name) {
  FOR_EACH(piece, file->pieces) {
    if (defines(piece, name)) {
      return piece;
    }
  }
  return NULL;
}

static void need(Linker *linker, Words names) {
  FOR_EVERY(name, names) {
    if (!words_contain(linker->needed, name)) {
      APPEND(linker->needed, name);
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
      const SourceFile *const header = find_named(NAMED(linker->library), piece->header);
      if (header == NULL) {
        fail(EXIT_TROUBLE, "cannot export %s: '%s' names no path from %s", file->path, piece->code,
             SOURCE_ROOT);
      }
      add_file(linker, header);
    }
  }
  APPEND(linker->linked, *file);
}

// Every definition, since the branches of an #if may each hold one. True if any was new.
static bool want(Linker *linker, const SourceFile *file, const char *name) {
  bool changed = false;
  FOR_EACH(piece, file->pieces) {
    if (!piece->wanted && defines(piece, name)) {
      piece->wanted = changed = true;
      piece->level = linker->level;
      need(linker, piece->uses);
      need(linker, used_names(join(piece->guards, " ")));
    }
  }
  return changed;
}

static bool resolve(Linker *linker, const char *name) {
  FOR_EACH(file, linker->stand_ins) {
    if (definition_in(file, name) != NULL) {
      add_file(linker, file);
      return want(linker, file, name);
    }
  }
  FOR_EACH(file, linker->library) {
    const Piece *const definition = definition_in(file, name);
    if (definition != NULL && definition->kind == PIECE_FUNCTION && !definition->is_static) {
      add_file(linker, file);
      break;
    }
  }
  bool changed = false;
  FOR_EACH(file, linker->linked) {
    changed = want(linker, file, name) || changed;
  }
  return changed;
}

// Directives and lone comments go with the rest of their file, or stand alone if that is all it
// has.
static void want_nameless(Linker *linker, const SourceFile *file) {
  bool has_names = false;
  bool is_used = false;
  FOR_EACH(piece, file->pieces) {
    has_names = has_names || piece->names.count > 0;
    is_used = is_used || piece->wanted;
  }
  FOR_EACH(piece, file->pieces) {
    if (piece->kind == PIECE_OTHER && piece->names.count == 0 && !piece->wanted &&
        (is_used || !has_names)) {
      piece->wanted = true;
      piece->level = linker->level;
      need(linker, piece->uses);
    }
  }
}

// A file that joins late may define, as static, a name that was met before it.
static void resolve_all(Linker *linker) {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < linker->needed.count; i++) {
      changed = resolve(linker, linker->needed.items[i]) || changed;
    }
    const size_t resolved = linker->needed.count;
    FOR_EACH(file, linker->linked) {
      want_nameless(linker, file);
    }
    changed = changed || linker->needed.count > resolved;
  }
}

const Piece *linked_definition(SourceFiles files, const char *name) {
  FOR_EACH(file, files) {
    const Piece *const definition = definition_in(file, name);
    if (definition != NULL && definition->wanted) {
      return definition;
    }
  }
  return NULL;
}

static bool depends_on(const SourceFile *file, const SourceFile *other) {
  FOR_EACH(piece, file->pieces) {
    if (piece->kind == PIECE_INCLUDE && same_text(piece->header, other->path)) {
      return true;
    }
    for (size_t i = 0; piece->wanted && i < piece->uses.count; i++) {
      const Piece *const definition = definition_in(other, piece->uses.items[i]);
      if (definition != NULL && definition->wanted) {
        return true;
      }
    }
  }
  return false;
}

// The first that waits for no other. In a circle, the very first: at least its headers are placed.
static size_t next_in_order(SourceFiles waiting) {
  for (size_t i = 0; i < waiting.count; i++) {
    bool ready = true;
    for (size_t j = 0; ready && j < waiting.count; j++) {
      ready = i == j || !depends_on(&waiting.items[i], &waiting.items[j]);
    }
    if (ready) {
      return i;
    }
  }
  return 0;
}

static SourceFiles in_order(SourceFiles waiting) {
  SourceFiles placed = {0};
  while (waiting.count > 0) {
    size_t next = next_in_order(waiting);
    APPEND(placed, waiting.items[next]);
    for (waiting.count--; next < waiting.count; next++) {
      waiting.items[next] = waiting.items[next + 1];
    }
  }
  return placed;
}

SourceFiles link_sources(const Words needs[CPU_AVX512 + 1], Words stand_ins) {
  Linker linker = {0};
  FOR_EVERY(path, stand_ins) {
    APPEND(linker.stand_ins, source_parse(path, asset_text(path)));
  }
  FOR_EACH(asset, assets) {
    if (starts_with(asset->path, SOURCE_ROOT) &&
        (ends_with(asset->path, ".h") ||
         (ends_with(asset->path, ".c") && !starts_with(asset->path, SOURCE_ROOT "entry/")))) {
      APPEND(linker.library, source_parse(asset->path, asset->text));
    }
  }
  for (; linker.level <= CPU_AVX512; linker.level++) {
    need(&linker, needs[linker.level]);
    resolve_all(&linker);
  }
  return in_order(linker.linked);
}
