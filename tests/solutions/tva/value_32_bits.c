// Verdict: WA
// Holds VALUE in 32 unsigned bits, which only a long rise or fall overflows.
#include <inttypes.h>
#include <stdio.h>

enum { SIZE = 100002 };

static uint32_t best_up_to(const uint32_t *tree, uint32_t index) {
  uint32_t best = 0;
  for (; index > 0; index &= index - 1) {
    best = tree[index] > best ? tree[index] : best;
  }
  return best;
}

static void append(uint32_t *tree, uint32_t index, uint32_t value) {
  const uint32_t sum = best_up_to(tree, index - 1) + value;
  for (; index < SIZE && tree[index] < sum; index += index & -index) {
    tree[index] = sum;
  }
}

int main(void) {
  static uint32_t rises[SIZE];
  static uint32_t falls[SIZE];
  int64_t rounds = 0;
  scanf("%*d%" SCNd64, &rounds);
  for (uint32_t number; scanf("%" SCNu32, &number) == 1;) {
    append(rises, number, number);
    append(falls, SIZE - 1 - number, number);
  }
  printf("%" PRId64 "\n",
         (rounds + 1) / 2 * best_up_to(rises, SIZE - 1) - rounds / 2 * best_up_to(falls, SIZE - 1));
}
