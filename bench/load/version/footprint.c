// A whole program's footprint is its file. A part's is every object file of the build, less those
// that provably serve only other rungs or other problems.
#include "load/version/footprint.h"

#include <string.h>

#include "load/builtin/rungs.h"
#include "process/tool.h"

#define CMAKE_API ".cmake/api/v1"

typedef struct Object {
  const char *path;
  uint64_t digest;
  Words defines;
  Words uses;
} Object;

typedef struct MachineCode {
  LIST_OF(Object) objects;
  const char *link_line; // of the probe
} MachineCode;

// Links that are not followed.
typedef struct Cuts {
  Words tables;   // symbols, whose objects list rungs without running them
  Words rungs;    // cut only in those objects
  Words problems; // cut everywhere
} Cuts;

static Words object_files(const char *folder, Error *error) {
  const Command find = {.words = WORDS("find", ".", "-name", "*.o"), .folder = folder};
  Words paths = split(tool_run(&find, "findutils", error), "\n");
  words_sort(paths);
  return paths;
}

void footprint_prepare(const char *folder) {
  make_folders(path_join(folder, CMAKE_API "/query"));
  write_file(path_join(folder, CMAKE_API "/query/codemodel-v2"), "");
}

// This and nm may fail, as on LTO's objects. Less is then proved unchanged, and more is measured.
void footprint_strip(const char *folder, Error *error) {
  process_run(&(Command){
      .words = words_joined(WORDS("strip", "--strip-unneeded"), object_files(folder, error)),
      .folder = folder});
}

static void read_symbols(MachineCode *code, const char *folder, Words paths) {
  const Completion listed = process_run(
      &(Command){.words = words_joined(WORDS("nm", "-A", "-P", "-g"), paths), .folder = folder});
  const Words lines = split(succeeded(&listed) && *listed.err == '\0' ? listed.out : "", "\n");
  FOR_EVERY(line, lines) { // PATH: SYMBOL TYPE ...
    const char *const colon = strrchr(line, ':');
    const Words fields = split_blanks(colon != NULL ? colon + 1 : "");
    Object *const object = fields.count >= 2 ? find_named(NAMED(code->objects),
                                                          copy_text(line, (size_t)(colon - line)))
                                             : NULL;
    if (object != NULL) {
      Words *const list =
          strchr("Uvw", *fields.items[1]) != NULL ? &object->uses : &object->defines;
      APPEND(*list, fields.items[0]);
    }
  }
}

static const char *read_link_line(const char *folder) {
  const char *const replies = path_join(folder, CMAKE_API "/reply");
  Words fragments = {0};
  FOR_EVERY(name, list_folder(replies)) {
    if (starts_with(name, "target-headroom-probe-")) {
      json_t *const target = json_load_file(path_join(replies, name), 0, NULL);
      const json_t *const all =
          json_object_get(json_object_get(target, "link"), "commandFragments");
      for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *const fragment = json_object_get(json_array_get(all, i), "fragment");
        APPEND(fragments, format("%s", json_string_value(fragment)));
      }
      json_decref(target);
    }
  }
  return join(fragments, " ");
}

static const MachineCode *machine_code_read(const char *folder, Error *error) {
  MachineCode *const code = NEW(MachineCode, {.link_line = read_link_line(folder)});
  const Words paths = object_files(folder, error);
  FOR_EVERY(path, paths) {
    APPEND(code->objects,
           (Object){.path = path, .digest = digest_file(0, path_join(folder, path))});
  }
  read_symbols(code, folder, paths);
  return code;
}

static bool defines_any(const Object *object, Words symbols) {
  return ANY(symbol, symbols, words_contain(object->defines, symbol));
}

static Words followed_links(const Object *object, const Cuts *cuts) {
  const bool is_table = defines_any(object, cuts->tables);
  Words followed = {0};
  FOR_EVERY(symbol, object->uses) {
    const bool is_cut =
        words_contain(cuts->problems, symbol) || (is_table && words_contain(cuts->rungs, symbol));
    if (!is_cut) {
      APPEND(followed, symbol);
    }
  }
  return followed;
}

