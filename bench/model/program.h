// A solution or a helper: its source, its build and its command.
#ifndef HEADROOM_PROGRAM_H
#define HEADROOM_PROGRAM_H

#include "model/outline.h"
#include "model/snapshot.h"

// A kernel or a reader runs alone in the kernel runner, which reports the time of just that work.
typedef enum Part { PART_WHOLE, PART_KERNEL, PART_READER } Part;

// A word of a command that stands for the input's path. It is known by its address, so no text of a
// user's can pass for it.
extern const char INPUT_SLOT[];

// The size of a heap, in a word of a command. No path or option holds this byte.
#define HEAP_SLOT "\1"
enum { LEAST_HEAP_MIB = 16 };

// Of a runtime that is told how large its heap may grow, such as the JVM.
typedef struct Heap {
  uint64_t mib; // under the task's limit; 0 for any other program
  Words words;  // the program's command, with HEAP_SLOT
} Heap;

// The files that a program is made from.
typedef struct SourceCode {
  const Snapshot *snapshot; // the version that they belong to, or NULL
  const char *main_file;    // its whole path, or NULL
  const char *bytes;        // of that file, or ""
  size_t size;
  const char *home;         // the folder of its files, absolute; or NULL
  Words data_files;         // those of them that it finds in the folder where it runs
  const char *surroundings; // a folder whose entries it finds where it runs, as links; or NULL
  const char *guessed_main; // where several files of its folder might start it
} SourceCode;

// How a program is built, and what came of that.
typedef struct BuildInfo {
  struct Recipe *recipe; // or NULL
  uint64_t footprint;    // equal for equal code, with all that it loads; or 0
  bool is_compiled;      // to an executable of its own
  bool interpreted;
  const char *command; // as it is shown
  const char *tool_version;
  const char *error;
} BuildInfo;

typedef struct Program {
  const char *name;
  Entry impl;   // nameless for a reader alone
  Entry reader; // nameless where the task has none, and for a kernel alone
  Words words;  // its command; none until it is built. Without INPUT_SLOT it reads standard input
  Words environment; // NAME=VALUE, beside ours
  Heap heap;
  Part part;
  bool chooses_passes;  // its runner has Google Benchmark
  bool unconstrained;   // it is right on inputs that break the statement's constraints too
  bool terminates;      // it is known to finish, so a slow run may be awaited for its answer
  Limits stated_limits; // by its own source; each may be 0
  double tolerance;     // absolute or relative, for its numbers where no program checks them; or 0
  LIST_OF(const struct Program *)
  other_builds;       // of its source: their answers count, their times never
  Words self_check;   // a command that exits 1 if a brute force disagrees with it
  Words export_words; // a command that prints its source, ready to submit
  SourceCode source;
  BuildInfo build;
} Program;

typedef LIST_OF(const Program *) Programs;

// A user's kernel is a program of its own. A built-in kernel or reader is a part of a solver too.
static inline bool is_own_kernel(const Program *program) {
  return program->part == PART_KERNEL && program->source.main_file != NULL;
}
static inline bool is_solver_part(const Program *program) {
  return program->part != PART_WHOLE && !is_own_kernel(program);
}

// Each, followed by its other builds.
Programs with_other_builds(Programs programs);

static inline Programs builds_of(const Program *program) {
  return with_other_builds((Programs){.items = &program, .count = 1});
}

// NULL if there is none.
const Program *find_program_in(Programs programs, const char *name);

// "impl+reader", or whichever of the two is not NULL.
const char *pair_name(const char *impl, const char *reader);

// The same one, or the same code under two names: with its headers, modules and flags, as far as
// they are known before both are built.
bool same_program(const Program *first, const Program *second);

// Why this machine cannot run it, or NULL. It is available if it has also been built.
const char *program_skipped(const Program *program);
bool program_available(const Program *program);
bool program_countable(const Program *program);

// Whether it is known to finish at a length.
bool program_finishes(const Program *program, uint32_t length);

#endif
