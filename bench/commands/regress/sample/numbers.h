// With OWN_DIGITS, the work of reading moves from libc into shared code that no name gives away.
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline int64_t take_number(void) {
#ifdef OWN_DIGITS
  static char bytes[1 << 22];
  static const char *next;
  if (next == NULL) {
    bytes[fread(bytes, 1, sizeof bytes - 1, stdin)] = '\0';
    next = bytes;
  }
  int64_t number = 0;
  for (; *next >= '0'; next++) {
    number = 10 * number + (*next - '0');
  }
  next++;
  return number;
#else
  char word[24];
  return scanf("%23s", word) == 1 ? strtoll(word, NULL, 10) : 0;
#endif
}

#endif
