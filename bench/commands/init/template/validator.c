// A validator reads one input on standard input, and exits with 0 if the statement allows it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void refuse(const char *what, const char *why) {
  fprintf(stderr, "%s %s\n", what, why);
  exit(1);
}

// A number from 1 to `most`, and then the character `end`.
static uint64_t read_number(const char *what, uint64_t most, char end) {
  int next = getchar();
  if (next < '1' || next > '9') {
    refuse(what, "is missing, or does not start with a digit from 1 to 9");
  }
  uint64_t number = 0;
  for (; next >= '0' && next <= '9'; next = getchar()) {
    number = 10 * number + (uint64_t)(next - '0');
    if (number > most) {
      refuse(what, "is too large");
    }
  }
  if (next != end) {
    refuse(what, end == ' ' ? "is not followed by a space" : "is not followed by a line end");
  }
  return number;
}

int main(void) {
  const uint64_t count = read_number("N", 300000, '\n');
  for (uint64_t i = 1; i <= count; i++) {
    read_number("a value", 1000000000, i < count ? ' ' : '\n');
  }
  if (getchar() != EOF) {
    refuse("the input", "goes on after the last value");
  }
  return 0;
}
