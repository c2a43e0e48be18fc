// What the files of this folder share about columns.
#ifndef HEADROOM_COLUMNS_H
#define HEADROOM_COLUMNS_H

#include "model/structure/structure.h"

// False unless it is written as usual: no plus sign, and no needless leading zero.
bool parse_number(const char *token, int64_t *value, uint32_t *decimals);

// The first is of numbers, or else of words. The second has every letter of the tokens.
Column column_of_tokens(Words tokens);
Column column_of_letters(Words tokens, bool is_grid);

// Sets the bounds, the roles and what holds of each column.
void find_traits(Structure *input);

Numbers new_numbers(size_t count);
void sort_numbers(Numbers numbers);
void shuffle_numbers(Numbers numbers, Random *random);

// From `low` to `high`, both included.
static inline int64_t random_in(Random *random, int64_t low, int64_t high) {
  return high > low ? low + (int64_t)(random_next(random) % ((uint64_t)(high - low) + 1)) : low;
}

// Scales values that are not negative, so that they add up to `total`.
void scale_to_sum(Numbers numbers, int64_t total);

// Pairs without direction, in a hash table that never grows.
typedef struct PairSet {
  uint64_t *digests;
  size_t mask;
} PairSet;

PairSet new_pair_set(size_t most);

// False if it was there already.
bool add_pair(PairSet set, int64_t first, int64_t second);

static inline bool starts_pairs(const Column *column) {
  return column->role == ROLE_PAIRS || column->role == ROLE_TREE;
}

// Moves equal values to the nearest free ones in the column's range. Their order stays.
void separate_equal_values(Column *column);

// Swaps the ends of each pair that breaks the column's `pair_order`, and parts those that must
// differ.
void keep_pair_order(Column *first);

#endif
