#include "tva/onepass.h"

// A file takes no huge page, so the tree never moves.
bool onepass_allocate(OnepassTree *tree, bool on_huge_page) {
  (void)on_huge_page;
  if (tree->memory == NULL) {
    tree->memory = calloc(ONEPASS_MEMORY, 1);
    tree->slots = onepass_aligned(tree->memory);
  }
  return tree->memory != NULL;
}
