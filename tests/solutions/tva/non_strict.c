// Verdict: WA
// Lets a value follow its equal.
#include <inttypes.h>
#include <stdio.h>

enum { TOP = 100001 };

// Adds `weight` at `key`, after the best sum at any key up to it, and returns the new sum.
static int64_t extend(int64_t *tree, int32_t key, int32_t weight) {
  int64_t before = 0;
  for (int32_t at = key; at > 0; at &= at - 1) {
    before = before > tree[at] ? before : tree[at];
  }
  for (int32_t at = key; at < TOP; at += at & -at) {
    tree[at] = tree[at] > before + weight ? tree[at] : before + weight;
  }
  return before + weight;
}

int main(void) {
  static int64_t trees[2][TOP];
  int64_t p = 0;
  scanf("%*d%" SCNd64, &p);
  int64_t up = 0;
  int64_t down = 0;
  for (int32_t value; scanf("%" SCNd32, &value) == 1;) {
    const int64_t rising = extend(trees[0], value, value);
    const int64_t falling = extend(trees[1], TOP - value, value);
    up = rising > up ? rising : up;
    down = falling > down ? falling : down;
  }
  printf("%" PRId64 "\n", p / 2 * (up - down) + p % 2 * up);
}
