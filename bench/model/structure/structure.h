// An input as structure, guessed from its text alone: sections of lines, columns of values, and the
// counts that size them. A guess may be wrong, so a validator must check all that is made from it.
#ifndef HEADROOM_STRUCTURE_H
#define HEADROOM_STRUCTURE_H

#include "base/base.h"
#include "random.h"

enum { NO_COUNT = -1, ANY_KIND = -1 };

// No number is further from 0 than this, so the difference of two cannot overflow.
static const int64_t LARGEST_NUMBER = 4000000000000000000;

typedef LIST_OF(int64_t) Numbers;

// Such as N. A text's length is a count too, though the input may not state it.
typedef struct Count {
  int64_t value;
  bool stated;
  bool sizes;  // some lines, or the values of a line
  bool bounds; // some values, as the number of vertices does
} Count;

typedef LIST_OF(Count) InputCounts;

// A count plus the offset, such as N - 1. With NO_COUNT, the offset alone.
typedef struct Size {
  int32_t count;
  int32_t offset;
} Size;

typedef enum Notation { NOTATION_NUMBERS, NOTATION_LETTERS, NOTATION_WORDS } Notation;

typedef enum ColumnRole {
  ROLE_VALUES,
  ROLE_KINDS,      // it says which of the other columns a row has, as a query's type does
  ROLE_PARENTS,    // of the vertices of a tree
  ROLE_PAIRS,      // with the next column: edges or ranges
  ROLE_TREE,       // with the next column: the edges of a tree
  ROLE_SECOND_END, // that next column
} ColumnRole;

typedef struct Column {
  Numbers values; // row by row. Letters and words are places in `symbols`
  Size width;     // how many of them a row has
  Notation notation;
  uint32_t decimals; // numbers are kept times 10 to this power
  Words symbols;
  const char *marks; // letters that a grid holds once each, which go in its corners; or NULL
  int32_t states;    // the count that it prints, or NO_COUNT
  int32_t kind;      // of the rows that print it, or ANY_KIND. It has a value for every row
  ColumnRole role;
  int64_t low; // what a value may be
  int64_t high;
  Size bound; // that `high` follows, unless it has NO_COUNT

  // What holds of it, and is kept in case the statement demands it.
  bool distinct;
  bool must_differ; // and the validator refuses a value that occurs twice
  bool sorted;
  bool keeps_sum;
  int32_t pair_order; // -1 if no first end is above its second, 1 if none is below, or 0
  bool ends_differ;   // as those of a half-open range do
  bool simple_graph;  // no pair is a loop, and none occurs twice
  bool is_graph;      // nor does the validator take one twice, as it would a query
} Column;

typedef struct InputSection {
  Size rows;
  LIST_OF(Column) columns;
} InputSection;

typedef struct Structure {
  InputCounts counts;
  LIST_OF(InputSection) sections;
  uint32_t copies; // above 1, that number and then as many copies of all but the first line
  const struct Structure *padding; // if not NULL, it takes the place of each copy after the first
} Structure;

// Reads any text. With `most_sections`, the rest is left out. It has no sections if it is empty.
Structure parse_input(const char *text, size_t most_sections);

// The number alone on its first line, which may be a number of test cases; or 0.
int64_t leading_number(const Structure *input);

void write_structure(const Structure *input, const char *path);

// To be changed without changing the original.
Structure copy_input(const Structure *input);

size_t size_in(const Structure *input, Size size);

// The number of values that it would hold with these counts.
double values_with(const Structure *input, Numbers counts);

// Its counts, with none above `most`. Two that differ by one still do.
Numbers counts_up_to(const Structure *input, int64_t most);
Numbers counts_of(const Structure *input);

// Changes counts so that a graph has room for its edges, and enough of them if it had.
void fit_to_graphs(const Structure *input, Numbers counts);

// A copy with these counts. A column that they change is drawn again, with what held of it.
Structure resize_input(const Structure *input, Numbers counts, Random *random);

// Says whether an input is valid, or whether it still shows a fault.
typedef struct StructureTest {
  bool (*passes)(void *context, const Structure *input);
  void *context;
  double deadline; // after which nothing passes
} StructureTest;

static inline bool input_passes(StructureTest test, const Structure *input) {
  return seconds_now() < test.deadline && test.passes(test.context, input);
}

// Widens each column's range to what is valid. `sample` is a valid copy of it, of any size.
void probe_ranges(Structure *input, const Structure *sample, StructureTest valid);

// The largest valid counts that it finds. They grow in proportion; or only the one named does.
Numbers probe_counts(const Structure *input, Numbers from, int32_t only, StructureTest valid);

// The most copies of it that are valid, or 1.
uint32_t probe_copies(const Structure *input, StructureTest valid);

// Removes rows and values, and lowers numbers, for as long as it passes.
Structure cut_down(Structure input, StructureTest test);

#endif