// Marks the objects that define these symbols, and all that those lead to.
// NOLINTNEXTLINE(misc-no-recursion): once for each object at most.
static void reach(const MachineCode *code, Words symbols, const Cuts *cuts, bool *reached) {
  for (size_t i = 0; i < code->objects.count; i++) {
    if (!reached[i] && defines_any(&code->objects.items[i], symbols)) {
      reached[i] = true;
      reach(code, followed_links(&code->objects.items[i], cuts), cuts, reached);
    }
  }
}

static Cuts cuts_around(const Task *own, Tasks tasks) {
  Cuts cuts = {.tables = WORDS("readers", format("%s_problem", own->outline.name))};
  FOR_EACH(impl, own->outline.impls) {
    APPEND(cuts.rungs, kernel_symbol(own->outline.name, impl->name));
  }
  FOR_EACH(reader, own->readers) {
    APPEND(cuts.rungs, scan_symbol(reader->name));
  }
  FOR_EACH(task, tasks) {
    if (!same_text(task->outline.name, own->outline.name)) {
      APPEND(cuts.problems, format("%s_problem", task->outline.name));
      APPEND(cuts.problems, format("%s_kit", task->outline.name));
    }
  }
  return cuts;
}

// A rung that is not in its table under the usual name may be any code at all.
static bool is_in_table(const MachineCode *code, const Cuts *cuts, const char *symbol) {
  FOR_EACH(object, code->objects) {
    if (defines_any(object, cuts->tables) && words_contain(object->uses, symbol)) {
      return true;
    }
  }
  return false;
}

// For a NULL symbol, of what all the parts share, such as the generators.
static uint64_t part_footprint(const MachineCode *code, Cuts cuts, const char *symbol) {
  const Cuts none = {0};
  const size_t count = code->objects.count;
  bool *const serves_some = allocate(count, sizeof(bool));
  bool *const needed = allocate(count, sizeof(bool));
  if (symbol == NULL || is_in_table(code, &cuts, symbol)) {
    reach(code, words_joined(cuts.rungs, cuts.problems), &none, serves_some);
  }
  if (symbol != NULL) {
    reach(code, WORDS(symbol), &none, needed);
  }
  for (size_t i = 0; i < count; i++) {
    if (!serves_some[i]) {
      needed[i] = true;
      reach(code, followed_links(&code->objects.items[i], &cuts), &cuts, needed);
    }
  }
  uint64_t digest = digest_text(0, code->link_line);
  for (size_t i = 0; i < count; i++) {
    if (needed[i]) {
      digest = digest_number(digest, code->objects.items[i].digest);
    }
  }
  return digest;
}

static const Program *with_footprint(const Program *program, uint64_t footprint) {
  Program *const known = NEW(Program, *program);
  known->build.footprint = footprint;
  return known;
}

static const char *symbol_of(const Task *task, const Program *part) {
  return part->part == PART_KERNEL ? kernel_symbol(task->outline.name, part->impl.name)
                                   : scan_symbol(part->reader.name);
}

void set_footprints(Tasks tasks, const char *folder, Error *error) {
  const MachineCode *const code = machine_code_read(folder, error);
  if (code->objects.count == 0) {
    return;
  }
  FOR_EACH(task, tasks) {
    const Cuts cuts = cuts_around(task, tasks);
    const char *const solver = task->usual->words.items[0];
    task->usual = with_footprint(task->usual, is_file(solver) ? digest_file(0, solver) : 0);
    task->source = NEW(uint64_t, part_footprint(code, cuts, NULL));
    FOR_EACH(part, task->parts) {
      *part = with_footprint(*part, part_footprint(code, cuts, symbol_of(task, *part)));
    }
  }
}
