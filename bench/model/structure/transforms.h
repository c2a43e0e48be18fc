// The ways to reshape an input, and edits that apply them. An edit can be made again at any size.
#ifndef HEADROOM_TRANSFORMS_H
#define HEADROOM_TRANSFORMS_H

#include "model/structure/columns.h"

// Where a transform works: on `values`, which are all of a column or a stretch of it.
typedef struct EditTarget {
  InputSection *section;
  Column *column;
  Numbers values;
  size_t width; // of a row
  int64_t argument;
  Random *random;
} EditTarget;

// What a transform can work on.
typedef enum EditScope {
  ON_SCALAR = 1,
  ON_NUMBERS = 2,
  ON_LETTERS = 4,
  ON_WORDS = 8,
  ON_KINDS = 16,
  ON_ROWS = 32, // of a table, by one of its columns
  ON_GRID = 64,
  ON_PARENTS = 128,
  ON_EDGES = 256,
  ON_GRAPH = 512, // edges that need not be a tree
  ON_RANGES = 1024,
  ON_WEIGHTED = 2048, // a graph with a weight after each edge
} EditScope;

typedef struct Transform {
  const char *result; // "sorted". With `takes_modulus`, the argument follows
  void (*apply)(const EditTarget *target);
  uint32_t scope;
  uint32_t rank; // from 1: those that break the most solutions are tried first
  int64_t argument;
  bool takes_modulus;
  uint32_t extreme; // its weight among the ways to push a column to an extreme; or 0
} Transform;

typedef LIST_OF(const Transform) Transforms;

extern const Transforms order_transforms, value_transforms, pattern_transforms, graph_transforms,
    range_transforms, collision_transforms;

enum { EVERY_COLUMN = -1, STRETCHES = 16 };

typedef struct Edit {
  const Transform *transform;
  int32_t section; // or EVERY_COLUMN, for all that the transform can work on
  int32_t column;
  int64_t argument;
  uint64_t seed;
  uint32_t first; // it changes the stretches from this one up to `end`; with both 0, all
  uint32_t end;
  uint32_t one_in; // above 1, it changes only one value in so many
} Edit;

typedef LIST_OF(Edit) Edits;

// Each transform on each whole column that it suits, the most promising first. `moduli` are more
// sizes that a hash table may have.
Edits all_edits(const Structure *input, Numbers moduli, uint64_t seed);

// From those: for most columns, one that pushes it to an extreme.
Edits extreme_edits(Edits all, Random *random);

// One of those, with a new seed, and perhaps on a part of its column.
Edit vary_edit(const Structure *input, Edit edit, Random *random);

void apply_edit(Structure *input, Edit edit);

// "the values of line 2, sorted"
const char *describe_edit(const Structure *input, Edit edit);

// The sizes of the usual hash tables, when they hold values of this column.
Numbers usual_moduli(const Column *column);

// The large constants of a source text, such as 1000003 and 1 << 19.
Numbers moduli_in(const char *source);

// The column after a pair of them, if it may hold the weights of edges; or NULL.
Column *weights_of(const InputSection *section, const Column *first);

// After a change of size: a random tree, graph or set of ranges, as the column was.
void redraw_structure(Column *column, Random *random);

#endif
