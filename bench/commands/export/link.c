#include "commands/export/link.h"

#include <string.h>

#include "commands/export/code.h"

typedef struct Linker {
  SourceFiles stand_ins;
  SourceFiles library; // the rest of impl/
  SourceFiles linked;  // each header before the files that include it
  Words needed;        // names, in the order that they were met
  size_t sought;       // how many of those have been looked for in the library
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
    words_add_once(&linker->needed, name);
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

static void want_piece(Linker *linker, Piece *piece) {
  piece->wanted = true;
  piece->level = linker->level;
  need(linker, piece->uses);
  need(linker, used_names(join(piece->guards, " ")));
}

// Every definition, since the branches of an #if may each hold one. True if any was new.
static bool want(Linker *linker, const SourceFile *file, const char *name) {
  bool changed = false;
  FOR_EACH(piece, file->pieces) {
    if (!piece->wanted && defines(piece, name)) {
      want_piece(linker, piece);
      changed = true;
    }
  }
  return changed;
}

static const SourceFile *definer_among(SourceFiles files, const char *name, bool even_privately) {
  FOR_EACH(file, files) {
    const Piece *const definition = definition_in(file, name);
    if (definition != NULL &&
        (even_privately || (definition->kind == PIECE_FUNCTION && !definition->is_static))) {
      return file;
    }
  }
  return NULL;
}

static bool resolve(Linker *linker, size_t index) {
  const char *const name = linker->needed.items[index];
  const bool is_new = index == linker->sought;
  linker->sought += is_new;
  const SourceFile *const stand_in = definer_among(linker->stand_ins, name, true);
  if (stand_in != NULL) {
    add_file(linker, stand_in);
    return want(linker, stand_in, name);
  }
  if (is_new && definer_among(linker->linked, name, true) == NULL) {
    const SourceFile *const definer = definer_among(linker->library, name, false);
    if (definer != NULL) {
      add_file(linker, definer);
    }
  }
  bool changed = false;
  FOR_EACH(file, linker->linked) {
    changed = want(linker, file, name) || changed;
  }
  return changed;
}

// Of the headers that every export shares, it takes only what it uses. Elsewhere a declaration
// may name things in ways that we cannot see.
static bool keeps_declarations(const Linker *linker, const SourceFile *file) {
  const Words steps = split(file->path, "/");
  const bool is_shared = steps.count == 2 || words_contain(WORDS("read", "entry"), steps.items[1]);
  return !(is_shared && ends_with(file->path, ".h")) &&
         find_named(NAMED(linker->stand_ins), file->path) == NULL;
}

// Directives and lone comments go with the rest of their file, and so do a source's prototypes.
static void want_the_rest(Linker *linker, const SourceFile *file) {
  const bool keeps_all = keeps_declarations(linker, file);
  const bool is_used = has_wanted(file);
  FOR_EACH(piece, file->pieces) {
    const bool declares =
        piece->kind == PIECE_OTHER && (keeps_all || (is_used && piece->names.count == 0));
    const bool announces = piece->kind == PIECE_PROTOTYPE && ends_with(file->path, ".c") &&
                           piece->names.count == 1 &&
                           words_contain(linker->needed, piece->names.items[0]);
    if (!piece->wanted && (declares || announces)) {
      want_piece(linker, piece);
    }
  }
}

// A file that joins late may define, as static, a name that was met before it.
static void resolve_all(Linker *linker) {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < linker->needed.count; i++) {
      changed = resolve(linker, i) || changed;
    }
    const size_t resolved = linker->needed.count;
    FOR_EACH(file, linker->linked) {
      want_the_rest(linker, file);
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

static bool is_in_library(const char *path) {
  return starts_with(path, SOURCE_ROOT) && !starts_with(path, ENTRY_ROOT) &&
         (ends_with(path, ".h") || ends_with(path, ".c"));
}

// The names that the export's own files have for themselves, without standing in for anything.
static Words private_names(SourceFiles stand_ins) {
  const Words replaced = WORDS("Source", "source_collect", "input_refill", "cpu_detect",
                               "pages_allocate", "PAGES_HUGE", "avx512_scan_short");
  Words names = {0};
  FOR_EACH(file, stand_ins) {
    const bool is_a_problems = split(file->path, "/").count > 3;
    FOR_EACH(piece, file->pieces) {
      const bool replaces = is_a_problems && piece->kind == PIECE_FUNCTION && !piece->is_static;
      FOR_EVERY(name, piece->names) {
        if (!replaces && !words_contain(replaced, name)) {
          APPEND(names, name);
        }
      }
    }
  }
  return names;
}

// A solver may use those names too, and then gets others.
static SourceFiles parse_library(SourceFiles stand_ins) {
  const Words taken = private_names(stand_ins);
  SourceFiles library = {0};
  FOR_EACH(asset, assets) {
    const SourceFile *const stand_in = find_named(NAMED(stand_ins), asset->path);
    if (stand_in != NULL) {
      APPEND(library, *stand_in);
    } else if (is_in_library(asset->path)) {
      const char *text = asset->text;
      FOR_EVERY(name, taken) {
        if (strstr(text, name) != NULL) {
          text = with_word_replaced(text, name, format("own_%s", name));
        }
      }
      APPEND(library, source_parse(asset->path, text));
    }
  }
  return library;
}

SourceFiles link_sources(const Words needs[CPU_AVX512 + 1], Words stand_ins) {
  Linker linker = {0};
  FOR_EVERY(path, stand_ins) {
    APPEND(linker.stand_ins, source_parse(path, asset_text(path)));
  }
  linker.library = parse_library(linker.stand_ins);
  for (; linker.level <= CPU_AVX512; linker.level++) {
    need(&linker, needs[linker.level]);
    resolve_all(&linker);
  }
  return in_order(linker.linked);
}
