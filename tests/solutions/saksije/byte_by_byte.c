// Verdict: TLE, to blame: reading
// A linear sweep that makes a system call for every byte.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int64_t read_number(void) {
  char byte = ' ';
  while (byte < '0' && read(STDIN_FILENO, &byte, 1) == 1) {
  }
  int64_t number = 0;
  do {
    number = number * 10 + (byte - '0');
  } while (read(STDIN_FILENO, &byte, 1) == 1 && byte >= '0');
  return number;
}

int main(void) {
  int64_t left = read_number();
  const int64_t k = read_number();
  int64_t cost = 0;
  for (int64_t debt = 0; left > 0; left--) {
    debt += k - read_number();
    cost += llabs(debt);
  }
  printf("%" PRId64 "\n", cost % 1000000000);
}
